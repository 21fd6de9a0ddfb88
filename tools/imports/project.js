// The rules for this project's imports.

import { readdirSync, readFileSync } from "node:fs";
import { findCycles, findLayerBreaches } from "./graph.js";
import { javascriptImports } from "./javascript.js";
import { rustImports } from "./rust.js";

/** @import { Fault } from "./graph.js" */

/** Each of a folder's subfolders may import only those before it. */
const LAYERS = {
  "src/liquid": [
    "particles",
    "grid",
    "solid",
    "transfer",
    "pressure",
    "air",
    "material",
    "sources",
    "forces",
    "pools",
    "fish",
    "gpu",
  ],
};

const ROOT = new URL("../../", import.meta.url);

/**
 * @param {string} folder
 * @param {string} extension
 */
function sourcesIn(folder, extension) {
  const files = readdirSync(new URL(folder, ROOT), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(extension))
    .map((file) => `${folder}/${file.replaceAll("\\", "/")}`);
  return new Map(files.sort().map((file) => [file, readFileSync(new URL(file, ROOT), "utf8")]));
}

export const projectImports = () => [
  ...rustImports(sourcesIn("src", ".rs"), "src/lib.rs"),
  ...javascriptImports(sourcesIn("www", ".js")),
];

/**
 * What breaks the rules in or below any of `folders`, in words.
 * @param {string[]} folders
 * @param {import("./graph.js").Import[]} [imports]
 */
export function importFaults(folders, imports = projectImports()) {
  const faults = [...findCycles(imports), ...findLayerBreaches(imports, LAYERS)];
  return faults.filter(({ folder }) => folders.some((each) => `${folder}/`.startsWith(`${each}/`))).map(describe);
}

/** @param {Fault} fault */
function describe({ folder, problem, imports }) {
  const steps = imports.map(({ from, line, name, to }) => `\n  ${from}:${line} takes ${name} from ${to}`);
  return `${folder}: ${problem}${steps.join("")}`;
}
