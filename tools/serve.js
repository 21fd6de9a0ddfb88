// `node tools/serve.js`: serves dist/ on localhost, at $PORT or the first free port from 8080.

import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { serveFiles } from "./site.js";

const wanted = process.env.PORT;
if (wanted !== undefined && !(/^\d+$/.test(wanted) && Number(wanted) < 65536)) {
  console.error(`PORT must be a number from 0 to 65535, got "${wanted}"`);
  process.exit(2);
}

let port = Number(wanted ?? 8080);
const server = createServer(serveFiles(fileURLToPath(new URL("../dist", import.meta.url)), true));
server.on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
  if (error.code === "EADDRINUSE" && wanted === undefined && port < 8180) {
    server.listen(++port, "127.0.0.1");
  } else {
    console.error(`could not serve on port ${port}: ${error.message}`);
    process.exit(1);
  }
});
server.on("listening", () => {
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`Meniscus is at http://localhost:${address.port}/ (Ctrl+C stops it)`);
});
server.listen(port, "127.0.0.1");
