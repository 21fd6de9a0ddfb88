// A side-scroller: a camera follows the penguin, and a key rewinds the world. With a bundler, the imports are from
// "meniscus" and "meniscus/player".

import { init, World } from "../../www/lib/index.js";
import { Player } from "../../www/lib/player/index.js";
import { progress, say, showScore } from "../common/hud.js";
import { arrows, isHeld } from "../common/keys.js";
import { drawnAt, place } from "../common/sprites.js";
import { follow } from "./camera.js";
import { Cart } from "./cart.js";
import { History } from "./history.js";
import { addBridge, HOME, SCENE, STAR_COUNT } from "./level.js";
import { Penguin } from "./penguin.js";

/** Steps from one snapshot to the next. */
const STEPS_APART = 5;
/** Milliseconds for which a rewind shows each. */
const REWIND_PAUSE = 30;

await init();
const world = new World(SCENE);
addBridge(world, 35.9, 41.1, 4.25);
const cart = new Cart(world, [18, 4]);
const penguin = new Penguin(world, [1.5, 5.1], cart);
const history = new History(world);
const [canvas] = document.getElementsByTagName("canvas");
const player = new Player(canvas, world);
player.hideBody(penguin.id);
// A pointer stirs the water, but may not pick bodies up.
player.onPress = () => {};
follow(player, world.body(penguin.id).position, Infinity);

let steps = 0;
/** −1 or 1, and radians. */
let [facing, lean] = [1, 0];
/** Milliseconds. */
let [lastRewind, lastFrame] = [0, 0];
const isStar = (/** @type {number} */ id) => world.body(id).name === "star";

player.onStep = () => {
  facing = arrows()[0] || facing;
  penguin.steer(arrows());
  for (const id of world.inside(penguin.reach).bodies.filter(isStar)) world.removeBody(id);
  if (++steps % STEPS_APART === 0) history.record();
};

/** @param {{ now: number }} frame */
player.onFrame = ({ now }) => {
  const [position, { velocity }] = [drawnAt(player, penguin.id), world.body(penguin.id)];
  const [isRiding, { submerged }] = [penguin.seatBelt !== undefined, world.liquidLoad(penguin.id)];
  const waddle = isRiding ? 0 : 0.04 * Math.abs(velocity[0]) * Math.sin(18 * player.time);
  lean += 0.2 * (0.12 * submerged * velocity[0] + (1 - submerged) * waddle - lean);
  place(player, "penguin", position, `rotate(${lean}rad) scaleX(${facing})`);
  place(player, "home", [HOME[0] + 0.3, HOME[1] + 1.08]);
  // The camera looks ahead, and further at speed.
  const ahead = player.paused ? 0 : 0.5 * facing + 0.3 * velocity[0];
  follow(player, [position[0] + ahead, (position[1] + HOME[1]) / 2 + 0.3], (now - lastFrame) / 1000);
  lastFrame = now;

  const [isHome, isBurnt] = [position[0] > HOME[0], world.measure(penguin.reach).lava > 0];
  const stars = STAR_COUNT - world.bodies().filter(isStar).length;
  progress.value = position[0] / HOME[0];
  showScore(`★ ${stars}`);
  if (isHome) say(`Home, with ${stars} of ${STAR_COUNT} stars! Rewind to play again.`, true);
  else if (isBurnt) say("Ouch, lava! Hold R or Rewind to turn back time.");
  else if (isRiding) say("Full speed ahead! ↑ jumps off.");
  else say("← → to go, ↑ to jump, ↓ to dive. Hold R to rewind.");

  player.paused = isHeld("KeyR") || isHome || isBurnt;
  if (isHeld("KeyR") && now - lastRewind > REWIND_PAUSE) {
    history.rewind();
    lastRewind = now;
  }
};
