// Finds where two sceneries differ, so that a brush stroke or a dragged obstacle repaints only its own neighbourhood.

import { shapeCore, staticBodiesOf } from "./paths.js";
import { around, union } from "./region.js";

/** @import { Region, Scenery } from "./types.js" */

/** How far a tap's pipe reaches from its mouth, besides its width, as a share of the unit. */
const PIPE = 0.09;

/**
 * Everything but the terrain, each by all that says how it looks.
 * @param {Scenery} scenery
 */
function itemsOf({ staticOutlines, tapMouths, drains, unit }) {
  /** @type {Map<string, Region>} */
  const items = new Map();
  for (const { id, colour, radius, points } of staticBodiesOf(staticOutlines)) {
    items.set(`${id} ${colour} ${radius} ${points}`, around(points, radius));
  }
  for (let at = 0; at < tapMouths.length; at += 5) {
    const mouth = tapMouths.subarray(at, at + 5);
    items.set(String(mouth), around(mouth.subarray(0, 2), mouth[4] + PIPE * unit));
  }
  for (const shape of drains) {
    const { points, radius } = shapeCore(shape);
    items.set(
      JSON.stringify(shape),
      around(
        points.flatMap((point) => [...point]),
        radius,
      ),
    );
  }
  return items;
}

/**
 * The regions in which the terrain's surface may have moved.
 * @param {Scenery["field"]} before
 * @param {Scenery["field"]} after With the same samples.
 */
function terrainChanges(before, { samples, columns, cell }) {
  const [low, high] = [
    [Infinity, Infinity],
    [-Infinity, -Infinity],
  ];
  before.samples.forEach((old, at) => {
    // The surface runs between samples of opposite signs, and those are less than two cells from it.
    if (old === samples[at] || Math.min(old, samples[at]) > 2 * cell || Math.max(old, samples[at]) < -2 * cell) return;
    [at % columns, Math.floor(at / columns)].forEach((index, axis) => {
      [low[axis], high[axis]] = [Math.min(low[axis], index), Math.max(high[axis], index)];
    });
  });
  return low[0] > high[0]
    ? []
    : [
        around(
          [...low, ...high].map((index) => (index + 0.5) * cell),
          1.5 * cell,
        ),
      ];
}

/**
 * @param {Scenery} before
 * @param {Scenery} after Of the same world, with a field of the same resolution.
 * @returns {Region | undefined} Nothing if they look the same.
 */
export function changedRegion(before, after) {
  const [old, now] = [itemsOf(before), itemsOf(after)];
  const items = [...old, ...now].filter(([key]) => old.has(key) !== now.has(key)).map(([, region]) => region);
  const regions = [...items, ...terrainChanges(before.field, after.field)];
  return regions.length > 0 ? regions.reduce(union) : undefined;
}
