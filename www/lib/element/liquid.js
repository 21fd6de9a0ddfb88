// The element `<meniscus-liquid>`: a scene, a canvas and a player, driven by attributes.

import { init } from "../init.js";
import { beforeFrame } from "../player/before-frame.js";
import { INTERACTIONS, oneOf, VIEW_NAMES } from "../player/display.js";
import { Player } from "../player/player.js";
import { discard } from "../render/webgl.js";
import { World } from "../world.js";
import { Obstacles } from "./obstacles.js";
import { Rain } from "./rain.js";
import { sceneText } from "./source.js";

/** @import { Scene } from "../types.js" */

const STYLE = `
  :host { display: block; position: relative; overflow: hidden; }
  :host::before { content: ""; display: block; aspect-ratio: var(--meniscus-aspect, 1); }
  /* Its width where the layout gives it none, as for a video. */
  :host::after { content: ""; display: block; width: 300px; }
  :host([hidden]) { display: none; }
  :host([interaction="page"]), :host([interaction="none"]) { pointer-events: none; }
  canvas { position: absolute; inset: 0; width: 100%; height: 100%; object-fit: contain; }
  :host([fit="cover"]) canvas { object-fit: cover; object-position: 50% 100%; }
`;

/** So that importing this is harmless on a server. */
const Base = globalThis.HTMLElement ?? class {};

/**
 * Liquid in a page. It fires `ready` when a scene has started, and an `ErrorEvent` named `error` when something
 * has gone wrong. `docs/embedding.md` lists its attributes.
 */
export class MeniscusLiquid extends Base {
  static observedAttributes = [
    ...["src", "view", "show-surface", "show-field", "unfiltered", "paused"],
    ...["interaction", "transparent", "fit", "obstacles"],
  ];

  #root = this.attachShadow({ mode: "open" });
  /** @type {Scene | string | undefined} */
  #scene;
  /** @type {{ world: World, player: Player, obstacles: Obstacles } | undefined} */
  #running;
  /**
   * Present from when it is put in a page until it is taken out.
   * @type {AbortController | undefined}
   */
  #loading;
  #selector = "";
  #hasBeenShown = false;

  constructor() {
    super();
    this.#style();
    // A property that was set before the element was defined hides the accessor.
    for (const key of Object.keys(this).filter((key) => ["scene", "src", "paused"].includes(key))) {
      const value = Reflect.get(this, key);
      Reflect.deleteProperty(this, key);
      queueMicrotask(() => Reflect.set(this, key, value));
    }
  }

  /** The running world, from `ready` until another scene starts or the element is removed. */
  get world() {
    return this.#running?.world;
  }

  /** Its player. A change of scene, `interaction` or `transparent` makes a new one, and fires `ready` again. */
  get player() {
    return this.#running?.player;
  }

  /** A scene to play in place of `src`, as an object or JSON text. Setting it starts afresh. */
  get scene() {
    return this.#scene;
  }

  set scene(scene) {
    this.#scene = scene;
    if (this.#loading) this.#load();
  }

  /** The attribute of that name. */
  get src() {
    return this.getAttribute("src") ?? "";
  }

  set src(src) {
    this.setAttribute("src", src);
  }

  /** The attribute of that name. */
  get paused() {
    return this.hasAttribute("paused");
  }

  set paused(paused) {
    this.toggleAttribute("paused", Boolean(paused));
    if (this.player) this.player.paused = this.paused;
  }

  connectedCallback() {
    if (!this.#hasBeenShown && matchMedia("(prefers-reduced-motion: reduce)").matches) this.paused = true;
    this.#hasBeenShown = true;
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
      if (after !== null) this.#scene = undefined;
      if (this.#loading && this.#scene === undefined) this.#load();
    } else if (this.#running && before !== after) {
      if (name === "interaction" || name === "transparent") this.#mount(this.#running.world);
      else this.#apply(this.#running.player, name);
    }
  }

  /** A style sheet, a canvas's context and the page's pointers all belong to one document. */
  adoptedCallback() {
    this.#style();
    if (this.#running) this.#mount(this.#running.world);
  }

  /** A constructed sheet, since a content security policy may forbid style elements. */
  #style(size = [1, 1]) {
    const page = this.ownerDocument.defaultView;
    if (!page) return;
    const sheet = new page.CSSStyleSheet();
    sheet.replaceSync(`${STYLE} :host { --meniscus-aspect: ${size.join(" / ")}; }`);
    this.#root.adoptedStyleSheets = [sheet];
  }

  /** A scene that fails leaves the last one playing. */
  async #load() {
    this.#loading?.abort();
    const { signal } = (this.#loading = new AbortController());
    try {
      // The script that defined the element goes on first, and may give `init` an address.
      await undefined;
      if (signal.aborted) return;
      const [scene] = await Promise.all([this.#scene ?? sceneText(this, signal), init()]);
      if (!signal.aborted && scene !== undefined) this.#mount(new World(scene));
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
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
      return this.#fail(error);
    }
    if (!isNew) {
      this.#running?.obstacles.follow([]);
      player.time = this.player?.time ?? 0;
    }
    const old = this.#unmount();
    if (isNew) old?.free();
    this.#style(world.size);
    this.#root.append(canvas);
    const [obstacles, rain] = [new Obstacles(player), new Rain(world)];
    player.onError = (error) => this.#fail(error);
    let size = String(world.size);
    beforeFrame.set(player, () => {
      // A world that is restored from a snapshot may become any other.
      if (size !== String(world.size)) this.#style(world.size);
      size = String(world.size);
      obstacles.follow(this.#chosen());
      obstacles.steer();
      if (this.#selector) rain.follow(player.time);
    });
    this.#running = { world, player, obstacles };
    for (const name of MeniscusLiquid.observedAttributes) this.#apply(player, name);
    this.dispatchEvent(new Event("ready"));
  }

  /** Returns the world that was playing. */
  #unmount() {
    const running = this.#running;
    this.#running = undefined;
    running?.player.destroy();
    for (const canvas of this.#root.querySelectorAll("canvas")) discard(canvas);
    return running?.world;
  }

  /**
   * @param {Player} player
   * @param {string} name An attribute.
   */
  #apply(player, name) {
    const isSet = this.hasAttribute(name);
    if (name === "paused") player.paused = isSet;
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

  /** @param {unknown} error It goes to the console too, unless a listener calls `preventDefault`. */
  #fail(error) {
    const message = error instanceof Error ? error.message : String(error);
    if (this.dispatchEvent(new ErrorEvent("error", { error, message, cancelable: true }))) {
      console.error(`<meniscus-liquid>: ${message}`);
    }
  }
}
