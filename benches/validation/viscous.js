// Honey against the parabolas of steady laminar flow.

import { errorOf, G, mean, record, rectangle, sampled } from "./support.js";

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
