// The benchmark page: runs ever larger dam breaks, until one no longer keeps up with real time.

import { byId, element } from "../app/dom.js";
import { plot } from "./plot.js";

/** @typedef {ReturnType<typeof import("./meniscus.js").measureScene>} Result */

const COUNTS = [10_000, 20_000, 40_000, 100_000, 200_000];

/** Milliseconds in a frame. */
const BUDGET = 1000 / 60;

const [start, verdict, rows] = [
  byId("start", HTMLButtonElement),
  byId("verdict", HTMLElement),
  byId("rows", HTMLElement),
];
/** @type {Worker | undefined} */
let worker;

/** @param {number} count */
const whole = (count) => count.toLocaleString("en");

/** @param {string} words */
function stop(words) {
  worker?.terminate();
  [worker, start.textContent, verdict.textContent] = [undefined, "Run it again", words];
}

/** @param {Result[]} results */
function show(results) {
  const cellsOf = (/** @type {Result} */ { particles, milliseconds, slow, volume }) => [
    whole(particles),
    `${milliseconds.toFixed(2)} ms`,
    `${slow.toFixed(1)} ms`,
    `${(100 * volume).toFixed(2)}%`,
  ];
  rows.replaceChildren(
    ...results.map((result) =>
      element(
        "tr",
        cellsOf(result).map((cell) => element("td", [cell])),
      ),
    ),
  );
  byId("results", HTMLElement).hidden = results.length === 0;
  byId("hash", HTMLElement).textContent = results[0]?.hash ?? "";
  byId("plot", HTMLImageElement).src =
    `data:image/svg+xml,${encodeURIComponent(plot([{ name: "This browser", points: results }]))}`;
}

/** @param {Result[]} results */
function conclude(results) {
  const [before, last] = [results[results.length - 2], results[results.length - 1]];
  if (last.milliseconds <= BUDGET)
    return `This browser moves more than ${whole(COUNTS[COUNTS.length - 1])} particles in real time.`;
  if (!before) return `This browser moves fewer than ${whole(last.particles)} particles in real time.`;
  const share = Math.log(BUDGET / before.milliseconds) / Math.log(last.milliseconds / before.milliseconds);
  const count = before.particles * (last.particles / before.particles) ** share;
  return `This browser moves about ${whole(Number(count.toPrecision(2)))} particles in real time, on one core.`;
}

function run() {
  /** @type {Result[]} */
  const results = [];
  const next = () => {
    verdict.textContent = `Running ${whole(COUNTS[results.length])} particles… Keep this tab in front.`;
    worker?.postMessage(COUNTS[results.length]);
  };
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.addEventListener("error", () => stop("The benchmark's script could not be loaded."));
  worker.addEventListener("message", ({ data }) => {
    if (data.problem) return stop(`The benchmark could not run: ${data.problem}`);
    results.push(data);
    show(results);
    if (data.milliseconds > BUDGET || results.length === COUNTS.length) stop(conclude(results));
    else next();
  });
  start.textContent = "Stop";
  show(results);
  next();
}

start.addEventListener("click", () => (worker ? stop("Stopped.") : run()));
