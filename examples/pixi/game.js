// Planck has the bodies, Meniscus has the water, and PixiJS draws both. With a bundler, the import of `init` is from
// "meniscus".

import { autoDetectRenderer } from "pixi.js";
import { init } from "../../www/lib/index.js";
import { progress, say, showScore } from "../common/hud.js";
import { arrows } from "../common/keys.js";
import { hasGpu } from "./gpu.js";
import { POND, SIZE, THINGS } from "./level.js";
import { step } from "./mirror.js";
import { build } from "./physics.js";
import { METRE, Picture } from "./picture.js";

/** Seconds in a step, and the most steps that a frame makes up for. */
const [STEP, MOST_STEPS] = [1 / 60, 4];
/** Metres: how high the cloud is, and how near it may go to an edge. */
const [CLOUD_HEIGHT, CLOUD_MARGIN] = [4.4, 0.45];
/** Metres a second. */
const CLOUD_SPEED = 4;
/** Square metres a second. */
const RAIN = 0.32;

const [canvas] = document.getElementsByTagName("canvas");
const renderer = await autoDetectRenderer({
  canvas,
  antialias: true,
  background: "#d6f0fb",
  resolution: Math.min(devicePixelRatio, 2),
  preference: hasGpu() ? "webgl" : "canvas",
});
await init();
const picture = new Picture();
let game = build();
let [cloud, owed, last] = [SIZE[0] / 2, 0, performance.now()];
/** Where a pressed pointer is, in metres across. @type {number | undefined} */
let finger;

const rainAt = (/** @type {number} */ rate) => ({ position: [cloud, CLOUD_HEIGHT], width: 0.24, rate });

function advance() {
  const [[across, up], { host, liquid, mirrors }] = [arrows(), game];
  const way = finger === undefined ? across / 2 : Math.max(-1, Math.min((finger - cloud) * 4, 1));
  cloud = Math.max(CLOUD_MARGIN, Math.min(cloud + way * CLOUD_SPEED * STEP, SIZE[0] - CLOUD_MARGIN));
  liquid.setTap(game.tap, rainAt(finger !== undefined || up < 0 ? RAIN : 0));
  step(host, liquid, mirrors, STEP);
}

function draw() {
  const { bodies, liquid } = game;
  bodies.forEach((body, index) => {
    const { x, y } = body.getPosition();
    picture.things[index].updateTransform({ x: x * METRE, y: y * METRE, rotation: body.getAngle() });
  });
  picture.cloud.position.set(cloud * METRE, CLOUD_HEIGHT * METRE);
  picture.drawWater(liquid.outlines());
  renderer.render(picture);

  const chicks = bodies.filter((_, index) => THINGS[index].isChick);
  const swimming = chicks.filter((body) => body.getWorldCenter().y < POND + 0.35).length;
  progress.value = Math.max(progress.value, swimming / chicks.length);
  showScore(`${Math.round(progress.value * chicks.length)} of ${chicks.length}`);
  if (progress.value === 1) say("All three are swimming. You win!", true);
  else say("Press to rain, or use ← → and ↓. Wash the chicks into the pond.");
}

/** @param {number} now Milliseconds. */
function frame(now) {
  [owed, last] = [Math.min(owed + (now - last) / 1000, MOST_STEPS * STEP), now];
  for (; owed > STEP / 2; owed -= STEP) advance();
  draw();
  requestAnimationFrame(frame);
}

function fit() {
  const scale = Math.min(innerWidth / (SIZE[0] + 0.3), innerHeight / (SIZE[1] + 0.2)) / METRE;
  renderer.resize(innerWidth, innerHeight);
  picture.scale.set(scale, -scale);
  picture.position.set((innerWidth - scale * METRE * SIZE[0]) / 2, (innerHeight + scale * METRE * (SIZE[1] - 0.2)) / 2);
}

/** @param {PointerEvent} event */
const point = ({ clientX, buttons }) =>
  (finger = buttons ? (clientX - picture.x) / picture.scale.x / METRE : undefined);
for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup"]))
  canvas.addEventListener(type, point);
canvas.addEventListener("pointerleave", () => (finger = undefined));
// Chromium would take a quick drag for a fling, and the next tap on the button for the end of it.
canvas.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), { passive: false });

document.getElementsByTagName("button")[0].addEventListener("click", () => {
  game.liquid.free();
  game = build();
  progress.value = 0;
});
addEventListener("resize", fit);
fit();
requestAnimationFrame(frame);
