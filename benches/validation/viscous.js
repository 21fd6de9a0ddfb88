// Honey against the closed forms of slow, steady flow.

import { between, errorOf, G, mean, record, rectangle, sampled } from "./support.js";

/** @import { Scene } from "../../www/lib/index.js" */
/** @import { Curve, Study } from "./support.js" */

const HONEY = { name: "honey", density: 1400, viscosity: 800, damping: 0, tension: 0 };

/** Metres across the flow, and along it. The middle metre is read, which the ends do not disturb. */
const DEPTH = 0.3;
const LENGTH = 6;

/** Metres per second squared along the flow. */
const PULL = 0.15 * G;

/** Over ten times the slowest viscous decay, 4 × depth² / (π² × kinematic viscosity). */
const SECONDS = 1;

/** The speed that the profiles are in units of. */
const UNIT = (HONEY.density * PULL * DEPTH ** 2) / (2 * HONEY.viscosity);

/**
 * @param {string} name
 * @param {string} author
 * @param {number} roof The world's height. At the liquid's depth, it is a second wall.
 * @param {(height: number) => number} profile Of the share of the depth.
 * @param {number} average The profile's mean.
 * @returns {Study}
 */
const laminarFlow = (name, author, roof, profile, average) => ({
  name,
  axes: ["height / depth", "speed / (ρ a depth² / 2μ)"],
  resolution: "the depth",
  counts: [10, 20, 40],
  reference: { name: author, curve: sampled(41, 0, 1, profile) },
  run(count) {
    /** @type {Scene} */
    const scene = {
      ...{ size: [LENGTH + 2, roof], spacing: DEPTH / count, materials: [HONEY] },
      gravity: [PULL, roof > DEPTH ? -G : 0],
      liquids: [{ material: HONEY.name, shape: rectangle(1, 0, 1 + LENGTH, DEPTH) }],
    };
    const [[, { positions, velocities }]] = record(scene, SECONDS, (world) => ({
      positions: world.positions(),
      velocities: world.velocities(),
    })).slice(-1);
    /** @type {Curve[]} */
    const rows = Array.from({ length: count }, () => []);
    for (let at = 0; at < positions.length; at += 2) {
      const [x, height] = [positions[at], positions[at + 1] / DEPTH];
      if (Math.abs(x - 1 - LENGTH / 2) < 0.5)
        rows[Math.min(Math.floor(height * count), count - 1)].push([height, velocities[at] / UNIT]);
    }
    /** @type {(points: Curve) => [number, number]} */
    const middleOf = (points) => [mean(points.map(([height]) => height)), mean(points.map(([, speed]) => speed))];
    const curve = rows.filter((row) => row.length > 0).map(middleOf);
    return { curve, figures: { "Mean speed": errorOf(middleOf(rows.flat())[1], average) } };
  },
});

export const film = laminarFlow("film", "Nusselt", 2 * DEPTH, (height) => height * (2 - height), 2 / 3);
export const channel = laminarFlow("channel", "Poiseuille", DEPTH, (height) => height * (1 - height), 1 / 6);

/** The sinking cylinder and its tank, in metres, and its density. */
const CYLINDER = { radius: 0.16, start: 1.6, tank: 1.6, depth: 2.6, density: 7800 };

/** Faxén's series for a cylinder midway between two endless walls, in the share of the gap that it blocks. */
const wallFactor = (/** @type {number} */ share) =>
  -Math.log(share) - 0.9157 + 1.7244 * share ** 2 - 1.7302 * share ** 4;

const FAXEN_SPEED =
  (((CYLINDER.density - HONEY.density) * G * CYLINDER.radius ** 2) / (4 * HONEY.viscosity)) *
  wallFactor((2 * CYLINDER.radius) / CYLINDER.tank);

/** @type {Study} */
export const cylinder = {
  name: "cylinder",
  axes: ["seconds", "speed, m/s"],
  resolution: "the cylinder",
  counts: [8, 16, 32],
  reference: { name: "Faxén", curve: sampled(2, 0, 1.5, () => FAXEN_SPEED) },
  run(count) {
    const { radius, start, tank, depth, density } = CYLINDER;
    /** @type {Scene} */
    const scene = {
      ...{ size: [tank, depth + 0.4], spacing: (2 * radius) / count, materials: [HONEY] },
      liquids: [{ material: HONEY.name, shape: rectangle(0, 0, tank, depth) }],
      bodies: [{ density, shape: { type: "circle", center: [tank / 2, start], radius } }],
    };
    const curve = record(scene, 1.5, (world) => -world.body(world.bodies()[0]).velocity[1]);
    return { curve, figures: { "Mean speed": errorOf(mean(between(curve, 0.5, 1.5)), FAXEN_SPEED) } };
  },
};
