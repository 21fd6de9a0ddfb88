// The ground: the terrain, and all that is beyond the world's edges.

import { openLoops } from "../contour.js";
import { sidesOf, widened } from "../region.js";
import { aim, blankContext, chance, faded, flood, noise, shaded } from "./brush.js";

/** @import { Scenery } from "../types.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Obstacle } from "./obstacles.js" */
/** @import { Style } from "./themes.js" */

/** @typedef {{ path: Path2D, right: number }} Figure A path, and an x that none of it lies to the right of. */

/** The farthest that the ground's shading and shadow reach, as a share of the unit. */
export const REACH = 0.08;

/** The depth of the crust, as a share of the unit. */
const CRUST = 0.007;

/** A blur is drawn at so many pixels, on a canvas as small as that takes, and then enlarged. */
const BLUR_PIXELS = 5;

/** The most that it is enlarged by. A patch that is painted starts and ends on a multiple of so many pixels. */
export const BLOCK = 32;

export class Ground {
  /** All that is not ground. */
  open = new Path2D();
  /** The terrain's surface, without the world's edges. */
  surface = new Path2D();
  /** @type {number[][][]} The same as segments, with the open space on their left. */
  #segments = [];
  /** Whether nothing there is open. */
  #isBuried = true;
  /** The greatest x in the open space. */
  #right = 0;

  /**
   * @param {Brush} brush
   * @param {Scenery} scenery
   * @param {boolean} filtered
   */
  constructor({ region, unit, pixel }, scenery, filtered) {
    for (const loop of openLoops(scenery, widened(region, REACH * unit), pixel, filtered)) {
      let isDrawing = false;
      this.#isBuried = false;
      this.open.moveTo(loop[0][0], loop[0][1]);
      loop.forEach((from, index) => {
        const to = loop[(index + 1) % loop.length];
        const isOnEdge = from.some((at, axis) => at === to[axis] && (at === 0 || at === scenery.size[axis]));
        this.open.lineTo(to[0], to[1]);
        this.#right = Math.max(this.#right, to[0]);
        if (!isOnEdge) {
          if (!isDrawing) this.surface.moveTo(from[0], from[1]);
          this.surface.lineTo(to[0], to[1]);
          this.#segments.push([from, to]);
        }
        isDrawing = !isOnEdge;
      });
      this.open.closePath();
    }
  }

  /** Whether any terrain is in the region or near it. */
  get hasTerrain() {
    return this.#segments.length > 0 || this.#isBuried;
  }

  /**
   * Covers the whole region, for `cutOut` to open.
   * @param {Brush} brush
   * @param {Style} style
   */
  paint(brush, style) {
    const [{ context, unit, pixel }, open] = [brush, { path: this.open, right: this.#right }];
    flood(brush, style.ground);
    style.soil?.(brush, style.ground);
    if (style.isFlat) return;
    if (style.relief > 0) {
      // Darker with depth, lit where it faces up, and in shade where it overhangs.
      blurred(brush, this.#solid(brush), 0.05, [0, 0], faded("#0c0814", 0.38 * style.relief));
      blurred(brush, open, 0.014, [0.003, -0.008], faded("#ffe9cf", 0.3 * style.relief));
      blurred(brush, open, 0.014, [-0.002, 0.009], faded("#0a0614", 0.5 * style.relief));
    }
    if (style.hasGlow) blurred(brush, open, 0.016, [0, 0], faded(style.edge, 0.8));
    Object.assign(context, { strokeStyle: style.edge, lineWidth: Math.max(unit / 330, pixel), lineJoin: "round" });
    context.stroke(this.open);
    if (style.crust) this.#paintCrust(brush, style.crust, Boolean(style.hasGrass));
  }

  /** @param {Brush} brush */
  cutOut({ context }) {
    context.globalCompositeOperation = "destination-out";
    context.fillStyle = "#000";
    context.fill(this.open);
    context.globalCompositeOperation = "source-over";
  }

  /**
   * On the backdrop.
   * @param {Brush} brush
   * @param {Style} style
   * @param {Obstacle[]} bodies The static ones, which cast one too.
   */
  castShadow(brush, style, bodies) {
    if (style.hasGlow) blurred(brush, this.#solid(brush), 0.03, [0, 0], faded(style.edge, 0.4));
    if (style.relief === 0) return;
    const all = { path: new Path2D(), right: -Infinity };
    for (const { path, box } of bodies) {
      all.path.addPath(path);
      all.right = Math.max(all.right, box.right);
    }
    const colour = faded("#0a0614", 0.42 * style.relief * (1 - 0.5 * style.brightness));
    for (const figure of [this.#solid(brush), ...(bodies.length > 0 ? [all] : [])]) {
      blurred(brush, figure, 0.022, [0.004, -0.007], colour);
    }
  }

  /**
   * Blades that stand out of the gentle slopes, at places that are the same at any zoom.
   * @param {Brush} brush
   * @param {string} colour
   */
  growGrass({ context, unit }, colour) {
    const [apart, blades] = [unit / 420, [new Path2D(), new Path2D()]];
    for (const [[fromX, fromY], [toX, toY]] of this.#segments) {
      if (toX - fromX <= 1.1 * Math.abs(toY - fromY)) continue;
      for (let index = Math.ceil(fromX / apart); index * apart < toX; index++) {
        const height = 5.5 * apart * (noise(index / 7, 3) - 0.35) * (0.5 + chance(index));
        if (height < 0.4 * apart) continue;
        const [x, lean, path] = [index * apart, height * (chance(index, 1) - 0.5), blades[index & 1]];
        const y = fromY + ((toY - fromY) * (x - fromX)) / (toX - fromX) - 0.6 * apart;
        path.moveTo(x - 0.55 * apart, y);
        path.quadraticCurveTo(x - 0.3 * apart, y + 0.7 * height, x + lean, y + height + 0.6 * apart);
        path.quadraticCurveTo(x + 0.4 * apart, y + 0.6 * height, x + 0.55 * apart, y);
      }
    }
    blades.forEach((path, index) => {
      context.fillStyle = shaded(colour, index ? 0.2 : 0);
      context.fill(path);
    });
  }

  /**
   * The open space, moved down into the ground.
   * @param {Brush} brush
   * @param {string} colour
   * @param {boolean} isRagged
   */
  #paintCrust({ context, unit }, colour, isRagged) {
    const depth = CRUST * unit * (isRagged ? 1.35 : 0.8);
    for (const [style, share] of /** @type {const} */ ([
      ["#0a061440", 1.3],
      [colour, 1],
      [shaded(colour, 0.22), 0.36],
    ])) {
      context.save();
      context.translate(0, -share * depth);
      context.fillStyle = style;
      context.fill(this.open);
      context.restore();
    }
  }

  /** @param {Brush} brush */
  #solid({ region: { left, bottom, right, top }, unit }) {
    const [path, margin] = [new Path2D(this.open), 0.9 * REACH * unit];
    // Clockwise, so that it cancels the loops.
    path.moveTo(left - margin, bottom - margin);
    path.lineTo(left - margin, top + margin);
    path.lineTo(right + margin, top + margin);
    path.lineTo(right + margin, bottom - margin);
    return { path, right: Math.max(this.#right, right + margin) };
  }
}

/**
 * Fills a path with soft edges.
 * @param {Brush} brush
 * @param {Figure} figure
 * @param {number} blur As a share of the unit.
 * @param {number[]} offset The same.
 * @param {string} colour
 */
function blurred({ context, region, unit, pixel }, { path, right }, blur, offset, colour) {
  const shrink = Math.min(2 ** Math.max(0, Math.floor(Math.log2((blur * unit) / pixel / BLUR_PIXELS))), BLOCK);
  // With a margin, so that enlarging it blends the same texels whichever patch is painted.
  const [texel, [width, height]] = [shrink * pixel, sidesOf(region).map((side) => Math.round(side / pixel / shrink))];
  const [across, up] = sidesOf(region).map((side, axis) => side / [width, height][axis]);
  const whole = {
    left: region.left - across,
    bottom: region.bottom - up,
    right: region.right + across,
    top: region.top + up,
  };
  const small = blankContext(width + 2, height + 2);
  // Only the shadow is wanted, so all of the path itself lies off the canvas, however far it runs past the patch.
  const aside = Math.ceil((Math.max(right, region.right) - whole.left + REACH * unit) / across);
  aim(small, whole);
  small.translate(offset[0] * unit - aside * across, offset[1] * unit);
  Object.assign(small, { shadowColor: colour, shadowBlur: (blur * unit) / texel, shadowOffsetX: aside });
  small.fill(path);
  context.save();
  context.transform(across, 0, 0, -up, whole.left, whole.top);
  context.drawImage(small.canvas, 0, 0);
  context.restore();
}
