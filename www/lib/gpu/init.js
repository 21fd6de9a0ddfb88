// Loads the module that has the GPU engine, once.

import { instances } from "../instance.js";
import { besidePackage, compile, loadOnce } from "../loading.js";
import * as generated from "./wasm/meniscus.js";

/** @import { Source } from "../types.js" */

const load = loadOnce(async (/** @type {Source | Promise<Source> | undefined} */ source) => {
  const beside = () => besidePackage(() => new URL("./wasm/meniscus_bg.wasm", import.meta.url), "gpu/");
  const module = await compile((await source) ?? beside());
  /** @type {any} It has all that the plain module has, but TypeScript tells their classes apart. */
  const bindings = generated;
  const { memory, stack_pointer } = await bindings.default({ module_or_path: module });
  instances.gpu = { bindings, module, memory, stack_pointer };
});

/**
 * Loads the GPU engine, which `GpuWorld.create` otherwise does itself. Later calls wait for the first, and try again only
 * if that failed.
 * @param {Source | Promise<Source>} [source] `meniscus/gpu.wasm` as a URL, bytes or a compiled module. Without it, the
 *   file beside this one.
 * @returns {Promise<void>}
 */
export function init(source) {
  return load(source);
}
