// The pieces that joints are drawn from. Each is 1 wide, and runs along x from the origin or lies around it.

import { addOval, shaded, TURN, withStops } from "./brush.js";

/** @import { Style } from "./themes.js" */

/**
 * @typedef {object} Piece
 * @property {number[][]} extent Left and right, and bottom and top.
 * @property {(context: CanvasRenderingContext2D, style: Style) => void} paint
 */

/** The length of a piece of rope, rod, rail or wire, in its widths. It holds a whole number of twists. */
export const PIECE_LENGTH = 2.4;

/** How far each reaches under the next, in its widths, so that no seam shows. */
const OVERLAP = 0.3;

/** The twists of a rope to each of its widths. */
const LAY = 1.25;

const GEAR_TEETH = 10;

const ROUND = [
  [-0.5, 0.5],
  [-0.5, 0.5],
];
const LONG = [
  [-OVERLAP, PIECE_LENGTH + OVERLAP],
  [-0.5, 0.5],
];

/** @type {(context: CanvasRenderingContext2D, radius: number, fill: string | CanvasGradient, x?: number) => void} */
function disc(context, radius, fill, x = 0) {
  context.fillStyle = fill;
  context.beginPath();
  addOval(context, x, 0, radius);
  context.fill();
}

/**
 * Lit along its middle, so that it looks round whichever way it is turned.
 * @type {(context: CanvasRenderingContext2D, style: Style, colour: string) => string | CanvasGradient}
 */
function rounded(context, { isFlat }, colour) {
  const shades = [-0.3, 0, 0.35, 0, -0.3].map((amount) => shaded(colour, amount));
  return isFlat ? colour : withStops(context.createLinearGradient(0, -0.5, 0, 0.5), shades);
}

/** @type {(context: CanvasRenderingContext2D, width: number, fill: string | CanvasGradient) => void} */
function band(context, width, fill) {
  context.fillStyle = fill;
  context.fillRect(-OVERLAP, -width / 2, PIECE_LENGTH + 2 * OVERLAP, width);
}

/**
 * A figure with a dark rim.
 * @param {CanvasRenderingContext2D} context
 * @param {number[][]} corners Each an angle in turns, and a radius.
 * @param {string} fill
 * @param {string} rim
 */
function polarFigure(context, corners, fill, rim) {
  context.beginPath();
  for (const [turns, radius] of corners)
    context.lineTo(radius * Math.cos(TURN * turns), radius * Math.sin(TURN * turns));
  context.closePath();
  Object.assign(context, { fillStyle: fill, strokeStyle: rim, lineWidth: 0.06, lineJoin: "round" });
  context.fill();
  context.stroke();
}

/**
 * Half a turn of a coil.
 * @param {number} shade
 * @returns {Piece}
 */
const wire = (shade) => ({
  extent: [[-0.5, PIECE_LENGTH + 0.5], ROUND[1]],
  paint(context, { joints: { metal, rim } }) {
    const path = new Path2D(`M0 0H${PIECE_LENGTH}`);
    for (const [strokeStyle, lineWidth] of [
      [rim, 1],
      [shaded(metal, shade), 0.62],
    ]) {
      Object.assign(context, { strokeStyle, lineWidth, lineCap: "round" });
      context.stroke(path);
    }
  },
});

/** @satisfies {Record<string, Piece>} */
export const PIECES = {
  pin: {
    extent: ROUND,
    paint(context, { joints: { metal, rim } }) {
      disc(context, 0.5, rim);
      disc(context, 0.39, metal);
      disc(context, 0.17, shaded(metal, -0.6));
    },
  },
  /** What holds a joint to the world. */
  plate: {
    extent: ROUND,
    paint(context, { joints: { metal, rim } }) {
      disc(context, 0.5, rim);
      disc(context, 0.44, shaded(metal, -0.35));
      for (let screw = 0; screw < 4; screw++) {
        context.rotate(screw === 0 ? TURN / 8 : TURN / 4);
        disc(context, 0.05, metal, 0.345);
      }
    },
  },
  bolt: {
    extent: ROUND,
    paint(context, { joints: { metal, rim } }) {
      const corners = Array.from({ length: 6 }, (_, corner) => [corner / 6, 0.47]);
      polarFigure(context, corners, metal, rim);
      disc(context, 0.26, shaded(metal, -0.3));
      context.fillStyle = rim;
      context.fillRect(-0.24, -0.045, 0.48, 0.09);
    },
  },
  gear: {
    extent: ROUND,
    paint(context, { joints: { metal, drive, rim } }) {
      const corners = Array.from({ length: 4 * GEAR_TEETH }, (_, at) => [at / 4 / GEAR_TEETH, at & 2 ? 0.36 : 0.465]);
      polarFigure(context, corners, drive, rim);
      for (let hole = 0; hole < 3; hole++) {
        disc(context, 0.06, shaded(drive, -0.6), 0.245);
        context.rotate(TURN / 3);
      }
      disc(context, 0.15, rim);
      disc(context, 0.1, metal);
    },
  },
  carriage: {
    extent: [[-0.8, 0.8], ROUND[1]],
    paint(context, style) {
      const { metal, drive, rim } = style.joints;
      Object.assign(context, { fillStyle: rounded(context, style, drive), strokeStyle: rim, lineWidth: 0.1 });
      context.beginPath();
      context.roundRect(-0.75, -0.45, 1.5, 0.9, 0.22);
      context.fill();
      context.stroke();
      for (const x of [-0.36, 0.36]) {
        disc(context, 0.2, rim, x);
        disc(context, 0.12, metal, x);
      }
    },
  },
  rail: {
    extent: LONG,
    paint(context, { joints: { metal, rim } }) {
      band(context, 1, rim);
      band(context, 0.76, shaded(metal, -0.2));
      band(context, 0.3, rim);
    },
  },
  rod: {
    extent: LONG,
    paint(context, style) {
      band(context, 1, style.joints.rim);
      band(context, 0.66, rounded(context, style, style.joints.metal));
    },
  },
  rope: {
    extent: LONG,
    paint(context, style) {
      const { rope } = style.joints;
      band(context, 1, shaded(rope, -0.6));
      band(context, 0.72, rounded(context, style, rope));
      if (style.isFlat) return;
      context.clip(new Path2D(`M${-OVERLAP} -.4H${PIECE_LENGTH + OVERLAP}V.4H${-OVERLAP}`));
      Object.assign(context, { strokeStyle: shaded(rope, -0.5), lineWidth: 0.16 });
      for (let twist = -1; twist <= PIECE_LENGTH * LAY + 1; twist++) {
        context.stroke(new Path2D(`M${twist / LAY - 0.5} -.45c.5 .1 .5 .8 1 .9`));
      }
    },
  },
  nearWire: wire(0),
  farWire: wire(-0.4),
};
