// Loads the module that has shared memory, and starts its workers. Where those are not to be had, it loads the plain one.

import { invalid } from "../errors.js";
import { init as initPlain } from "../init.js";
import { instances } from "../instance.js";
import { besidePackage, compile, importFromNode, isNode, loadOnce } from "../loading.js";
import { startTeam } from "./team.js";

/** @import { Source } from "../types.js" */

/** The most that the engine can use, and the most that it takes unless asked. Few scenes gain from more. */
const [MOST_THREADS, MOST_BY_DEFAULT] = [32, 8];

/** Pages of 64 kB: what the module starts with. */
const INITIAL_PAGES = 16;

/** The largest sizes that the memory may grow to, as they are tried: 4 GB, 1 GB and 256 MB. A phone refuses the first. */
const MOST_PAGES = [65_536, 16_384, 4096];

const loadThreaded = loadOnce(load);

/**
 * Loads the engine, and starts its threads. Later calls wait for the first, and try again only if that failed. There is
 * one thread on a page's main thread, which may not block, and wherever memory cannot be shared.
 * @param {Source | Promise<Source>} [source] `meniscus/threads.wasm` as a URL, bytes or a compiled module. Without it, the
 *   file beside this one.
 * @param {{ threads?: number }} [options] How many threads share a step, with the calling one: one for each core, up to
 *   8, unless given. More than 32 count as 32.
 * @returns {Promise<void>}
 */
export async function init(source, options = {}) {
  if (typeof options !== "object" || options === null) throw invalid("options", "must be an object");
  const { threads = Math.min(await coreCount(), MOST_BY_DEFAULT), ...others } = options;
  for (const key of Object.keys(others)) throw invalid(`options.${key}`, "is not an option; the only one is threads");
  if (!Number.isInteger(threads) || threads < 1) {
    throw invalid(
      "options.threads",
      `must be a whole number from 1 up, got ${typeof threads === "string" ? JSON.stringify(threads) : String(threads)}`,
    );
  }
  await loadThreaded(source, Math.min(threads, MOST_THREADS));
  if (!instances.threaded) await initPlain();
}

async function coreCount() {
  if (isNode) return /** @type {number} */ ((await importFromNode("os")).availableParallelism());
  return globalThis.navigator?.hardwareConcurrency || 1;
}

/**
 * @param {Source | Promise<Source> | undefined} source
 * @param {number} threads
 */
async function load(source, threads) {
  const given = await source;
  const mayShare = isNode || (!("document" in globalThis) && globalThis.crossOriginIsolated && "Worker" in globalThis);
  const memory = mayShare && (threads > 1 || given) ? sharedMemory() : undefined;
  if (!memory) return;
  const module = await compile(
    given ?? besidePackage(() => new URL("./wasm/meniscus_bg.wasm", import.meta.url), "threads/"),
  );
  if (!WebAssembly.Module.imports(module).some(({ kind }) => kind === "memory")) return initPlain(module);

  /** @type {any} */
  const bindings = await import("./wasm/meniscus.js");
  // After a failure, the bindings keep the memory that they were first given.
  const exports = await bindings.default({ module_or_path: module, memory });
  const instance = { bindings, module, memory: exports.memory, stack_pointer: exports.stack_pointer };
  instances.threaded = { ...instance, team: await startTeam(instance, threads) };
}

function sharedMemory() {
  for (const maximum of typeof SharedArrayBuffer === "function" ? MOST_PAGES : []) {
    try {
      return new WebAssembly.Memory({ initial: INITIAL_PAGES, maximum, shared: true });
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
  }
}
