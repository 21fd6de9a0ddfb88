// What a draft starts with after an edit, so that a reload, a file or a link neither garbles nor drops anything.
//
// It keeps its own start for as long as that has all of it: a word then falls again for whoever opens the link. From
// then on it starts as the tank stood after the last edit. Either is one moment, so nothing lies in anything else.

import { World } from "../../lib/index.js";
import { startingFrom, withoutPlay } from "../draft.js";
import { arrangementOf } from "./arrangement.js";
import { isSetting } from "./commands.js";
import { newestId } from "./provenance.js";

/** @import { Liquid, Scene } from "../../lib/index.js" */
/** @import { Draft } from "../draft.js" */
/** @import { Command } from "./commands.js" */
/** @import { Room, RoomCheck } from "./room.js" */
/** @import { Simulation } from "./simulation.js" */

/** The share of a fill that must have room for the start to count as whole. A thin stroke through a pool takes less. */
const WHOLE_SHARE = 0.97;

/** With less than this, a new word cannot be read among what began in its place. */
const LEGIBLE_SHARE = 0.75;

/** With less than this of all its liquid, a start is no use even to Reset. */
const USEFUL_SHARE = 0.5;

/** The commands that may put one thing in another. Bodies that were jointed may have overlapped. */
const PLACING = ["terrain", "addBody", "placeBody", "pinBody", "addJoint", "removeJoint", "addLiquid"];

/**
 * What an edit has done.
 * @typedef {object} Effects
 * @property {boolean} [hasChanged] Anything but a setting.
 * @property {boolean} [hasPoured] Poured or sponged, which no start can repeat.
 * @property {boolean} [hasStoppedTap] Deleted one that has run. No start brings its liquid again.
 * @property {boolean} [hasPlaced] Put something where another thing may have started.
 * @property {{ liquid: Liquid, after: number, steps?: number }} [fill] With the newest id before it, and the clock then.
 *   On the GPU the ids are not at hand, so there it has no clock, and counts as having moved.
 */

/**
 * @param {Command} command
 * @param {Simulation} simulation Before it is run.
 * @returns {Effects} Only those that it has.
 */
export const effectsOf = (command, { world, steps }) => ({
  ...(!isSetting(command) && { hasChanged: true }),
  ...(["pour", "removeLiquid"].includes(command.type) && { hasPoured: true }),
  ...(command.type === "removeTap" && steps > 0 && { hasStoppedTap: true }),
  ...(PLACING.includes(command.type) && { hasPlaced: true }),
  ...(command.type === "addLiquid" && {
    fill: {
      liquid: command.liquid,
      ...(world instanceof World ? { after: newestId(world), steps } : { after: Infinity }),
    },
  }),
});

/** @param {Room | undefined} room Nothing if none has been taken. */
const isWhole = (room) =>
  !room || (room.bodies && [...room.fills.values()].every(({ now, asMade }) => now >= WHOLE_SHARE * asMade));

/**
 * Whether the tank as it stands would be a better beginning.
 * @param {Room} room
 * @param {Liquid | undefined} added
 * @param {number} present The particles in the tank.
 */
function isSpoilt({ fills }, added, present) {
  const total = (/** @type {"now" | "asMade"} */ key) => [...fills.values()].reduce((sum, fill) => sum + fill[key], 0);
  const word = added && fills.get(added);
  if (word && word.now < LEGIBLE_SHARE * word.asMade) return true;
  return total("now") < USEFUL_SHARE * Math.min(total("asMade"), present);
}

/**
 * @param {Draft} before
 * @param {Draft} draft With the edit in its scene.
 * @param {Effects} effects
 * @param {Simulation} simulation
 * @param {RoomCheck} rooms
 * @returns {{ draft: Draft, hasLostStart: boolean }}
 */
export function withWholeStart(before, draft, effects, simulation, rooms) {
  const { hasPoured, hasStoppedTap, hasPlaced, hasChanged, fill } = effects;
  const { scene, props } = draft;
  const room = hasPlaced ? rooms.check(withoutPlay(before).scene, withoutPlay(draft).scene) : undefined;
  const needsPlay =
    hasPoured ||
    hasStoppedTap ||
    (hasChanged && draft.play) ||
    !isWhole(room) ||
    (hasPlaced && props?.length && !isWhole(rooms.check(before.scene, scene)));
  if (!needsPlay) return { draft, hasLostStart: false };

  const play = asItStands(simulation, scene, fill);
  if (room && isSpoilt(room, fill?.liquid, simulation.cpuParticleCount))
    return { draft: startingFrom(draft, play), hasLostStart: true };
  const { bodies, joints } = room?.bodies === false ? play : scene;
  return { draft: { ...draft, scene: { ...scene, bodies, ...(joints && { joints }) }, play }, hasLostStart: false };
}

/**
 * Without the streams of its taps. A fill that has not moved yet stays itself, and so keeps its fine lines and colours.
 * @param {Simulation} simulation
 * @param {Scene} scene
 * @param {Effects["fill"]} fill
 */
function asItStands(simulation, scene, fill) {
  const [{ steps }, isInStream] = [simulation, simulation.streams()];
  if (fill?.steps !== steps) return arrangementOf(simulation, scene, isInStream);
  return arrangementOf(simulation, scene, (id, ...motion) => id > fill.after || isInStream(id, ...motion), [
    fill.liquid,
  ]);
}
