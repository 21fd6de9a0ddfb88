// Drops a body in. It is in the hand, so that it can be placed or thrown in the same gesture.

import { byId } from "../dom.js";
import { tell } from "../status.js";
import { snapped } from "../vector.js";
import { grab } from "../../lib/player/grab.js";
import { PROPS } from "./props.js";

/** @import { Tank } from "../tank.js" */
/** @import { Studio } from "../studio/studio.js" */
/** @import { Tool } from "./toolbox.js" */

/** The size of a prop, as a share of the player's unit. */
const PROP = 0.04;

/** Past this many bodies, a frame would take too long. */
const MOST_BODIES = 400;

/**
 * @param {Tank} player
 * @param {Studio} studio
 * @returns {Tool}
 */
export const dropTool = (player, studio) => ({
  press(position) {
    // A press on a body grabs it, so that a new one never appears inside another.
    const held = grab(player.world, position, 0);
    if (held || player.world.distance(position) < 0) return held;
    if (player.world.bodies().length >= MOST_BODIES)
      return void tell("That is as many bodies as this page drops. Reset clears them.");
    const prop = PROPS[byId("prop", HTMLSelectElement).value](PROP * player.unit);
    studio.apply({ type: "addBody", body: { ...prop, position: snapped(position, player.unit) } }, { isProp: true });
    studio.commit();
    return grab(player.world, position, PROP * player.unit);
  },
});
