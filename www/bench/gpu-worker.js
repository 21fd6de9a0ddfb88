// Runs the GPU's dam breaks off the main thread. It is sent a count, says what it is doing, and answers with the result.

import { compare } from "./comparison.js";

addEventListener("message", async ({ data: particles }) => {
  try {
    postMessage(await compare(particles, (doing) => postMessage({ doing })));
  } catch (error) {
    postMessage({ problem: error instanceof Error ? error.message : String(error) });
  }
});
