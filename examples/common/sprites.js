// Lays pictures of one's own over a player's canvas.

/** @import { Vec2 } from "../../www/lib/index.js" */
/** @import { Player } from "../../www/lib/player/index.js" */

/**
 * Puts the middle of an element on a point of the world, and makes its em a metre. Call it in `onFrame`.
 * @param {Player} player
 * @param {string} id The element's.
 * @param {Vec2} point
 * @param {string} [transform] More CSS, about its middle.
 */
export function place(player, id, [x, y], transform = "") {
  const { left, bottom, width } = player.bounds();
  const [metre, { style }] = [width / player.world.size[0], /** @type {HTMLElement} */ (document.getElementById(id))];
  style.fontSize = `${metre.toFixed(2)}px`;
  style.transform = `translate(${left + x * metre}px, ${bottom - y * metre}px) translate(-50%, -50%) ${transform}`;
}

/**
 * Where a body is in the picture, which is drawn between two steps.
 * @param {Player} player
 * @param {number} id
 */
export function drawnAt(player, id) {
  const { position, velocity } = player.world.body(id);
  return position.map((at, axis) => at - velocity[axis] * player.lag);
}
