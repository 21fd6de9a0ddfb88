// All of the worker that needs the GPU engine. It is loaded only when a scene wants that, and there is an adapter.

export { init } from "../../../lib/gpu/internal.js";
export { GpuRun } from "./run.js";
export { passesSelfTest } from "./self-test.js";
export { SpeedTest } from "./speed-test.js";
