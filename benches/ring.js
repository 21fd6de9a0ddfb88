// What terrain and obstacles cost: the page's opening scene, against the dam break with as many particles.

import { readFileSync } from "node:fs";
import { spacingFor } from "../www/bench/dam-break.js";
import { damBreakScene } from "../www/bench/meniscus.js";
import { init, World } from "../www/lib/index.js";

/** @import { Scene } from "../www/lib/index.js" */

await init();
const ring = JSON.parse(readFileSync(new URL("../www/scenes/ring.json", import.meta.url), "utf8"));
const written = new World(ring);
const area = written.particleCount * written.spacing ** 2;
written.free();

/** @type {Record<string, Scene>[]} */
export const ringGroups = [10_000, 40_000].map((count) => ({
  "The dam break": damBreakScene(spacingFor(count)),
  "The ring, with obstacles": { ...ring, spacing: Math.sqrt(area / count) },
}));
