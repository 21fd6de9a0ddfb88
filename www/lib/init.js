// Loads the WebAssembly module, once.

import { instances } from "./instance.js";
import { besidePackage, compile, loadOnce } from "./loading.js";
import * as bindings from "./wasm/meniscus.js";

/** @import { Source } from "./types.js" */

const load = loadOnce(async (/** @type {Source | Promise<Source> | undefined} */ source) => {
  const beside = () => besidePackage(() => new URL("./wasm/meniscus_bg.wasm", import.meta.url), "");
  const module = await compile((await source) ?? beside());
  /** @type {any} */
  const { memory, stack_pointer } = await bindings.default({ module_or_path: module });
  instances.plain = { bindings, module, memory, stack_pointer };
});

/**
 * Loads the engine. Later calls wait for the first, and try again only if that failed.
 * @param {Source | Promise<Source>} [source] The `.wasm` file as a URL, bytes or a compiled module.
 *   Without it, the file beside this one.
 * @returns {Promise<void>}
 */
export function init(source) {
  return load(source);
}
