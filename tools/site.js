// Serves a folder under a sub-path, as a host of static files would, for the browser tests and the benchmark.

import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

const PREFIX = "/some/where";

const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

/**
 * Like GitHub Pages, it lets any site read the files, which embed code needs.
 * @param {string} folder
 * @param {boolean} [isIsolated] Whether it also sends the headers that threads need, which a static host does not.
 */
export function serveFiles(folder, isIsolated = false) {
  const headers = Object.entries({ "Access-Control-Allow-Origin": "*", ...(isIsolated && ISOLATION) });
  return sirv(folder, {
    dev: true,
    setHeaders: (response) => headers.forEach((header) => response.setHeader(...header)),
  });
}

/**
 * @param {string} [folder]
 * @param {number} [maxAge] Seconds for which a browser may keep a file.
 * @param {boolean} [isIsolated]
 */
export async function hostSite(
  folder = fileURLToPath(new URL("../dist", import.meta.url)),
  maxAge = 0,
  isIsolated = false,
) {
  const files = serveFiles(folder, isIsolated);
  /** Paths that end in one of these are not found. */
  const missing = /** @type {Set<string>} */ (new Set());
  /** @type {string[]} */
  const requested = [];
  const server = createServer((request, response) => {
    const path = request.url ?? "";
    requested.push(path);
    if (!path.startsWith(`${PREFIX}/`) || [...missing].some((ending) => path.endsWith(ending))) {
      response.writeHead(404).end();
    } else {
      request.url = path.slice(PREFIX.length);
      if (maxAge > 0) response.setHeader("Cache-Control", `max-age=${maxAge}`);
      files(request, response);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${port}${PREFIX}/`,
    missing,
    requested,
    close: () => server.close().closeAllConnections(),
  };
}
