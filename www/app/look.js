// The controls for the scene's look, which is part of the scene, and for the picture's quality, which is not.

import { THEME_NAMES } from "../lib/internal.js";
import { ColorChoice } from "./color-choice.js";
import { checkedValue } from "./dom.js";
import { LatestOnly } from "./latest.js";
import { ThemeSwatches } from "./theme-swatches.js";

/** @import { Look } from "../lib/index.js" */
/** @import { Editor } from "./editor/editor.js" */
/** @import { Tank } from "./tank.js" */

const COLORS = /** @type {const} */ (["backdrop", "terrain"]);

/**
 * @param {string} name Of a group of radio buttons.
 * @param {string} value
 */
function check(name, value) {
  for (const input of document.getElementsByName(name)) {
    if (input instanceof HTMLInputElement) input.checked = input.value === value;
  }
}

export class LookControls {
  #tank;
  #swatches;
  #colors;
  /**
   * As the controls have it, which may be ahead of the worker.
   * @type {Look}
   */
  #look = {};
  /** @type {LatestOnly<Look>} */
  #looks;

  /**
   * @param {Tank} tank
   * @param {Editor} editor
   */
  constructor(tank, editor) {
    this.#tank = tank;
    this.#looks = new LatestOnly((look) => editor.apply({ type: "look", look }));
    const commit = () => {
      this.#looks.flush();
      editor.commit();
    };
    this.#swatches = new ThemeSwatches(tank.worker, () => this.#show());
    for (const key of ["theme", "shading"]) {
      for (const input of document.getElementsByName(key)) {
        input.addEventListener("change", () => {
          this.#change({ [key]: checkedValue(key) });
          commit();
        });
      }
    }
    this.#colors = COLORS.map(
      (key) => new ColorChoice(`${key}-color`, (color) => this.#change({ [key]: color }), commit),
    );
    for (const input of document.getElementsByName("quality")) {
      input.addEventListener("change", () => (tank.quality = /** @type {Tank["quality"]} */ (checkedValue("quality"))));
    }
  }

  /** Call when the world's look may have changed. */
  refresh() {
    if (this.#looks.isBusy) return;
    this.#look = this.#tank.settings.look;
    this.#show();
  }

  /** @param {Record<string, unknown>} changes A key with no value goes back to the theme's. */
  #change(changes) {
    this.#look = Object.fromEntries(Object.entries({ ...this.#look, ...changes }).filter(([, value]) => value));
    this.#looks.set(this.#look);
    this.#show();
  }

  #show() {
    const { theme = THEME_NAMES[0], shading = "lit" } = this.#look;
    check("theme", theme);
    check("shading", shading);
    COLORS.forEach((key, index) => this.#colors[index].show(this.#look[key], this.#swatches.colorOf(theme, key)));
  }
}
