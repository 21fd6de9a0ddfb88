// The page's player: it owns its world, and changes it only through commands.

import { World } from "../lib/index.js";
import { Player } from "../lib/player/index.js";
import { unitOf } from "../lib/player/strokes.js";
import { runCommand } from "./commands.js";

/** @import { Scene } from "../lib/index.js" */
/** @import { Command } from "./commands.js" */

export class Tank extends Player {
  /** The world's width and height. */
  size = [1, 1];
  /** @type {World | undefined} */
  #owned;

  /** The longer of the two. */
  get scale() {
    return Math.max(...this.size);
  }

  /** The length that tools are sized by. */
  get unit() {
    return unitOf(this.size);
  }

  /** A step that fails is reported as a frame's would be. */
  step() {
    try {
      super.step();
    } catch (error) {
      this.onError(error);
    }
  }

  /** Frees the world, to leave its memory for the next. */
  unload() {
    this.#owned?.free();
  }

  /** @param {Command} command */
  run(command) {
    return runCommand(this.world, command);
  }

  /**
   * Starts a scene. If it is refused, the last one goes on.
   * @param {Scene | string} scene
   * @param {number} time What the clock reads at its start.
   */
  load(scene, time = 0) {
    this.world = new World(scene);
    this.#owned?.free();
    [this.#owned, this.size, this.time] = [this.world, this.world.size, time];
  }
}
