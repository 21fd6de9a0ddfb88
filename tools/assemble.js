// `node tools/assemble.js pkg` lays out the npm package from the built www/, and `… dist` the site.

import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";

/** @param {string} file */
const isShipped = (file) => !/(\.d\.ts|tsconfig\.json)$/.test(file);

/** What the examples take from node_modules, by the name that it has in the site's examples/vendor/. */
const VENDOR = {
  "pixi.js": "pixi.js/dist/pixi.min.mjs",
  "pixi.LICENSE.txt": "pixi.js/LICENSE",
  "planck.js": "planck/dist/planck.mjs",
  "planck.LICENSE.txt": "planck/LICENSE.txt",
};

function layOutPackage() {
  cpSync("www/lib", "pkg", { recursive: true, filter: isShipped });
  // The generator names `Symbol.dispose`, which most programs have no types for.
  for (const file of ["wasm/meniscus.d.ts", "gpu/wasm/meniscus.d.ts"]) {
    const types = readFileSync(`www/lib/${file}`, "utf8");
    writeFileSync(`pkg/${file}`, types.replace(/^.*Symbol\.dispose.*\n/gm, ""));
  }
  cpSync("www/lib/react.d.ts", "pkg/react.d.ts");
  cpSync("LICENSE", "pkg/LICENSE");
  cpSync("docs", "pkg/docs", { recursive: true, filter: (file) => !file.endsWith("images") });
  // The API page, with its links pointed at those.
  writeFileSync("pkg/README.md", readFileSync("docs/api.md", "utf8").replace(/\]\((\w+\.md)/g, "](docs/$1"));

  // The repository's own manifest serves installs from git, where the package lies in pkg/.
  const own = JSON.parse(readFileSync("package.json", "utf8").replaceAll("./pkg/", "./"));
  const keys = ["name", "version", "description", "license", "type", "types", "exports", "sideEffects", "engines"];
  const manifest = Object.fromEntries(keys.map((key) => [key, own[key]]));
  writeFileSync("pkg/package.json", `${JSON.stringify(manifest, null, 2)}\n`);
}

function layOutSite() {
  for (const path of ["index.html", "benchmark.html", "isolation.js", "LICENSE", "www", "examples"]) {
    cpSync(path, `dist/${path}`, { recursive: true, filter: isShipped });
  }
  for (const [name, path] of Object.entries(VENDOR)) cpSync(`node_modules/${path}`, `dist/examples/vendor/${name}`);
}

const folder = process.argv[2] === "pkg" ? "pkg" : "dist";
rmSync(folder, { recursive: true, force: true });
(folder === "pkg" ? layOutPackage : layOutSite)();
