// Jelly as the page makes it: in one flavour after another, and as stiff as a slider says.

import { powers, rounded, wireSlider } from "./slider.js";

/** @import { Body, Shape } from "../lib/index.js" */

const FLAVOURS = ["#f5386e", "#ffa51f", "#5fd438", "#b44cf5", "#ffdc2e"];

/** Kilograms per cubic metre. It floats with enough above the water to be seen. */
const DENSITY = 700;

/** Pascals. A dropped jelly wobbles well with that, and keeps its shape. */
const STIFFNESS = 4e4;

export class JellyMaker {
  #stiffness;
  #made = 0;

  /**
   * @param {string} id Of its slider.
   * @param {number} stiffness Pascals, at first.
   */
  constructor(id, stiffness = STIFFNESS) {
    const describe = (/** @type {number} */ pascals) => `${rounded(pascals / 1000)} kPa`;
    wireSlider(id, describe, (pascals) => (this.#stiffness = pascals), powers())((this.#stiffness = stiffness));
  }

  /**
   * @param {Shape} shape
   * @returns {Body}
   */
  make(shape) {
    const color = FLAVOURS[this.#made++ % FLAVOURS.length];
    return { kind: "soft", stiffness: this.#stiffness, density: DENSITY, color, shape };
  }
}
