// The sandbox's running world, its clock, and what pointers hold of it. It moves the world from one engine to the other
// when `engine-choice.js` says so.

import { World } from "../../lib/index.js";
import { fieldGrid, grab, isAlive, lookOf, release, setLook, STEP, toEmptyScene } from "../../lib/internal.js";
import { isSetting, runCommand } from "./commands.js";
import { unsupported } from "./gpu/obstacles.js";
import { isSolid } from "./placing.js";
import { newestId, Provenance } from "./provenance.js";
import { withTrial } from "./trial.js";

/** @import { Material, Scene, Vec2 } from "../../lib/index.js" */
/** @import { AnyWorld } from "../../lib/internal.js" */
/** @import { Point } from "../vector.js" */
/** @import { Command } from "./commands.js" */
/** @import { GpuRun } from "./gpu/run.js" */
/** @import { ParticleTest } from "./liquid-masks.js" */

/** @typedef {ReturnType<Simulation["settings"]>} Settings */

/**
 * What a world on the GPU has in place of a snapshot: itself as a scene for the CPU, and with all its particles.
 * @typedef {{ scene: Scene, fineScene?: Scene, joints: number[] }} SavedScenes With the ids that its joints had.
 */

/**
 * @typedef {object} SavedWorld
 * @property {Uint8Array | SavedScenes} contents
 * @property {number} steps
 * @property {Provenance} provenance
 * @property {readonly number[]} jointIds
 */

/**
 * The commands that the GPU engine has nothing for, and what it lacks.
 * @type {Partial<Record<Command["type"], string>>}
 */
const CPU_ONLY = { addFish: "fish", addReactions: "reactions", atmosphere: "air" };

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
  /**
   * While the world is on the GPU.
   * @type {GpuRun | undefined}
   */
  gpu;
  /** @type {AnyWorld | undefined} */
  #world;
  /**
   * What it began from, until that is taken. A snapshot and a text give no scene.
   * @type {Partial<SavedScenes> | undefined}
   */
  #beginning;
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

  /** The particles that its liquid would be on the CPU. */
  get cpuParticleCount() {
    return this.gpu?.cpuParticleCount ?? this.world.particleCount;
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
    this.#replace(world);
    this.jointIds = world.joints();
    this.#begin(0, new Provenance(newestId(world)));
    if (typeof scene !== "string") this.#beginning = { scene };
  }

  /** What the world began from, if it has begun since the last call. */
  takeBeginning() {
    const beginning = this.#beginning;
    this.#beginning = undefined;
    return beginning;
  }

  /**
   * Moves a world that has just begun. If the GPU refuses it, it stays as it is.
   * @param {typeof GpuRun} Run
   * @param {Scene} fineScene What it is to be there.
   * @param {Scene} scene What it is here.
   */
  async moveToGpu(Run, fineScene, scene) {
    const gpu = await Run.start(fineScene, { ...this.#clock, scene }, this.world.spacing);
    this.#moveTo(gpu.world);
    this.gpu = gpu;
  }

  /** Goes on with everything where it is, and the liquid of the last backup. To the page it is still the same world. */
  moveToCpu() {
    if (!this.gpu) return;
    const world = new World(this.gpu.coarseScene());
    this.#moveTo(world);
    this.#provenance = new Provenance(newestId(world));
  }

  /** Brings the copy of a GPU's liquid up to date. */
  async backUp() {
    await this.gpu?.backUp(this.#clock);
  }

  /**
   * For what only the CPU can do. On the GPU it throws a refusal, upon which the world is moved.
   * @param {string} lack What the GPU engine would need.
   */
  cpuWorld(lack) {
    const { world } = this;
    if (world instanceof World) return world;
    throw unsupported(lack);
  }

  /**
   * Lends a world whose particles can be read at once: this one, or one that is made from its backup.
   * @template T
   * @param {(world: World) => T} look
   */
  withLiquid(look) {
    return this.gpu ? withTrial(this.gpu.coarseScene(), look) : look(this.cpuWorld("particles at hand"));
  }

  /** @returns {SavedWorld} */
  save() {
    const { gpu, world } = this;
    return {
      contents: gpu
        ? { scene: gpu.coarseScene(), fineScene: gpu.fineScene(), joints: world.joints() }
        : this.cpuWorld("snapshots").snapshot(),
      steps: this.steps,
      provenance: this.#provenance,
      jointIds: this.jointIds,
    };
  }

  /** @param {SavedWorld} saved It becomes that world, whichever that was. */
  restore({ contents, steps, provenance, jointIds }) {
    if (!(contents instanceof Uint8Array)) {
      this.load(contents.scene);
      [this.steps, this.#beginning] = [steps, contents];
      this.jointIds = renumbered(jointIds, contents.joints, this.jointIds);
      return;
    }
    const world = this.world instanceof World ? this.world : new World({ size: [1, 1] });
    world.restore(contents);
    if (world !== this.world) this.#replace(world);
    this.jointIds = jointIds;
    this.#begin(steps, provenance.upTo(world));
  }

  /**
   * Tells the particles that are still on their way from the scene's taps. On the GPU, none can be told.
   * @returns {ParticleTest}
   */
  streams() {
    return this.world instanceof World ? this.#provenance.streams(this.world) : () => false;
  }

  /** Frees the world, to leave its memory for the next. */
  unload() {
    this.#world?.free();
    this.gpu = undefined;
  }

  /**
   * Goes back to a snapshot of this world. Gravity, the materials and the look stay as they now are.
   * @param {Uint8Array} snapshot
   * @param {number} steps What the clock read then.
   */
  rewind(snapshot, steps) {
    const [world, gravity, look] = [this.cpuWorld("rewind"), this.world.gravity(), lookOf(this.world)];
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
    if (this.world instanceof World) this.#stepOnCpu(this.world);
    else this.gpu?.step(this.#clock);
    this.steps++;
  }

  /**
   * Changes the world, but not the set-up.
   * @param {Command} command
   */
  run(command) {
    const lack = CPU_ONLY[command.type];
    if (lack && this.gpu) throw unsupported(lack);
    if (command.type === "atmosphere") return this.#rebuild(command.atmosphere);
    const result = command.type === "addLiquid" ? this.#fill(command) : this.#runCommand(command);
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

  get #clock() {
    return { steps: this.steps, commands: this.revisions.commands };
  }

  /** @param {World} world */
  #stepOnCpu(world) {
    if (this.#isRewound) [this.#provenance, this.#isRewound] = [this.#provenance.upTo(world), false];
    const spouts = [...this.#holders.values()].filter((spout) => spout !== undefined);
    if (spouts.length > 0) this.#provenance.watch(world, () => world.step(STEP), spouts);
    else world.step(STEP);
  }

  /** @param {Exclude<Command, { type: "atmosphere" }>} command A count that only the GPU knows is not waited for. */
  #runCommand(command) {
    const result = runCommand(this.world, command);
    return result instanceof Promise ? this.gpu?.watch(result) : result;
  }

  /**
   * @param {Command & { type: "addLiquid" }} command
   * @returns The particles that it has made, or on the GPU, that it would have on the CPU.
   */
  #fill(command) {
    const [{ world }, { liquid }] = [this, command];
    if (world instanceof World) return this.#provenance.watch(world, () => world.addLiquid(liquid));
    // A fill is refused only later, and a tap of the same material at once.
    world.removeTap(world.addTap({ position: [0, 0], rate: 0, material: liquid.material }));
    const count = this.withLiquid((coarse) => coarse.addLiquid(liquid));
    this.#runCommand(command);
    return count;
  }

  /** @param {AnyWorld} world */
  #replace(world) {
    this.unload();
    this.#world = world;
  }

  /** @param {AnyWorld} world It has the same bodies and joints as the present one, under other ids. */
  #moveTo(world) {
    this.jointIds = renumbered(this.jointIds, this.world.joints(), world.joints());
    this.#replace(world);
    this.#holders.clear();
    this.revisions.settings++;
  }

  /**
   * Goes on from this moment in a world with another atmosphere, since a world keeps the one that it was made with.
   * @param {number} atmosphere
   */
  #rebuild(atmosphere) {
    const [{ steps, jointIds }, provenance, unbroken] = [this, this.#provenance, this.world.joints()];
    this.load({ ...this.cpuWorld("air").toScene(), atmosphere, air: undefined });
    this.jointIds = renumbered(jointIds, unbroken, this.jointIds);
    this.#begin(steps, provenance.upTo(this.cpuWorld("air")));
  }

  /**
   * @param {number} steps
   * @param {Provenance} provenance
   */
  #begin(steps, provenance) {
    this.steps = steps;
    this.#beginning = {};
    this.#provenance = provenance;
    this.#atmosphere = toEmptyScene(this.world).atmosphere ?? 0;
    this.#holders.clear();
    this.#materials.clear();
    this.revisions.worlds++;
    this.revisions.settings++;
  }
}

/**
 * The ids that joints have in a world that was made from another. One that had broken has none.
 * @param {readonly number[]} ids
 * @param {readonly number[]} before All the joints of the old world,
 * @param {readonly number[]} after and of the new.
 */
const renumbered = (ids, before, after) => ids.map((id) => after[before.indexOf(id)] ?? NaN);
