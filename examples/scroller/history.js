// A world's past, as snapshots. The older it is, the fewer are kept, so a rewind speeds up and always reaches the start.

/** @import { World } from "../../www/lib/index.js" */

/** So many of the newest moments are all kept. Two minutes of play then take about 130 snapshots. */
const RECENT = 20;

export class History {
  /** @param {World} world */
  constructor(world) {
    this.world = world;
    this.moments = [{ index: 0, bytes: world.snapshot() }];
  }

  record() {
    const now = this.moments[this.moments.length - 1].index + 1;
    this.moments.push({ index: now, bytes: this.world.snapshot() });
    // Each time that their age doubles, every other one is dropped.
    const strideAt = (/** @type {number} */ age) => 2 ** Math.floor(Math.log2(1 + age / RECENT));
    this.moments = this.moments.filter(({ index }) => index % strideAt(now - index) === 0);
  }

  /** Goes back by one moment. */
  rewind() {
    if (this.moments.length > 1) this.moments.pop();
    this.world.restore(this.moments[this.moments.length - 1].bytes);
  }
}
