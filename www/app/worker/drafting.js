// Writes a command into the draft, as far as the end of an edit cannot read it from the world, which has run on.

import { amended, withAtmosphere, withBody, withoutBody, withSpeed } from "../draft.js";
import { endsOf, withAssembly } from "./assembly.js";

/** @import { Joint } from "../../lib/index.js" */
/** @import { Draft } from "../draft.js" */
/** @import { Command } from "./commands.js" */
/** @import { Simulation } from "./simulation.js" */

/** @typedef {{ draft: Draft, hasLostJoint?: boolean }} Redraft With whether a joint that had broken is now gone from it. */

/**
 * @param {Draft} draft
 * @param {Command} command It has been run.
 * @param {Simulation} simulation Its `jointIds` lose the joints that the draft does.
 * @param {{ index: number, isProp: boolean }} body The index of the one that the command names, and whether one that it
 *   adds is only play.
 * @returns {Redraft}
 */
export function withCommand(draft, command, simulation, { index, isProp }) {
  const { scene } = draft;
  switch (command.type) {
    case "gravity":
      return { draft: amended(draft, { gravity: command.gravity }) };
    case "atmosphere":
      return { draft: withAtmosphere(draft, command.atmosphere) };
    case "addLiquid":
      return { draft: amended(draft, { liquids: [...(scene.liquids ?? []), command.liquid] }) };
    case "addFish":
      return { draft: { ...draft, schools: [...(draft.schools ?? []), command.school] } };
    case "addBody":
      return { draft: withBody(draft, command.body, isProp) };
    case "removeBody": {
      const unjointed = withoutJoints(draft, simulation, (joint) => endsOf(joint).includes(index));
      return { draft: withoutBody(unjointed, index) };
    }
    case "colorBody": {
      const color = command.color ?? undefined;
      const bodies = scene.bodies?.map((body, at) => (at === index ? { ...body, color } : body));
      return { draft: amended(draft, { bodies }) };
    }
    case "placeBody":
    case "pinBody":
      return startingAsItStands(draft, simulation, index);
    case "addJoint": {
      const ids = simulation.world.bodies();
      const [a, b = null] = endsOf(command.joint).map((id) => ids.indexOf(id));
      const joints = [...(scene.joints ?? []), { ...command.joint, a, b }];
      return startingAsItStands(amended(draft, { joints }), simulation, a);
    }
    case "driveJoint": {
      const driven = simulation.jointIds.indexOf(command.id);
      const joints = scene.joints?.map((joint, at) => (at === driven ? withSpeed(joint, command.speed) : joint));
      return { draft: amended(draft, { joints }) };
    }
    case "removeJoint":
      return { draft: withoutJoints(draft, simulation, (_, at) => simulation.jointIds[at] === command.id) };
    default:
      return { draft };
  }
}

/**
 * @param {Draft} before
 * @param {Simulation} simulation
 * @param {number} index Of a body, which takes its assembly with it.
 * @returns {Redraft}
 */
function startingAsItStands(before, simulation, index) {
  const { draft, lost } = withAssembly(before, simulation, index);
  return { draft: withoutJoints(draft, simulation, (_, at) => lost.includes(at)), hasLostJoint: lost.length > 0 };
}

/**
 * @param {Draft} draft
 * @param {Simulation} simulation
 * @param {(joint: Joint, index: number) => boolean} isGone
 */
function withoutJoints(draft, simulation, isGone) {
  const { joints = [] } = draft.scene;
  const gone = joints.map(isGone);
  if (!gone.includes(true)) return draft;
  simulation.jointIds = simulation.jointIds.filter((_, at) => !gone[at]);
  return amended(draft, { joints: joints.filter((_, at) => !gone[at]) });
}
