// Starts the workers of a module that has shared memory, and watches over them.

import { importFromNode, isNode } from "../loading.js";

/** @import { Instance, Team } from "../instance.js" */
/** @typedef {{ post: (message: unknown) => void, end: () => void, letProcessEnd: () => void }} Hand */

/**
 * @param {Instance} instance
 * @param {number} size With the calling thread.
 * @returns {Promise<Team>}
 */
export async function startTeam({ bindings, module, memory }, size) {
  const spawn = isNode ? spawnerInNode(await importFromNode("worker_threads")) : spawnInBrowser;
  /** @type {Hand[]} */
  const hands = [];
  const endAll = () => hands.splice(0).forEach((hand) => hand.end());
  /** @type {Int32Array | undefined} Not zero once the team is over. The engine reads it too. */
  let isOver;
  const markOver = () => isOver && Atomics.store(isOver, 0, 1);

  const start = () =>
    new Promise((resolve, reject) => {
      const hand = spawn(resolve, (problem) => {
        markOver();
        reject(new Error(`a worker thread ${problem}`));
      });
      hands.push(hand);
      hand.post({ module, memory });
    });
  await Promise.all(Array.from({ length: size - 1 }, async () => start())).catch((error) => {
    endAll();
    throw error;
  });

  const flag = (isOver = new Int32Array(memory.buffer, Reflect.get(bindings, "form_team")(size) >>> 0, 1));
  hands.forEach((hand, before) => {
    hand.post({ index: before + 1, flag });
    hand.letProcessEnd();
  });
  return {
    takeDeath() {
      const hasDied = hands.length > 0 && Atomics.load(flag, 0) !== 0;
      if (hasDied) endAll();
      return hasDied;
    },
    dismiss() {
      markOver();
      endAll();
    },
  };
}

/** @typedef {(onReady: (message: unknown) => void, onDeath: (problem: string) => void) => Hand} Spawn */

/** @type {Spawn} */
function spawnInBrowser(onReady, onDeath) {
  // Bundlers know this form, and bundle the file.
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.addEventListener("message", onReady);
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    onDeath(event.message ? `failed: ${event.message}` : "could not be loaded");
  });
  return { post: (message) => worker.postMessage(message), end: () => worker.terminate(), letProcessEnd() {} };
}

/** @type {(threads: any) => Spawn} */
const spawnerInNode = (threads) => (onReady, onDeath) => {
  // The program's own flags may not suit a worker, as `--input-type` does not.
  const file = "./worker.js";
  const worker = new threads.Worker(new URL(/* @vite-ignore */ file, import.meta.url), { execArgv: [] });
  worker.once("message", onReady);
  worker.on("error", (/** @type {Error} */ error) => onDeath(`failed: ${error.message}`));
  worker.on("exit", () => onDeath("has ended"));
  return {
    post: (message) => worker.postMessage(message),
    end: () => worker.terminate(),
    letProcessEnd: () => worker.unref(),
  };
};
