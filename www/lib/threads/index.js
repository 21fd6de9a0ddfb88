// The entry `meniscus/threads`: all that `meniscus` exports, with worlds that share each step among several threads.

import { preferThreads } from "../engines.js";
import { World as PlainWorld } from "../world.js";

export * from "../index.js";
export { init } from "./init.js";

/** A running simulation, whose steps are shared among the threads that `init` has started. */
export class World extends PlainWorld {}

preferThreads(World);
