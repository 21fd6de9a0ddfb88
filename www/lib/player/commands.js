// Every change that the page makes to a running world, as plain data.

import { engineOf } from "../engines.js";

/** @import { Blast, Body, Material, Shape, Stir, Tap, Vec2 } from "../types.js" */
/** @import { World } from "../world.js" */

/**
 * `grab` takes hold of the nearest body within `reach`, or moves the hold that this `hand` has. `pour`
 * puts a tap in the hand, and `release` empties it.
 * @typedef {{ type: "stir", stir: Stir }
 *   | { type: "blast", blast: Blast }
 *   | { type: "addBody", body: Body }
 *   | { type: "removeBody", id: number }
 *   | { type: "removeLiquid", shape: Shape }
 *   | { type: "material", material: Material }
 *   | { type: "gravity", gravity: Vec2 }
 *   | { type: "grab", hand: number, target: [number, number], reach: number }
 *   | { type: "pour", hand: number, tap: Tap }
 *   | { type: "release", hand: number }
 *   | { type: "field", samples: number }} Command
 */

/**
 * @param {World} world
 * @param {Command} command
 * @returns {number | boolean | void} What the world's own call gives: an id, a count, or whether a hand holds a body.
 */
export function runCommand(world, command) {
  switch (command.type) {
    case "stir":
      return world.stir(command.stir);
    case "blast":
      return world.blast(command.blast);
    case "addBody":
      return world.addBody(command.body);
    case "removeBody":
      return world.removeBody(command.id);
    case "removeLiquid":
      return world.removeLiquid({ shape: command.shape });
    case "material":
      return world.setMaterial(command.material);
    case "gravity":
      return world.setGravity(command.gravity);
    case "grab":
      return engineOf(world).grab(command.hand, ...command.target, command.reach);
    case "pour":
      return engineOf(world).pour(command.hand, command.tap);
    case "release":
      return engineOf(world).release(command.hand);
    case "field":
      return engineOf(world).set_field_resolution(command.samples);
  }
}
