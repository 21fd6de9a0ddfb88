// The slider for the number of particles.

import { byId } from "./dom.js";
import { formatCount } from "./readout.js";
import { wireSlider } from "./slider.js";
import { tell, warn } from "./status.js";

/** @import { Editor } from "./editor/editor.js" */

/**
 * @param {Editor} editor
 * @returns {(count: number) => void} Sets the slider.
 */
export function wireCount(editor) {
  const input = byId("count", HTMLInputElement);
  input.addEventListener("change", () =>
    editor.setParticleCount(input.valueAsNumber).then(
      (hasLiquid) => hasLiquid || tell("This scene starts with no liquid. Pour some first."),
      (error) => warn("This scene cannot have that many particles.", error),
    ),
  );
  return wireSlider("count", formatCount, () => {});
}
