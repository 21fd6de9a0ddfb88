// The page's side of the scene that is being made. `worker/edits.js` makes the edits, and this knows how they stand as
// of its last reply.

import { newKey, sceneOf } from "../draft.js";
import { attempt } from "../status.js";

/** @import { Draft, Origin } from "../draft.js" */
/** @import { Tank } from "../tank.js" */
/** @import { Command } from "../worker/commands.js" */
/** @import { Change } from "../worker/edits.js" */

export class Editor {
  /** @type {Draft} */
  draft = { scene: { size: [1, 1] } };
  /** @type {Origin} */
  origin = {};
  canUndo = false;
  canRedo = false;
  /**
   * Called when the draft, its origin or the history has changed.
   * @type {(change: Change) => void}
   */
  onChange = () => {};

  #tank;
  #edits;
  /**
   * The new keys of work that the worker may still call by its old ones.
   * @type {Map<string | undefined, string>}
   */
  #renamed = new Map();

  /** @param {Tank} tank */
  constructor(tank) {
    this.#tank = tank;
    this.#edits = tank.worker.edits;
  }

  /** The set-up. */
  get scene() {
    return sceneOf(this.draft);
  }

  /** @param {Change} change */
  hear(change) {
    const renamed = this.#renamed.get(change.origin.work);
    this.draft = change.draft ?? this.draft;
    this.origin = renamed ? { work: renamed } : change.origin;
    [this.canUndo, this.canRedo] = [change.canUndo, change.canRedo];
    this.onChange(change);
  }

  /** The set-up, once every edit so far is in it. */
  async settledScene() {
    await this.#tank.worker.settled();
    return this.scene;
  }

  /** The present moment. */
  moment() {
    return this.#edits.moment();
  }

  /**
   * Makes part of an edit, which lasts until `commit`. If the world refuses, it says why and gives `undefined`.
   * @param {Command} command
   */
  apply(command) {
    return attempt(this.#edits.apply(command));
  }

  /** @param {number} samples The field is raised to this many along the longer side, as part of an edit. */
  refineField(samples) {
    attempt(this.#edits.refineField(samples));
  }

  /** Ends the edit, if one has begun. */
  commit() {
    // Saving asks for this first, and works without the worker.
    if (!this.#tank.worker.hasFailed) attempt(this.#edits.commit());
  }

  /** Ends every gesture, and the edit with it. */
  finish() {
    this.#tank.lift();
    this.commit();
  }

  /**
   * Starts another scene. One that is refused rejects, and changes nothing.
   * @param {Draft | string} source A draft, or the text of a scene.
   * @param {Origin} origin
   */
  load(source, origin) {
    this.finish();
    return this.#edits.load(source, origin);
  }

  /**
   * Gives the scene about `count` particles, and tells how many it will be.
   * @param {number} count
   */
  setParticleCount(count) {
    this.finish();
    return this.#tank.worker.engineChoice.setParticleCount(count);
  }

  /** Starts the set-up again, without what was poured or dropped. */
  reset() {
    this.finish();
    attempt(this.#edits.reset());
  }

  undo() {
    this.finish();
    attempt(this.#edits.undo());
  }

  redo() {
    this.finish();
    attempt(this.#edits.redo());
  }

  /** @param {string} title */
  retitle(title) {
    attempt(this.#edits.retitle(title));
  }

  /** Goes on as a new work, so that what is stored under the present key stays as it is. */
  fork() {
    const [{ work: from = "" }, to] = [this.origin, newKey()];
    this.origin = { work: to };
    this.#renamed.set(from, to);
    attempt(this.#edits.renameWork(from, to)).then(() => this.#renamed.delete(from));
  }
}
