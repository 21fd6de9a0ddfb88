// The benchmark page: a series of dam breaks on the CPU, and another on the GPU.

import { byId, element } from "../app/dom.js";
import { formatCount } from "../app/readout.js";
import { describeAdapter, GPU_COUNTS, gpuTables } from "./gpu-tables.js";
import { plot } from "./plot.js";
import { offerSeries, realTimeCount } from "./series.js";

/** @import { Comparison } from "./comparison.js" */
/** @import { Table } from "./gpu-tables.js" */

/** @typedef {ReturnType<typeof import("./meniscus.js").measureScene>} Result */

/** @param {Result[]} results */
function showCpu(results) {
  const cellsOf = (/** @type {Result} */ { particles, milliseconds, slow, volume }) => [
    formatCount(particles),
    `${milliseconds.toFixed(2)} ms`,
    `${slow.toFixed(1)} ms`,
    `${(100 * volume).toFixed(2)}%`,
  ];
  byId("rows", HTMLElement).replaceChildren(...results.map((result) => element("tr", cellsOf(result).map(dataCell))));
  byId("results", HTMLElement).hidden = results.length === 0;
  byId("hash", HTMLElement).textContent = results[0]?.hash ?? "";
  byId("plot", HTMLImageElement).src =
    `data:image/svg+xml,${encodeURIComponent(plot([{ name: "This browser", points: results }]))}`;
}

/** @param {Comparison[]} results */
function showGpu(results) {
  const section = byId("gpu-results", HTMLElement);
  section.hidden = results.length === 0;
  if (section.hidden) return;
  section.replaceChildren(element("p", [describeAdapter(results[0])]), ...gpuTables(results).flatMap(elementsOf));
}

/** @param {Table} table */
function elementsOf({ title, columns, rows, note }) {
  const head = [title, ...columns].map((words) => element("th", [words], { scope: "col" }));
  const body = rows.map(({ name, target, cells }) => {
    const heading = element("th", target ? [name, element("small", [target])] : [name], { scope: "row" });
    return element("tr", [heading, ...cells.map(dataCell)]);
  });
  const table = element("table", [element("thead", [element("tr", head)]), element("tbody", body)]);
  return note ? [table, element("small", [note])] : [table];
}

/** @param {string} words */
const dataCell = (words) => element("td", [words]);

offerSeries({
  button: byId("start", HTMLButtonElement),
  verdict: byId("verdict", HTMLElement),
  script: new URL("worker.js", import.meta.url),
  counts: [10_000, 20_000, 40_000, 100_000, 200_000],
  show: showCpu,
  conclude: (results) => `This browser moves ${realTimeCount(results)} particles in real time, on one core.`,
});

offerSeries({
  button: byId("gpu-start", HTMLButtonElement),
  verdict: byId("gpu-verdict", HTMLElement),
  script: new URL("gpu-worker.js", import.meta.url),
  counts: GPU_COUNTS,
  show: showGpu,
  conclude(results) {
    const timed = results.filter((result) => "milliseconds" in result);
    if (timed.length === 0) return "This browser has no GPU for WebGPU, so there is nothing to time.";
    return `This browser moves ${realTimeCount(timed)} particles in real time, on its GPU.`;
  },
});
