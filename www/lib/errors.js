// Errors that JavaScript finds, in the form of those that the engine does.

/**
 * @param {string} path
 * @param {string} problem
 */
export const invalid = (path, problem) => Object.assign(new Error(`${path}: ${problem}`), { kind: "invalid", path });

/**
 * @param {string} path
 * @param {string} problem
 */
export const unsupported = (path, problem) => Object.assign(invalid(path, problem), { kind: "unsupported" });

/** @param {unknown} error */
export const isOutOfMemory = (error) => error instanceof Error && Reflect.get(error, "kind") === "out-of-memory";
