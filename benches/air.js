// What trapped air costs: the dam break with an atmosphere, against one without.

import { damBreakScene } from "../www/bench/meniscus.js";

/** @import { Scene } from "../www/lib/index.js" */

/** @type {Record<string, Scene>[]} */
export const airGroups = [0.02, 0.01].map((spacing) => ({
  [`${Math.round((2 / spacing) ** 2).toLocaleString("en")} particles of water`]: damBreakScene(spacing),
  "with air": { ...damBreakScene(spacing), atmosphere: 101325 },
}));
