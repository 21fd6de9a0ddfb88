// Finds cycles among imports, and imports that go against an order of layers.

import { posix } from "node:path";

/**
 * @typedef {object} Import
 * @property {string} from The file that imports.
 * @property {number} line
 * @property {string} name What it imports, as written.
 * @property {string} to The file that defines that.
 */

/**
 * @typedef {object} Fault
 * @property {string} folder
 * @property {string} problem What is wrong among the files and folders directly in that.
 * @property {Import[]} imports An import for each step of it.
 */

/** @typedef {Map<string, Map<string, Import>>} Graph Each entry of a folder, and its first import from each other one. */

/**
 * A graph for each folder, in which a subfolder stands for all that is in it. Any cycle of files is a cycle in the
 * graph of the innermost folder that holds them all, so these show the cycles of files and of folders alike.
 * @param {Import[]} imports
 */
function graphsByFolder(imports) {
  const folders = new Set(imports.flatMap(({ from, to }) => [from, to].map(posix.dirname)));
  /** Rust's `a.rs` belongs with the modules in `a/`. @param {string} file */
  const partsOf = (file) => {
    const stem = file.replace(/\.rs$/, "");
    return (folders.has(stem) ? `${stem}/${posix.basename(file)}` : file).split("/");
  };
  /** @type {Map<string, Graph>} */
  const graphs = new Map();
  for (const each of imports) {
    const [from, to] = [partsOf(each.from), partsOf(each.to)];
    const depth = from.findIndex((part, index) => part !== to[index]);
    if (depth < 0) continue;
    const folder = from.slice(0, depth).join("/");
    const graph = graphs.get(folder) ?? new Map();
    const targets = graph.get(from[depth]) ?? new Map();
    if (!targets.has(to[depth])) targets.set(to[depth], each);
    graphs.set(folder, graph.set(from[depth], targets));
  }
  return graphs;
}

/**
 * The shortest way from `start` back to itself, by a breadth-first search.
 * @param {Graph} graph
 * @param {string} start
 */
function shortestCycle(graph, start) {
  /** @type {Map<string, { entries: string[], imports: Import[] }>} */
  const ways = new Map([[start, { entries: [start], imports: [] }]]);
  for (const [entry, way] of ways) {
    for (const [next, step] of graph.get(entry) ?? []) {
      const longer = { entries: [...way.entries, next], imports: [...way.imports, step] };
      if (next === start) return longer;
      if (!ways.has(next)) ways.set(next, longer);
    }
  }
  return undefined;
}

/**
 * The shortest cycle through each file or folder that is in one.
 * @param {Import[]} imports
 * @returns {Fault[]}
 */
export function findCycles(imports) {
  /** @type {Map<string, Fault>} */
  const faults = new Map();
  for (const [folder, graph] of graphsByFolder(imports)) {
    for (const start of [...graph.keys()].sort()) {
      const cycle = shortestCycle(graph, start);
      const key = [folder, ...(cycle?.entries.slice(1).sort() ?? [])].join();
      if (cycle && !faults.has(key)) {
        faults.set(key, { folder, problem: `cycle: ${cycle.entries.join(" → ")}`, imports: cycle.imports });
      }
    }
  }
  return [...faults.values()];
}

/**
 * @param {Import[]} imports
 * @param {Record<string, string[]>} layers The subfolders of a folder, each of which may import only those before it.
 * @returns {Fault[]}
 */
export function findLayerBreaches(imports, layers) {
  const graphs = graphsByFolder(imports);
  return Object.entries(layers).flatMap(([folder, order]) => {
    const steps = [...(graphs.get(folder) ?? [])].flatMap(([from, targets]) =>
      [...targets].map(([to, step]) => ({ from, to, step })),
    );
    const subfolders = new Set(steps.flatMap(({ from, to }) => [from, to]).filter((entry) => !posix.extname(entry)));
    const unlisted = [...subfolders].filter((entry) => !order.includes(entry));
    const upward = steps.filter(({ from, to }) => order.includes(from) && order.indexOf(to) > order.indexOf(from));
    return [
      ...unlisted.map((entry) => ({ folder, problem: `${entry} has no place in the order of layers`, imports: [] })),
      ...upward.map(({ from, to, step }) => ({ folder, problem: `${from} imports the later ${to}`, imports: [step] })),
    ];
  });
}
