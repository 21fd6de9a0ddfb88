// The same set-up with another number of particles.

import { World } from "../../lib/index.js";
import { sceneOf, spacingOf } from "../draft.js";
import { liquidMasks } from "./liquid-masks.js";

/** @import { Draft } from "../draft.js" */

/** The most spacings along the world's longer side. A puddle in a large world would ask for a vast grid. */
const MOST_SPACINGS = 1200;

/**
 * @param {Draft} draft
 * @param {World} world As it runs. Particles that a saved moment lists one by one are taken from it as shapes.
 * @param {number} count About how many particles it is to start with.
 * @returns {{ draft: Draft, hasLiquid: boolean }} With no liquid, its spacing stays.
 */
export function respaced(draft, world, count) {
  if (draft.scene.particles) {
    const scene = { ...draft.scene, particles: undefined, liquids: liquidMasks(world) };
    draft = { ...draft, scene, poured: [], isWiped: false };
  }
  const trial = new World(sceneOf(draft));
  const written = trial.particleCount;
  trial.free();
  const [before, least] = [spacingOf(draft.scene), Math.max(...draft.scene.size) / MOST_SPACINGS];
  const spacing = written === 0 ? before : Math.max(before * Math.sqrt(written / count), least);
  return { draft: { ...draft, scene: { ...draft.scene, spacing } }, hasLiquid: written > 0 };
}
