// The scene that is being made. Every edit passes through here, so that it reaches the running world and the
// draft alike, and can be undone. Undoing goes back to the moment before the edit, liquid and all.

import { engineOf, isAlive, read } from "../../lib/engines.js";
import { isShortage } from "../../lib/errors.js";
import { warn } from "../status.js";
import { sceneOf, withBody, withoutPlay } from "./draft.js";
import { History } from "./history.js";
import { silhouettes } from "./silhouettes.js";

/** @import { Liquid, Scene } from "../../lib/index.js" */
/** @import { Command } from "../commands.js" */
/** @import { Tank } from "../tank.js" */
/** @import { Draft } from "./draft.js" */

/**
 * Where a scene came from: the gallery, a link, or the visitor's own work, by its key in the browser.
 * @typedef {{ gallery?: string, link?: string, work?: string }} Origin
 */

/**
 * What the world began with, which tells it from what has been poured since.
 * @typedef {object} Run
 * @property {readonly Liquid[]} poured
 * @property {(id: number) => boolean} isFilled
 */

/**
 * @typedef {object} Step
 * @property {Run | undefined} run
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
  #draft = { scene: { size: [1, 1] } };
  /** @type {History<Step>} */
  #history = new History();
  /** @type {Run | undefined} */
  #run;
  /** Whether an edit has begun, and whether it has poured or removed liquid. */
  #isOpen = false;
  #hasPoured = false;

  /** @param {Tank} player */
  constructor(player) {
    this.#player = player;
  }

  get draft() {
    return this.#draft;
  }

  /** The set-up. */
  get scene() {
    return sceneOf(this.#draft);
  }

  /** The present moment. */
  get moment() {
    return { ...this.#player.world.toScene(), title: this.#draft.scene.title };
  }

  /** Whether an edit has begun and not yet ended. */
  get isEditing() {
    return this.#isOpen;
  }

  get canUndo() {
    return this.#history.past.length > 0;
  }

  get canRedo() {
    return this.#history.future.length > 0;
  }

  /**
   * Starts another scene. One that is refused throws, and changes nothing.
   * @param {Draft | string} source A draft, or the text of a scene.
   * @param {Origin} [origin] The same as before, unless given.
   */
  load(source, origin) {
    this.finish();
    this.#start(source, origin, this.#run && this.#stepIfRoom());
  }

  /**
   * Starts a draft in place of the present world, which leaves no step to undo and need not be alive.
   * @param {Draft} draft
   */
  replace(draft) {
    this.#isOpen = this.#hasPoured = false;
    this.#start(draft, undefined, undefined);
  }

  /**
   * @param {Draft | string} source
   * @param {Origin | undefined} origin
   * @param {Step | undefined} before
   */
  #start(source, origin, before) {
    // Text goes to the engine first, whose errors give a line and a column.
    this.#player.load(typeof source === "string" ? source : sceneOf(source));
    if (before) this.#history.record(before);
    this.#draft = typeof source === "string" ? { scene: JSON.parse(source.replace(/^\ufeff/, "")) } : source;
    this.#run = { poured: this.#draft.poured ?? [], isFilled: among(this.#player.world.particleIds()) };
    this.origin = origin ?? this.origin;
    this.onWorld();
    this.onChange();
  }

  /** Starts the set-up again, without what was poured or dropped. */
  reset() {
    this.finish();
    this.load(withoutPlay(this.#draft));
  }

  /**
   * Starts the set-up again with other particles.
   * @param {(scene: Scene) => number} spacingFor
   */
  respace(spacingFor) {
    this.finish();
    const { scene } = this.#draft;
    const draft = scene.particles
      ? {
          ...this.#draft,
          poured: [],
          scene: { ...scene, particles: undefined, liquids: silhouettes(this.#player.world) },
          isWiped: false,
        }
      : this.#draft;
    this.load({ ...draft, scene: { ...draft.scene, spacing: spacingFor(sceneOf(draft)) } });
  }

  /**
   * Makes part of an edit, which lasts until `commit`. If the world refuses, it says why and gives `undefined`.
   * @param {Command} command
   * @param {{ isProp?: boolean }} [options] Whether a new body is only play.
   */
  apply(command, { isProp = false } = {}) {
    const index = "id" in command ? this.#player.world.bodies().indexOf(command.id) : -1;
    const wasThere = command.type === "addLiquid" ? among(this.#player.world.particleIds()) : undefined;
    let before, result;
    try {
      before = this.#isOpen ? undefined : this.#step();
      result = this.#player.run(command);
    } catch (error) {
      warn("That could not be done.", error);
      return undefined;
    }
    if (result === 0 && ["addLiquid", "removeLiquid"].includes(command.type)) return result;
    if (wasThere) this.#noteFill(wasThere);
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
    const world = this.#isOpen && this.#player.world;
    if (!world || !isAlive(world)) return;
    const { field, terrain, materials, taps, drains } = read(world, (engine) => engine.to_scene(false));
    this.#amend({ field, terrain, materials, taps, drains });
    const { poured = [], isFilled = () => false } = (!this.#draft.isWiped && this.#run) || {};
    if (this.#hasPoured) this.#draft = { ...this.#draft, poured: [...silhouettes(world, isFilled), ...poured] };
    this.#isOpen = this.#hasPoured = false;
    if (!this.origin.work) this.origin = newWork();
    this.onChange();
  }

  undo() {
    this.#travel(this.#history.past, this.#history.future);
  }

  redo() {
    this.finish();
    this.#travel(this.#history.future, this.#history.past);
  }

  /**
   * @param {Step[]} from
   * @param {Step[]} to
   */
  #travel(from, to) {
    this.finish();
    const step = from.at(-1);
    if (!step) return;
    let left;
    try {
      left = { ...this.#step(), isEdit: step.isEdit };
      this.#player.load(step.moment, step.time);
    } catch (error) {
      return warn("That could not be done.", error);
    }
    from.pop();
    to.push(left);
    [this.#draft, this.origin, this.#run] = [step.draft, step.origin, step.run];
    this.onWorld();
    this.onChange(step.isEdit && !step.origin.work ? left.origin : undefined);
  }

  /** Ends every gesture, and the edit with it. */
  finish() {
    this.#player.lift();
    this.commit();
  }

  /** @param {(id: number) => boolean} wasThere Before a fill. */
  #noteFill(wasThere) {
    const [run, isNew] = [this.#run, among(this.#player.world.particleIds().filter((id) => !wasThere(id)))];
    this.#run = run && { ...run, isFilled: (id) => run.isFilled(id) || isNew(id) };
  }

  /** @returns {Step} */
  #step() {
    const [time, particles] = [this.#player.time, this.#player.world.particleCount];
    return { run: this.#run, draft: this.#draft, origin: this.origin, moment: this.moment, time, particles };
  }

  /** The same, or nothing if the world is lost or there is no memory to copy it. */
  #stepIfRoom() {
    try {
      return isAlive(this.#player.world) ? this.#step() : undefined;
    } catch (error) {
      if (isShortage(error)) return undefined;
      throw error;
    }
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
        this.#draft = withBody(draft, index, engineOf(this.#player.world).describe_body(command.id).definition, false);
    }
  }
}

/**
 * @param {Uint32Array} ids They are sorted in place.
 * @returns {(id: number) => boolean}
 */
function among(ids) {
  ids.sort();
  return (id) => {
    let [low, high] = [0, ids.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      [low, high] = ids[middle] < id ? [middle + 1, high] : [low, middle];
    }
    return ids[low] === id;
  };
}
