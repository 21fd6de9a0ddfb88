// The gesture of a press that may have taken hold of a body. Its pointer stirs until the worker says that it has.

import { newHolder } from "../../lib/internal.js";
import { attempt } from "../status.js";

/** @import { TentativeGesture } from "../../lib/internal.js" */
/** @import { Tank } from "../tank.js" */

/**
 * @param {Tank} tank
 * @param {(holder: number) => Promise<boolean>} take Gives whether the holder has a body.
 * @returns {TentativeGesture}
 */
export function holdGesture({ worker: { simulation } }, take) {
  const holder = newHolder();
  let hasMissed = false;
  /** @type {TentativeGesture} */
  const gesture = {
    isEmpty: true,
    drag: (point) => hasMissed || attempt(simulation.pull(holder, point)),
    end: () => hasMissed || attempt(simulation.release(holder)),
  };
  attempt(take(holder)).then((isHeld) => (gesture.isEmpty = hasMissed = !isHeld));
  return gesture;
}
