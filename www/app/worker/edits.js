// The scene that is being made. Every edit passes through here, so that it reaches the running world and the
// draft alike, and can be undone. Undoing goes back to the moment before the edit, liquid and all.

import { describeBody, fieldGrid, isOutOfMemory, toEmptyScene } from "../../lib/internal.js";
import { newWork, sceneOf, withBody, withoutPlay } from "../draft.js";
import { isSetting } from "./commands.js";
import { History } from "./history.js";
import { idSet } from "./id-set.js";
import { liquidMasks } from "./liquid-masks.js";
import { respaced } from "./respacing.js";

/** @import { Blast, Body, Liquid, Scene } from "../../lib/index.js" */
/** @import { Draft, Origin } from "../draft.js" */
/** @import { Point } from "../vector.js" */
/** @import { Command } from "./commands.js" */
/** @import { Simulation } from "./simulation.js" */

/**
 * What the world began with, which tells it from what has been poured since.
 * @typedef {object} Baseline
 * @property {readonly Liquid[]} poured
 * @property {(id: number) => boolean} isFilled
 */

/**
 * @typedef {object} UndoStep
 * @property {Baseline | undefined} baseline
 * @property {Draft} draft
 * @property {Origin} origin
 * @property {Uint8Array} snapshot
 * @property {number} steps
 * @property {boolean} [isEdit] Whether what followed it was an edit, and not a new start or a blast.
 * @property {boolean} [isBlast]
 */

/**
 * How things stand when an edit has ended, or the scene is another.
 * @typedef {object} Change
 * @property {Draft} [draft] Only if it is another than the last.
 * @property {Origin} origin
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {Origin} [undone] Work whose first edit has just been undone.
 * @property {boolean} [isLoaded] Whether it is a scene that the page has sent, with its origin.
 */

/**
 * What had been poured, sponged and dropped at one moment.
 * @typedef {{ draft: Draft, hasPoured: boolean }} Play With whether there was more of it than the draft had yet.
 */

/** Past this many bodies, a frame would take too long, so no more are dropped. */
const MOST_BODIES = 400;

export class Edits {
  /** Changes with the world, and with every edit that is neither play nor a slider's. */
  setUpRevision = 0;
  /** Whether such an edit has begun and not yet ended. */
  isEditingSetUp = false;

  #simulation;
  /** @type {Origin} */
  #origin = {};
  /** @type {Draft} */
  #draft = { scene: { size: [1, 1] } };
  /** @type {History<UndoStep>} */
  #history = new History();
  /** @type {Baseline | undefined} */
  #baseline;
  /** Whether an edit has begun, and whether it has poured or removed liquid. */
  #isOpen = false;
  #hasPoured = false;
  /** @type {Change[]} */
  #changes = [];
  /** @type {Draft | undefined} */
  #announced;

  /** @param {Simulation} simulation */
  constructor(simulation) {
    this.#simulation = simulation;
  }

  /** Those since the last call. */
  takeChanges() {
    return this.#changes.splice(0);
  }

  /** @returns {Play} */
  get play() {
    return { draft: this.#draft, hasPoured: this.#hasPoured };
  }

  /** The present moment, as a scene. */
  moment() {
    return { ...this.#world.toScene(), title: this.#draft.scene.title };
  }

  /**
   * Starts another scene. One that is refused throws, and changes nothing.
   * @param {Draft | string} source A draft, or the text of a scene.
   * @param {Origin} [origin] Given for another work, whose history starts afresh. Otherwise this can be undone.
   */
  load(source, origin) {
    this.commit();
    this.#start(source, origin, origin ? undefined : this.#undoStepIfRoom());
  }

  /** Starts the set-up again, without what was poured or dropped. */
  reset() {
    this.commit();
    this.load(withoutPlay(this.#draft));
  }

  /**
   * Starts the set-up again with about `count` particles, and returns whether it has any.
   * @param {number} count
   */
  setParticleCount(count) {
    this.commit();
    const { draft, hasLiquid } = respaced(this.#draft, this.#world, count);
    this.load(draft);
    return hasLiquid;
  }

  /**
   * Starts another scene in place of the gallery's `expected`, with no step to undo. If the visitor has changed
   * anything, it does nothing and returns false.
   * @param {Scene} expected
   * @param {Scene} scene
   */
  replaceUntouched(expected, scene) {
    if (!this.#origin.gallery || this.#isOpen || JSON.stringify(this.#draft.scene) !== JSON.stringify(expected))
      return false;
    this.#start({ scene }, undefined, undefined);
    return true;
  }

  /** Starts the set-up again in place of a world that has run out of memory, and may be lost. */
  recover() {
    this.commit();
    this.#isOpen = this.#hasPoured = this.isEditingSetUp = false;
    this.#simulation.unload();
    this.#start(this.#draft, undefined, undefined);
  }

  /**
   * Goes on under another key, and so does its history.
   * @param {string} from
   * @param {string} to
   */
  renameWork(from, to) {
    if (this.#origin.work === from) this.#origin = { work: to };
    for (const step of [...this.#history.past, ...this.#history.future]) {
      if (step.origin.work === from) step.origin = { work: to };
    }
  }

  /**
   * Makes part of an edit, which lasts until `commit`.
   * @param {Command} command
   * @param {{ isProp?: boolean }} [options] Whether a new body is only play.
   * @returns {number | void} What the world's own call gives: an id or a count.
   */
  apply(command, { isProp = false } = {}) {
    const index = "id" in command ? this.#world.bodies().indexOf(command.id) : -1;
    const wasThere = command.type === "addLiquid" ? idSet(this.#world.particleIds()) : undefined;
    const before = this.#isOpen ? undefined : this.#undoStep();
    const result = this.#simulation.run(command);
    if (result === 0 && ["addLiquid", "removeLiquid"].includes(command.type)) return result;
    if (wasThere) this.#noteFill(wasThere);
    this.#open(before);
    this.#follow(command, index, isProp);
    if (!isProp && !isSetting(command) && !["pour", "removeLiquid"].includes(command.type)) {
      this.setUpRevision++;
      this.isEditingSetUp = true;
    }
    return result;
  }

  /**
   * It is no edit, but can be undone. A run of blasts is one step, so that they do not crowd the edits out.
   * @param {Blast} blast
   */
  blast(blast) {
    const isNewStep = !this.#isOpen && !this.#history.past.at(-1)?.isBlast;
    const before = isNewStep ? this.#undoStepIfRoom() : undefined;
    this.#simulation.run({ type: "blast", blast });
    if (!before) return;
    this.#history.record({ ...before, isBlast: true });
    this.#announce();
  }

  /** @param {number} samples The field is raised to this many along the longer side, unless it is as fine already. */
  refineField(samples) {
    const cell = Math.max(...this.#world.size) / samples;
    if (cell < 0.999 * fieldGrid(this.#world).cell) this.apply({ type: "field", samples });
  }

  /**
   * Drops a body in at a point, and has `holder` hold it. On a body, it holds that one instead, so that a new one never
   * appears inside another.
   * @param {number} holder
   * @param {Body} body
   * @param {Point} point
   * @param {number} reach Metres from the point within which the new body lies.
   * @returns {"held" | "missed" | "too many"}
   */
  drop(holder, body, point, reach) {
    if (this.#simulation.grab(holder, point, 0)) return "held";
    if (this.#world.distance(point) < 0) return "missed";
    if (this.#world.bodies().length >= MOST_BODIES) return "too many";
    this.apply({ type: "addBody", body }, { isProp: true });
    this.commit();
    return this.#simulation.grab(holder, point, reach) ? "held" : "missed";
  }

  /**
   * Takes the world to another moment of the same set-up. If other things had been poured, sponged or dropped by then,
   * this is part of an edit, which can be undone.
   * @param {Play} play As it was then.
   * @param {() => void} restore
   */
  rewind({ draft: then, hasPoured }, restore) {
    const [now, { bodies }, { props, poured, isWiped }] = [this.#draft, then.scene, then];
    const isSame = bodies === now.scene.bodies && poured === now.poured && isWiped === now.isWiped;
    if (isSame && !hasPoured && !this.#hasPoured) return restore();
    const before = this.#isOpen ? undefined : this.#undoStep();
    restore();
    this.#open(before);
    [this.#draft, this.#hasPoured] = [{ scene: { ...now.scene, bodies }, props, poured, isWiped }, hasPoured];
  }

  /** @param {string} title */
  retitle(title) {
    if (title === (this.#draft.scene.title ?? "")) return;
    this.#open(this.#isOpen ? undefined : this.#undoStep());
    this.#amend({ title: title || undefined });
    this.commit();
  }

  /** Ends the edit, if one has begun. */
  commit() {
    if (!this.#isOpen || !this.#simulation.isAlive) return;
    const { field, terrain, materials, taps, drains } = toEmptyScene(this.#world);
    this.#amend({ field, terrain, materials, taps, drains });
    const { poured = [], isFilled = () => false } = (!this.#draft.isWiped && this.#baseline) || {};
    if (this.#hasPoured) this.#draft = { ...this.#draft, poured: [...liquidMasks(this.#world, isFilled), ...poured] };
    this.#isOpen = this.#hasPoured = this.isEditingSetUp = false;
    if (!this.#origin.work) this.#origin = newWork();
    this.#announce();
  }

  undo() {
    this.commit();
    this.#moveInHistory(this.#history.past, this.#history.future);
  }

  redo() {
    this.commit();
    this.#moveInHistory(this.#history.future, this.#history.past);
  }

  get #world() {
    return this.#simulation.world;
  }

  /**
   * @param {Draft | string} source
   * @param {Origin | undefined} origin
   * @param {UndoStep | undefined} before
   */
  #start(source, origin, before) {
    // Text goes to the engine first, whose errors give a line and a column.
    this.#simulation.load(typeof source === "string" ? source : sceneOf(source));
    this.setUpRevision++;
    if (origin) this.#history = new History();
    if (before) this.#history.record(before);
    this.#draft = typeof source === "string" ? { scene: JSON.parse(source.replace(/^\ufeff/, "")) } : source;
    this.#baseline = { poured: this.#draft.poured ?? [], isFilled: idSet(this.#world.particleIds()) };
    this.#origin = origin ?? this.#origin;
    this.#announce({ isLoaded: origin !== undefined });
  }

  /**
   * @param {UndoStep[]} from
   * @param {UndoStep[]} to
   */
  #moveInHistory(from, to) {
    const step = from.at(-1);
    if (!step) return;
    const left = { ...this.#undoStep(), isEdit: step.isEdit };
    this.#simulation.restore(step.snapshot, step.steps);
    this.setUpRevision++;
    from.pop();
    to.push(left);
    [this.#draft, this.#origin, this.#baseline] = [step.draft, step.origin, step.baseline];
    this.#announce({ undone: step.isEdit && !step.origin.work ? left.origin : undefined });
  }

  /** @param {Partial<Change>} [more] */
  #announce(more) {
    const [draft, { past, future }] = [this.#draft === this.#announced ? undefined : this.#draft, this.#history];
    this.#changes.push({ draft, origin: this.#origin, canUndo: past.length > 0, canRedo: future.length > 0, ...more });
    this.#announced = this.#draft;
  }

  /** @param {(id: number) => boolean} wasThere Before a fill. */
  #noteFill(wasThere) {
    const [before, isNew] = [this.#baseline, idSet(this.#world.particleIds().filter((id) => !wasThere(id)))];
    this.#baseline = before && { ...before, isFilled: (id) => before.isFilled(id) || isNew(id) };
  }

  /** @returns {UndoStep} */
  #undoStep() {
    const [{ steps }, snapshot] = [this.#simulation, this.#world.snapshot()];
    return { baseline: this.#baseline, draft: this.#draft, origin: this.#origin, snapshot, steps };
  }

  /** The same, or nothing if there is no world or no memory to copy it. */
  #undoStepIfRoom() {
    try {
      return this.#simulation.isAlive ? this.#undoStep() : undefined;
    } catch (error) {
      if (isOutOfMemory(error)) return undefined;
      throw error;
    }
  }

  /** @param {UndoStep | undefined} before */
  #open(before) {
    if (before) this.#history.record({ ...before, isEdit: true });
    this.#isOpen = true;
  }

  /** @param {Partial<Scene>} changes */
  #amend(changes) {
    this.#draft = { ...this.#draft, scene: { ...this.#draft.scene, ...changes } };
  }

  /**
   * Puts into the draft what `commit` cannot read from the world, which has run on.
   * @param {Command} command
   * @param {number} index Of the body that it names.
   * @param {boolean} isProp
   */
  #follow(command, index, isProp) {
    const draft = this.#draft;
    switch (command.type) {
      case "gravity":
        return this.#amend({ gravity: command.gravity });
      case "pour":
      case "removeLiquid":
        this.#hasPoured = true;
        if (command.type === "removeLiquid") this.#draft = { ...draft, isWiped: true };
        return;
      case "addLiquid":
        if (draft.isWiped) this.#draft = { ...draft, poured: [...(draft.poured ?? []), command.liquid] };
        return this.#amend({ liquids: [...(draft.scene.liquids ?? []), command.liquid] });
      case "addBody":
        this.#draft = withBody(draft, draft.scene.bodies?.length ?? 0, command.body, isProp);
        return;
      case "removeBody":
        this.#draft = withBody(draft, index, undefined, false);
        return;
      case "placeBody":
      case "pinBody":
        this.#draft = withBody(draft, index, describeBody(this.#world, command.id).definition, false);
    }
  }
}
