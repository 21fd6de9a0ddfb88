// Dig through the dirt to lead the water to the bath. With a bundler, the imports are from "meniscus" and
// "meniscus/player".

import { init, World } from "../../www/lib/index.js";
import { Player } from "../../www/lib/player/index.js";
import { progress, say, showScore } from "../common/hud.js";
import { arrows } from "../common/keys.js";
import { capsule, circle } from "../common/shapes.js";
import { drawnAt, place } from "../common/sprites.js";
import { BATH, DUCK, PLOT, SCENE } from "./level.js";

/** @import { Vec2 } from "../../www/lib/index.js" */

/** Square metres of water that fill the bath. */
const GOAL = 0.42;
/** Metres: the radius of a tunnel, and of a clod that falls from its face. */
const [TUNNEL, CLOD] = [0.12, 0.026];
/** Metres that the spade goes between two cuts. */
const BITE = 0.05;
/** Metres that an arrow key moves it in a step. */
const KEY_STRIDE = 0.02;
/** Pixels that the heading needs above the plot, and the button below it, unless there is room for them beside it. */
const MARGINS = [112, 80];

await init();
const world = new World(SCENE);
const duck = world.addBody(DUCK);
const start = world.snapshot();
const player = new Player(document.getElementsByTagName("canvas")[0], world);
player.stirs = false;
player.hideBody(duck);

/** Where the spade is, and where it last cut. @type {Vec2[]} */
let [spade, lastCut] = Array(2).fill([0.8, 2.55]);

/**
 * Cuts a tunnel. Some of what was there comes loose, as grains that heap up and wash away.
 * @param {Vec2} to
 */
function dig(to) {
  const wasDirt = world.distance(to) < TUNNEL - 2 * CLOD;
  world.editTerrain({ op: "cut", shape: capsule(lastCut, to, TUNNEL) });
  if (wasDirt) world.addLiquid({ shape: circle(to[0], to[1], CLOD), material: "dirt", velocity: [0, 1] });
  lastCut = to;
}

/** @param {Vec2} to */
function drag(to) {
  spade = to;
  if (Math.hypot(to[0] - lastCut[0], to[1] - lastCut[1]) > BITE) dig(to);
}

/** @param {Vec2} point */
player.onPress = (point) => {
  spade = lastCut = point;
  dig(point);
  return { drag };
};

player.onStep = () => {
  const way = arrows();
  if (way.some(Boolean))
    drag(world.size.map((side, at) => Math.max(0, Math.min(spade[at] + KEY_STRIDE * way[at], side))));
  if (progress.value < 1) progress.value = world.measure(BATH).water / GOAL;
  showScore(`${Math.floor(100 * progress.value)}%`);
  if (progress.value === 1) say("The bath is full, and the duck is happy. You win!", true);
  else if (world.measure(PLOT).water < GOAL) say("Too much has drained away.");
  else say("Drag or use the arrows to dig. Lead the water to the duck, past the drains.");
};

player.onFrame = () => {
  const [above, below] = innerWidth > 1.6 * innerHeight ? [0, 0] : MARGINS;
  const metre = Math.min(innerWidth / 3.1, (innerHeight - above - below) / 4.15);
  player.camera = { center: [1.5, 2 + (above - below) / 2 / metre], height: innerHeight / metre };
  const [x, y] = drawnAt(player, duck);
  place(player, "plot", [1.5, 2]);
  place(player, "duck", [x + 0.01, y + 0.015]);
  place(player, "spade", spade);
};

document.getElementsByTagName("button")[0].addEventListener("click", () => {
  world.restore(start);
  progress.value = 0;
});
