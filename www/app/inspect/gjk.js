// The GJK inspector: two shapes to move, and the engine's own steps to walk through.

import { collide } from "../../lib/index.js";
import { claimTouches } from "../../lib/internal.js";
import { byId, checkedValue } from "../dom.js";
import { ARROWS, hasModifier } from "../keys.js";
import { Sketch } from "../sketch.js";
import { length, minus, plus } from "../vector.js";
import { drawMinkowski, drawShapes, EXTENT, knobOf } from "./gjk-drawing.js";
import { EXAMPLES, shapeOf } from "./gjk-figures.js";
import { tellStory } from "./gjk-story.js";

/** @import { Point } from "../vector.js" */
/** @import { Figure } from "./gjk-figures.js" */

/** Places come in steps of this many metres, so that shapes can be made to touch exactly. */
const NOTCH = 1 / 20;

/** Angles come in steps of this many radians, so that sides can be made to line up exactly. */
const ANGLE_NOTCH = Math.PI / 60;

/** @param {() => () => void} hold Pauses the tank, and returns what resumes it. */
export function wireGjkInspector(hold) {
  const dialog = byId("gjk", HTMLDialogElement);
  new GjkInspector();
  byId("open-gjk", HTMLButtonElement).addEventListener("click", () => {
    dialog.addEventListener("close", hold(), { once: true });
    dialog.showModal();
  });
}

class GjkInspector {
  #svg = byId("gjk-shapes", SVGSVGElement);
  #shapes = new Sketch(this.#svg, () => this.#show());
  #space = new Sketch(byId("gjk-space", SVGSVGElement), () => this.#show());
  #examples = byId("gjk-preset", HTMLSelectElement);
  #pickers = ["shape-a", "shape-b"].map((id) => byId(id, HTMLSelectElement));
  /** @type {Figure[]} */
  #figures = [];
  /** The step on show. Infinity is the answer, however many steps there come to be. */
  #step = 0;
  /** The figure that the keys move. */
  #chosen = 1;

  constructor() {
    const loadExample = () => {
      this.#figures = structuredClone(EXAMPLES[this.#examples.value]);
      this.#pickers.forEach((picker, index) => (picker.value = this.#figures[index].kind));
      this.#goTo(0);
    };
    this.#examples.addEventListener("change", loadExample);
    this.#pickers.forEach((picker, index) =>
      picker.addEventListener("change", () => this.#change(index, { kind: picker.value })),
    );
    const current = () => Math.min(this.#step, tellStory(this.#figures).steps.length - 1);
    byId("gjk-back", HTMLElement).addEventListener("click", () => this.#goTo(Math.max(current() - 1, 0)));
    byId("gjk-next", HTMLElement).addEventListener("click", () => this.#goTo(current() + 1));
    byId("gjk-last", HTMLElement).addEventListener("click", () => this.#goTo(Infinity));
    for (const input of document.getElementsByName("minkowski")) input.addEventListener("change", () => this.#show());
    claimTouches(this.#svg);
    this.#svg.addEventListener("pointerdown", (event) => this.#drag(event));
    this.#svg.addEventListener("keydown", (event) => this.#onKey(event));
    loadExample();
  }

  /** @param {number} step */
  #goTo(step) {
    this.#step = step;
    byId("minkowski-difference", HTMLInputElement).checked = true;
    this.#show();
  }

  /**
   * Changes a figure. The opening gives way to the answer, so that moving a shape has an effect to see.
   * @param {number} index
   * @param {Partial<Figure>} change
   */
  #change(index, change) {
    const { kind, position, angle } = { ...this.#figures[index], ...change };
    const [x, y] = position.map((at) => Math.round(Math.max(1.1 - EXTENT, Math.min(at, EXTENT - 1.1)) / NOTCH) * NOTCH);
    this.#figures[index] = { kind, position: [x, y], angle };
    this.#chosen = index;
    // They are no longer the example's, and choosing that again brings it back.
    this.#examples.value = "changed";
    if (this.#step === 0) this.#step = Infinity;
    this.#show();
  }

  /** @param {PointerEvent} press */
  #drag(press) {
    const start = this.#shapes.locate(press);
    const fingertip = 20 / this.#shapes.scale;
    const turning = this.#figures.findIndex((figure) => length(minus(knobOf(figure), start)) < fingertip);
    const gaps = this.#figures.map(
      (figure) => collide(shapeOf(figure), { type: "circle", center: start, radius: fingertip }).distance,
    );
    const index = turning >= 0 ? turning : gaps.indexOf(Math.min(...gaps));
    if (turning < 0 && gaps[index] > 0) return;

    const { position } = this.#figures[index];
    const dragging = new AbortController();
    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (event.pointerId !== press.pointerId) return;
      const point = this.#shapes.locate(event);
      const [x, y] = minus(point, position);
      const angle = Math.round(Math.atan2(-x, y) / ANGLE_NOTCH) * ANGLE_NOTCH;
      this.#change(index, turning >= 0 ? { angle } : { position: plus(position, minus(point, start)) });
    };
    this.#svg.setPointerCapture(press.pointerId);
    this.#svg.addEventListener("pointermove", follow, { signal: dragging.signal });
    for (const type of ["pointerup", "pointercancel"])
      this.#svg.addEventListener(type, () => dragging.abort(), { signal: dragging.signal });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (hasModifier(event)) return;
    const key = event.key.toLowerCase();
    const [way, { position, angle }] = [ARROWS[event.key], this.#figures[this.#chosen]];
    if (way) this.#change(this.#chosen, { position: plus(position, way, 2 * NOTCH) });
    else if (key === "q" || key === "e")
      this.#change(this.#chosen, { angle: angle + (key === "q" ? 2 : -2) * ANGLE_NOTCH });
    else if (key === "a" || key === "b") this.#chosen = Number(key === "b");
    else return;
    event.preventDefault();
  }

  #show() {
    const { steps, result } = tellStory(this.#figures);
    const index = Math.min(this.#step, steps.length - 1);
    const isSum = checkedValue("minkowski") === "sum";
    drawShapes(this.#shapes, this.#figures, steps[isSum ? 0 : index], result);
    drawMinkowski(this.#space, this.#figures, isSum ? undefined : steps[index], result);
    byId("gjk-space-caption", HTMLElement).textContent = isSum
      ? "The Minkowski sum, B + A"
      : "The Minkowski difference, B − A";
    byId("gjk-count", HTMLElement).textContent = isSum ? "The sum." : `Step ${index + 1} of ${steps.length}.`;
    byId("gjk-sentence", HTMLElement).textContent = isSum
      ? "It is every point of B plus every point of A: one shape swept around the other. The difference is this sum with A turned half way round the origin."
      : steps[index].sentence;
    // Not `disabled`, which would drop the keyboard's focus.
    byId("gjk-back", HTMLElement).setAttribute("aria-disabled", String(index === 0));
    byId("gjk-next", HTMLElement).setAttribute("aria-disabled", String(index === steps.length - 1));
  }
}
