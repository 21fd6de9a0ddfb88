// The scene that is being made. Every edit passes through here, so that it reaches the running world and the
// draft alike, and can be undone. Undoing goes back to the moment before the edit, liquid and all.

import { engineOf } from "../../lib/engines.js";
import { warn } from "../status.js";
import { draftOf, sceneOf, withoutPlay } from "./draft.js";
import { History } from "./history.js";
import { silhouettes } from "./silhouettes.js";

/** @import { Scene } from "../../lib/index.js" */
/** @import { Command } from "../../lib/player/commands.js" */
/** @import { Player } from "../../lib/player/player.js" */
/** @import { Draft } from "./draft.js" */

/**
 * Where a scene came from: the gallery, a link, or the visitor's own work, by its key in the browser.
 * @typedef {{ gallery?: string, link?: string, work?: string }} Origin
 */

/**
 * @typedef {object} Step
 * @property {Draft} draft
 * @property {Origin} origin
 * @property {Scene} moment
 * @property {number} time
 * @property {number} particles
 * @property {boolean} [isEdit] Whether what followed it was an edit, and not another scene.
 */

/** @returns {Origin} */
export const newWork = () => ({ work: Date.now().toString(36) + Math.random().toString(36).slice(2, 6) });

export class Studio {
  /** @type {Origin} */
  origin = {};
  /** Called when the player has a new world. */
  onWorld = () => {};
  /**
   * Called when the draft, its origin or the history has changed.
   * @type {(undone?: Origin) => void} With work whose first edit has just been undone.
   */
  onChange = () => {};

  #player;
  /** @type {Draft} */
  #draft = draftOf({ size: [1, 1] });
  /** @type {History<Step>} */
  #history = new History();
  #hasWorld = false;
  /** Whether an edit has begun, and whether it has poured or removed liquid. */
  #isOpen = false;
  #hasPoured = false;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  /** The set-up. */
  get scene() {
    return sceneOf(this.#draft);
  }

  /** The present moment. */
  get moment() {
    return { ...this.#player.world.toScene(), title: this.#draft.scene.title };
  }

  get canUndo() {
    return this.#history.past.length > 0;
  }

  get canRedo() {
    return this.#history.future.length > 0;
  }

  /**
   * Starts another scene. One that is refused throws, and changes nothing.
   * @param {Scene | string} scene
   * @param {Origin} origin
   */
  load(scene, origin) {
    // Text goes to the engine first, whose errors give a line and a column.
    this.#start(scene, () => draftOf(typeof scene === "string" ? JSON.parse(scene) : scene), origin);
  }

  /** Starts the set-up again, without what was poured or dropped. */
  reset() {
    const draft = withoutPlay(this.#draft);
    this.#start(sceneOf(draft), () => draft, this.origin);
  }

  /**
   * Starts the set-up again with other particles.
   * @param {(scene: Scene) => number} spacingFor
   */
  respace(spacingFor) {
    let { scene } = this.#draft;
    if (scene.particles) scene = { ...scene, particles: undefined, liquids: silhouettes(this.#player.world) };
    const spacing = spacingFor(sceneOf({ ...this.#draft, scene }));
    const draft = { ...this.#draft, scene: { ...scene, spacing } };
    this.#start(sceneOf(draft), () => draft, this.origin);
  }

  /**
   * Makes part of an edit, which lasts until `commit`. If the world refuses, it says why and gives `undefined`.
   * @param {Command} command
   * @param {{ isProp?: boolean }} [options] Whether a new body is only play.
   */
  apply(command, { isProp = false } = {}) {
    const before = this.#isOpen ? undefined : this.#step();
    const index = "id" in command ? this.#player.world.bodies().indexOf(command.id) : -1;
    let result;
    try {
      result = this.#player.run(command);
    } catch (error) {
      warn("That could not be done.", error);
      return undefined;
    }
    if (before && result === 0 && command.type === "removeLiquid") return result;
    this.#open(before);
    this.#follow(command, index, isProp);
    return result ?? true;
  }

  /** @param {string} title */
  retitle(title) {
    if (title === (this.#draft.scene.title ?? "")) return;
    this.#open(this.#isOpen ? undefined : this.#step());
    this.#amend({ title: title || undefined });
    this.commit();
  }

  /** Ends the edit, if one has begun. */
  commit() {
    if (!this.#isOpen) return;
    const { world } = this.#player;
    const { field, terrain, materials, taps, drains } = engineOf(world).to_scene(false);
    this.#amend({ field, terrain, materials, taps, drains });
    if (this.#hasPoured) this.#draft = { ...this.#draft, poured: silhouettes(world) };
    this.#isOpen = this.#hasPoured = false;
    if (!this.origin.work) this.origin = newWork();
    this.onChange();
  }

  undo() {
    this.#travel(this.#history.past, this.#history.future);
  }

  redo() {
    this.#finish();
    this.#travel(this.#history.future, this.#history.past);
  }

  /**
   * @param {Step[]} from
   * @param {Step[]} to
   */
  #travel(from, to) {
    this.#finish();
    const step = from.at(-1);
    if (!step) return;
    const left = { ...this.#step(), isEdit: step.isEdit };
    this.#player.load(step.moment, step.time);
    from.pop();
    to.push(left);
    [this.#draft, this.origin] = [step.draft, step.origin];
    this.onWorld();
    this.onChange(step.isEdit && !step.origin.work ? left.origin : undefined);
  }

  /**
   * @param {Scene | string} scene
   * @param {() => Draft} makeDraft
   * @param {Origin} origin
   */
  #start(scene, makeDraft, origin) {
    const isSame = origin === this.origin;
    this.#finish();
    const before = this.#hasWorld ? this.#step() : undefined;
    this.#player.load(scene);
    if (before) this.#history.record(before);
    [this.#draft, this.origin, this.#hasWorld] = [makeDraft(), isSame ? this.origin : origin, true];
    this.onWorld();
    this.onChange();
  }

  #finish() {
    this.#player.liftAll();
    this.commit();
  }

  /** @returns {Step} */
  #step() {
    const { time, particleCount: particles } = this.#player;
    return { draft: this.#draft, origin: this.origin, moment: this.moment, time, particles };
  }

  /** @param {Step | undefined} before */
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
    const { scene, poured } = this.#draft;
    const bodies = [...this.#draft.bodies];
    switch (command.type) {
      case "gravity":
        return this.#amend({ gravity: command.gravity });
      case "pour":
      case "removeLiquid":
        this.#hasPoured = true;
        return;
      case "addLiquid":
        this.#draft = { ...this.#draft, poured: poured && [...poured, command.liquid] };
        return this.#amend({ liquids: [...(scene.liquids ?? []), command.liquid] });
      case "addBody":
        bodies.push({ definition: command.body, isProp });
        break;
      case "removeBody":
        bodies.splice(index, 1);
        break;
      case "placeBody":
      case "pinBody":
        bodies[index] = { definition: engineOf(this.#player.world).describe_body(command.id).definition, isProp };
        break;
    }
    this.#draft = { ...this.#draft, bodies };
  }
}
