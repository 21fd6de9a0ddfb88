// The loaded module, with its memory and stack.

/** @type {{ module: WebAssembly.Module, memory: WebAssembly.Memory, stack_pointer: WebAssembly.Global } | undefined} */
let loaded;

/**
 * @param {WebAssembly.Module} module
 * @param {any} exports
 */
export const keepInstance = (module, { memory, stack_pointer }) => (loaded = { module, memory, stack_pointer });

export function engineExports() {
  if (!loaded) throw new Error("Meniscus is not loaded yet: await init() first");
  return loaded;
}

/** The engine's memory. Growing detaches its old buffer, so use a view of it at once. */
export const memory = () => engineExports().memory.buffer;

/** What a worker's `init` can take, so that it need not fetch and compile the engine again. */
export const compiledModule = () => engineExports().module;
