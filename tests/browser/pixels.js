// Reads pictures of the page.

import assert from "node:assert/strict";
import { PNG } from "pngjs";

/** The share of pixels that differ by more than `threshold` in any channel. */
export function difference(a, b, threshold = 12) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  let changed = 0;
  for (let i = 0; i < a.data.length; i += 4) {
    if ([0, 1, 2].some((channel) => Math.abs(a.data[i + channel] - b.data[i + channel]) > threshold)) changed++;
  }
  return (4 * changed) / a.data.length;
}

/** The colour at a point, in tenths of the world. A picture that is not of just the world says where that lies. */
export function colourAt({ width, height, data, world = { x: 0, y: 0, width, height } }, x, y) {
  const [column, row] = [world.x + (world.width * x) / 10, world.y + world.height * (1 - y / 10)].map(Math.floor);
  assert.ok(column >= 0 && column < width && row >= 0 && row < height, `${x}, ${y} is out of view`);
  const i = 4 * (row * width + column);
  return [...data.subarray(i, i + 3)];
}

/** The part of a picture of the canvas that shows the world, given where both are on the page. */
export function worldIn(picture, { box, world }) {
  const [across, down] = [picture.width / box.width, picture.height / box.height];
  const [x, y] = [(world.x - box.x) * across, (world.y - box.y) * down];
  const [left, right] = [x, x + world.width * across].map((at) => Math.round(Math.max(0, Math.min(at, picture.width))));
  const [top, bottom] = [y, y + world.height * down].map((at) => Math.round(Math.max(0, Math.min(at, picture.height))));
  const part = new PNG({ width: right - left, height: bottom - top });
  PNG.bitblt(picture, part, left, top, part.width, part.height);
  return Object.assign(part, {
    world: { x: x - left, y: y - top, width: world.width * across, height: world.height * down },
  });
}

/** The pixels of a data URL. */
export const decode = (url) => PNG.sync.read(Buffer.from(url.split(",")[1], "base64"));
