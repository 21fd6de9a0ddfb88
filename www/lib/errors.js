// Errors that JavaScript finds, in the form of those that the engine does.

/**
 * @param {string} path
 * @param {string} problem
 */
export const invalid = (path, problem) => Object.assign(new Error(`${path}: ${problem}`), { kind: "invalid", path });

/** @param {unknown} error */
export const isOutOfMemory = (error) => error instanceof Error && Reflect.get(error, "kind") === "out-of-memory";
