// Fits the gallery's scenes to the device, and shows when the simulation runs slower than real time. A visitor's own
// scene, and a count that they chose, are never changed.

import { byId } from "./dom.js";
import { Pace } from "./pace.js";
import { tell } from "./status.js";

/** @import { Scene } from "../lib/index.js" */
/** @import { Frame } from "../lib/player/index.js" */
/** @import { Studio } from "./studio/studio.js" */
/** @import { Tank } from "./tank.js" */

/** The least share of its particles that a scene is played with. With fewer, narrow places would clog. */
const LEAST = 0.25;

/** Simulated seconds after which a scene is no longer started again. */
const YOUNG = 6;

export class Capacity {
  #player;
  #studio;
  #pace = new Pace();
  #badge = byId("slow-motion", HTMLElement);
  /** The share of a gallery scene's particles that this device can hold. */
  #share = 1;
  /** The gallery scene on show, as it was written and as it was fitted. */
  #fitted = {
    written: /** @type {Scene | undefined} */ (undefined),
    scene: /** @type {Scene | undefined} */ (undefined),
  };

  /**
   * @param {Tank} player
   * @param {Studio} studio
   */
  constructor(player, studio) {
    this.#player = player;
    this.#studio = studio;
    document.addEventListener("visibilitychange", () => this.reset());
  }

  reset() {
    this.#pace.reset();
  }

  /**
   * A gallery scene with as many particles as the device can hold.
   * @param {Scene} written
   */
  fit(written) {
    const spacing = (written.spacing ?? Math.max(...written.size) / 200) / Math.sqrt(this.#share);
    const scene = this.#share < 1 ? { ...written, spacing: Number(spacing.toPrecision(3)) } : written;
    this.#fitted = { written, scene };
    return scene;
  }

  /** @param {Frame} frame */
  record(frame) {
    if (this.#player.paused) this.reset();
    else this.#pace.record(frame);
    const { speed, share } = this.#pace;
    const words = speed < 1 ? `Slow motion: ${Math.max(5, 5 * Math.round(20 * speed))}% of real time` : "";
    if (this.#badge.textContent !== words) this.#badge.textContent = words;

    const { written, scene } = this.#fitted;
    const isUntouched = this.#studio.origin.gallery && !this.#studio.isEditing && this.#studio.draft.scene === scene;
    if (share < 1 && this.#share > LEAST && written && isUntouched && this.#player.time < YOUNG) {
      this.#share = Math.max(LEAST, this.#share * share);
      this.#studio.replace({ scene: this.fit(written) });
      tell("Fewer particles, so that this device keeps up. The Particle count slider changes that.");
    }
  }
}
