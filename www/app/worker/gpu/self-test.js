// Whether a device computes what it should. Drivers have faults, so a small dam breaks on both engines, and they must agree.

import { GpuWorld } from "../../../lib/gpu/internal.js";
import { World } from "../../../lib/index.js";

/** @import { Scene } from "../../../lib/index.js" */

const SPACING = 0.025;

/**
 * A column of 384 particles beside a stone.
 * @type {Scene}
 */
const DAM = {
  size: [1, 0.8],
  spacing: SPACING,
  terrain: [{ op: "add", shape: { type: "circle", center: [0.65, 0], radius: 0.15 } }],
  liquids: [{ shape: { type: "box", center: [0.2, 0.3], size: [0.4, 0.6] } }],
};

/** By then it has met the stone, and its centre has moved several times the tolerance. */
const SECONDS = 0.25;

/** Metres by which the two centres of mass may differ. */
const CENTER_TOLERANCE = SPACING;

/** The share by which the two mean speeds may. */
const SPEED_TOLERANCE = 0.2;

export async function passesSelfTest() {
  const gpu = await GpuWorld.create(DAM);
  const cpu = new World(DAM);
  try {
    cpu.step(SECONDS);
    await gpu.step(SECONDS);
    const { positions, velocities } = await gpu.read();
    const [found, expected] = [summary(positions, velocities), summary(cpu.positions(), cpu.velocities())];
    return (
      found.count === expected.count &&
      Math.hypot(found.x - expected.x, found.y - expected.y) < CENTER_TOLERANCE &&
      Math.abs(found.speed / expected.speed - 1) < SPEED_TOLERANCE
    );
  } finally {
    cpu.free();
    gpu.free();
  }
}

/**
 * The count, the centre of mass and the mean speed.
 * @param {Float32Array} positions
 * @param {Float32Array} velocities
 */
function summary(positions, velocities) {
  const means = { count: positions.length / 2, x: 0, y: 0, speed: 0 };
  for (let at = 0; at < positions.length; at += 2) {
    means.x += positions[at] / means.count;
    means.y += positions[at + 1] / means.count;
    means.speed += Math.hypot(velocities[at], velocities[at + 1]) / means.count;
  }
  return means;
}
