// Long lists of numbers on their way into the engine. They are checked and packed here, so that it can take them in bulk.

import { invalid } from "./errors.js";

/** Two for each particle of the fullest world. */
const MAX_NUMBERS = 4_000_000;

/**
 * @param {string} path
 * @param {unknown} list x0, y0, x1, y1…
 */
export function packPairs(path, list) {
  if (list === undefined) return undefined;
  const numbers = pack(path, list, Float64Array, "a finite number");
  if (numbers.length % 2) throw invalid(path, `must have an x and a y for each, got ${numbers.length} numbers`);
  return numbers;
}

/** @param {unknown} list */
export const packIds = (list) => pack("ids", list, Uint32Array, "a particle's id");

/**
 * A copy of a list whose every entry is a finite number that `Type` holds exactly.
 * @template {Float64Array | Uint32Array} T
 * @param {string} path
 * @param {unknown} list
 * @param {new (length: number) => T} Type
 * @param {string} what Each entry must be.
 */
function pack(path, list, Type, what) {
  if (!Array.isArray(list) && !(ArrayBuffer.isView(list) && "length" in list)) {
    throw invalid(path, `must be an array or a typed array, got ${describe(list)}`);
  }
  const entries = /** @type {ArrayLike<unknown>} */ (list);
  const { length } = entries;
  if (length > MAX_NUMBERS) {
    throw Object.assign(invalid(path, `must have at most ${MAX_NUMBERS} numbers, got ${length}`), { kind: "limit" });
  }
  const packed = new Type(length);
  for (let index = 0; index < length; index++) {
    const entry = entries[index];
    // JSON drops the sign of −0, so a call that was sent to a peer would give other bits than the sender's.
    if (typeof entry === "number" && Number.isFinite(entry)) packed[index] = entry + 0;
    if (packed[index] !== entry) throw invalid(`${path}[${index}]`, `must be ${what}, got ${describe(entry)}`);
  }
  return packed;
}

/** @param {unknown} value */
function describe(value) {
  if (typeof value === "number" || value === undefined || value === null) return String(value);
  return Array.isArray(value) ? "a list" : typeof value === "object" ? "an object" : `a ${typeof value}`;
}
