// The dam break in this build and in another.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { spacingFor } from "../www/bench/dam-break.js";
import { damBreakScene } from "../www/bench/meniscus.js";
import * as own from "../www/lib/index.js";
import { takeTurns } from "./turns.js";

/** The commit of the first release. */
const FIRST_RELEASE = "5f26fb5";

/** Builds it from the repository's history, once, and returns the folder of its package. */
export function buildFirstRelease() {
  const root = fileURLToPath(new URL("..", import.meta.url));
  const folder = resolve(root, "target", FIRST_RELEASE);
  if (!existsSync(resolve(folder, "pkg"))) {
    mkdirSync(folder, { recursive: true });
    const input = execFileSync("git", ["archive", FIRST_RELEASE], { cwd: root, maxBuffer: 2 ** 28 });
    execFileSync("tar", ["x"], { cwd: folder, input });
    execFileSync("bash", ["build.sh", "package"], { cwd: folder, env: { ...process.env, CARGO_TARGET_DIR: "target" } });
  }
  return resolve(folder, "pkg");
}

/** @param {string} folder That of the other build's package. */
export async function compareWith(folder) {
  /** @type {typeof own} */
  const other = await import(pathToFileURL(resolve(folder, "index.js")).href);
  await Promise.all([other.init(), own.init()]);
  for (const particles of [10_000, 40_000, 200_000]) {
    const [theirs, ours] = takeTurns([other, own], damBreakScene(spacingFor(particles)));
    const figures = `${ours.toFixed(2)} ms a frame against ${theirs.toFixed(2)}, ${(theirs / ours).toFixed(2)}× as fast`;
    console.log(`${particles.toLocaleString("en")} particles: ${figures}`);
  }
}
