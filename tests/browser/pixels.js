// Reads pictures of the page.

import assert from "node:assert/strict";

/** The share of pixels that differ by more than `threshold` in any channel. */
export function difference(a, b, threshold = 12) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  let changed = 0;
  for (let i = 0; i < a.data.length; i += 4) {
    if ([0, 1, 2].some((channel) => Math.abs(a.data[i + channel] - b.data[i + channel]) > threshold)) changed++;
  }
  return (4 * changed) / a.data.length;
}

/** The colour at a point of the ring's 10 m world. */
export function colourAt({ width, height, data }, x, y) {
  const i = 4 * (Math.floor(height * (1 - y / 10)) * width + Math.floor((width * x) / 10));
  return [...data.subarray(i, i + 3)];
}
