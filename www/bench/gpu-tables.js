// The GPU's results in words and figures, for the page and the terminal alike. It loads no engine.

import { figure } from "../app/dom.js";
import { formatCount } from "../app/readout.js";

/** @import { Comparison, Counts, Timed } from "./comparison.js" */

/**
 * @typedef {object} Table
 * @property {string} title
 * @property {string[]} columns The counts of particles.
 * @property {{ name: string, cells: string[], target?: string }[]} rows
 * @property {string} [note]
 */

export const GPU_COUNTS = [100_000, 1_000_000, 4_000_000];

/** In place of a figure that was not measured. */
const NONE = "–";

const MODELLED = "The bytes moved and the atomics are worked out from counts of particles, tiles and iterations.";

/** @param {number} milliseconds */
const time = (milliseconds) => `${figure(milliseconds, milliseconds < 100 ? 2 : 0)} ms`;

/** @param {number} share */
const percentage = (share) => `${figure(100 * share)}%`;

/** @param {Comparison} result */
export const describeAdapter = (result) =>
  `The adapter is ${result.adapter}.` +
  ("milliseconds" in result ? "" : " That is software, whose times say nothing of any GPU, so only counts are given.");

/**
 * @param {Comparison[]} results Of one adapter.
 * @returns {Table[]}
 */
export function gpuTables(results) {
  if (results.length === 0) return [];
  const columns = results.map(({ particles }) => formatCount(particles));
  const timed = results.filter((result) => "milliseconds" in result);
  const tables = timed.length > 0 ? [times(timed), ...phases(timed), besideCpu(timed)] : [counts(results)];
  return tables.map((table) => ({ ...table, columns }));
}

/** @param {Counts[]} results */
const counts = (results) => ({
  title: "Particles",
  rows: [
    { name: "Dispatches a frame", cells: results.map(({ dispatches }) => formatCount(Math.round(dispatches))) },
    { name: "MB moved a frame", cells: results.map(({ moved }) => formatCount(Math.round(moved / 1e6))) },
    { name: "Million atomics a frame", cells: results.map(({ atomics }) => figure(atomics / 1e6)) },
    {
      name: "Bytes a particle",
      cells: results.map(({ bytes, particles }) => figure(bytes / particles, 0)),
      target: "Target: 200",
    },
  ],
  note: `These are of the first ${results[0].frames} frames. Faster water takes more substeps, and so more work. ${MODELLED}`,
});

/** @param {Timed[]} results */
const times = (results) => ({
  title: "Particles",
  rows: [
    {
      name: "Mean frame",
      cells: results.map(({ milliseconds }) => time(milliseconds)),
      target: "Target: 4 ms at 1,000,000 on a data-centre GPU",
    },
    { name: "99th percentile", cells: results.map(({ slow }) => time(slow)) },
    ...counts(results).rows,
    { name: "Volume error", cells: results.map(({ volume }) => percentage(volume)) },
  ],
  note: MODELLED + (results[0].phases ? "" : " This adapter has no timestamps, so there are no times by phase."),
});

/**
 * No table, if the adapter has no timestamps.
 * @param {Timed[]} results
 */
function phases(results) {
  const all = results.map(({ phases = {} }) => phases);
  const rows = Object.keys(all[0])
    .filter((phase) => all.some((phases) => phases[phase] > 0))
    .map((phase) => ({ name: phase[0].toUpperCase() + phase.slice(1), cells: all.map((each) => time(each[phase])) }));
  const note = "A mean frame by the device's timestamps, in a second run. They leave out the time between its passes.";
  return rows.length > 0 ? [{ title: "By phase", rows, note }] : [];
}

/** @param {Timed[]} results */
function besideCpu(results) {
  /** @type {(name: string, cellOf: (cpu: NonNullable<Timed["cpu"]>) => string) => Table["rows"][number]} */
  const row = (name, cellOf) => ({ name, cells: results.map(({ cpu }) => (cpu ? cellOf(cpu) : NONE)) });
  return {
    title: "Beside the CPU",
    rows: [
      row("Frames compared", ({ frames }) => `first ${frames}`),
      row("One core's mean", ({ milliseconds }) => time(milliseconds)),
      row("The GPU's mean", ({ onGpu }) => time(onGpu)),
      row("Speed-up", ({ milliseconds, onGpu }) => `${figure(milliseconds / onGpu, 1)}×`),
    ],
    note: "The CPU engine holds at most 2,000,000 particles.",
  };
}
