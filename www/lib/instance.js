// The loaded module's memory and stack.

/** @type {{ memory: WebAssembly.Memory, stack_pointer: WebAssembly.Global } | undefined} */
let loaded;

/** @param {any} exports */
export const keepExports = (exports) => (loaded = exports);

export function engineExports() {
  if (!loaded) throw new Error("Meniscus is not loaded yet: await init() first");
  return loaded;
}

/** The engine's memory. Growing detaches its old buffer, so use a view of it at once. */
export const memory = () => engineExports().memory.buffer;
