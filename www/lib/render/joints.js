// Lays joints out as pieces of `art/joints.js`. A long one is many short pieces, so it bends, and is sharp at any zoom.

import { PIECE_LENGTH } from "./art/joints.js";
import { around, overlaps } from "./region.js";
import { sag } from "./sag.js";

/** @import { PIECES } from "./art/joints.js" */
/** @import { Region } from "./types.js" */

/** @typedef {ArrayLike<number>} Pair */

/**
 * @typedef {object} Placement
 * @property {keyof typeof PIECES} piece
 * @property {number} width Metres.
 * @property {number[]} matrix From the piece's coordinates to the world's, as a canvas takes one.
 */

/** As `Figure` in `src/capture/joints.rs`. */
const FIGURES = /** @type {const} */ (["hinge", "motor", "weld", "slider", "rod", "rope", "spring"]);

/** The numbers of one joint, as laid out in `src/raster/joints.rs`. */
const STRIDE = 12;

/** The width of a pin, as a share of the unit. It is that of a pinned body's axle. All else is sized by it. */
const PIN = 0.014;

/** On a small body it is at most this share of the body's radius, so that the links of a chain still show. */
const MOST_PIN = 0.6;

/** The same for the pin that a rope, a rod or a coil is sized by. A rope is then a third as wide as a bead on it. */
const MOST_GAUGE = 1.8;

/** The fewest pixels across a pin. A rope is then still one pixel wide. */
const LEAST_PIN = 3;

/** The widths of the other pieces, in pins. */
const WIDTHS = { plate: 1.35, gear: 2.3, eye: 0.65, rod: 0.42, rope: 0.38, rail: 0.65, wire: 0.27, coil: 1.3 };

/** From one turn of a coil at rest to the next, in pins. */
const PITCH = 0.8;

/** How far a rail with no limits reaches past where its slider is and began, in pins. */
const OPEN_RAIL = 8;

/** The most pieces of one line: about five screenfuls. Past that they are stretched. */
const MOST_PIECES = 400;

export class JointLayout {
  /**
   * What lies behind the bodies. The lines lie in front of those, and the heads in front of all.
   * @type {Placement[]}
   */
  behind = [];
  /** @type {Placement[]} */
  lines = [];
  /** @type {Placement[]} */
  heads = [];
  #region;
  #up;

  /**
   * @param {Float64Array} numbers The way up, and then the joints.
   * @param {{ region: Region, width: number, unit: number }} view With its width in pixels.
   */
  constructor(numbers, { region, width, unit }) {
    this.#region = region;
    this.#up = numbers.subarray(0, 2);
    const pixel = (region.right - region.left) / width;
    for (let at = 2; at < numbers.length; at += STRIDE) {
      const joint = numbers.subarray(at, at + STRIDE);
      const [pin, gauge] = [MOST_PIN, MOST_GAUGE].map((share) =>
        Math.max(Math.min(PIN * unit, share * joint[9]), LEAST_PIN * pixel),
      );
      this.#add(joint, pin, gauge);
    }
  }

  /**
   * @param {Float64Array} joint
   * @param {number} pin Metres.
   * @param {number} gauge The same for a rope, a rod or a coil.
   */
  #add(joint, pin, gauge) {
    const [onA, wayOfA, onB, wayOfB] = [0, 2, 4, 6].map((at) => joint.subarray(at, at + 2));
    const [figure, low, high] = [FIGURES[joint[8]], joint[10], joint[11]];
    if (figure === "hinge") return this.#put(this.heads, "pin", onA, wayOfA, pin);
    if (figure === "weld") return this.#put(this.heads, "bolt", onA, wayOfA, 1.15 * pin);
    if (figure === "motor") return this.#put(this.heads, "gear", onA, wayOfA, WIDTHS.gear * pin);
    if (figure === "slider") return this.#addSlider(onA, onB, wayOfB, [low, high], pin);

    // It hangs at most half its length below its ends.
    if (!overlaps(around([onA[0], onA[1], onB[0], onB[1]], high / 2 + 2 * gauge), this.#region)) return;
    if (figure === "spring") this.#addCoil(onB, onA, high, gauge);
    else this.#addLine(this.lines, figure, onB, onA, WIDTHS[figure] * gauge, figure === "rope" ? high : 0);
    const isTiedToWorld = low > 0;
    if (isTiedToWorld) this.#put(this.lines, "plate", onB, wayOfB, WIDTHS.plate * gauge);
    this.#put(this.heads, "pin", onB, wayOfB, WIDTHS.eye * pin);
    this.#put(this.heads, "pin", onA, wayOfA, WIDTHS.eye * pin);
  }

  /** @type {(carriage: Pair, zero: Pair, axis: Pair, limits: number[], pin: number) => void} */
  #addSlider(carriage, zero, axis, limits, pin) {
    const now = (carriage[0] - zero[0]) * axis[0] + (carriage[1] - zero[1]) * axis[1];
    const span = Number.isNaN(limits[0])
      ? [Math.min(now, 0) - OPEN_RAIL * pin, Math.max(now, 0) + OPEN_RAIL * pin]
      : [limits[0] - 1.3 * pin, limits[1] + 1.3 * pin];
    const [from, to] = span.map((along) => [zero[0] + along * axis[0], zero[1] + along * axis[1]]);
    this.#addLine(this.behind, "rail", from, to, WIDTHS.rail * pin);
    for (const end of [from, to]) this.#put(this.behind, "bolt", end, axis, pin);
    this.#put(this.heads, "carriage", carriage, axis, 1.1 * pin);
  }

  /**
   * @param {Placement[]} layer
   * @param {Placement["piece"]} piece
   * @param {Pair} from
   * @param {Pair} to
   * @param {number} width
   * @param {number} length It sags if its ends are nearer than this.
   */
  #addLine(layer, piece, from, to, width, length = 0) {
    const pieces = Math.max(length, Math.hypot(to[0] - from[0], to[1] - from[1])) / (PIECE_LENGTH * width);
    const points = sag(from, to, length, this.#up, Math.max(1, Math.min(Math.round(pieces), MOST_PIECES)));
    points.slice(1).forEach((point, at) => this.#stretch(layer, piece, points[at], point, width));
  }

  /** @type {(from: Pair, to: Pair, restLength: number, pin: number) => void} */
  #addCoil(from, to, restLength, pin) {
    const [across, up] = [to[0] - from[0], to[1] - from[1]];
    const length = Math.hypot(across, up) || pin;
    const halves = 2 * Math.max(3, Math.min(Math.round(restLength / (PITCH * pin)) - 2, MOST_PIECES / 2));
    const [lead, radius] = [Math.min(pin / length, 0.15), (WIDTHS.coil * pin) / 2 / length];
    /** @type {(along: number, aside: number) => number[]} As shares of its length. */
    const point = (along, aside) => [from[0] + along * across - aside * up, from[1] + along * up + aside * across];
    const bends = Array.from({ length: halves }, (_, at) =>
      point(lead + ((1 - 2 * lead) * (at + 0.5)) / halves, at % 2 ? -radius : radius),
    );
    const points = [from, point(lead, 0), ...bends, point(1 - lead, 0), to];
    for (const side of [0, 1]) {
      for (let at = side; at < points.length - 1; at += 2) {
        this.#stretch(this.lines, side ? "nearWire" : "farWire", points[at], points[at + 1], WIDTHS.wire * pin);
      }
    }
  }

  /** @type {(layer: Placement[], piece: Placement["piece"], from: Pair, to: Pair, width: number) => void} */
  #stretch(layer, piece, from, to, width) {
    const [across, up] = [to[0] - from[0], to[1] - from[1]];
    const length = Math.hypot(across, up);
    if (length === 0 || !this.#isInView(from, 1.2 * length + width)) return;
    const [along, aside] = [1 / PIECE_LENGTH, width / length];
    layer.push({ piece, width, matrix: [along * across, along * up, -aside * up, aside * across, from[0], from[1]] });
  }

  /** @type {(layer: Placement[], piece: Placement["piece"], at: Pair, way: Pair, width: number) => void} */
  #put(layer, piece, at, way, width) {
    const [cos, sin] = [width * way[0], width * way[1]];
    if (this.#isInView(at, width)) layer.push({ piece, width, matrix: [cos, sin, -sin, cos, at[0], at[1]] });
  }

  /** @type {(point: Pair, reach: number) => boolean} */
  #isInView(point, reach) {
    const { left, bottom, right, top } = this.#region;
    return Math.max(left - point[0], point[0] - right, bottom - point[1], point[1] - top) <= reach;
  }
}
