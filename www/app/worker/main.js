// The worker that holds the sandbox's world. It answers the page's requests one at a time, in order.

import { init } from "../../lib/index.js";
import { wantedThreads } from "../cores.js";
import { Service } from "./service.js";

/** @import { Reply, Request } from "./service.js" */

const service = new Service();

/** Whether the module that has threads is loaded. That starts at once, while the page loads the plain one. */
const hasThreads = loadThreads().catch((error) => console.warn("The sandbox goes on with one thread.", error));

async function loadThreads() {
  if (!crossOriginIsolated || wantedThreads() === 1) return false;
  const threaded = await import("../../lib/threads/index.js");
  await threaded.init(undefined, { threads: wantedThreads() });
  return true;
}

/** Worlds live in whichever module is loaded. */
const engine = { init: async (/** @type {WebAssembly.Module} */ plain) => void ((await hasThreads) || (await init(plain))) };

/**
 * @param {Request} request
 * @returns {Promise<Reply>}
 */
async function answer({ part, method, args }) {
  try {
    const target = part === "engine" ? engine : service[part];
    const result = await Reflect.get(target, method).apply(target, args);
    return { result, news: service.news() };
  } catch (cause) {
    const error = { message: cause instanceof Error ? cause.message : String(cause), kind: Object(cause).kind };
    return { error, news: service.news() };
  }
}

let queue = Promise.resolve();

addEventListener("message", ({ data }) => {
  queue = queue
    .then(() => answer(data))
    .then((reply) => postMessage(reply, { transfer: service.takeTransfers() }))
    // The page hears of it as this worker's failure.
    .catch(reportError);
});
addEventListener("messageerror", () => reportError(new Error("a request could not be read")));
