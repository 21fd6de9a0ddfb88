// `node tools/imports.js [FOLDER…]`: prints the import cycles in src and www, and what breaks the order of layers.

import { importFaults } from "./imports/project.js";

const folders = process.argv.slice(2).map((folder) => folder.replace(/\/$/, ""));
const faults = importFaults(folders.length > 0 ? folders : ["src", "www"]);
console.log(faults.join("\n") || "No import cycles");
process.exitCode = faults.length > 0 ? 1 : 0;
