// A range input that stands for a quantity, with its value in words beside it.

import { byId } from "./dom.js";

/**
 * @typedef {object} Scale
 * @property {(position: number) => number} toValue
 * @property {(value: number) => number} toPosition
 */

/** @type {Scale} */
const LINEAR = { toValue: (position) => position, toPosition: (value) => value };

/**
 * The position is the power of ten.
 * @param {number} [zero] A position that stands for 0.
 * @returns {Scale}
 */
export const powers = (zero = -Infinity) => ({
  toValue: (position) => (position <= zero ? 0 : Number((10 ** position).toPrecision(2))),
  toPosition: (value) => Math.max(Math.log10(value), zero),
});

/** @param {number} value */
export const rounded = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

/**
 * @param {string} id Of the input. Its words go into the element `${id}-value`.
 * @param {(value: number) => string} describe
 * @param {(value: number) => void} onInput
 * @param {Scale} scale
 * @returns {(value: number) => void} Sets it, without a call of `onInput`.
 */
export function wireSlider(id, describe, onInput, scale = LINEAR) {
  const input = byId(id, HTMLInputElement);
  /** @param {number} value */
  const show = (value) => {
    byId(`${id}-value`, HTMLElement).textContent = describe(value);
    input.setAttribute("aria-valuetext", describe(value));
  };
  input.addEventListener("input", () => {
    const value = scale.toValue(input.valueAsNumber);
    show(value);
    onInput(value);
  });
  return (value) => {
    input.valueAsNumber = scale.toPosition(value);
    show(value);
  };
}
