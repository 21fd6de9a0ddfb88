// Finds what the inspectors show, for the frame that they are drawn over.

import { fieldBlock, fieldStencil, STEP, traceContacts, traceStep } from "../../lib/internal.js";

/** @import { AnyWorld } from "../../lib/internal.js" */
/** @import { Point } from "../vector.js" */

/**
 * @typedef {object} Probes
 * @property {{ point: Point, step?: { from: Point, to: Point }, block?: Parameters<typeof fieldBlock>[1] }} [field]
 *   Where to sample, a step to trace, and the samples for the landscape.
 * @property {{ names: number }} [broadPhase] How many bodies to name.
 */

/** @typedef {ReturnType<typeof inspect>} Findings */

/**
 * @param {AnyWorld} world
 * @param {Probes} probes
 */
export const inspect = (world, { field, broadPhase }) => ({
  field: field && {
    point: field.point,
    samples: fieldStencil(world, field.point),
    distance: world.distance(field.point),
    normal: world.normal(field.point),
    block: field.block && fieldBlock(world, field.block),
    step: field.step && {
      ...field.step,
      trace: traceStep(world, field.step.from, field.step.to),
      depth: -world.distance(field.step.to),
    },
  },
  broadPhase: broadPhase && {
    ...traceContacts(world, STEP),
    names: world
      .bodies()
      .slice(0, broadPhase.names)
      .map((id) => world.body(id).name ?? ""),
  },
});
