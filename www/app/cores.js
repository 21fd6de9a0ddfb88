// How many threads the sandbox takes, and how it comes by the right to have them.

/** The most. Its scenes gain little from more. */
const MOST_THREADS = 8;

/** Half the cores that a browser counts. The rest are slow ones or twins of those, and the picture needs one. */
const wantedThreads = () => Math.min(Math.floor(navigator.hardwareConcurrency / 2) || 1, MOST_THREADS);

/** @param {import("./connection.js").Connection} worker */
export function takeThreads(worker) {
  if (!crossOriginIsolated || wantedThreads() === 1) return;
  worker.startThreads(wantedThreads()).catch((error) => console.warn("The sandbox goes on with one thread.", error));
}

/**
 * Threads need headers that a static host does not send. This has a service worker add them, from the next visit on: a
 * reload now would interrupt the visitor. Where that is refused, the page goes on with one thread.
 */
export function askForIsolation() {
  if (crossOriginIsolated || window.top !== window || wantedThreads() === 1) return;
  navigator.serviceWorker?.register(new URL("../../isolation.js", import.meta.url)).catch(() => {});
}
