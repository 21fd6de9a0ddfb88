// The sandbox's running world, its clock, and what pointers hold of it.

import { World } from "../../lib/index.js";
import { fieldGrid, grab, isAlive, release, STEP } from "../../lib/internal.js";
import { runCommand } from "./commands.js";

/** @import { Scene } from "../../lib/index.js" */
/** @import { Point } from "../vector.js" */
/** @import { Command } from "./commands.js" */

/** @typedef {ReturnType<Simulation["settings"]>} Settings */

export class Simulation {
  /** How many worlds there have been, and how often their settings may have changed. */
  revisions = { worlds: 0, settings: 0 };
  /** Since the scene's start. */
  steps = 0;
  /** @type {World | undefined} */
  #world;
  /**
   * Those that hold a body or a tap.
   * @type {Set<number>}
   */
  #holders = new Set();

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
    return { size: world.size, gravity: world.gravity(), materials, field: fieldGrid(world) };
  }

  /**
   * Starts a scene. If it is refused, the last one goes on.
   * @param {Scene | string} scene
   * @param {number} steps What the clock reads at its start.
   */
  load(scene, steps = 0) {
    const world = new World(scene);
    this.unload();
    [this.#world, this.steps] = [world, steps];
    this.revisions.worlds++;
    this.revisions.settings++;
  }

  /** Frees the world, to leave its memory for the next. */
  unload() {
    this.#world?.free();
    this.#holders.clear();
  }

  step() {
    this.world.step(STEP);
    this.steps++;
  }

  /**
   * Changes the world, but not the set-up.
   * @param {Command} command
   */
  run(command) {
    const result = runCommand(this.world, command);
    if (command.type === "pour") this.#holders.add(command.holder);
    if (["gravity", "material", "field"].includes(command.type)) this.revisions.settings++;
    return result;
  }

  /**
   * Takes hold of the nearest body within `reach` metres, and returns whether there was one.
   * @param {number} holder
   * @param {Point} point
   * @param {number} reach
   */
  grab(holder, point, reach) {
    const isHeld = grab(this.world, holder, point, reach);
    if (isHeld) this.#holders.add(holder);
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
}
