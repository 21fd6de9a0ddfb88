// The steps that can be undone and redone. Each holds a snapshot, so the oldest go when they grow too large.

/** @import { Draft, Origin } from "../draft.js" */
/** @import { SavedWorld } from "./simulation.js" */

/**
 * How things were before a change.
 * @typedef {object} UndoStep
 * @property {Draft} draft
 * @property {Origin} origin
 * @property {SavedWorld} world
 * @property {"edit" | "blast" | "start"} [cause] What came after it.
 */

/** This bounds the drafts that the steps also hold, which are not counted in the bytes. */
const MOST_STEPS = 200;

/** Of all the snapshots: about 200 of the opening scene, and little enough for a phone. */
const MOST_BYTES = 128 * 2 ** 20;

/** @param {SavedWorld} world */
function bytesOf({ contents }) {
  if (contents instanceof Uint8Array) return contents.length;
  const swarms = [contents.scene, contents.fineScene].flatMap((scene) => scene?.particles ?? []);
  return swarms.flatMap(Object.values).reduce((sum, text) => sum + text.length, 0);
}

export class History {
  /** @type {Record<"undo" | "redo", UndoStep[]>} */
  #steps = { undo: [], redo: [] };

  /** @param {"undo" | "redo"} way */
  next(way) {
    return this.#steps[way].at(-1);
  }

  /** @param {UndoStep} step */
  record(step) {
    const past = this.#steps.undo;
    this.#steps.redo = [];
    past.push(step);
    const bytes = () => past.reduce((sum, { world }) => sum + bytesOf(world), 0);
    while (past.length > 1 && (past.length > MOST_STEPS || bytes() > MOST_BYTES)) past.shift();
  }

  /**
   * Notes that the next step one way has been taken.
   * @param {"undo" | "redo"} way
   * @param {UndoStep} left How things were until then.
   */
  move(way, left) {
    const cause = this.#steps[way].pop()?.cause;
    this.#steps[way === "undo" ? "redo" : "undo"].push({ ...left, cause });
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  renameWork(from, to) {
    for (const step of Object.values(this.#steps).flat()) if (step.origin.work === from) step.origin = { work: to };
  }
}
