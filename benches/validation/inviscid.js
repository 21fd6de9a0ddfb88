// Water against the closed forms of an ideal liquid.

import { along, between, errorOf, G, mean, percent, record, rectangle, sampled, UNDAMPED } from "./support.js";

/** @import { Body, Scene } from "../../www/lib/index.js" */
/** @import { Curve, Study } from "./support.js" */

/** The standing wave's tank and height, in metres. */
const WAVE = { width: 2, depth: 1, amplitude: 0.08 };
const WAVE_NUMBER = Math.PI / WAVE.width;
const PERIOD = (2 * Math.PI) / Math.sqrt(G * WAVE_NUMBER * Math.tanh(WAVE_NUMBER * WAVE.depth));

/** @type {Study} */
export const sloshing = {
  name: "sloshing",
  axes: ["time / linear theory's period", "centre of mass / its start"],
  resolution: "the depth",
  counts: [25, 50, 100],
  reference: { name: "linear theory", curve: sampled(301, 0, 10, (time) => Math.cos(2 * Math.PI * time)) },
  run(count) {
    const { width, depth, amplitude } = WAVE;
    const surface = sampled(41, width, 0, (x) => depth - amplitude * Math.cos(WAVE_NUMBER * x));
    /** @type {Scene} */
    const scene = {
      ...{ size: [width, 2 * depth], spacing: depth / count, materials: UNDAMPED },
      liquids: [{ shape: { type: "polygon", points: [[0, 0], [width, 0], ...surface] } }],
    };
    const readings = record(scene, 10 * PERIOD, (world) => mean(along(world.positions(), 0)) - width / 2);
    /** @type {Curve} */
    const curve = readings.map(([time, offset]) => [time / PERIOD, offset / readings[0][1]]);
    const crossings = curve.slice(1).flatMap(([time, offset], index) => {
      const [before, earlier] = curve[index];
      return earlier < 0 && offset >= 0 ? [before + ((time - before) * earlier) / (earlier - offset)] : [];
    });
    const swing = (/** @type {number} */ period) => {
      const offsets = between(curve, period, period + 1);
      return Math.max(...offsets) - Math.min(...offsets);
    };
    const figures = {
      Period: errorOf((crossings[4] - crossings[0]) / 4, 1),
      "Swing left after nine periods": percent(swing(9) / swing(0)),
    };
    return { curve, figures };
  },
};

/** The floating box and its tank, in metres. It is wide enough to lie flat at any density. */
const BOX = { width: 1.2, height: 0.4, tank: 3, depth: 0.8 };

/** @type {Study} */
export const archimedes = {
  name: "archimedes",
  axes: ["density / water's", "share under water"],
  resolution: "the box's height",
  counts: [8, 16, 32],
  reference: { name: "Archimedes", curve: sampled(2, 0, 1, (density) => density) },
  run(count) {
    const [{ width, height, tank, depth }, left] = [BOX, (BOX.tank - BOX.width) / 2];
    const curve = sampled(5, 0.1, 0.9, (density) => {
      const bodies = [{ density: 1000 * density, shape: rectangle(left, depth, left + width, depth + height) }];
      const scene = {
        size: [tank, 2],
        spacing: height / count,
        liquids: [{ shape: rectangle(0, 0, tank, depth) }],
        bodies,
      };
      const bottoms = record(scene, 14, (world) => world.body(world.bodies()[0]).position[1] - height / 2);
      // What it displaces raises the level.
      return (depth - mean(between(bottoms, 8, 14))) / (1 - width / tank) / height;
    });
    const errors = curve.map(([density, share]) => Math.abs(share - density) * height);
    return { curve, figures: { "Worst error of the draught": `${(1000 * Math.max(...errors)).toFixed(1)} mm` } };
  },
};

/** The slot, the tank over it and its floor, in metres. */
const SLOT = { width: 0.32, tank: 3.2, head: 2.4, floor: 0.64, thickness: 0.16 };

/** Kirchhoff's free streamline. */
const CONTRACTION = Math.PI / (Math.PI + 2);

/** @type {Study} */
export const slot = {
  name: "slot",
  axes: ["seconds", "discharge coefficient"],
  resolution: "the slot",
  counts: [8, 16, 32],
  reference: { name: "Kirchhoff", curve: sampled(2, 0, 2, () => CONTRACTION) },
  run(count) {
    const { width, tank, head, floor, thickness } = SLOT;
    // Each half is bevelled beneath, so that the jet leaves a sharp edge and touches nothing more.
    const bodies = [-1, 1].map((side) => {
      const corners = [
        [width / 2, 0],
        [width / 2 + 2 * thickness, -thickness],
        [tank, -thickness],
        [tank, 0],
      ];
      const points = corners.map(([x, y]) => [tank / 2 + side * x, floor + y]);
      return /** @type {Body} */ ({ kind: "static", shape: { type: "polygon", points } });
    });
    const above = rectangle(0, floor, tank, floor + 2 * head);
    const scene = {
      ...{ size: [tank, floor + head + 0.2], spacing: width / count, materials: UNDAMPED, bodies },
      liquids: [{ shape: rectangle(0, floor, tank, floor + head) }],
      drains: [{ shape: rectangle(0, 0, tank, floor / 4) }],
    };
    // A step that shrinks with the spacing, and then a whole frame.
    const [curve, framed] = [count / this.counts[0], 1].map((steps) => {
      const heads = record(scene, 2.1, (world) => world.measure(above).water / tank, steps);
      // Torricelli: the root of the head falls steadily. Each point is over a fifth of a second.
      return heads.slice(12).map(([to, after], index) => {
        const [from, before] = heads[index];
        const fall = (Math.sqrt(before) - Math.sqrt(after)) / (to - from);
        return /** @type {Curve[0]} */ ([(from + to) / 2, (2 * tank * fall) / (width * Math.sqrt(2 * G))]);
      });
    });
    const error = (/** @type {Curve} */ points) => errorOf(mean(between(points, 1, 2)), CONTRACTION);
    return { curve, figures: { "At 60, 120 and 240 steps a second": error(curve), "All at 60": error(framed) } };
  },
};
