// The worker that holds the sandbox's world. It answers the page's requests one at a time, in order.

import { init } from "../../lib/index.js";
import { Service } from "./service.js";

/** @import { Reply, Request } from "./service.js" */

const service = new Service();

/** Worlds live in whichever module is loaded. */
const engine = {
  hasThreads: false,
  /** @param {number} threads */
  async startThreads(threads) {
    const threaded = await import("../../lib/threads/index.js");
    await threaded.init(undefined, { threads });
    this.hasThreads = true;
  },
  /** @param {WebAssembly.Module} plain */
  async init(plain) {
    if (!this.hasThreads) await init(plain);
  },
};

/**
 * @param {Request} request
 * @returns {Promise<Reply>}
 */
async function answer({ part, method, args }) {
  try {
    const target = part === "engine" ? engine : service[part];
    const call = () => Reflect.get(target, method).apply(target, args);
    const result = await service.engineChoice.serve(`${part}.${method}`, call);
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
