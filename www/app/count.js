// The slider for the number of particles.

import { World } from "../lib/index.js";
import { byId } from "./dom.js";
import { formatCount } from "./readout.js";
import { wireSlider } from "./slider.js";
import { tell, warn } from "./status.js";

/** @import { Scene } from "../lib/index.js" */
/** @import { Studio } from "./studio/studio.js" */

/** The most spacings along the world's longer side. A puddle in a large world would ask for a vast grid. */
const FINEST = 1200;

/**
 * The spacing at which a scene starts with about `count` particles.
 * @param {Scene} scene
 * @param {number} count
 */
function spacingFor(scene, count) {
  const world = new World(scene);
  const written = world.particleCount;
  world.free();
  const longer = Math.max(...scene.size);
  const spacing = scene.spacing ?? longer / 200;
  if (written === 0) tell("This scene starts with no liquid. Pour some first.");
  return written === 0 ? spacing : Math.max(spacing * Math.sqrt(written / count), longer / FINEST);
}

/**
 * @param {Studio} studio
 * @returns {(count: number) => void} Sets the slider.
 */
export function wireCount(studio) {
  const input = byId("count", HTMLInputElement);
  input.addEventListener("change", () => {
    try {
      studio.respace((scene) => spacingFor(scene, input.valueAsNumber));
    } catch (error) {
      warn("This scene cannot have that many particles.", error);
    }
  });
  return wireSlider("count", formatCount, () => {});
}
