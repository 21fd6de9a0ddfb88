// The same set-up with another number of particles.

import { arranged, sceneOf, spacingOf, startingFrom, withoutPlay } from "../draft.js";
import { MOST_PARTICLES, MOST_SPACINGS } from "../limits.js";
import { arrangementOf } from "./arrangement.js";
import { withTrial } from "./trial.js";

/** @import { Scene } from "../../lib/index.js" */
/** @import { Draft } from "../draft.js" */
/** @import { Simulation } from "./simulation.js" */

/** The fewest spacings along the world's longer side. With less, a tap's stream is wider than a bowl. */
const LEAST_SPACINGS = 20;

/** @param {Draft} draft It throws if that cannot start. */
const countAtStart = (draft) => withTrial(sceneOf(draft), (trial) => trial.particleCount);

/**
 * @param {Draft} draft
 * @param {Simulation} simulation
 * @param {number} wanted Particles.
 * @returns {{ draft: Draft, running: Scene, count: number } | undefined} With what the tank is to show now, and about
 *   how many particles that has. Nothing if there is no liquid.
 */
export function respaced(draft, simulation, wanted) {
  const [{ scene }, { world }] = [draft, simulation];
  // What taps have brought is in no start, and particles that are listed one by one have no other spacing.
  const isListed = Boolean(scene.particles?.length);
  const written = countAtStart(draft);
  const goesOn = isListed || world.particleCount > written;
  const count = goesOn ? world.particleCount : written;
  if (count === 0) return undefined;

  const [before, side] = [spacingOf(scene), Math.max(...scene.size)];
  const fitting = before * Math.sqrt(Math.max(count / wanted, countAtStart(withoutPlay(draft)) / MOST_PARTICLES));
  const spacing = Math.min(Math.max(fitting, side / MOST_SPACINGS), side / LEAST_SPACINGS);
  const spaced = { ...scene, spacing };
  const present = goesOn ? arrangementOf(simulation, spaced) : undefined;
  const next = present && isListed ? startingFrom({ ...draft, scene: spaced }, present) : { ...draft, scene: spaced };
  // A start that is refused, as past its own `maxParticles`, must not be kept.
  if (present) countAtStart(next);
  return {
    draft: next,
    running: present ? arranged(spaced, present) : sceneOf(next),
    count: Math.round(count * (before / spacing) ** 2),
  };
}
