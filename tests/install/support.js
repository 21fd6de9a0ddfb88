// Folders outside the checkout, and the commands that a developer would run in them.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Builds share the checkout's compiled dependencies, which saves minutes. */
const env = { ...process.env, CARGO_TARGET_DIR: resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target") };
delete env.NODE_TEST_CONTEXT;

const scratch = mkdtempSync(join(tmpdir(), "meniscus-"));
after(() => rmSync(scratch, { recursive: true, force: true }));

export function folderWith(name, files) {
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(scratch, name, file)), { recursive: true });
    writeFileSync(join(scratch, name, file), text);
  }
  return join(scratch, name);
}

export function run(cwd, program, ...words) {
  try {
    return execFileSync(program, words, { cwd, env, encoding: "utf8", stdio: "pipe" });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

export const tool = (name) => join(ROOT, "node_modules", ".bin", name);

export const APP = JSON.stringify({ name: "app", private: true, type: "module" });

/** Sets `fall` to how many particles there are, and how fast one falls after half a second. */
export const FALL = `
  import { init, World } from "meniscus";
  await init();
  const world = new World({ size: [4, 4], liquids: [{ shape: { type: "box", center: [2, 3], size: [1, 0.5] } }] });
  world.step(0.5);
  const fall = \`\${world.particleCount} \${world.velocities()[1].toFixed(1)}\`;
`;
export const FALLEN = "1250 -4.9";
