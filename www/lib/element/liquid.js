// The element `<meniscus-liquid>`: a scene, a canvas and a player, driven by attributes.

import { init } from "../init.js";
import { beforeFrame, beforeStep } from "../player/before-frame.js";
import { INTERACTIONS, oneOf, VIEW_NAMES } from "../player/display.js";
import { Player } from "../player/player.js";
import { toEmptyScene } from "../private-calls.js";
import { discard } from "../render/gl/context.js";
import { World } from "../world.js";
import { Obstacles } from "./obstacles.js";
import { Rain } from "./rain.js";
import { Shell } from "./shell.js";
import { contentOf, sceneText } from "./source.js";

/** @import { Scene } from "../types.js" */

const LOST_OBJECT =
  'scene: was written to the attribute as "[object Object]"; pass JSON.stringify(scene), or set the property';

/** So that importing this is harmless on a server. */
const Base = globalThis.HTMLElement ?? class {};

/**
 * Liquid in a page. It fires `ready` when a scene has started, and an `ErrorEvent` named `error` when something
 * has gone wrong. `docs/embedding.md` lists its attributes.
 */
export class MeniscusLiquid extends Base {
  static observedAttributes = [
    ...["src", "scene", "view", "show-surface", "show-field", "unfiltered", "paused"],
    ...["interaction", "transparent", "fit", "obstacles"],
  ];

  #shell = new Shell(this);
  /** @type {Scene | string | undefined} */
  #scene;
  /**
   * What that held when it was set, so that a copy is known for one.
   * @type {string | undefined}
   */
  #content;
  /** @type {{ world: World, player: Player, obstacles: Obstacles, rain: Rain } | undefined} */
  #running;
  /**
   * Present from when it is put in a page until it is taken out.
   * @type {AbortController | undefined}
   */
  #loading;
  #selector = "";
  /** Whether it has yet to ask if the visitor prefers reduced motion. A program that sets `paused` has answered. */
  #asksAboutMotion = true;
  #hasPausedItself = false;

  /** The running world, from `ready` until another scene starts or the element is removed. */
  get world() {
    return this.#running?.world;
  }

  /** Its player. A change of scene, `interaction` or `transparent` makes a new one, and fires `ready` again. */
  get player() {
    return this.#running?.player;
  }

  /**
   * A scene to play in place of `src`, as an object or JSON text. Setting it starts afresh, unless to a copy of the
   * present one, such as a framework makes at each render.
   * @returns {Scene | string | undefined}
   */
  get scene() {
    return this.#scene;
  }

  /** @param {Scene | string | null | undefined} value */
  set scene(value) {
    this.#setScene(value);
  }

  /**
   * The attribute of that name.
   * @returns {string}
   */
  get src() {
    return this.getAttribute("src") ?? "";
  }

  /** @param {string | null | undefined} src */
  set src(src) {
    if (src === undefined || src === null) this.removeAttribute("src");
    else this.setAttribute("src", src);
  }

  /** The attribute of that name. */
  get paused() {
    return this.hasAttribute("paused");
  }

  set paused(paused) {
    this.toggleAttribute("paused", Boolean(paused));
    if (paused !== undefined && paused !== null) this.#asksAboutMotion = false;
    if (this.player) this.player.paused = this.paused;
  }

  connectedCallback() {
    // A property that was set before the element was defined hides the accessor.
    for (const key of Object.keys(this).filter((key) => ["scene", "src", "paused"].includes(key))) {
      const value = Reflect.get(this, key);
      Reflect.deleteProperty(this, key);
      Reflect.set(this, key, value);
    }
    if (this.#asksAboutMotion && !this.paused && matchMedia("(prefers-reduced-motion: reduce)").matches) {
      this.paused = this.#hasPausedItself = true;
    }
    this.#asksAboutMotion = false;
    if (!this.#loading) this.#load();
  }

  disconnectedCallback() {
    // An element that is only being moved is back by then, and plays on.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#loading?.abort();
      this.#loading = undefined;
      this.#unmount()?.free();
    });
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} after
   */
  attributeChangedCallback(name, before, after) {
    if (name === "src") {
      if (after) this.#scene = this.#content = undefined;
      if (this.#loading && this.#scene === undefined && (after || before)) this.#load();
    } else if (name === "scene") {
      if (before !== after) this.#setScene(after);
    } else if (this.#running && before !== after) {
      if (name === "interaction" || name === "transparent") this.#mount(this.#running.world);
      else this.#apply(this.#running.player, name);
    }
  }

  /** A style sheet, a canvas's context and the page's pointers all belong to one document. */
  adoptedCallback() {
    this.#shell.refresh();
    if (this.#running) this.#mount(this.#running.world);
  }

  /** @param {Scene | string | null | undefined} value */
  #setScene(value) {
    // Vue writes an empty string for a value that is missing.
    const scene = value === null || value === "" ? undefined : value;
    if (scene === undefined && this.#scene === undefined) return;
    const content = contentOf(scene);
    const isCopy = scene !== this.#scene && content !== undefined && content === this.#content;
    [this.#scene, this.#content] = [scene, content];
    if (this.#loading && !isCopy) this.#load();
  }

  /** A scene that fails leaves the last one playing. */
  async #load() {
    this.#loading?.abort();
    const { signal } = (this.#loading = new AbortController());
    try {
      // The script that defined the element goes on first, and may give `init` an address.
      await undefined;
      if (signal.aborted) return;
      if (this.#scene === String({})) throw new Error(LOST_OBJECT);
      const [scene] = await Promise.all([this.#scene ?? sceneText(this, signal), init()]);
      if (!signal.aborted && scene !== undefined) this.#mount(new World(scene));
    } catch (error) {
      if (!signal.aborted) this.#failToStart(error);
    }
  }

  /** @param {World} world A new one, or the present one for a new player. */
  #mount(world) {
    const [canvas, isNew] = [this.ownerDocument.createElement("canvas"), world !== this.world];
    const options = {
      interaction: this.#choice("interaction", INTERACTIONS),
      transparent: this.hasAttribute("transparent"),
    };
    let player;
    try {
      player = new Player(canvas, world, options);
    } catch (error) {
      if (isNew) world.free();
      return this.#failToStart(error);
    }
    const rain = !isNew && this.#running ? this.#running.rain : new Rain(world);
    if (!isNew) {
      this.#running?.obstacles.clear();
      [player.time, player.camera] = [this.player?.time ?? 0, this.player?.camera ?? null];
    }
    const old = this.#unmount();
    if (isNew) old?.free();
    const obstacles = new Obstacles(player, this);
    this.#shell.setSize(world.size);
    this.#shell.setTitle(toEmptyScene(world).title);
    // A background takes no clicks, and may lie where none can reach it.
    this.#shell.showCanvas(canvas, this.#hasPausedItself && options.interaction !== "page");
    player.onError = (error) => {
      this.#content = undefined;
      this.#fail(error);
    };
    beforeFrame.set(player, (viewport) => {
      // A world that is restored from a snapshot may become any other.
      this.#shell.setSize(world.size);
      obstacles.follow(this.#chosen(), viewport);
      obstacles.jump();
      if (this.#selector || rain.isDue) rain.follow(player.time);
    });
    beforeStep.set(player, () => obstacles.move());
    this.#running = { world, player, obstacles, rain };
    for (const name of MeniscusLiquid.observedAttributes) this.#apply(player, name);
    this.dispatchEvent(new Event("ready"));
  }

  /** Returns the world that was playing. */
  #unmount() {
    const running = this.#running;
    this.#running = undefined;
    running?.player.destroy();
    for (const canvas of this.#shell.root.querySelectorAll("canvas")) discard(canvas);
    this.#shell.clear();
    return running?.world;
  }

  /**
   * @param {Player} player
   * @param {string} name An attribute.
   */
  #apply(player, name) {
    const isSet = this.hasAttribute(name);
    if (name === "paused") this.#shell.setPaused((player.paused = isSet));
    if (name === "view") player.setDisplay({ view: this.#choice(name, VIEW_NAMES) });
    if (name === "show-surface") player.setDisplay({ surface: isSet });
    if (name === "show-field") player.setDisplay({ field: isSet });
    if (name === "unfiltered") player.setDisplay({ filtered: !isSet });
    // Asking for the bounds has the player read the canvas's style again.
    if (name === "fit" && this.#choice(name, ["contain", "cover"])) player.bounds();
    if (name === "obstacles") this.#select(this.getAttribute(name) ?? "");
  }

  /** @param {string} selector */
  #select(selector) {
    this.#selector = selector.trim();
    try {
      this.#chosen();
    } catch (cause) {
      this.#selector = "";
      this.#fail(new Error(`obstacles: must be a CSS selector, got ${JSON.stringify(selector)}`, { cause }));
    }
  }

  #chosen() {
    const root = /** @type {Document | ShadowRoot} */ (this.getRootNode());
    return this.#selector ? [...root.querySelectorAll(this.#selector)].filter((each) => !each.contains(this)) : [];
  }

  /**
   * An attribute's value. One that is missing or wrong counts as the first choice.
   * @template T
   * @param {string} name
   * @param {readonly T[]} choices
   */
  #choice(name, choices) {
    try {
      return oneOf(name, this.getAttribute(name) ?? choices[0], choices);
    } catch (error) {
      this.#fail(error);
      return choices[0];
    }
  }

  /** @param {unknown} error */
  #failToStart(error) {
    const isBackground = this.getAttribute("interaction") === "page";
    if (!this.#running) this.#shell.showFallback(isBackground ? "" : "This liquid simulation could not be started.");
    this.#fail(error);
  }

  /** @param {unknown} error It goes to the console too, unless a listener calls `preventDefault`. */
  #fail(error) {
    const message = error instanceof Error ? error.message : String(error);
    if (this.dispatchEvent(new ErrorEvent("error", { error, message, cancelable: true }))) {
      console.error(`<meniscus-liquid>: ${message}`);
    }
  }
}
