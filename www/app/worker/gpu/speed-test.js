// Times both engines on one rough sea, as lively as the gallery's.

import { finish, GpuWorld } from "../../../lib/gpu/internal.js";
import { World } from "../../../lib/index.js";
import { STEP } from "../../../lib/internal.js";
import { capacityOf } from "./capacity.js";

/** @import { Scene } from "../../../lib/index.js" */

const CPU_COUNTS = [30_000];
const GPU_COUNTS = [60_000, 300_000, 1_000_000];

/** Steps that are not timed, while code is compiled and the solver warms up. */
const WARMING_STEPS = 4;

/** Enough for the wait at their end, which a running scene does not have, to count for little. */
const TIMED_STEPS = 10;

/** Square metres of water: 40% of the world. */
const AREA = 32 * 7.2;

/**
 * @param {number} count
 * @returns {Scene}
 */
const sea = (count) => ({
  size: [32, 18],
  spacing: Math.sqrt(AREA / count),
  liquids: [
    { shape: { type: "box", center: [16, 2.6], size: [32, 5.2] } },
    { shape: { type: "box", center: [12, 8], size: [16, 4] }, velocity: [9, -4] },
  ],
});

export class SpeedTest {
  /** The particles that each engine could step in real time. */
  async capacities() {
    const cpu = await capacityOf(CPU_COUNTS, (count) => this.timeOf(new World(sea(count))));
    const gpu = await capacityOf(GPU_COUNTS, async (count) => this.timeOf(await GpuWorld.create(sea(count))));
    return { cpu, gpu };
  }

  /**
   * The milliseconds of a step.
   * @param {World | GpuWorld} world It is freed.
   */
  async timeOf(world) {
    const run = async (/** @type {number} */ steps) => {
      const start = performance.now();
      for (let step = 0; step < steps; step++) await world.step(STEP);
      if (world instanceof GpuWorld) await finish(world);
      return (performance.now() - start) / steps;
    };
    try {
      await run(WARMING_STEPS);
      return await run(TIMED_STEPS);
    } finally {
      world.free();
    }
  }
}
