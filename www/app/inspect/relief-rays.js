// Finds where a ray meets a relief, exactly. It walks the cells under the ray (Amanatides and Woo, 1987). Along a straight
// path a bilinear patch is a quadratic, as it is for a particle, and a block is a patch whose corners are level.

/** @import { Relief, Vector } from "./relief.js" */

export class Ray {
  /** How far along its direction it enters the relief's box, and where it meets the ground or else leaves the box. */
  entry = 0;
  end = 0;
  /** Which face it meets: a wall across x or y, the top, or none. @type {"x" | "y" | "top" | "none"} */
  face = "none";
  /** On the top: the slopes there, and the distances to the nearest edge of the block or patch, and to the shore. */
  slopeX = 0;
  slopeY = 0;
  toEdge = 0;
  toShore = 0;
  #relief;
  #isFiltered;

  /**
   * @param {Relief} relief
   * @param {boolean} isFiltered Whether it has patches between the samples, or a block around each.
   */
  constructor(relief, isFiltered) {
    this.#relief = relief;
    this.#isFiltered = isFiltered;
  }

  /**
   * @param {Vector} from Above the relief's underside, and outside its box.
   * @param {number} dx
   * @param {number} dy
   * @param {number} dz
   * @returns {boolean} Whether it passes through the box at all.
   */
  cast(from, dx, dy, dz) {
    const { columns, rows, heights, base, top } = this.#relief;
    const x = from[0],
      y = from[1],
      z = from[2];
    const perX = 1 / (dx || 1e-12),
      perY = 1 / (dy || 1e-12),
      perZ = 1 / (dz || 1e-12);
    const inX = ((perX > 0 ? 0 : columns) - x) * perX,
      inY = ((perY > 0 ? 0 : rows) - y) * perY;
    let t = Math.max(inX, inY, ((perZ > 0 ? base : top) - z) * perZ);
    const exit = Math.min(
      inX + columns * Math.abs(perX),
      inY + rows * Math.abs(perY),
      ((perZ > 0 ? top : base) - z) * perZ,
    );
    if (t >= exit) return false;
    this.entry = t;

    // A patch's corners are samples, so its edges lie half a cell from a block's.
    const far = Number(this.#isFiltered),
      shift = far / 2;
    let column = Math.floor(x + t * dx - shift),
      row = Math.floor(y + t * dy - shift);
    let isAcrossX = inX > inY;
    while (t < exit) {
      const nextX = (column + shift + Number(perX > 0) - x) * perX,
        nextY = (row + shift + Number(perY > 0) - y) * perY;
      const next = Math.min(nextX, nextY, exit);
      const i = Math.max(0, Math.min(column, columns - 1 - far)),
        j = Math.max(0, Math.min(row, rows - 1 - far));
      // The height is h + hu·u + hv·v + huv·u·v, so the ray is a·s² + b·s + c above it, s further on.
      const at = j * columns + i,
        h = heights[at];
      const hu = heights[at + far] - h,
        hv = heights[at + far * columns] - h;
      const huv = heights[at + far * columns + far] - h - hu - hv;
      const u = x + t * dx - shift - i,
        v = y + t * dy - shift - j;
      const c = z + t * dz - (h + hu * u + hv * v + huv * u * v);
      if (c < -1e-6) {
        this.face = isAcrossX ? "x" : "y";
        this.end = t;
        return true;
      }
      const a = -huv * dx * dy,
        b = dz - (hu + huv * v) * dx - (hv + huv * u) * dy;
      const divisor = Math.sqrt(b * b - 4 * a * c) - b,
        s = (2 * c) / divisor;
      if (divisor > 0 && t + s <= next) {
        const hitU = u + s * dx,
          hitV = v + s * dy;
        this.face = "top";
        this.end = t + s;
        this.slopeX = hu + huv * hitV;
        this.slopeY = hv + huv * hitU;
        this.toEdge = Math.min(Math.abs(hitU), Math.abs(1 - hitU), Math.abs(hitV), Math.abs(1 - hitV));
        this.toShore = far
          ? Math.abs(z + this.end * dz) / Math.sqrt(this.slopeX ** 2 + this.slopeY ** 2)
          : this.#toSunkenBlock(i, j, hitU, hitV);
        return true;
      }
      isAcrossX = nextX < nextY;
      if (isAcrossX) column += Math.sign(perX);
      else row += Math.sign(perY);
      t = next;
    }
    this.face = "none";
    this.end = exit;
    return true;
  }

  /**
   * From a place on a block of land to the nearest edge that it shares with one under the sea.
   * @type {(column: number, row: number, u: number, v: number) => number}
   */
  #toSunkenBlock(column, row, u, v) {
    const { columns, heights } = this.#relief;
    const at = row * columns + column;
    if (heights[at] <= 0) return Infinity;
    return Math.min(
      column > 0 && heights[at - 1] <= 0 ? u : Infinity,
      column < columns - 1 && heights[at + 1] <= 0 ? 1 - u : Infinity,
      heights[at - columns] <= 0 ? v : Infinity,
      heights[at + columns] <= 0 ? 1 - v : Infinity,
    );
  }
}
