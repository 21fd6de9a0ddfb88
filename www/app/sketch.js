// Draws diagrams into an SVG element, in a world's coordinates. Their looks come from CSS classes.

import { length, minus, plus, turned } from "./vector.js";

/** @import { Pair, Point } from "./vector.js" */

/** Pixels outside the element up to which a point still gets its label. */
const LABEL_REACH = 60;

export class Sketch {
  #svg;
  /** The element's size in CSS pixels. */
  #box = [0, 0];
  /** @type {Pair} */
  #low = [0, 0];
  /** Pixels to a unit. */
  scale = 1;
  /** Whether a dark line lies under all of its paths, for a ground that may be as light as they are. */
  hasHalo = false;
  /** @type {{ tag: string, attributes: Record<string, string | number>, text?: string }[]} */
  #marks = [];
  #shown = "";

  /**
   * @param {SVGSVGElement} svg
   * @param {() => void} [onResize]
   */
  constructor(svg, onResize) {
    this.#svg = svg;
    new ResizeObserver(([{ contentRect }]) => {
      this.#box = [contentRect.width, contentRect.height];
      onResize?.();
    }).observe(svg);
  }

  /**
   * Starts a drawing of the region from `low` to `high`, which has the element's proportions.
   * @param {Pair} low
   * @param {Pair} high
   */
  begin(low, high) {
    this.#low = low;
    this.scale = Math.max(this.#box[0], 1) / (high[0] - low[0]);
    this.#marks = [];
  }

  /** Shows the drawing, unless it is the one already there. */
  end() {
    const drawing = JSON.stringify(this.#marks);
    if (drawing === this.#shown) return;
    this.#shown = drawing;
    const paths = this.#marks.map(({ attributes }) => attributes.d ?? "").join("");
    if (this.hasHalo && paths) this.#marks.unshift({ tag: "path", attributes: { class: "halo", d: paths } });
    const made = this.#marks.map(({ tag, attributes, text }) => {
      const mark = document.createElementNS("http://www.w3.org/2000/svg", tag);
      for (const [name, value] of Object.entries(attributes)) mark.setAttribute(name, String(value));
      mark.textContent = text ?? "";
      return mark;
    });
    this.#svg.replaceChildren(...made);
  }

  /**
   * The point under a pointer.
   * @param {MouseEvent} event
   */
  locate({ clientX, clientY }) {
    const { left, bottom } = this.#svg.getBoundingClientRect();
    return plus(this.#low, [clientX - left, bottom - clientY], 1 / this.scale);
  }

  /**
   * @param {string} style
   * @param {Pair[][]} paths Each a list of points.
   */
  lines(style, paths) {
    this.#path(
      style,
      paths.map((points) => `M${points.map((point) => this.#pixel(point)).join("L")}`),
    );
  }

  /**
   * @param {string} style
   * @param {Pair[]} points
   * @param {number} [radius] If given, the outline is that far outside the points.
   */
  polygon(style, points, radius = 0) {
    if (radius === 0) return this.#path(style, [`M${points.map((point) => this.#pixel(point)).join("L")}Z`]);
    if (points.length === 1) return this.circles(style, [[points[0], radius]]);
    // Anticlockwise: each side is moved out, and an arc leads to the next.
    const sides = points.map((from, index) => {
      const to = points[(index + 1) % points.length];
      const out = turned(minus(to, from), -Math.PI / 2);
      return [from, to].map((end) => this.#pixel(plus(end, out, radius / length(out))));
    });
    const arc = `A${radius * this.scale},${radius * this.scale} 0 0 0 `;
    this.#path(style, [
      `M${sides[0][0]}`,
      ...sides.map(([, to], index) => `L${to}${arc}${sides[(index + 1) % sides.length][0]}`),
      "Z",
    ]);
  }

  /**
   * @param {string} style
   * @param {[Pair, number][]} circles Each a centre and a radius.
   */
  circles(style, circles) {
    const arcs = circles.map(([center, radius]) => {
      const r = (radius * this.scale).toFixed(1);
      return `M${this.#pixel(center)}m${r},0a${r},${r} 0 0 0 ${-2 * Number(r)},0a${r},${r} 0 0 0 ${2 * Number(r)},0`;
    });
    this.#path(style, arcs);
  }

  /**
   * @param {string} style
   * @param {Pair[]} points
   * @param {number} pixels The radius.
   */
  dots(style, points, pixels = 4) {
    this.circles(
      `dot ${style}`,
      points.map((point) => [point, pixels / this.scale]),
    );
  }

  /**
   * @param {string} style
   * @param {Pair} from
   * @param {Pair} to
   */
  arrow(style, from, to) {
    const back = minus(from, to);
    if (length(back) * this.scale < 2) return;
    const barb = Math.min(9 / this.scale / length(back), 0.5);
    this.lines(style, [
      [from, to],
      [plus(to, turned(back, 0.45), barb), to, plus(to, turned(back, -0.45), barb)],
    ]);
  }

  /**
   * Text that is kept inside the element, or left out if its point is far outside.
   * @param {string} style
   * @param {Pair} point
   * @param {string} text
   * @param {Point} offset Pixels, rightward and upward, from the point to the middle of the text.
   */
  label(style, point, text, offset = [0, 0]) {
    if (this.#pixel(point).some((at, axis) => at < -LABEL_REACH || at > this.#box[axis] + LABEL_REACH)) return;
    const [x, y] = this.#pixel(plus(point, offset, 1 / this.scale)).map((at, axis) => {
      const half = axis === 0 ? 4 * text.length + 2 : 9;
      return Math.max(half, Math.min(at, this.#box[axis] - half));
    });
    this.#marks.push({ tag: "text", attributes: { class: style, x, y }, text });
  }

  /**
   * @param {string} style
   * @param {string[]} parts
   */
  #path(style, parts) {
    if (parts.length > 0) this.#marks.push({ tag: "path", attributes: { class: style, d: parts.join("") } });
  }

  /** @param {Pair} point */
  #pixel(point) {
    const [x, y] = minus(point, this.#low);
    return [x * this.scale, this.#box[1] - y * this.scale].map((at) => Math.round(10 * at) / 10);
  }
}
