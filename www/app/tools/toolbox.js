// Hands each press on the tank to the chosen tool.

import { byId, checkedValue } from "../dom.js";

/** @import { TentativeGesture } from "../../lib/internal.js" */
/** @import { Point } from "../../lib/player/index.js" */
/** @import { Tank } from "../tank.js" */
/** @import { Sketch } from "../sketch.js" */

/**
 * @typedef {object} Tool
 * @property {(point: Point) => TentativeGesture | undefined} press Gives nothing if the pointer should go on stirring.
 * @property {(sketch: Sketch, now: number) => void} [draw] For every frame, whichever tool is chosen.
 * @property {(sketch: Sketch, pointer?: Point) => void} [preview] For every frame, while it is chosen.
 * @property {() => void} [reset] Called when the world is a new one, another tool is chosen, or Esc is pressed.
 * @property {() => boolean} [takeBack]
 * @property {boolean} [isQuiet] Whether the pointer leaves the liquid alone between presses.
 */

/**
 * For each tool that can make jelly, the menu in which that is chosen.
 * @type {Record<string, string>}
 */
const MADE_OF = { drop: "prop", shape: "body-density" };

export class Toolbox {
  /**
   * Where the pointer is, while it is over the tank.
   * @type {Point | undefined}
   */
  pointer;
  #tank;
  #tools;

  /**
   * @param {Tank} tank
   * @param {Record<string, Tool>} tools By the value of their radio button.
   */
  constructor(tank, tools) {
    this.#tank = tank;
    this.#tools = tools;
    byId("tank", HTMLElement).addEventListener("pointerleave", () => (this.pointer = undefined));
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.reset());
    for (const input of document.getElementsByName("tool")) {
      input.addEventListener("click", () => {
        this.reset();
        this.#showOptions();
      });
    }
    for (const id of Object.values(MADE_OF))
      byId(id, HTMLElement).addEventListener("change", () => this.#showOptions());
    this.#showOptions();
  }

  get #chosen() {
    return checkedValue("tool") ?? "stir";
  }

  /** @param {Point} point */
  press(point) {
    return this.#tools[this.#chosen].press(point);
  }

  /**
   * @param {Sketch} sketch
   * @param {number} now Milliseconds.
   */
  draw(sketch, now) {
    for (const tool of Object.values(this.#tools)) tool.draw?.(sketch, now);
    this.#tools[this.#chosen].preview?.(sketch, this.pointer);
  }

  reset() {
    for (const tool of Object.values(this.#tools)) tool.reset?.();
    this.#tank.lift();
  }

  /** Takes back a step of something that is not yet an edit. Returns whether there was one. */
  takeBack() {
    return this.#tools[this.#chosen].takeBack?.() ?? false;
  }

  #showOptions() {
    this.#tank.stirs = !this.#tools[this.#chosen].isQuiet;
    for (const options of document.querySelectorAll("[data-tools]")) {
      options.toggleAttribute("hidden", !options.getAttribute("data-tools")?.split(" ").includes(this.#chosen));
    }
    const menu = MADE_OF[this.#chosen];
    byId("jelly-options", HTMLElement).hidden = !menu || byId(menu, HTMLSelectElement).value !== "jelly";
  }
}
