// A camera that eases after a point, and never looks past the world's edges.

/** @import { Vec2 } from "../../www/lib/index.js" */
/** @import { Player } from "../../www/lib/player/index.js" */

/** The least that is in view, in metres across and up. */
const VIEW = [4.4, 4.5];
/** 1/s: how fast it closes in. */
const EAGERNESS = 6;

/**
 * @param {Player} player
 * @param {Vec2} aim
 * @param {number} seconds Since the last call.
 */
export function follow(player, aim, seconds) {
  const [{ size }, aspect] = [player.world, innerWidth / innerHeight];
  const height = Math.min(Math.max(VIEW[0] / aspect, VIEW[1]), size[1]);
  const center = [height * aspect, height].map((side, axis) => {
    const behind = (player.camera?.center[axis] ?? 0) - aim[axis];
    return Math.max(side / 2, Math.min(aim[axis] + behind * Math.exp(-EAGERNESS * seconds), size[axis] - side / 2));
  });
  player.camera = { center, height };
}
