// What a draft starts with after an edit, so that a reload, a file or a link neither garbles nor drops anything.
//
// It keeps its own start for as long as that has all of it: a word then falls again for whoever opens the link. From
// then on it starts as the tank stood after the last edit. Either is one moment, so nothing lies in anything else.

import { arranged, withoutPlay } from "../draft.js";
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

/** With less than this, a word cannot be read, and the start is no use even to Reset. */
const LEGIBLE_SHARE = 0.75;

/**
 * What an edit has done.
 * @typedef {object} Effects
 * @property {boolean} [hasChanged] Anything but a setting.
 * @property {boolean} [hasPoured] Poured or sponged, which no start can repeat.
 * @property {boolean} [hasPlaced] Put something where another thing may have started.
 * @property {{ liquid: Liquid, after: number, steps: number }} [fill] With the newest id before it, and the clock then.
 */

/**
 * @param {Command} command
 * @param {Simulation} simulation Before it is run.
 * @returns {Effects} Only those that it has.
 */
export const effectsOf = (command, { world, steps }) => ({
  ...(!isSetting(command) && { hasChanged: true }),
  ...(["pour", "removeLiquid"].includes(command.type) && { hasPoured: true }),
  ...(["terrain", "addBody", "placeBody", "addLiquid"].includes(command.type) && { hasPlaced: true }),
  ...(command.type === "addLiquid" && { fill: { liquid: command.liquid, after: newestId(world), steps } }),
});

/** @param {Room | undefined} room Nothing if none has been taken. */
const isWhole = (room) => !room || (room.liquid >= WHOLE_SHARE && room.bodies);

/**
 * @param {Draft} before
 * @param {Draft} draft With the edit in its scene.
 * @param {Effects} effects
 * @param {Simulation} simulation
 * @param {RoomCheck} rooms
 * @returns {{ draft: Draft, hasLostStart: boolean }}
 */
export function withWholeStart(before, draft, { hasPoured, hasPlaced, hasChanged, fill }, simulation, rooms) {
  const { scene, props } = draft;
  const room = hasPlaced ? rooms.check(withoutPlay(before).scene, withoutPlay(draft).scene) : undefined;
  const needsPlay =
    hasPoured ||
    (hasChanged && draft.play) ||
    !isWhole(room) ||
    (hasPlaced && props?.length && !isWhole(rooms.check(before.scene, scene)));
  if (!needsPlay) return { draft, hasLostStart: false };

  const play = asItStands(simulation, scene, fill);
  if (room && room.liquid < LEGIBLE_SHARE)
    return { draft: { scene: arranged(scene, play), props }, hasLostStart: true };
  const bodies = room?.bodies === false ? play.bodies : scene.bodies;
  return { draft: { scene: { ...scene, bodies }, props, play }, hasLostStart: false };
}

/**
 * Without the streams of its taps. A fill that has not moved yet stays itself, and so keeps its fine lines and colours.
 * @param {Simulation} simulation
 * @param {Scene} scene
 * @param {Effects["fill"]} fill
 */
function asItStands(simulation, scene, fill) {
  const [{ world, steps }, isInStream] = [simulation, simulation.streams()];
  if (fill?.steps !== steps) return arrangementOf(world, scene, isInStream);
  return arrangementOf(world, scene, (id, speed) => id > fill.after || isInStream(id, speed), [fill.liquid]);
}
