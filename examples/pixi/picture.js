// Draws the game with PixiJS. The water is nothing but its outlines, filled.

import { Container, Graphics, Polygon } from "pixi.js";
import { POND, SIZE, THINGS } from "./level.js";

/** @import { Thing } from "./level.js" */

/** Units of the drawing in a metre. PixiJS rounds its curves for shapes that are many units across. */
export const METRE = 100;

const INK = { color: "#2d2852", width: 5, join: /** @type {const} */ ("round") };

/** @param {Thing} thing */
function drawThing({ shapes, color, hinge, isChick }) {
  const art = new Graphics();
  // First the ink around all the shapes and then their paint, so that they look like one.
  for (const finish of [() => art.stroke(INK), () => art.fill(color)]) {
    for (const shape of shapes) {
      const [x, y] = [shape.center[0] * METRE, shape.center[1] * METRE];
      if (shape.type === "circle") {
        art.circle(x, y, shape.radius * METRE);
      } else {
        const [[width, height], turn] = [shape.size, shape.angle ?? 0];
        const [cos, sin] = [(Math.cos(turn) * METRE) / 2, (Math.sin(turn) * METRE) / 2];
        const corners = [-1, -1, 1, 1].map((side, at) => [side * width, (at % 3 ? 1 : -1) * height]);
        art.poly(corners.flatMap(([u, v]) => [x + u * cos - v * sin, y + u * sin + v * cos]));
      }
      finish();
    }
  }
  if (hinge)
    art
      .circle(hinge.at[0] * METRE, hinge.at[1] * METRE, 3.5)
      .fill("#fff")
      .stroke({ ...INK, width: 2 });
  if (isChick) {
    const [x, y] = [shapes[0].center[0] * METRE, shapes[0].center[1] * METRE];
    art
      .circle(x - 8.5, y - 2, 2.6)
      .circle(x + 8.5, y - 2, 2.6)
      .fill("#ffa25e");
    art
      .circle(x - 5, y + 3, 2)
      .circle(x + 5, y + 3, 2)
      .fill(INK.color);
    art.poly([x - 3.5, y, x + 3.5, y, x, y - 5]).fill("#f2632a");
    art
      .moveTo(x - 3, y + 20)
      .lineTo(x, y + 15)
      .lineTo(x + 3, y + 21)
      .stroke({ ...INK, width: 2, cap: "round" });
  }
  return art;
}

/** Hills, and the posts that the things stand on. */
function drawBackdrop() {
  const art = new Graphics().circle(480, 430, 55).fill("#fff3b8");
  for (let x = -1500; x < 2000; x += 430) art.ellipse(x, 40, 300, 200 + 50 * Math.sin(x)).fill("#bfe6dc");
  for (let x = -1400; x < 2000; x += 370) art.ellipse(x, 20, 260, 130 + 30 * Math.sin(x)).fill("#a2d9b9");
  for (const { hinge, density, shapes } of THINGS) {
    const top = density ? hinge?.at : shapes[0].center;
    if (top) art.rect(top[0] * METRE - 4, 0, 8, top[1] * METRE).fill("#9db7c9");
  }
  return art;
}

/** The ground under the pond, and a grassy bank on either side. */
function drawLand() {
  const [right, level, far] = [SIZE[0] * METRE, (POND + 0.25) * METRE, 2000];
  const edge = [-far, level, 0, level, 0, 0, right, 0, right, level, far, level, far, -far, -far, -far];
  const art = new Graphics().poly(edge).stroke(INK).poly(edge).fill("#6b5a8e");
  for (let at = 0; at < 300; at++) {
    const [x, y] = [200 + ((1e5 * Math.sin(at)) % 1200), -60 + ((1e5 * Math.cos(at)) % 155)];
    if (y < -12 || x < -12 || x > right + 12) art.ellipse(x, y, 4 + (at % 5), 3 + (at % 3)).fill("#7c6ba1");
  }
  for (const x of [4 - far, right - 4])
    art
      .roundRect(x, level - 8, far, 16, 8)
      .fill("#6fcf78")
      .stroke({ ...INK, width: 2.5 });
  return art;
}

function drawCloud() {
  const art = new Graphics();
  for (const finish of [() => art.stroke(INK), () => art.fill("#fff")]) {
    art.roundRect(-48, -14, 96, 34, 17).circle(-16, 19, 20).circle(13, 21, 26);
    finish();
  }
  art.circle(-11, 9, 2.8).circle(13, 9, 2.8).fill(INK.color).circle(-20, 2, 4).circle(22, 2, 4).fill("#ffc4cc");
  return art
    .moveTo(-4, 3)
    .quadraticCurveTo(1, -3, 6, 3)
    .stroke({ ...INK, width: 2, cap: "round" });
}

/**
 * Twice the area of a loop. It is negative for a hole.
 * @param {number[]} loop
 */
function areaOf(loop) {
  let sum = 0;
  for (let at = 0, last = loop.length - 2; at < loop.length; last = at, at += 2) {
    sum += loop[last] * loop[at + 1] - loop[at] * loop[last + 1];
  }
  return sum;
}

export class Picture extends Container {
  things = THINGS.map(drawThing);
  cloud = drawCloud();
  #water = new Graphics();

  constructor() {
    super();
    this.addChild(drawBackdrop(), this.#water, ...this.things, drawLand(), this.cloud);
  }

  /** @param {Float32Array[]} outlines */
  drawWater(outlines) {
    const loops = outlines.map((loop) => Array.from(loop, (metres) => metres * METRE));
    const [water, holes] = [this.#water.clear(), loops.filter((loop) => areaOf(loop) < 0)];
    for (const loop of loops.filter((loop) => !holes.includes(loop))) {
      const pool = new Polygon(loop);
      water.poly(loop).fill("#2f9df0");
      const within = holes.filter(([x, y]) => pool.contains(x, y));
      for (const hole of within) water.poly(hole);
      if (within.length > 0) water.cut();
    }
    for (const loop of loops) water.poly(loop).stroke({ color: "#8fdcff", width: 2, join: "bevel" });
  }
}
