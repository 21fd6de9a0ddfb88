// Fits the gallery's scenes to the device, and shows when the simulation runs slower than real time. A visitor's own
// scene, and a count that they chose, are never changed.

import { byId } from "./dom.js";
import { spacingOf } from "./draft.js";
import { SpeedMonitor } from "./speed-monitor.js";
import { attempt, tell } from "./status.js";

/** @import { Scene } from "../lib/index.js" */
/** @import { Tank, TankFrame } from "./tank.js" */

/** The least share of its particles that a scene is played with. With fewer, narrow places would clog. */
const LEAST_SHARE = 0.25;

/** The most particles that a scene is given unasked, and the most times its own that any is. */
const [MOST_PARTICLES, MOST_SHARE] = [300_000, 12];

/** A device with less room than this many times its particles is left as it is. */
const LEAST_GAIN = 1.5;

/** Simulated seconds after which a scene is no longer started again, since the visitor is watching it. */
const LATEST_RESTART = 6;

const FEWER = "Fewer particles, so that this device keeps up. The Particle count slider changes that.";

export class ParticleBudget {
  #tank;
  #monitor = new SpeedMonitor();
  #badge = byId("slow-motion", HTMLElement);
  /** The multiple of a gallery scene's particles that this device can hold. */
  #share = 1;
  /** Whether that may still rise. It does once, for the scenes that follow, and never after it has had to fall. */
  #mayRise = true;
  /**
   * The gallery's latest scene, as it was written and as it was fitted.
   * @type {{ written: Scene, scene: Scene } | undefined}
   */
  #fitted;
  /** Whether the worker has been asked to start the present world again. */
  #hasAsked = false;

  /** @param {Tank} tank */
  constructor(tank) {
    this.#tank = tank;
    document.addEventListener("visibilitychange", () => this.reset());
  }

  reset() {
    this.#monitor.reset();
    this.#hasAsked = false;
  }

  /**
   * A gallery scene with as many particles as the device can hold.
   * @param {Scene} written
   */
  fit(written) {
    this.#fitted = { written, scene: fitted(written, this.#share) };
    return this.#fitted.scene;
  }

  /** @param {TankFrame} frame */
  record(frame) {
    if (this.#tank.paused) this.reset();
    else this.#monitor.record(frame);
    const { speed, share, room } = this.#monitor;
    const words = speed < 1 ? `Slow motion: ${Math.max(5, 5 * Math.round(20 * speed))}% of real time` : "";
    if (this.#badge.textContent !== words) this.#badge.textContent = words;

    const mayRestart = this.#tank.time < LATEST_RESTART && !this.#hasAsked;
    if (this.#tank.isOnGpu) {
      if (speed < 1 && mayRestart) attempt(this.#relieveGpu(speed));
    } else if (share < 1 && this.#share > LEAST_SHARE && mayRestart) {
      [this.#hasAsked, this.#mayRise] = [true, false];
      attempt(this.#restart(Math.max(LEAST_SHARE, this.#share * share)));
    } else if (room !== undefined && this.#mayRise && this.#fitted && this.#tank.time < LATEST_RESTART) {
      this.#rise(room);
    }
  }

  /** @param {number} room How many times the present particles the device could hold. */
  #rise(room) {
    const { particleCount, report } = this.#tank;
    // Few particles, or sleeping ones, say little of what many would cost.
    if (particleCount < MOST_PARTICLES / MOST_SHARE / 2 || report?.isAsleep || room < LEAST_GAIN) return;
    [this.#share, this.#mayRise] = [Math.max(1, Math.min(room, MOST_SHARE, MOST_PARTICLES / particleCount)), false];
  }

  /** @param {number} speed The share of real time that it keeps up. */
  async #relieveGpu(speed) {
    this.#hasAsked = true;
    if (await this.#tank.worker.engineChoice.slowDown(speed)) tell(FEWER);
  }

  /** @param {number} share */
  async #restart(share) {
    const before = this.#fitted;
    if (!before) return;
    const scene = fitted(before.written, share);
    if (!(await this.#tank.worker.edits.replaceUntouched(before.scene, scene))) return;
    this.#share = share;
    if (this.#fitted === before) this.#fitted = { ...before, scene };
    tell(FEWER);
  }
}

/**
 * @param {Scene} scene
 * @param {number} share Of its particles.
 * @returns {Scene}
 */
function fitted(scene, share) {
  if (share === 1) return scene;
  const room = share > 1 && scene.maxParticles ? { maxParticles: Math.ceil(scene.maxParticles * share) } : {};
  return { ...scene, ...room, spacing: Number((spacingOf(scene) / Math.sqrt(share)).toPrecision(3)) };
}
