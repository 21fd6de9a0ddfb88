// The same set-up with another number of particles.

import { arranged, FILL_MARGIN, sceneOf, spacingOf, startingFrom, withoutPlay } from "../draft.js";
import { MOST_GPU_PARTICLES, MOST_GPU_SPACINGS, MOST_PARTICLES, MOST_SPACINGS } from "../limits.js";
import { arrangementOf } from "./arrangement.js";
import { withTrial } from "./trial.js";

/** @import { Scene } from "../../lib/index.js" */
/** @import { Draft } from "../draft.js" */
/** @import { Simulation } from "./simulation.js" */

/** The fewest spacings along the world's longer side. With less, a tap's stream is wider than a bowl. */
const LEAST_SPACINGS = 20;

/** The GPU's stays a little short, since a fill may come out larger than asked and Undo could not keep it. */
const MOST = {
  cpu: { particles: MOST_PARTICLES, spacings: MOST_SPACINGS },
  gpu: { particles: 0.99 * MOST_GPU_PARTICLES, spacings: MOST_GPU_SPACINGS },
};

/** @param {Draft} draft It throws if that cannot start. */
const countAtStart = (draft) => withTrial(sceneOf(draft), (trial) => trial.particleCount);

/**
 * @param {Draft} draft
 * @param {Simulation} simulation
 * @param {number} wanted Particles.
 * @param {"cpu" | "gpu"} engine For the GPU the scene keeps its own spacing, and the draft gets a finer one.
 * @returns {{ draft: Draft, running: Scene, count: number } | undefined} With what the tank is to show now, and about
 *   how many particles that has. Nothing if there is no liquid.
 */
export function respaced(draft, simulation, wanted, engine) {
  const [{ scene }, { world }] = [draft, simulation];
  const [before, side, most] = [spacingOf(scene), Math.max(...scene.size), MOST[engine]];
  // What taps have brought is in no start, and particles that are listed one by one have no other spacing.
  const isListed = Boolean(scene.particles?.length);
  const written = countAtStart(draft);
  // A world that is or has been on the GPU has another spacing than its scene.
  const inTank = world.particleCount * (world.spacing / before) ** 2;
  const goesOn = isListed || inTank > written * (world.spacing === before ? 1 : FILL_MARGIN);
  const count = goesOn ? inTank : written;
  if (count === 0) return undefined;

  const fitting = before * Math.sqrt(Math.max(count / wanted, countAtStart(withoutPlay(draft)) / most.particles));
  const spacing = Math.min(Math.max(fitting, side / most.spacings), side / LEAST_SPACINGS);
  const isForGpu = engine === "gpu" && spacing < before;
  const spaced = isForGpu ? scene : { ...scene, spacing };
  const changed = { ...draft, scene: spaced, gpuSpacing: isForGpu ? spacing : undefined };
  const present = goesOn ? arrangementOf(simulation, spaced) : undefined;
  const next = present && isListed ? startingFrom(changed, present) : changed;
  // A start that is refused, as past its own `maxParticles`, must not be kept.
  if (present) countAtStart(next);
  return {
    draft: next,
    running: present ? arranged(spaced, present) : sceneOf(next),
    count: Math.round(count * (before / spacing) ** 2),
  };
}
