// Soft bodies, as jelly: clear, deeper in colour toward its edge, and glossy toward the light.

import { faded, shaded, withStops } from "./brush.js";

/**
 * @typedef {object} Jelly
 * @property {number[][][]} loops As it stands, in the world's coordinates.
 * @property {number} thickness
 * @property {string} [colour]
 */

/** Its colour unless it has its own. */
const RASPBERRY = "#f5386e";

/** As a share of its thickness: the most of a side that a sharp corner rounds off. */
const ROUNDING = 0.14;

/** The cosine of the sharpest turn that is only a bend between two straight pieces, and is rounded off entirely. */
const BEND = 0.85;

/** @param {Jelly} jelly */
function pathOf({ loops, thickness }) {
  const path = new Path2D();
  for (const points of loops) {
    points.forEach(([x, y], at) => {
      const sides = [points.length - 1, 1].map((step) => {
        const [toX, toY] = points[(at + step) % points.length];
        return { across: toX - x, up: toY - y, length: Math.hypot(toX - x, toY - y) || 1 };
      });
      const [back, on] = sides;
      const isBend = back.across * on.across + back.up * on.up < -BEND * back.length * on.length;
      const [from, to] = sides.map(({ across, up, length }) => {
        const share = isBend ? 0.5 : Math.min(0.5, (ROUNDING * thickness) / length);
        return [x + across * share, y + up * share];
      });
      path[at === 0 ? "moveTo" : "lineTo"](from[0], from[1]);
      path.quadraticCurveTo(x, y, to[0], to[1]);
    });
    path.closePath();
  }
  return path;
}

/**
 * @param {CanvasRenderingContext2D} context In the world's coordinates, on a canvas of its own.
 * @param {Jelly} jelly
 * @param {{ bottom: number, top: number }} extent
 * @param {{ unit: number, pixel: number, isFlat: boolean }} manner
 */
export function paintJelly(context, jelly, { bottom, top }, { unit, pixel, isFlat }) {
  const [path, { colour = RASPBERRY }] = [pathOf(jelly), jelly];
  const body = [faded(shaded(colour, 0.3), 0.78), faded(colour, 0.84), faded(shaded(colour, -0.12), 0.9)];
  context.fillStyle = isFlat ? colour : withStops(context.createLinearGradient(0, top, 0, bottom), body);
  context.fill(path);
  if (isFlat) return;

  const depth = Math.min(0.13 * jelly.thickness, 0.006 * unit);
  /** @type {(strokeStyle: string, lineWidth: number, shift?: number) => void} Shifted away from the light. */
  const stroke = (strokeStyle, lineWidth, shift = 0) => {
    Object.assign(context, { strokeStyle, lineWidth, lineJoin: "round" });
    context.translate(0.6 * shift, -shift);
    context.stroke(path);
    context.translate(-0.6 * shift, shift);
  };
  context.save();
  context.clip(path);
  // The light that has passed through it gathers at its far side.
  stroke(faded(shaded(colour, 0.55), 0.4), 1.5 * depth, -1.2 * depth);
  stroke("#ffffffb8", 0.55 * depth, 1.15 * depth);
  stroke(faded(shaded(colour, -0.1), 0.8), 1.1 * depth);
  context.restore();
  stroke(faded(shaded(colour, -0.45), 0.85), Math.max(pixel, 0.22 * depth));
}
