// The switch for the scene's air.

import { byId } from "./dom.js";
import { STANDARD_ATMOSPHERE } from "./physics.js";

/** @import { Editor } from "./editor/editor.js" */
/** @import { Tank } from "./tank.js" */

export class AirSwitch {
  #tank;
  #input = byId("air", HTMLInputElement);

  /**
   * @param {Tank} tank
   * @param {Editor} editor
   */
  constructor(tank, editor) {
    this.#tank = tank;
    this.#input.addEventListener("change", async () => {
      const atmosphere = this.#input.checked ? STANDARD_ATMOSPHERE : 0;
      editor.finish();
      const applied = editor.apply({ type: "atmosphere", atmosphere });
      editor.commit();
      await applied;
      // It may have been refused.
      this.refresh();
    });
  }

  /** Shows whether the world on show has air. */
  refresh() {
    this.#input.checked = this.#tank.settings.atmosphere > 0;
  }
}
