// The sliders for gravity, and the tilt of a phone in place of its direction.

import { byId, figure } from "./dom.js";
import { EARTH_GRAVITY } from "./physics.js";
import { wireSlider } from "./slider.js";
import { attempt, tell, warn } from "./status.js";
import { length } from "./vector.js";

/** @import { Point } from "../lib/player/index.js" */
/** @import { Tank } from "./tank.js" */

const DEGREE = Math.PI / 180;

/** Milliseconds to wait for a first reading of the tilt. A sensor that is there answers far sooner. */
const PATIENCE = 1500;

/**
 * The part of a unit of gravity that lies in the screen, with y up.
 * @param {number} beta Degrees that the top of the device is raised.
 * @param {number} gamma Degrees that its right side is lowered.
 * @param {number} turned Degrees that it has been turned anticlockwise, with the picture following.
 * @returns {Point}
 */
function downOnScreen(beta, gamma, turned) {
  const [x, y] = [Math.sin(gamma * DEGREE) * Math.cos(beta * DEGREE), -Math.sin(beta * DEGREE)];
  const [cos, sin] = [Math.cos(turned * DEGREE), Math.sin(turned * DEGREE)];
  return [cos * x - sin * y, sin * x + cos * y];
}

/**
 * Degrees that the picture is turned from the sensors' axes. An iPad's sensors count from portrait, as
 * `window.orientation` does, but its `screen.orientation` counts from landscape.
 * @returns {number}
 */
const screenAngle = () => Reflect.get(window, "orientation") ?? screen.orientation?.angle ?? 0;

/**
 * Degrees anticlockwise from straight down.
 * @param {readonly number[]} vector
 */
const angleOf = ([x, y]) => Math.atan2(x, -y) / DEGREE;

export class Gravity {
  #tank;
  #change;
  #button = byId("tilt", HTMLButtonElement);
  #strength = EARTH_GRAVITY;
  /** Degrees anticlockwise from straight down. */
  #angle = 0;
  #setStrength;
  #setAngle;
  /** @type {AbortController | undefined} */
  #tilting;
  /** The strength that a tilt has. In a weightless scene it is the Earth's, or tilting would do nothing. */
  #tiltStrength = EARTH_GRAVITY;

  /**
   * @param {Tank} tank
   * @param {(gravity: Point) => void} change For the sliders. Tilt is no change to the scene.
   */
  constructor(tank, change) {
    this.#tank = tank;
    this.#change = change;
    this.#setStrength = wireSlider(
      "gravity",
      (value) => `${figure(value, 1)} m/s²`,
      (value) => this.#slide(value, this.#angle),
    );
    this.#setAngle = wireSlider(
      "gravity-angle",
      (value) => `${figure(value, 0)}°`,
      (value) => this.#slide(this.#strength, value),
    );
    this.#button.hidden = !("DeviceOrientationEvent" in window && navigator.maxTouchPoints > 0);
    this.#button.addEventListener("click", () => (this.#tilting ? this.#stopTilt() : this.#startTilt()));
  }

  /** Shows the gravity of the world on show. */
  refresh() {
    const { gravity } = this.#tank.settings;
    this.#strength = length(gravity);
    // No gravity has no direction, so the slider keeps its own.
    if (this.#strength > 0) this.#angle = angleOf(gravity);
    this.#tiltStrength = this.#strength || EARTH_GRAVITY;
    this.#show();
  }

  /** Call when the scene is another one, and not the same one started again. */
  forgetDirection() {
    if (this.#strength === 0) this.#angle = 0;
    this.#show();
  }

  #show() {
    this.#setStrength(this.#tilting ? this.#tiltStrength : this.#strength);
    this.#setAngle(this.#angle);
  }

  /** @returns {Point} */
  get #vector() {
    return [this.#strength * Math.sin(this.#angle * DEGREE), -this.#strength * Math.cos(this.#angle * DEGREE)];
  }

  /**
   * @param {number} strength
   * @param {number} angle
   */
  #slide(strength, angle) {
    const isTurned = angle !== this.#angle;
    [this.#strength, this.#tiltStrength, this.#angle] = [strength, strength, angle];
    if (isTurned) this.#stopTilt();
    if (isTurned && strength === 0) tell("There is no gravity to turn yet. Raise it, and it will pull that way.");
    this.#change(this.#vector);
  }

  async #startTilt() {
    // Safari asks the visitor first, and only from a press.
    const ask = Reflect.get(DeviceOrientationEvent, "requestPermission");
    if (ask && (await ask.call(DeviceOrientationEvent).catch(() => "denied")) !== "granted") {
      return warn("Tilt needs leave to use the motion sensors, which was not given.");
    }
    this.#tilting?.abort();
    const { signal } = (this.#tilting = new AbortController());
    this.#button.setAttribute("aria-pressed", "true");
    this.#tiltStrength = this.#strength || EARTH_GRAVITY;
    this.#show();
    tell("Tilt the device to pour.");
    const waiting = setTimeout(() => {
      this.#stopTilt();
      warn("This device does not report its tilt.");
    }, PATIENCE);
    signal.addEventListener("abort", () => clearTimeout(waiting));
    const follow = (/** @type {DeviceOrientationEvent} */ { beta, gamma }) => {
      if (beta === null || gamma === null) return;
      clearTimeout(waiting);
      const down = downOnScreen(beta, gamma, screenAngle());
      // A phone is seldom held upright, so 30° from flat already counts in full.
      const strength = this.#tiltStrength / Math.max(length(down), 0.5);
      this.#pull([down[0] * strength, down[1] * strength]);
      this.#setAngle(angleOf(down));
    };
    addEventListener("deviceorientation", follow, { signal });
  }

  #stopTilt() {
    if (!this.#tilting) return;
    this.#tilting.abort();
    this.#tilting = undefined;
    this.#button.setAttribute("aria-pressed", "false");
    this.#show();
    this.#pull(this.#vector);
  }

  /** @param {Point} gravity For the running world only. */
  #pull(gravity) {
    attempt(this.#tank.worker.simulation.run({ type: "gravity", gravity }));
  }
}
