// `node tools/assemble.js`: lays out pkg/ (the npm package) and dist/ (the site) from the built www/.

import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";

/** The player and the renderers serve the page alone, and are not part of the package. */
const PACKAGE = [
  "index.js",
  "init.js",
  "world.js",
  "collide.js",
  "engines.js",
  "types.js",
  "wasm/meniscus.js",
  "wasm/meniscus_bg.wasm",
];

const crate = readFileSync("Cargo.toml", "utf8");
/** @param {string} key */
const fromCrate = (key) => crate.match(new RegExp(`^${key} = "(.*)"`, "m"))?.[1];

for (const folder of ["pkg", "dist"]) rmSync(folder, { recursive: true, force: true });

for (const file of PACKAGE) cpSync(`www/lib/${file}`, `pkg/${file}`);
cpSync("LICENSE", "pkg/LICENSE");
cpSync("docs", "pkg/docs", { recursive: true, filter: (file) => !file.endsWith("images") });
// The API page, with its links pointed at those.
writeFileSync("pkg/README.md", readFileSync("docs/api.md", "utf8").replace(/\]\((\w+\.md)/g, "](docs/$1"));
const manifest = {
  ...Object.fromEntries(["name", "version", "description", "license"].map((key) => [key, fromCrate(key)])),
  type: "module",
  types: "./index.d.ts",
  exports: {
    ".": { types: "./index.d.ts", default: "./index.js" },
    "./meniscus.wasm": "./wasm/meniscus_bg.wasm",
    "./package.json": "./package.json",
  },
  sideEffects: false,
};
writeFileSync("pkg/package.json", `${JSON.stringify(manifest, null, 2)}\n`);

for (const path of ["index.html", "LICENSE", "www"]) {
  cpSync(path, `dist/${path}`, { recursive: true, filter: (file) => !file.endsWith(".d.ts") });
}
