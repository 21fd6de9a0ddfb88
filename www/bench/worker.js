// Runs the benchmark page's dam breaks off the main thread. It is sent a count, and answers with the result.

import { spacingFor } from "./dam-break.js";
import { damBreakScene, measureScene, warmUp } from "./meniscus.js";

const warm = warmUp();

addEventListener("message", async ({ data: particles }) => {
  try {
    await warm;
    postMessage(measureScene(damBreakScene(spacingFor(particles))));
  } catch (error) {
    postMessage({ problem: error instanceof Error ? error.message : String(error) });
  }
});
