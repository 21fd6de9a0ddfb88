// Every change that the page makes to a running world, as plain data.

import { engineOf } from "../engines.js";

/** @import { Blast, Body, Stir } from "../types.js" */
/** @import { World } from "../world.js" */

/**
 * `grab` takes hold of the nearest body within `reach`, or moves the hold that this `hand` has.
 * @typedef {{ type: "stir", stir: Stir }
 *   | { type: "blast", blast: Blast }
 *   | { type: "addBody", body: Body }
 *   | { type: "removeBody", id: number }
 *   | { type: "grab", hand: number, target: [number, number], reach: number }
 *   | { type: "release", hand: number }
 *   | { type: "field", samples: number }} Command
 */

/**
 * @param {World} world
 * @param {Command} command
 * @returns {{ id?: number, held?: Float64Array }} The id of a new body, or the point that a hand holds.
 */
export function runCommand(world, command) {
  switch (command.type) {
    case "addBody":
      return { id: world.addBody(command.body) };
    case "grab":
      return { held: engineOf(world).grab(command.hand, ...command.target, command.reach) };
    case "stir":
      world.stir(command.stir);
      break;
    case "blast":
      world.blast(command.blast);
      break;
    case "removeBody":
      world.removeBody(command.id);
      break;
    case "release":
      engineOf(world).release(command.hand);
      break;
    case "field":
      engineOf(world).set_field_resolution(command.samples);
      break;
  }
  return {};
}
