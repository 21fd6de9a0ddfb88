// Moving bodies, as the things that their density and outline suggest: foam, wood, stone and steel; a ball, a crate, a
// log or a boat.

import { outline } from "../paths.js";
import { addOval, chance, faded, noise, shaded, TURN, withStops } from "./brush.js";

/**
 * A body or one of its shapes, in its own coordinates, about its centre of mass.
 * @typedef {object} Thing
 * @property {number} density 0 if it is kinematic.
 * @property {string} [colour]
 * @property {number[]} [axle]
 * @property {number} thickness
 * @property {number} radius Of a capsule around its two corners, or 0 for a polygon.
 * @property {Float64Array} corners x0, y0, x1, y1…
 */

/**
 * What a surface is painted on: a context that is clipped to the body, with x along its grain.
 * @typedef {object} Face
 * @property {CanvasRenderingContext2D} context
 * @property {string} colour
 * @property {number} left
 * @property {number} bottom
 * @property {number} width
 * @property {number} height
 * @property {number} line The width of a fine line.
 * @property {Thing} thing
 * @property {number[][]} points Its corners.
 */

/** The most density of foam, of wood and of stone, in kg/m³. Steel is the rest. */
const [FOAM, WOOD, STONE] = [250, 1000, 5000];

/** The width of the dark rim that parts bodies which touch, and the radius of an axle, as shares of the unit. */
const [RIM, AXLE] = [0.0013, 0.007];

/** @param {Thing} thing */
const pointsOf = ({ corners }) =>
  Array.from({ length: corners.length / 2 }, (_, at) => [corners[2 * at], corners[2 * at + 1]]);

/**
 * The least and the most of each coordinate.
 * @type {(points: number[][], margin: number) => number[][]}
 */
const rangesOf = (points, margin) =>
  [0, 1]
    .map((axis) => points.map((point) => point[axis]))
    .map((all) => [Math.min(...all) - margin, Math.max(...all) + margin]);

/**
 * Left and right, and bottom and top, of all that is drawn of it.
 * @param {Thing} thing
 * @param {number} unit
 */
export function extentOf(thing, unit) {
  const axle = [-1, 1].flatMap((way) => (thing.axle ? [thing.axle.map((at) => at + way * AXLE * unit)] : []));
  return rangesOf([...pointsOf(thing), ...axle], thing.radius);
}

/**
 * Whether cargo may lie in front of it.
 * @param {Thing} thing
 */
export const isBoat = (thing) => Boolean(gunwaleOf(thing));

/**
 * The two tips of a hull that is wide, hollow and open at the top, if it is one.
 * @param {Thing} thing
 */
function gunwaleOf(thing) {
  const points = pointsOf(thing);
  if (thing.axle || thing.density === 0 || points.length < 6 || points.length > 40) return undefined;
  const [[left, right], [bottom, top]] = rangesOf(points, 0);
  const [middle, height] = [(left + right) / 2, top - bottom];
  const heights = points.flatMap(([x, y], at) => {
    const [nextX, nextY] = points[(at + 1) % points.length];
    return x < middle === nextX < middle ? [] : [y + ((nextY - y) * (middle - x)) / (nextX - x)];
  });
  const tips = [-1, 1].map((side) =>
    points.filter(([x]) => side * (x - middle) > 0).reduce((best, point) => (point[1] > best[1] ? point : best)),
  );
  const isHollow = Math.max(...heights) < Math.min(tips[0][1], tips[1][1]) - 0.35 * height;
  return isHollow && right - left > 1.8 * height ? tips : undefined;
}

/**
 * @param {Thing} thing
 * @returns {[(face: Face) => void, string]} How its surface is painted, and its colour unless it has its own.
 */
function surfaceOf(thing) {
  const { density, radius, corners } = thing;
  const isRound = radius > 0 && corners[0] === corners[2] && corners[1] === corners[3];
  if (density === 0) return [plate, "#a48df0"];
  if (gunwaleOf(thing)) return [hull, density > WOOD ? "#8fa3b8" : "#d9533f"];
  if (density <= FOAM) return isRound ? [beachBall, "#f2493f"] : [speckles, "#ffdf6b"];
  if (density > WOOD) return density <= STONE && !thing.axle ? [speckles, "#9a9ca3"] : [plate, "#7f8fb0"];
  const colour = density > 650 ? "#b9773f" : "#e0a660";
  if (isRound) return [endGrain, colour];
  return [corners.length === 8 ? crate : planks, colour];
}

/**
 * @param {CanvasRenderingContext2D} context In the thing's coordinates.
 * @param {Thing} thing
 * @param {{ unit: number, pixel: number, isFlat: boolean }} manner
 */
export function paintThing(context, thing, { unit, pixel, isFlat }) {
  const [[surface, usual], path] = [surfaceOf(thing), outline(thing.radius, thing.corners)];
  const [colour, gunwale] = [thing.colour ?? usual, !isFlat && gunwaleOf(thing)];
  if (gunwale) paintFarSide(context, thing, gunwale, colour);
  // With a hairline, so that the thinnest plate still shows.
  Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth: pixel, lineJoin: "round" });
  context.fill(path);
  context.stroke(path);
  if (!isFlat) {
    const rim = Math.min(RIM * unit, thing.thickness / 7);
    context.save();
    context.clip(path);
    context.save();
    surface({ context, colour, thing, line: 0.8 * rim, ...alongGrain(context, thing, Boolean(gunwale)) });
    context.restore();
    for (const [strokeStyle, share] of [
      ["#ffffff2e", 4.2],
      [shaded(colour, -0.62), 2],
    ]) {
      Object.assign(context, { strokeStyle, lineWidth: Number(share) * rim });
      context.stroke(path);
    }
    context.restore();
  }
  if (thing.axle) paintAxle(context, thing.axle, AXLE * unit);
}

/**
 * Turns the context so that x runs along the longest side, or stays level, and puts its origin in the middle. The
 * centre of mass of a compound body may be far from this part of it.
 * @param {CanvasRenderingContext2D} context
 * @param {Thing} thing
 * @param {boolean} isLevel
 */
function alongGrain(context, thing, isLevel) {
  const own = pointsOf(thing);
  const sides = own.map(([x, y], at) => [own[(at + 1) % own.length][0] - x, own[(at + 1) % own.length][1] - y]);
  const [x, y] = sides.reduce((best, side) => (Math.hypot(...side) > 1.001 * Math.hypot(...best) ? side : best));
  const angle = isLevel ? 0 : Math.atan2(y, x);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const turned = own.map(([x, y]) => [cos * x + sin * y, cos * y - sin * x]);
  const [[left, right], [bottom, top]] = rangesOf(turned, thing.radius);
  const [middleX, middleY, width, height] = [(left + right) / 2, (bottom + top) / 2, right - left, top - bottom];
  context.rotate(angle);
  context.translate(middleX, middleY);
  const points = turned.map(([x, y]) => [x - middleX, y - middleY]);
  return { points, left: -width / 2, bottom: -height / 2, width, height };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number[]} center
 * @param {number} radius
 * @param {string} colour
 */
function disc(context, [x, y], radius, colour) {
  context.fillStyle = colour;
  context.beginPath();
  addOval(context, x, y, radius);
  context.fill();
}

/** @type {(context: CanvasRenderingContext2D, center: number[], radius: number) => void} */
function paintAxle(context, center, radius) {
  ["#232a3c", "#c9d3e4", "#4a556f"].forEach((colour, ring) =>
    disc(context, center, radius * [1, 0.78, 0.36][ring], colour),
  );
}

/**
 * The inside of a boat: its strakes and its ribs. Bilge water shows through it.
 * @type {(context: CanvasRenderingContext2D, thing: Thing, gunwale: number[][], colour: string) => void}
 */
function paintFarSide(context, thing, [bow, stern], colour) {
  const points = pointsOf(thing);
  const [from, to] = [bow, stern].map((tip) => points.map(String).indexOf(String(tip))).sort((a, b) => a - b);
  const [[left, right], [bottom, top]] = rangesOf(points, 0);
  const [width, height] = [right - left, top - bottom];
  context.save();
  // Either way round from tip to tip, the hull itself covers the difference.
  context.clip(outline(0, points.slice(from, to + 1).flat()));
  context.globalAlpha = 0.82;
  ["#7a4a2e", "#8f5a36", "#f3ead8", colour].forEach((strake, index) => {
    context.fillStyle = strake;
    context.fillRect(left, bottom + height * [0, 0.4, 0.66, 0.8][index], width, height * [0.4, 0.26, 0.14, 0.2][index]);
  });
  context.fillStyle = "#4a2a1a";
  for (let rib = 1; rib < 6; rib++)
    context.fillRect(left + (width * rib) / 6 - 0.03 * height, bottom, 0.06 * height, 0.66 * height);
  context.restore();
}

/** @param {Face} face */
function hull({ context, left, bottom, width, height, colour }) {
  [shaded(colour, -0.25), colour, "#fff8ea", colour].forEach((strake, index) => {
    context.fillStyle = strake;
    context.fillRect(left, bottom + height * [0, 0.1, 0.66, 0.8][index], width, height);
  });
}

/** @param {Face} face */
function planks({ context, left, bottom, width, height, colour, line }) {
  const count = Math.max(1, Math.min(Math.round(height / (14 * line)), 24));
  const board = height / count;
  for (let index = 0; index < count; index++) {
    const y = bottom + index * board;
    context.fillStyle = shaded(colour, 0.16 * chance(index, count) - 0.08);
    context.fillRect(left, y, width, board);
    context.fillStyle = faded(shaded(colour, -0.6), 0.6);
    context.fillRect(left, y - line / 2, width, line);
    Object.assign(context, { strokeStyle: faded(shaded(colour, -0.5), 0.3), lineWidth: 0.55 * line });
    context.beginPath();
    for (let vein = 0; vein < 3; vein++) {
      for (let step = 0; step <= 24; step++) {
        const rise = (vein + 0.15 + 0.7 * noise((step * width) / (60 * board), 3 * index + vein)) / 3;
        context[step ? "lineTo" : "moveTo"](left + (step * width) / 24, y + board * rise);
      }
    }
    context.stroke();
  }
}

/**
 * Planks, and if it is not long and thin, a frame and a brace nailed over them.
 * @param {Face} face
 */
function crate(face) {
  const { context, left, bottom, width, height, colour, line, points } = face;
  planks(face);
  const isBox = points.every(([x]) => Math.min(x - left, left + width - x) < 0.02 * width);
  if (!isBox || width > 2 * height) return;
  const batten = 0.16 * height;
  const [x, y, across, up] = [left + batten / 2, bottom + batten / 2, width - batten, height - batten];
  const parts = [
    outline(0, [x, y, x + across, y + up]),
    outline(0, [x, y, x + across, y, x + across, y + up, x, y + up]),
  ];
  context.lineJoin = "miter";
  for (const part of parts) {
    Object.assign(context, { strokeStyle: shaded(colour, -0.5), lineWidth: batten + 1.6 * line });
    context.stroke(part);
    Object.assign(context, { strokeStyle: shaded(colour, 0.14), lineWidth: batten });
    context.stroke(part);
  }
  for (const nail of [0, 1, 2, 3])
    disc(context, [x + across * (nail & 1), y + up * (nail >> 1)], 0.15 * batten, "#4a3a36");
}

/** @param {Face} face */
function endGrain({ context, colour, line, thing: { radius } }) {
  disc(context, [0, 0], radius, shaded(colour, -0.35));
  disc(context, [0, 0], 0.86 * radius, shaded(colour, 0.2));
  Object.assign(context, { strokeStyle: faded(shaded(colour, -0.4), 0.6), lineWidth: line });
  context.beginPath();
  for (const share of [0.15, 0.33, 0.52, 0.7]) addOval(context, 0.1 * radius * (0.8 - share), 0, share * radius);
  context.moveTo(0.1 * radius, 0);
  context.lineTo(-0.7 * radius, 0.5 * radius);
  context.stroke();
}

/** @param {Face} face */
function beachBall({ context, colour, thing: { radius, colour: own } }) {
  [colour, "#fffaf0", own ?? "#ffc933", "#fffaf0", own ?? "#2f8cf0", "#fffaf0"].forEach((gore, index) => {
    context.fillStyle = gore;
    context.beginPath();
    context.moveTo(0, 0);
    context.arc(0, 0, radius, (index * TURN) / 6, ((index + 1) * TURN) / 6);
    context.fill();
  });
  disc(context, [0, 0], 0.2 * radius, "#fffaf0");
  context.fillStyle = withStops(context.createRadialGradient(0, 0, 0.5 * radius, 0, 0, radius), [
    "#20103000",
    "#20103048",
  ]);
  context.fillRect(-radius, -radius, 2 * radius, 2 * radius);
}

/**
 * The pores of foam, or the blotches and grit of stone.
 * @param {Face} face
 */
function speckles({ context, left, bottom, width, height, colour }) {
  const side = Math.min(width, height);
  for (let spot = 0; spot < Math.min((70 * width * height) / side ** 2, 600); spot++) {
    const isBlotch = spot % 7 === 0;
    const place = [left + width * chance(spot, 1), bottom + height * chance(spot, 2)];
    const tone = faded(shaded(colour, chance(spot, 3) < 0.6 ? -0.4 : 0.5), isBlotch ? 0.18 : 0.5);
    disc(context, place, side * (isBlotch ? 0.22 : 0.028) * (0.4 + chance(spot, 4)), tone);
  }
}

/**
 * Polished metal, with rivets.
 * @param {Face} face
 */
function plate({ context, left, bottom, width, height, colour, points, thing: { radius, thickness } }) {
  const sheen = [-0.25, 0.05, 0.42, 0, -0.16, 0.2, -0.2].map((amount) => shaded(colour, amount));
  context.fillStyle = withStops(
    context.createLinearGradient(left, bottom, left + 0.7 * height, bottom + height),
    sheen,
  );
  context.fillRect(left, bottom, width, height);
  const inset = 0.2 * Math.min(thickness, height);
  const around = [0, 1, 2, 3, 4, 5].map((at) => [Math.cos((at * TURN) / 6), Math.sin((at * TURN) / 6)]);
  const rivets =
    radius === 0
      ? points.filter(() => points.length === 4).map((point) => point.map((at) => at - Math.sign(at) * inset))
      : width > 1.01 * height
        ? points
        : around.map((way) => way.map((at) => 0.7 * radius * at));
  for (const rivet of rivets) {
    disc(context, rivet, 0.34 * inset, shaded(colour, -0.55));
    disc(context, rivet, 0.22 * inset, shaded(colour, 0.45));
  }
}
