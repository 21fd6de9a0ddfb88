// Small scenes, so that a test of the controls does not wait for tens of thousands of particles.

import { readFileSync } from "node:fs";
import { toFragment } from "../../www/app/editor/link.js";

export const box = (x, y, width, height) => ({ type: "box", center: [x, y], size: [width, height] });

/** The address that opens a scene. */
export const linkTo = (scene) => toFragment(JSON.stringify(scene));

const ring = JSON.parse(readFileSync(new URL("../../www/scenes/ring.json", import.meta.url), "utf8"));

export const RING = "?scene=ring";

/** The ring, with a quarter of its particles. */
export const SMALL_RING = { ...ring, spacing: 2 * ring.spacing };
export const SMALL_RING_LINK = await linkTo(SMALL_RING);
