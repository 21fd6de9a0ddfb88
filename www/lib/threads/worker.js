// One of the threads that share a step. It is sent the module and its memory, answers, and is then sent its place in the
// team. From then on it stays in the engine.

import { importFromNode, isNode } from "../loading.js";
import * as generated from "./wasm/meniscus.js";

/** Bytes: as much as the calling thread has. */
const STACK = 256 * 1024;

/** @type {any} */
const bindings = generated;

/** @param {Pick<MessagePort, "addEventListener" | "postMessage">} port */
function listen(port) {
  port.addEventListener("message", ({ data: { module, memory, index, flag } }) => {
    if (module) {
      bindings.initSync({ module, memory, thread_stack_size: STACK });
      return port.postMessage("ready");
    }
    try {
      bindings.serve_team(index);
    } finally {
      // The caller may be waiting in the engine, where it hears no event.
      Atomics.store(flag, 0, 1);
    }
  });
}

if (isNode) importFromNode("worker_threads").then(({ parentPort }) => listen(parentPort));
else listen(/** @type {any} */ (globalThis));
