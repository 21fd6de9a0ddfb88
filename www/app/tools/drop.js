// Drops in fish or a body. The pointer holds a body, so that it can be placed or thrown in the same gesture.

import { byId } from "../dom.js";
import { attempt, tell } from "../status.js";
import { holdGesture } from "./hold.js";
import { jellyMould, PROPS } from "./props.js";

/** @import { JellyMaker } from "../jelly.js" */
/** @import { Tank } from "../tank.js" */
/** @import { Point } from "../vector.js" */
/** @import { Tool } from "./toolbox.js" */

/** From the middle of a prop to its edge, as a share of the world's unit. A dozen fit side by side. */
const PROP_SIZE = 0.04;

/**
 * @param {Tank} tank
 * @param {JellyMaker} jelly
 * @returns {Tool}
 */
export const dropTool = (tank, jelly) => ({
  press: (point) =>
    byId("prop", HTMLSelectElement).value === "fish" ? dropFish(tank, point) : dropBody(tank, jelly, point),
});

/**
 * @param {Tank} tank
 * @param {Point} point
 */
function dropFish(tank, point) {
  attempt(tank.worker.edits.dropFish(point)).then((outcome) => {
    if (outcome === "no room") tell("There is no room for them there.");
    if (outcome === "too many") tell("That is as many fish as this page drops. Reset clears them.");
  });
  return {};
}

/**
 * @param {Tank} tank
 * @param {JellyMaker} jelly
 * @param {Point} point
 */
const dropBody = (tank, jelly, point) =>
  holdGesture(tank, async (holder) => {
    const [name, size] = [byId("prop", HTMLSelectElement).value, PROP_SIZE * tank.unit];
    const body = name === "jelly" ? jelly.make(jellyMould(size)) : PROPS[name](size);
    const outcome = await tank.worker.edits.drop(holder, body, point);
    if (outcome === "no room") tell("There is no room for it there.");
    if (outcome === "too many") tell("That is as many bodies as this page drops. Reset clears them.");
    return outcome === "held";
  });
