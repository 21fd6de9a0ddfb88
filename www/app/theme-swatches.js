// The themes' radio buttons. Each has a picture of a little pool in that theme, made when they first come into sight.

import { THEME_NAMES } from "../lib/internal.js";
import { byId, element, whenInSight } from "./dom.js";
import { drawPreview } from "./editor/preview.js";

/** @import { Scene } from "../lib/index.js" */
/** @import { Connection } from "./connection.js" */

/** @type {Scene} */
const POOL = {
  size: [4, 3],
  spacing: 0.1,
  terrain: [
    { op: "add", shape: { type: "circle", center: [-0.3, -0.1], radius: 1.8 } },
    { op: "add", shape: { type: "circle", center: [4.1, -0.4], radius: 1.6 } },
  ],
  liquids: [{ shape: { type: "box", center: [2, 0.45], size: [4, 0.9] } }],
};

/** Pixels along a picture's longer side: twice what it is shown at. */
const SIDE = 120;

/** Where a picture shows each of a look's colours, in pixels from its top left. */
const PLACES = { backdrop: [60, 36], terrain: [12, 78] };

export class ThemeSwatches {
  /** @type {Map<string, HTMLCanvasElement>} */
  #pictures = new Map();

  /**
   * @param {Connection} worker
   * @param {() => void} onDrawn
   */
  constructor(worker, onDrawn) {
    const group = byId("themes", HTMLElement);
    const drawings = THEME_NAMES.map((theme) => {
      const input = element("input", [], { type: "radio", name: "theme", value: theme, autocomplete: "off" });
      const picture = document.createElement("canvas");
      this.#pictures.set(theme, picture);
      group.append(element("label", [input, element("span", [picture, theme])]));
      const display = /** @type {const} */ ({ view: "liquid", surface: false, field: false, filtered: true });
      return () => drawPreview(picture, SIDE, worker, { ...POOL, look: { theme } }, display);
    });
    whenInSight(byId("panel", HTMLElement), async () => {
      await Promise.all(drawings.map((draw) => draw()));
      onDrawn();
    });
  }

  /**
   * About what colour a theme gives a part, as `#rrggbb`. It is black until the pictures are drawn.
   * @param {string} theme
   * @param {keyof typeof PLACES} part
   */
  colorOf(theme, part) {
    const [picture, [x, y]] = [this.#pictures.get(theme), PLACES[part]];
    const context = picture?.hasAttribute("data-drawn") ? picture.getContext("2d") : null;
    const [red, green, blue] = context?.getImageData(x, y, 1, 1).data ?? [0, 0, 0];
    return `#${[red, green, blue].map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
  }
}
