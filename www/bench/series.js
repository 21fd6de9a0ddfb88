// Runs ever larger dam breaks in a worker, until one no longer keeps up with real time.

import { formatCount } from "../app/readout.js";
import { FRAME } from "./dam-break.js";

/** Milliseconds in a frame. */
const BUDGET = 1000 * FRAME;

/**
 * Stops the series that is running. Two at once would slow each other.
 * @type {(() => void) | undefined}
 */
let interrupt;

/**
 * Has a button start and stop a series. A result without a time ends it too.
 * @template {{ particles: number, milliseconds?: number }} Result
 * @param {object} series
 * @param {HTMLButtonElement} series.button
 * @param {HTMLElement} series.verdict
 * @param {URL} series.script That of a worker which is sent a count, and answers with a result or a `problem`. Meanwhile
 *   it may say what it is `doing`.
 * @param {number[]} series.counts
 * @param {(results: Result[]) => void} series.show
 * @param {(results: Result[]) => string} series.conclude
 */
export function offerSeries({ button, verdict, script, counts, show, conclude }) {
  /** @type {Worker | undefined} */
  let worker;

  /** @param {string} words */
  function stop(words) {
    worker?.terminate();
    [worker, interrupt, button.textContent, verdict.textContent] = [undefined, undefined, "Run it again", words];
  }

  function run() {
    /** @type {Result[]} */
    const results = [];
    const report = (doing = "Running") => {
      verdict.textContent = `${doing} ${formatCount(counts[results.length])} particles… Keep this tab in front.`;
    };
    const next = () => {
      report();
      worker?.postMessage(counts[results.length]);
    };
    worker = new Worker(script, { type: "module" });
    worker.addEventListener("error", () => stop("The benchmark's script could not be loaded."));
    worker.addEventListener("message", ({ data }) => {
      if (data.doing) return report(data.doing);
      if (data.problem) return stop(`The benchmark could not run: ${data.problem}`);
      results.push(data);
      show(results);
      if (data.milliseconds <= BUDGET && results.length < counts.length) next();
      else stop(conclude(results));
    });
    interrupt = () => stop("Stopped.");
    button.textContent = "Stop";
    show(results);
    next();
  }

  button.addEventListener("click", () => {
    const wasRunning = Boolean(worker);
    interrupt?.();
    if (!wasRunning) run();
  });
}

/**
 * How many particles a finished series found to keep up with real time, as in "about 190,000".
 * @param {{ particles: number, milliseconds: number }[]} results
 */
export function realTimeCount(results) {
  const [before, last] = [results[results.length - 2], results[results.length - 1]];
  // The water is a square of particles, so there may be a few more or fewer than were asked for.
  const rounded = (/** @type {number} */ count) => formatCount(Number(count.toPrecision(2)));
  if (last.milliseconds <= BUDGET) return `more than ${rounded(last.particles)}`;
  if (!before) return `fewer than ${rounded(last.particles)}`;
  const share = Math.log(BUDGET / before.milliseconds) / Math.log(last.milliseconds / before.milliseconds);
  return `about ${rounded(before.particles * (last.particles / before.particles) ** share)}`;
}
