// The loaded modules, each with its memory and stack.

/**
 * @typedef {object} Instance
 * @property {typeof import("./wasm/meniscus.js")} bindings
 * @property {WebAssembly.Module} module
 * @property {WebAssembly.Memory} memory
 * @property {WebAssembly.Global} stack_pointer
 * @property {Team} [team] Its workers, if it has any.
 */

/**
 * @typedef {object} Team
 * @property {() => boolean} takeDeath Whether a worker has died. It says so once, and then ends the others.
 * @property {() => void} dismiss Ends them all.
 */

/**
 * A program may load any of them.
 * @type {{ plain?: Instance, threaded?: Instance, gpu?: Instance }}
 */
export const instances = {};

/** @param {keyof typeof instances} [preferred] Without it, either of those that have a `World` serves. */
export function instanceFor(preferred = "plain") {
  const instance = instances[preferred] ?? instances.plain ?? instances.threaded;
  if (!instance) throw new Error("Meniscus is not loaded yet: await init() first");
  return instance;
}

/** Any of them can paint a frame. */
export const instanceForPainting = () => instances.plain ?? instances.threaded ?? instanceFor("gpu");

/** The engine's memory. Growing detaches its old buffer, so use a view of it at once. */
export const memory = () => instanceFor().memory.buffer;

/** What a worker's `init` can take, so that it need not fetch and compile the engine again. */
export const compiledModule = () => instanceFor().module;
