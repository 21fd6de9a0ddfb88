// The palette's buttons that add a reacting material to the scene. Each is there for as long as the scene lacks it.
//
// They are not among the palette's radio buttons, since the arrow keys choose each of those that they pass.

import { byId, element } from "./dom.js";
import { additionsFor, REAGENTS } from "./reagents.js";
import { tell, warn } from "./status.js";

/** @import { Palette } from "./palette.js" */
/** @import { Reagent } from "./reagents.js" */
/** @import { Tank } from "./tank.js" */

export class ReagentButtons {
  #tank;
  #palette;
  #buttons;

  /**
   * @param {Tank} tank
   * @param {Palette} palette
   */
  constructor(tank, palette) {
    this.#tank = tank;
    this.#palette = palette;
    this.#buttons = REAGENTS.map((reagent) => {
      const [{ name, color }] = reagent.materials;
      const button = element("button", [name], { type: "button", title: reagent.effect, "aria-label": `Add ${name}` });
      button.style.setProperty("--swatch", color);
      button.addEventListener("click", () => this.#add(reagent));
      return button;
    });
    byId("reagents", HTMLElement).append(...this.#buttons);
  }

  /** Call when the world's materials or reactions may have changed. */
  refresh() {
    const { settings, unit } = this.#tank;
    REAGENTS.forEach((reagent, index) => {
      this.#buttons[index].hidden = additionsFor(reagent, settings, unit).reactions.length === 0;
    });
  }

  /** @param {Reagent} reagent */
  async #add(reagent) {
    try {
      const { name, reused } = await this.#tank.worker.edits.addReagent(reagent);
      this.#palette.choose(name);
      this.refresh();
      const names = reused.map((name) => `“${name}”`).join(" and ");
      tell(`${reagent.effect}${names && ` This scene has its own ${names}, used here unchanged.`}`);
    } catch (error) {
      warn(`The ${reagent.materials[0].name} could not be added.`, error);
    }
  }
}
