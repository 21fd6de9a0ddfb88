// The scene that is being made. Every edit passes through here, so that it reaches the running world and the
// draft alike, and can be undone. Undoing goes back to the moment before the edit, liquid and all.

import { fieldGrid, isOutOfMemory, toEmptyScene, unitOf } from "../../lib/internal.js";
import { amended, gpuWishOf, newKey, sceneOf, withoutPlay } from "../draft.js";
import { additionsFor, checkRoom } from "../reagents.js";
import { isSetting } from "./commands.js";
import { withCommand } from "./drafting.js";
import { History } from "./history.js";
import { isSolid, schoolShape, withRoom } from "./placing.js";
import { respaced } from "./respacing.js";
import { RoomCheck } from "./room.js";
import { effectsOf, withWholeStart } from "./start.js";

/** @import { Blast, Body, Scene } from "../../lib/index.js" */
/** @import { Draft, Origin } from "../draft.js" */
/** @import { Reagent } from "../reagents.js" */
/** @import { Point } from "../vector.js" */
/** @import { Command } from "./commands.js" */
/** @import { UndoStep } from "./history.js" */
/** @import { Simulation } from "./simulation.js" */
/** @import { Effects } from "./start.js" */

/**
 * How things stand when an edit has ended, or the scene is another.
 * @typedef {object} Change
 * @property {Draft} [draft] Only if it is another than the last.
 * @property {Origin} origin
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {Origin} [undone] Work whose first edit has just been undone.
 * @property {boolean} [isLoaded] Whether it is a scene that the page has sent, with its origin.
 * @property {"lost start" | "buried tap" | "lost joint"} [sideEffect] What an edit has done that the visitor may not have meant.
 */

/**
 * What had been poured, sponged and dropped at one moment.
 * @typedef {{ draft: Draft, hasPoured: boolean }} Play With whether there was more of it than the draft had yet.
 */

/** Past this many bodies, a frame would take too long, so no more are dropped. */
const MOST_BODIES = 400;

/** The fish of one drop. */
const SCHOOL_COUNT = 12;

/** No drop takes the fish past this many, which is as many as fill a tank. */
const MOST_FISH = 1000;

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
  #history = new History();
  #rooms = new RoomCheck();
  /**
   * The edit that has begun, if one has, with the draft and the taps inside solids as they were before it.
   * @type {Effects & { before: Draft, buriedTaps: number, hasLostJoint?: boolean } | undefined}
   */
  #edit;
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

  get draft() {
    return this.#draft;
  }

  /** Whether an edit has begun and not yet ended. */
  get isEditing() {
    return Boolean(this.#edit);
  }

  /** Whether another blast would be undone together with the last. */
  get isBlasting() {
    return this.#history.next("undo")?.cause === "blast";
  }

  /** @returns {Play} */
  get play() {
    return { draft: this.#draft, hasPoured: Boolean(this.#edit?.hasPoured) };
  }

  /** The present moment, as a scene. One on the GPU has as few particles as the CPU holds, so that it opens anywhere. */
  moment() {
    return { ...this.#simulation.withLiquid((world) => world.toScene()), title: this.#draft.scene.title };
  }

  /**
   * Starts another scene. One that is refused throws, and changes nothing.
   * @param {Draft | string} source A draft, or the text of a scene.
   * @param {Origin} [origin] Given for another work, whose history starts afresh. Otherwise this can be undone.
   */
  load(source, origin) {
    this.commit();
    this.#start(source, origin ? { origin } : { before: this.#undoStepIfRoom() });
  }

  /** Starts the set-up again, without what was poured or dropped. */
  reset() {
    this.commit();
    this.load(withoutPlay(this.#draft));
  }

  /**
   * Gives the scene about `wanted` particles, and returns how many it will be. Without liquid, it stays as it is.
   * @param {number} wanted
   * @param {"cpu" | "gpu"} engine That is to hold them.
   */
  setParticleCount(wanted, engine = "cpu") {
    this.commit();
    const next = respaced(this.#draft, this.#simulation, wanted, engine);
    if (next) this.#start(next.draft, { before: this.#undoStepIfRoom(), running: next.running });
    return next?.count ?? 0;
  }

  /**
   * Starts another scene in place of the gallery's `expected`, with no step to undo. If the visitor has changed
   * anything, it does nothing and returns false.
   * @param {Scene} expected
   * @param {Scene} scene
   */
  replaceUntouched(expected, scene) {
    if (!this.#origin.gallery || this.#edit || JSON.stringify(this.#draft.scene) !== JSON.stringify(expected))
      return false;
    this.#start({ scene, ...gpuWishOf(this.#draft) });
    return true;
  }

  /** Starts the set-up again in place of a world that has run out of memory, and may be lost. */
  recover() {
    this.commit();
    [this.#edit, this.isEditingSetUp] = [undefined, false];
    this.#simulation.unload();
    this.#start(this.#draft);
  }

  /**
   * Goes on under another key, and so does its history.
   * @param {string} from
   * @param {string} to
   */
  renameWork(from, to) {
    if (this.#origin.work === from) this.#origin = { work: to };
    this.#history.renameWork(from, to);
  }

  /**
   * Makes part of an edit, which lasts until `commit`.
   * @param {Command} command
   * @param {{ isProp?: boolean }} [options] Whether what it adds is only play.
   * @returns {number | void} What the world's own call gives: an id or a count.
   */
  apply(command, { isProp = false } = {}) {
    const index = "id" in command ? this.#world.bodies().indexOf(command.id) : -1;
    const [effects, open] = [effectsOf(command, this.#simulation), this.#prepare()];
    const result = this.#simulation.run(command);
    if (result === 0 && ["addLiquid", "removeLiquid"].includes(command.type)) return result;
    open(effects);
    if (command.type === "addJoint") this.#simulation.jointIds = [...this.#simulation.jointIds, Number(result)];
    const { draft, hasLostJoint } = withCommand(this.#draft, command, this.#simulation, { index, isProp });
    this.#draft = draft;
    if (this.#edit && hasLostJoint) this.#edit.hasLostJoint = true;
    if (command.type === "addLiquid") this.#rooms.noteFill(command.liquid, Number(result));
    if (command.type === "field") this.#rooms.forget();
    if (!isProp && !isSetting(command) && !effects.hasPoured) {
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
    const isNewStep = !this.#edit && !this.isBlasting;
    const before = isNewStep ? this.#undoStepIfRoom() : undefined;
    this.#simulation.run({ type: "blast", blast });
    if (!before) return;
    this.#history.record({ ...before, cause: "blast" });
    this.#announce();
  }

  /** @param {number} samples The field is raised to this many along the longer side, unless it is as fine already. */
  refineField(samples) {
    const cell = Math.max(...this.#world.size) / samples;
    if (cell < 0.999 * fieldGrid(this.#world).cell) this.apply({ type: "field", samples });
  }

  /**
   * Drops a body in at the nearest place with room, and has `holder` hold it. On a body, it holds that one instead.
   * @param {number} holder
   * @param {Body} body Made around the origin.
   * @param {Point} point
   * @returns {"held" | "missed" | "no room" | "too many"}
   */
  drop(holder, body, point) {
    if (this.#simulation.grab(holder, point, 0)) return "held";
    if (this.#world.bodies().length >= MOST_BODIES) return "too many";
    const placed = withRoom(this.#world, body, point);
    if (!placed) return "no room";
    this.apply({ type: "addBody", body: placed.body }, { isProp: true });
    this.commit();
    return this.#simulation.grab(holder, placed.point, placed.reach) ? "held" : "missed";
  }

  /**
   * Drops a school of fish in around a point.
   * @param {Point} point
   * @returns {"dropped" | "no room" | "too many"}
   */
  dropFish(point) {
    if (this.#world.fish().length / 4 + SCHOOL_COUNT > MOST_FISH) return "too many";
    const shape = schoolShape(this.#world, point);
    if (!shape) return "no room";
    this.apply({ type: "addFish", school: { shape, count: SCHOOL_COUNT } }, { isProp: true });
    this.commit();
    return "dropped";
  }

  /**
   * Adds what the scene lacks of a reacting material. If it has no room for that, this throws, and changes nothing.
   * @param {Reagent} reagent
   * @returns {{ name: string, reused: string[] }} What to pour, and the scene's own materials that stand in.
   */
  addReagent(reagent) {
    const present = this.#simulation.settings();
    const { materials, reactions, ...names } = additionsFor(reagent, present, unitOf(present.size));
    checkRoom({ materials, reactions }, present);
    if (reactions.length > 0) this.apply({ type: "addReactions", materials, reactions });
    this.commit();
    return names;
  }

  /**
   * Takes the world to another moment of the same set-up. If other things had been poured, sponged or dropped by then,
   * this is part of an edit, which can be undone.
   * @param {Play} play As it was then.
   * @param {() => void} restore
   */
  rewind({ draft: then, hasPoured }, restore) {
    const [now, { bodies, joints }, { props, schools, play }] = [this.#draft, then.scene, then];
    const isSame = bodies === now.scene.bodies && schools === now.schools && play === now.play;
    if (isSame && !hasPoured && !this.#edit?.hasPoured) return restore();
    const open = this.#prepare();
    restore();
    open({ hasPoured, hasPlaced: false, hasChanged: false });
    this.#draft = {
      scene: { ...now.scene, bodies, ...(joints && { joints }) },
      props,
      schools,
      play,
      ...gpuWishOf(now),
    };
  }

  /** @param {string} title */
  retitle(title) {
    if (title === (this.#draft.scene.title ?? "")) return;
    this.#prepare()({});
    this.#amend({ title: title || undefined });
    this.commit();
  }

  /** Ends the edit, if one has begun. */
  commit() {
    const edit = this.#edit;
    if (!edit || !this.#simulation.isAlive) return;
    const { field, look, terrain, materials, reactions, taps, drains } = toEmptyScene(this.#world);
    this.#amend({ field, look, terrain, materials, reactions, taps, drains });
    [this.#edit, this.isEditingSetUp] = [undefined, false];
    const { draft, hasLostStart } = withWholeStart(edit.before, this.#draft, edit, this.#simulation, this.#rooms);
    this.#draft = draft;
    if (!this.#origin.work) this.#origin = { work: newKey() };
    const hasBuriedTap = this.#buriedTaps() > edit.buriedTaps;
    const loss = hasLostStart ? "lost start" : edit.hasLostJoint ? "lost joint" : undefined;
    this.#announce({ sideEffect: hasBuriedTap ? "buried tap" : loss });
  }

  undo() {
    this.#moveInHistory("undo");
  }

  redo() {
    this.#moveInHistory("redo");
  }

  get #world() {
    return this.#simulation.world;
  }

  /**
   * @param {Draft | string} source
   * @param {{ origin?: Origin, before?: UndoStep, running?: Scene }} [options] Its origin if that is another, the step
   *   that undoes this, and what the world is to be if not the source's start.
   */
  #start(source, { origin, before, running } = {}) {
    // Text goes to the engine first, whose errors give a line and a column.
    this.#simulation.load(running ?? (typeof source === "string" ? source : sceneOf(source)));
    this.setUpRevision++;
    if (origin) this.#history = new History();
    if (before) this.#history.record({ ...before, cause: "start" });
    this.#draft = typeof source === "string" ? { scene: JSON.parse(source.replace(/^\ufeff/, "")) } : source;
    this.#rooms.forget();
    this.#origin = origin ?? this.#origin;
    this.#announce({ isLoaded: origin !== undefined });
  }

  /** @param {"undo" | "redo"} way */
  #moveInHistory(way) {
    this.commit();
    const step = this.#history.next(way);
    if (!step) return;
    const left = this.#undoStep();
    this.#simulation.restore(step.world);
    this.setUpRevision++;
    this.#history.move(way, left);
    this.#rooms.forget();
    [this.#draft, this.#origin] = [step.draft, step.origin];
    this.#announce({ undone: step.cause === "edit" && !step.origin.work ? left.origin : undefined });
  }

  /** @param {Partial<Change>} [more] */
  #announce(more) {
    const draft = this.#draft === this.#announced ? undefined : this.#draft;
    const [canUndo, canRedo] = [this.#history.next("undo"), this.#history.next("redo")].map(Boolean);
    this.#changes.push({ draft, origin: this.#origin, canUndo, canRedo, ...more });
    this.#announced = this.#draft;
  }

  #buriedTaps() {
    return this.#world.taps().filter((id) => isSolid(this.#world, this.#world.tap(id).position)).length;
  }

  /** @returns {UndoStep} */
  #undoStep() {
    return { draft: this.#draft, origin: this.#origin, world: this.#simulation.save() };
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

  /**
   * Call before the world is changed, and call what it returns once that has worked. An edit has then begun.
   * @returns {(effects: Effects) => void}
   */
  #prepare() {
    const step = this.#edit ? undefined : this.#undoStep();
    const edit = this.#edit ?? { before: this.#draft, buriedTaps: this.#buriedTaps() };
    return (effects) => {
      if (step) this.#history.record({ ...step, cause: "edit" });
      this.#edit = { ...edit, ...effects };
    };
  }

  /** @param {Partial<Scene>} changes */
  #amend(changes) {
    this.#draft = amended(this.#draft, changes);
  }
}
