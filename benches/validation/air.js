// Trapped air against Boyle's law, and a siphon against Bernoulli's.

import { between, errorOf, FRAME, G, mean, record, rectangle, sampled, UNDAMPED } from "./support.js";

/** @import { Body, Scene, Shape } from "../../www/lib/index.js" */
/** @import { Curve, Study } from "./support.js" */

/** Pascals, and those for each metre of water. */
const [ATMOSPHERE, WEIGHT] = [101325, 1000 * G];

/** @type {(shape: Shape) => Body} */
const wall = (shape) => ({ kind: "static", shape });

/** The bell's inside, its walls and its tank, in metres. */
const BELL = { left: 0.4, right: 1.2, mouth: 0.32, roof: 1.6, wall: 0.16, tank: 1.6 };

/** @type {Study} */
export const boyle = {
  name: "boyle",
  axes: ["pressure of the water at its surface in the bell / the atmosphere's", "area of the air / its start"],
  resolution: "the bell",
  counts: [10, 20, 40],
  reference: { name: "Boyle", curve: sampled(41, 1, 2.1, (pressure) => 1 / pressure) },
  run(count) {
    const { left, right, mouth, roof, wall: thickness, tank } = BELL;
    const [width, height, sides] = [right - left, roof - mouth, [left - thickness, right]];
    const walls = sides.map((x) => rectangle(x, mouth, x + thickness, roof));
    const bodies = [...walls, rectangle(left - thickness, roof, right + thickness, roof + thickness)].map(wall);
    const curve = [2.4, 4.8, 8, 12].map((depth) => {
      const around = [0, right].map((x) => rectangle(x, mouth, x + left, roof));
      const liquids = [rectangle(0, 0, tank, mouth), ...around, rectangle(0, roof, tank, depth)];
      /** @type {Scene} */
      const scene = {
        ...{ size: [tank, depth + 0.4], spacing: width / count, atmosphere: ATMOSPHERE, bodies },
        liquids: liquids.map((shape) => ({ shape })),
      };
      let seconds = 0;
      const rises = record(scene, 7, (world) => {
        world.setGravity([0, -G * Math.min(1, (seconds += FRAME) / 3)]);
        return world.measure(rectangle(left, mouth, right, roof)).water / width;
      });
      const rise = mean(between(rises, 5, 7));
      const head = depth - (rise * width) / tank - mouth - rise;
      return /** @type {Curve[0]} */ ([1 + (WEIGHT * head) / ATMOSPHERE, 1 - rise / height]);
    });
    const products = curve.map(([pressure, area]) => pressure * area);
    const worst = products.reduce((one, other) => (Math.abs(other - 1) > Math.abs(one - 1) ? other : one));
    return { curve, figures: { "Worst error of pressure × area": errorOf(worst, 1) } };
  },
};

/** The siphon and its tank, in metres. Its arch is a half circle around `center`. */
const SIPHON = { bore: 0.24, wall: 0.12, center: [4.2, 2.8], radius: 0.84, inlet: 1.5, outlet: 0.6 };
const TANK = { width: 4.2, floor: 0.96, level: 2.64 };
const SECONDS = 4;

/** The speed in the pipe against time, from the unsteady Bernoulli equation: L dv/dt = g H − v² / 2. */
function idealSpeeds() {
  const { bore, wall, center, radius, inlet, outlet } = SIPHON;
  const [length, surface] = [2 * center[1] - inlet - outlet + Math.PI * radius, TANK.width - bore - 2 * wall];
  let [speed, head] = [0, TANK.level - outlet];
  return sampled(SECONDS / FRAME, FRAME, SECONDS, () => {
    speed += ((G * head - speed ** 2 / 2) / length) * FRAME;
    head -= ((speed * bore) / surface) * FRAME;
    return speed;
  });
}

/** @type {Study} */
export const siphon = {
  name: "siphon",
  axes: ["seconds", "speed in the pipe, m/s"],
  resolution: "the bore",
  counts: [6, 12, 24],
  reference: { name: "Bernoulli", curve: idealSpeeds() },
  run(count) {
    const [{ bore, wall: thickness, center, radius, inlet, outlet }, { width, floor, level }] = [SIPHON, TANK];
    /** @type {(radius: number) => Curve} */
    const arch = (r) => [
      [center[0] - r, inlet],
      ...sampled(33, Math.PI, 0, Math.sin).map(
        ([angle, sine]) => /** @type {Curve[0]} */ ([center[0] + r * Math.cos(angle), center[1] + r * sine]),
      ),
      [center[0] + r, outlet],
    ];
    /** @type {(inner: number, outer: number) => Shape} */
    const band = (inner, outer) => ({
      type: "polygon",
      points: [...arch(radius + outer), ...arch(radius + inner).reverse()],
    });
    const pipe = [-1, 1].flatMap((side) => {
      // Round lips, so that the water enters with little loss.
      const x = center[0] - radius + side * (bore / 2 + thickness);
      /** @type {Shape} */
      const lip = { type: "circle", center: [x, inlet], radius: thickness };
      return [band((side * bore) / 2, side * (bore / 2 + thickness)), lip];
    });
    const sides = [rectangle(0, floor - thickness, width, floor), rectangle(width, 0, width + thickness, level + 0.1)];
    /** @type {Scene} */
    const scene = {
      ...{ size: [5.6, 4], spacing: bore / count, atmosphere: ATMOSPHERE, materials: UNDAMPED },
      bodies: [...pipe, ...sides].map(wall),
      liquids: [{ shape: rectangle(0, floor, width, level) }, { shape: band(-bore / 2, bore / 2) }],
      drains: [{ shape: rectangle(width, 0, 5.6, outlet / 3) }],
    };
    const above = rectangle(0, outlet, 5.6, 4);
    // A step that shrinks with the spacing.
    const areas = record(scene, SECONDS, (world) => world.measure(above).water, count / this.counts[0]);
    const curve = areas.slice(12).map(([to, after], index) => {
      const [from, before] = areas[index];
      return /** @type {Curve[0]} */ ([(from + to) / 2, (before - after) / (to - from) / bore]);
    });
    const error = (/** @type {number} */ from, /** @type {number} */ to) =>
      errorOf(mean(between(curve, from, to)), mean(between(this.reference.curve, from, to)));
    return { curve, figures: { "Speeding up, 0.1 to 1 s": error(0.1, 1), "Running, 2 to 3.5 s": error(2, 3.5) } };
  },
};
