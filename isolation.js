// A service worker that gives the sandbox the two headers which threads need, on a host that cannot send them. It keeps
// nothing, and leaves alone every other page, the sandbox in a frame, and the files that other sites embed.

const worker = /** @type {any} */ (self);

/** @param {Request} request */
function needsIsolation({ destination, url }) {
  const [path] = url.slice(worker.registration.scope.length).split(/[?#]/);
  return destination === "document"
    ? ["", "index.html"].includes(path)
    : destination === "worker" && /^www\//.test(path);
}

/** @param {Request} request */
async function isolated(request) {
  const response = await fetch(request);
  // A redirect cannot be read, or copied.
  if (response.status === 0) return response;
  const headers = new Headers(response.headers);
  headers.set("Cross-Origin-Opener-Policy", "same-origin");
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("fetch", (/** @type {{ request: Request, respondWith: Function }} */ event) => {
  if (needsIsolation(event.request)) event.respondWith(isolated(event.request));
});
