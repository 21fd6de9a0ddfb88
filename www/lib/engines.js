// Ties each World to its object in wasm, out of reach of programs that use the package.

/** @type {WeakMap<object, import("./wasm/meniscus.js").Engine>} */
export const engines = new WeakMap();

/** @param {object} world */
export function engineOf(world) {
  const engine = engines.get(world);
  if (!engine) throw new Error("this world has been freed");
  return engine;
}
