// Every change that the page makes to a running world, as plain data.

import { describeBody, pour, setBodyColor, setFieldResolution, setLook } from "../../lib/internal.js";
import { withSpeed } from "../draft.js";

/** @import { Blast, Body, Drain, Joint, Liquid, Look, Material, Operation, Pin, Shape, Tap, Vec2 } from "../../lib/index.js" */
/** @import { Reaction, School } from "../../lib/index.js" */
/** @import { AnyWorld } from "../../lib/internal.js" */
/** @import { Followers } from "./assembly.js" */

/**
 * `pour` gives a holder a tap of its own. `placeBody` also stops the dynamic and soft bodies that it places.
 * `atmosphere` takes another world, so `Simulation` runs it.
 * @typedef {{ type: "blast", blast: Blast }
 *   | { type: "addBody", body: Body }
 *   | { type: "removeBody", id: number }
 *   | { type: "placeBody", id: number, position: Vec2, angle: number, followers?: Followers }
 *   | { type: "pinBody", id: number, pin: Pin | null }
 *   | { type: "colorBody", id: number, color: string | null }
 *   | { type: "addJoint", joint: Joint }
 *   | { type: "driveJoint", id: number, speed: number }
 *   | { type: "removeJoint", id: number }
 *   | { type: "addFish", school: School }
 *   | { type: "addTap", tap: Tap }
 *   | { type: "setTap", id: number, tap: Tap }
 *   | { type: "removeTap", id: number }
 *   | { type: "addDrain", drain: Drain }
 *   | { type: "setDrain", id: number, drain: Drain }
 *   | { type: "removeDrain", id: number }
 *   | { type: "terrain", edit: Operation }
 *   | { type: "addLiquid", liquid: Liquid }
 *   | { type: "removeLiquid", shape: Shape }
 *   | { type: "material", material: Material }
 *   | { type: "addReactions", materials: readonly Material[], reactions: readonly Reaction[] }
 *   | { type: "gravity", gravity: Vec2 }
 *   | { type: "atmosphere", atmosphere: number }
 *   | { type: "look", look: Look }
 *   | { type: "pour", holder: number, tap: Tap }
 *   | { type: "field", samples: number }} Command
 */

/**
 * Whether it is a slider's or a picker's, and moves nothing by itself.
 * @param {Command} command
 */
export const isSetting = ({ type }) => type === "gravity" || type === "material" || type === "look";

/**
 * @param {AnyWorld} world
 * @param {Exclude<Command, { type: "atmosphere" }>} command
 * @returns {number | void | Promise<number>} What the world's own call gives: an id or a count.
 */
export function runCommand(world, command) {
  switch (command.type) {
    case "blast":
      return world.blast(command.blast);
    case "addBody":
      return world.addBody(command.body);
    case "removeBody":
      return world.removeBody(command.id);
    case "placeBody":
      return place(world, command);
    case "pinBody":
      return world.setBodyPin(command.id, command.pin);
    case "colorBody":
      return setBodyColor(world, command.id, command.color);
    case "addJoint":
      return world.addJoint(command.joint);
    case "driveJoint":
      return world.setJoint(command.id, withSpeed(world.joint(command.id), command.speed));
    case "removeJoint":
      return world.removeJoint(command.id);
    case "addFish":
      return world.addFish(command.school);
    case "addTap":
      return world.addTap(command.tap);
    case "setTap":
      return world.setTap(command.id, command.tap);
    case "removeTap":
      return world.removeTap(command.id);
    case "addDrain":
      return world.addDrain(command.drain);
    case "setDrain":
      return world.setDrain(command.id, command.drain);
    case "removeDrain":
      return world.removeDrain(command.id);
    case "terrain":
      return world.editTerrain(command.edit);
    case "addLiquid":
      return world.addLiquid(command.liquid);
    case "removeLiquid":
      return world.removeLiquid({ shape: command.shape });
    case "material":
      return world.setMaterial(command.material);
    case "addReactions":
      for (const material of command.materials) world.setMaterial(material);
      return world.setReactions([...world.reactions(), ...command.reactions]);
    case "gravity":
      return world.setGravity(command.gravity);
    case "look":
      return setLook(world, command.look);
    case "pour":
      return pour(world, command.holder, command.tap);
    case "field":
      return setFieldResolution(world, command.samples);
  }
}

/**
 * @param {AnyWorld} world
 * @param {Command & { type: "placeBody" }} command
 */
function place(world, command) {
  const [{ bodies, joints }, alive] = [command.followers ?? { bodies: [], joints: [] }, world.joints()];
  for (const { id, position, angle } of [command, ...bodies]) {
    world.setBodyPose(id, position, angle);
    const { kind } = describeBody(world, id).definition;
    if (kind === "dynamic" || kind === "soft") world.setBodyVelocity(id, [0, 0], 0);
  }
  // One may have broken since the drag began.
  for (const { id, joint } of joints) if (alive.includes(id)) world.setJoint(id, joint);
}
