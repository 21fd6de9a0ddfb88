// What may keep a scene off the GPU. `engine-note.js` has the words for each.

/**
 * With what the GPU engine lacks, in the words of its refusal.
 * @typedef {{ cause: "no WebGPU" | "software" | "download" | "self-test" | "slow" | "timeout" | "lost" | "memory" }
 *   | { cause: "unsupported", lack: string }} Obstacle
 */

/**
 * A refusal like the engine's own, for a call that it does not have at all.
 * @param {string} lack
 */
export const unsupported = (lack) => Object.assign(new Error(`the GPU engine has no ${lack}`), { kind: "unsupported" });

/**
 * @param {unknown} error
 * @returns {Obstacle | undefined} Nothing if the CPU would have refused too.
 */
export function obstacleIn(error) {
  const { kind, message } = Object(error);
  if (kind === "unsupported") return { cause: "unsupported", lack: message.split(" has no ").at(-1) };
  if (kind === "out-of-memory") return { cause: "memory" };
  return kind === "device-lost" || kind === "internal" ? { cause: "lost" } : undefined;
}
