// The field inspector: the four samples under the pointer, one particle's step, the landscape and the resolution.

import { byId, element, figure } from "../dom.js";
import { LatestOnly } from "../latest.js";
import { Sketch } from "../sketch.js";
import { clampedTo, length, minus, plus, saturate } from "../vector.js";
import { Landscape } from "./landscape.js";
import { wholePercentages } from "./percentages.js";

/** @import { Editor } from "../editor/editor.js" */
/** @import { Gesture, Point } from "../../lib/player/index.js" */
/** @import { Tank } from "../tank.js" */
/** @import { Findings } from "../worker/inspection.js" */
/** @typedef {NonNullable<Findings["field"]>} Probe */
/** @typedef {Probe["samples"][number]} Sample */

/** In the engine's order, each with the direction in which its label stands off. */
const CORNERS = [
  { name: "Lower left", out: [-1, -1] },
  { name: "Lower right", out: [1, -1] },
  { name: "Upper left", out: [-1, 1] },
  { name: "Upper right", out: [1, 1] },
];

/** Where there is no terrain, the field holds the world's diagonal. This share of it allows for rounding. */
const OUT_OF_REACH = 0.999;

const NO_TERRAIN =
  "There is no terrain here to be distant from: the tank's edges and the bodies are not in the field. " +
  "Draw some with Brush, or pick a scene that has some.";

/** @param {Sample[]} samples */
const percentsOf = (samples) =>
  wholePercentages(samples.map(({ weight }) => weight)).map((whole) => `${figure(whole, 0)}%`);

export class FieldInspector {
  #tank;
  #landscape;
  #slider = byId("samples", HTMLInputElement);
  #weights = new Sketch(byId("weights", SVGSVGElement));
  /** @type {Point} */
  #point = [0, 0];
  /** @type {{ from: Point, to: Point } | undefined} */
  #step;
  #isDragging = false;
  #tableShows = "";
  /** @type {LatestOnly<number>} */
  #resolutions;

  /**
   * @param {Tank} tank
   * @param {Editor} editor
   */
  constructor(tank, editor) {
    this.#tank = tank;
    this.#landscape = new Landscape(tank);
    this.#resolutions = new LatestOnly((samples) =>
      editor.apply({ type: "field", samples }).then(() => this.#showResolution()),
    );
    this.#slider.addEventListener("input", () => this.#resolutions.set(this.#slider.valueAsNumber));
    for (const type of ["change", "pointerup"]) this.#slider.addEventListener(type, () => this.#resolutions.flush());
  }

  /** Call when the world is a new one. */
  reset() {
    this.#point = [0.41 * this.#tank.size[0], 0.69 * this.#tank.size[1]];
    this.#step = undefined;
  }

  /** Call when the field may have changed. */
  refresh() {
    if (!this.#resolutions.isBusy)
      this.#slider.valueAsNumber = Math.round(this.#tank.scale / this.#tank.settings.field.cell);
    this.#showResolution();
  }

  /** @param {Point} point */
  pointAt(point) {
    const { size } = this.#tank;
    this.#point = clampedTo(point, size);
  }

  /**
   * @param {Point} from
   * @returns {Gesture}
   */
  press(from) {
    this.#step = undefined;
    this.pointAt(from);
    return {
      drag: (to) => {
        // A tap, or a finger that trembles, only moves the probe.
        this.#isDragging ||= length(minus(to, from)) > 0.02 * this.#tank.screenUnit;
        if (this.#isDragging) this.#step = { from, to };
      },
      end: () => (this.#isDragging = false),
    };
  }

  probes() {
    return { field: { point: this.#point, step: this.#step, block: this.#landscape.blockAround(this.#point) } };
  }

  /** @param {Sketch} sketch */
  draw(sketch) {
    const probe = this.#tank.report?.findings.field;
    if (!probe) return;
    const { point, samples, distance, step } = probe;
    // The probe stays away from the end of a step, where it would cover the labels.
    const isAtStep = step && length(minus(point, step.to)) * sketch.scale < 30;
    if (!this.#isDragging && !isAtStep) this.#drawProbe(sketch, probe);
    this.#landscape.draw(probe, this.#isMeasured(distance));
    this.#drawWeights(samples);
    this.#fillTable(samples, distance);

    const story = byId("field-story", HTMLElement);
    const blend = samples.some(({ weight }) => weight < 0)
      ? "Past the outermost samples the blend carries on in a straight line, so some weights are negative."
      : "Each sample counts for the area opposite it. The circle is the blended distance, and the arrow is the normal.";
    const text = step
      ? this.#drawStep(sketch, step)
      : `${this.#isMeasured(distance) ? blend : NO_TERRAIN} With Stir, drag from the open into a wall to see one particle's step.`;
    if (story.textContent !== text) story.textContent = text;
  }

  /** @param {number} distance As the field has it. */
  #isMeasured(distance) {
    return distance < OUT_OF_REACH * length(this.#tank.size);
  }

  #showResolution() {
    const { columns, rows } = this.#tank.settings.field;
    byId("samples-value", HTMLElement).textContent = `${columns}×${rows}`;
  }

  /**
   * @param {Sketch} sketch
   * @param {Probe} probe
   */
  #drawProbe(sketch, { point, samples, distance, normal }) {
    const [isMeasured, percents] = [this.#isMeasured(distance), percentsOf(samples)];
    if (isMeasured) sketch.circles(distance < 0 ? "distance inside" : "distance", [[point, Math.abs(distance)]]);
    sketch.polygon(
      "cell",
      [0, 1, 3, 2].map((corner) => samples[corner].at),
    );
    samples.forEach(({ at, weight }, corner) => {
      sketch.dots(`sample corner-${corner}`, [at], 2 + 4 * Math.sqrt(Math.abs(weight)));
      sketch.label(`corner-${corner}`, at, percents[corner], [
        22 * CORNERS[corner].out[0],
        10 * CORNERS[corner].out[1],
      ]);
    });
    if (isMeasured) sketch.arrow("normal", point, plus(point, normal, 64 / sketch.scale));
    sketch.dots("origin", [point], 3);
  }

  /**
   * The cell enlarged, and cut at the point into the four areas that are the weights.
   * @param {Sample[]} samples
   */
  #drawWeights(samples) {
    const sketch = this.#weights;
    const [x, y] = [1, 2].map((corner) => saturate(samples[corner].weight + samples[3].weight));
    sketch.begin([-0.08, -0.08], [1.08, 1.08]);
    CORNERS.forEach(({ out }, corner) => {
      const [farX, farY] = out.map((way) => Number(way < 0));
      sketch.polygon(`area corner-${corner}`, [
        [x, y],
        [farX, y],
        [farX, farY],
        [x, farY],
      ]);
    });
    CORNERS.forEach(({ out }, corner) => sketch.dots(`corner-${corner}`, [out.map((way) => Number(way > 0))], 5));
    sketch.dots("origin", [[x, y]], 3);
    sketch.end();
  }

  /**
   * @param {Sample[]} samples
   * @param {number} distance
   */
  #fillTable(samples, distance) {
    const percents = percentsOf(samples);
    const metres = (/** @type {number} */ value) => (this.#isMeasured(value) ? `${figure(value)} m` : "none");
    const rows = samples.map(({ value }, corner) => [CORNERS[corner].name, metres(value), percents[corner]]);
    rows.push(["Blended", metres(distance), "100%"]);
    if (String(rows) === this.#tableShows) return;
    this.#tableShows = String(rows);
    const row = (/** @type {string[]} */ [name, ...cells], /** @type {number} */ corner) =>
      element("tr", [
        element("th", [name], { scope: "row", class: `corner-${corner}` }),
        ...cells.map((cell) => element("td", [cell])),
      ]);
    byId("stencil", HTMLElement).replaceChildren(...rows.map(row));
  }

  /**
   * @param {Sketch} sketch
   * @param {NonNullable<Probe["step"]>} step
   * @returns {string} What happened, in words.
   */
  #drawStep(sketch, { from, to, trace, depth }) {
    sketch.dots("origin", [from]);
    if (!trace) return "No particle can start inside a solid. Begin the drag in the open.";
    const [first] = trace.contacts;
    if (!first) {
      sketch.arrow("travel", from, to);
      return "Nothing is in the way, so the particle goes the whole step. Drag on, into a wall.";
    }

    sketch.lines("travel", [[from, first.point]]);
    sketch.arrow("backtrack", to, first.point);
    sketch.dots("backtrack", [to]);
    sketch.label("backtrack", to, "1 would end here", [0, to[1] > first.point[1] ? 16 : -16]);
    const legs = [...trace.contacts.map(({ point }) => point), trace.end];
    legs.slice(1).forEach((end, index) => sketch.arrow("bounce", legs[index], end));
    sketch.arrow("normal", first.point, plus(first.point, first.normal, 40 / sketch.scale));
    sketch.dots("normal", [first.point]);
    sketch.label("normal", first.point, "2 contact", [first.normal[0] < 0 ? 44 : -44, 0]);
    sketch.label("bounce", trace.end, "3 bounce", [0, trace.end[1] > first.point[1] ? 14 : -14]);

    const start =
      depth > 0 ? `would end ${figure(depth)} m inside the terrain` : "would go through a solid or the world's edge";
    return (
      `1. The step ${start}. 2. It is backtracked along its path to the first contact. ` +
      "3. A bead bounces about the normal there, with 70% of its speed. Water would slide along instead."
    );
  }
}
