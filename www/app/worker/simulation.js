// The sandbox's running world, its clock, and what pointers hold of it.

import { World } from "../../lib/index.js";
import { fieldGrid, grab, isAlive, lookOf, release, setLook, STEP, toEmptyScene } from "../../lib/internal.js";
import { isSetting, runCommand } from "./commands.js";
import { isSolid } from "./placing.js";
import { newestId, Provenance } from "./provenance.js";

/** @import { Material, Scene, Vec2 } from "../../lib/index.js" */
/** @import { Point } from "../vector.js" */
/** @import { Command } from "./commands.js" */

/** @typedef {ReturnType<Simulation["settings"]>} Settings */
/** @typedef {{ snapshot: Uint8Array, steps: number, provenance: Provenance, jointIds: readonly number[] }} SavedWorld */

export class Simulation {
  /** Counts of the worlds that there have been, of changes to their settings, of other commands, and of rewinds. */
  revisions = { worlds: 0, settings: 0, commands: 0, rewinds: 0 };
  /** Since the scene's start. */
  steps = 0;
  /**
   * Those of the set-up's joints, in its order. One that has broken is still here. `Edits` keeps it so.
   * @type {readonly number[]}
   */
  jointIds = [];
  /** @type {World | undefined} */
  #world;
  #provenance = new Provenance();
  #atmosphere = 0;
  /** Whether the world has gone back, and may yet go forward to where it was. */
  #isRewound = false;
  /**
   * Those that hold a body, or a tap at some place. A restored world has been let go of.
   * @type {Map<number, Vec2 | undefined>}
   */
  #holders = new Map();
  /**
   * What has been changed about each material since the world began.
   * @type {Map<string, Material>}
   */
  #materials = new Map();

  get world() {
    if (!this.#world) throw new Error("there is no scene yet");
    return this.#world;
  }

  /** False before the first scene, and once a world has been lost for want of memory. */
  get isAlive() {
    return Boolean(this.#world && isAlive(this.#world));
  }

  /** Simulated seconds. */
  get time() {
    return this.steps * STEP;
  }

  /** What the page's controls show. None of it changes by stepping. */
  settings() {
    const { world } = this;
    const materials = world.materialNames().map((name) => world.material(name));
    const [gravity, reactions, atmosphere] = [world.gravity(), world.reactions(), this.#atmosphere];
    return {
      size: world.size,
      gravity,
      atmosphere,
      materials,
      reactions,
      look: lookOf(world),
      field: fieldGrid(world),
    };
  }

  /**
   * Starts a scene. If it is refused, the last one goes on.
   * @param {Scene | string} scene
   */
  load(scene) {
    const world = new World(scene);
    this.unload();
    this.#world = world;
    this.jointIds = world.joints();
    this.#begin(0, new Provenance(newestId(world)));
  }

  /** @returns {SavedWorld} */
  save() {
    return {
      snapshot: this.world.snapshot(),
      steps: this.steps,
      provenance: this.#provenance,
      jointIds: this.jointIds,
    };
  }

  /** @param {SavedWorld} saved It becomes that world, whichever that was. */
  restore({ snapshot, steps, provenance, jointIds }) {
    this.world.restore(snapshot);
    this.jointIds = jointIds;
    this.#begin(steps, provenance.upTo(this.world));
  }

  /** Tells the particles that are still on their way from the scene's taps. */
  streams() {
    return this.#provenance.streams(this.world);
  }

  /** Frees the world, to leave its memory for the next. */
  unload() {
    this.#world?.free();
  }

  /**
   * Goes back to a snapshot of this world. Gravity, the materials and the look stay as they now are.
   * @param {Uint8Array} snapshot
   * @param {number} steps What the clock read then.
   */
  rewind(snapshot, steps) {
    const [{ world }, gravity, look] = [this, this.world.gravity(), lookOf(this.world)];
    world.restore(snapshot);
    this.#holders.clear();
    this.steps = steps;
    this.#isRewound = true;
    this.revisions.rewinds++;
    world.setGravity(gravity);
    if (JSON.stringify(look) !== JSON.stringify(lookOf(world))) setLook(world, look);
    for (const material of this.#materials.values()) world.setMaterial(material);
  }

  step() {
    if (this.#isRewound) [this.#provenance, this.#isRewound] = [this.#provenance.upTo(this.world), false];
    const [{ world }, spouts] = [this, [...this.#holders.values()].filter((spout) => spout !== undefined)];
    if (spouts.length > 0) this.#provenance.watch(world, () => world.step(STEP), spouts);
    else world.step(STEP);
    this.steps++;
  }

  /**
   * Changes the world, but not the set-up.
   * @param {Command} command
   */
  run(command) {
    if (command.type === "atmosphere") return this.#rebuild(command.atmosphere);
    const run = () => runCommand(this.world, command);
    const result = command.type === "addLiquid" ? this.#provenance.watch(this.world, run) : run();
    if (command.type === "pour") this.#holders.set(command.holder, command.tap.position);
    if (command.type === "material") {
      const { material } = command;
      this.#materials.set(material.name, { ...this.#materials.get(material.name), ...material });
    }
    if (isSetting(command) || ["field", "addReactions"].includes(command.type)) this.revisions.settings++;
    if (!isSetting(command)) this.revisions.commands++;
    return result;
  }

  /** @param {Point} point */
  isSolid(point) {
    return isSolid(this.world, point);
  }

  /**
   * Takes hold of the nearest body within `reach` metres, and returns whether there was one.
   * @param {number} holder
   * @param {Point} point
   * @param {number} reach
   */
  grab(holder, point, reach) {
    const isHeld = grab(this.world, holder, point, reach);
    if (isHeld) this.#holders.set(holder, undefined);
    return isHeld;
  }

  /**
   * Pulls a holder's body toward a point, if it has one.
   * @param {number} holder
   * @param {Point} point
   */
  pull(holder, point) {
    if (this.#holders.has(holder)) grab(this.world, holder, point, 0);
  }

  /** @param {number} holder It lets go of its body or its tap, if it has one. */
  release(holder) {
    if (this.#holders.delete(holder) && this.isAlive) release(this.world, holder);
  }

  /**
   * Goes on from this moment in a world with another atmosphere, since a world keeps the one that it was made with.
   * @param {number} atmosphere
   */
  #rebuild(atmosphere) {
    const [{ steps, jointIds }, provenance, unbroken] = [this, this.#provenance, this.world.joints()];
    this.load({ ...this.world.toScene(), atmosphere, air: undefined });
    const renewed = this.jointIds;
    this.jointIds = jointIds.map((id) => renewed[unbroken.indexOf(id)] ?? NaN);
    this.#begin(steps, provenance.upTo(this.world));
  }

  /**
   * @param {number} steps
   * @param {Provenance} provenance
   */
  #begin(steps, provenance) {
    this.steps = steps;
    this.#provenance = provenance;
    this.#atmosphere = toEmptyScene(this.world).atmosphere ?? 0;
    this.#holders.clear();
    this.#materials.clear();
    this.revisions.worlds++;
    this.revisions.settings++;
  }
}
