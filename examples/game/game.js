// Dig through the terrain to lead the water to the bath. With a bundler, the imports are from "meniscus" and
// "meniscus/player".

import { init, World } from "../../www/lib/index.js";
import { Player } from "../../www/lib/player/index.js";

/** @import { Shape } from "../../www/lib/index.js" */

/** @type {Shape} */
const BATH = { type: "box", center: [2.3, 0.45], size: [1, 0.7] };
/** Square metres of water that fill it. */
const GOAL = 0.4;

const [[canvas], [progress], [button]] = [
  document.getElementsByTagName("canvas"),
  document.getElementsByTagName("progress"),
  document.getElementsByTagName("button"),
];
const [message] = document.getElementsByTagName("p");
const instructions = message.textContent;

const [level] = await Promise.all([fetch("level.json").then((response) => response.text()), init()]);
const player = new Player(canvas, new World(level), { display: { surface: true } });
player.stirs = false;

/** @param {[number, number]} from */
player.onPress = (from) => {
  /** @param {[number, number]} to */
  const dig = (to) => {
    player.world.editTerrain({ op: "cut", shape: { type: "capsule", from, to, radius: 0.12 } });
    from = to;
  };
  dig(from);
  return {
    drag: (/** @type {[number, number]} */ to) => Math.hypot(to[0] - from[0], to[1] - from[1]) > 0.04 && dig(to),
  };
};

player.onStep = () => {
  const { world } = player;
  if (progress.value === 1) return;
  progress.value = world.measure(BATH).water / GOAL;
  if (progress.value === 1) message.textContent = "The bath is full, and the duck is happy. You win!";
  else if (world.particleCount * world.spacing ** 2 < GOAL) message.textContent = "Too much has drained away.";
};

button.addEventListener("click", () => {
  const last = player.world;
  player.world = new World(level);
  last.free();
  [progress.value, message.textContent] = [0, instructions];
});
