// The entry `meniscus/gpu`. What is exported here is promised for every later release.

export { init } from "./init.js";
export { GpuWorld } from "./world.js";

/** @typedef {import("./world.js").Particles} Particles */
