// A canvas that shows a world: the animation loop, the pointers and the picture. It never touches the world, which is
// its owner's to step, on this thread or another.

import { Picture } from "../render/picture.js";
import { allowKeys, checkedCamera, DEFAULT_DISPLAY, INTERACTIONS, oneOf, withChanges } from "./display.js";
import { Gestures } from "./gestures.js";
import { followPagePointers, followPointers } from "./pointers.js";
import { Resolution } from "./resolution.js";

/** @import { Camera, Display, PlayerOptions, Point } from "./types.js" */

/**
 * @typedef {object} Owner
 * @property {(now: number) => void} frame Called for every animation frame while the loop runs.
 * @property {(error: unknown) => void} fail Called when the loop has stopped for an error.
 * @property {() => void} rest Called when time passes that the world is not to make up for.
 * @property {() => boolean} takesPointers
 * @property {(id: number | string, point: Point, time: number) => void} move
 * @property {(id: number | string, point: Point) => void} press
 * @property {(id: number | string) => void} lift
 */

/**
 * The canvases that have a screen.
 * @type {WeakSet<HTMLCanvasElement>}
 */
const taken = new WeakSet();

export class Screen {
  picture;
  gestures = new Gestures([1, 1]);
  #canvas;
  #owner;
  #display;
  #life = new AbortController();
  /** @type {Resolution | undefined} */
  #resolution;
  /** @type {{ now: number, stepping: number } | undefined} */
  #lastFrame;
  /** The animation frame that has been asked for, or 0. */
  #request = 0;
  #isStarted = false;
  #isInSight = true;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {PlayerOptions} options
   * @param {Owner} owner
   */
  constructor(canvas, options, owner) {
    if (canvas?.localName !== "canvas") throw new Error("canvas: must be a canvas element");
    if (taken.has(canvas)) throw new Error("canvas: has a player already; destroy that one first");
    allowKeys("options", options, ["display", "transparent", "interaction", "runsOffScreen"]);
    const interaction = oneOf("interaction", options.interaction ?? "pointer", INTERACTIONS);
    const { signal } = this.#life;
    this.#canvas = canvas;
    this.#owner = owner;
    this.#display = withChanges(DEFAULT_DISPLAY, options.display ?? {});
    this.picture = new Picture(canvas, this.#display, Boolean(options.transparent), signal);
    taken.add(canvas);
    if (interaction === "pointer") followPointers(canvas, this.#sink(), signal);
    if (interaction === "page") followPagePointers(canvas.ownerDocument, this.#sink(), signal);
    canvas.ownerDocument.addEventListener("visibilitychange", () => this.rest(), { signal });
    if (!options.runsOffScreen) this.#watchSight();
  }

  get isDestroyed() {
    return this.#life.signal.aborted;
  }

  get display() {
    return this.#display;
  }

  /** @param {Partial<Display>} changes */
  setDisplay(changes) {
    this.#display = withChanges(this.#display, changes);
    this.picture.setDisplay(this.#display);
  }

  /** @returns {Readonly<Camera> | null} */
  get camera() {
    return this.picture.viewport.camera;
  }

  /** @param {Camera | null} camera */
  set camera(camera) {
    this.picture.viewport.camera = checkedCamera(camera);
  }

  /**
   * Ends every gesture, and runs the loop for another world.
   * @param {number[]} size In metres.
   */
  start(size) {
    this.gestures.lift();
    [this.gestures, this.#lastFrame, this.#isStarted] = [new Gestures(size), undefined, true];
    this.picture.begin(size);
    this.#schedule();
  }

  /** @param {unknown} error It stops the loop until the next start. */
  fail(error) {
    this.#isStarted = false;
    this.#schedule();
    this.#owner.fail(error);
  }

  /** Lets time pass without the simulation, and strokes with it. */
  rest() {
    this.#lastFrame = undefined;
    this.gestures.strokes.take(Infinity);
    this.#owner.rest();
  }

  /**
   * Call in each frame of a running world, so that the resolution suits the frame rate.
   * @param {number} now Milliseconds.
   * @param {number} stepping The milliseconds of this frame that this thread gave to the simulation.
   */
  measure(now, stepping) {
    if (!this.#resolution) this.picture.viewport.measure();
    if (this.picture.viewport.isEmpty) return;
    this.#resolution ??= new Resolution(this.picture.firstScale);
    // Frames that are held at the best tier say nothing of the usual one.
    const last = this.picture.isHeld ? undefined : this.#lastFrame;
    if (last) this.#resolution.record((now - last.now) / 1000, last.stepping / 1000, this.picture.leastScale);
    this.#lastFrame = { now, stepping };
    if (this.#resolution.isAtItsEnd && this.picture.fallBack()) this.#resolution = undefined;
  }

  /**
   * @param {number} time That of the picture's frame, in simulated seconds.
   * @param {number} lag How many seconds before that to show.
   * @param {boolean} isStill Whether there is time for the full resolution.
   * @returns {boolean} Whether there was anything new to draw.
   */
  draw(time, lag, isStill) {
    return this.picture.draw(time, lag, isStill ? 1 : (this.#resolution?.scale ?? 1));
  }

  /**
   * The same for a world that is asleep. It is drawn once, and these frames say nothing of what the device can do.
   * @param {number} time
   */
  drawAsleep(time) {
    this.#lastFrame = undefined;
    return this.draw(time, 0, true);
  }

  /**
   * Writes `data-time` and `data-particles`.
   * @param {number} time
   * @param {number} particles
   */
  publish(time, particles) {
    const { dataset } = this.#canvas;
    for (const [key, text] of Object.entries({ time: time.toFixed(4), particles: String(particles) })) {
      if (dataset[key] !== text) dataset[key] = text;
    }
  }

  /** Stops for good, and lets go of the canvas. */
  destroy() {
    this.#isStarted = false;
    this.#life.abort();
    this.#schedule();
    taken.delete(this.#canvas);
  }

  /** @returns {import("./pointers.js").PointerSink} */
  #sink() {
    const [owner, { viewport }] = [this.#owner, this.picture];
    /** @type {(samples: { clientX: number, clientY: number }[]) => Point[]} */
    const inWorld = (samples) => {
      if (!this.#request || !owner.takesPointers()) return [];
      const toWorld = viewport.toWorld();
      if (!toWorld) return [];
      return samples.map((at) => toWorld.transformPoint({ x: at.clientX, y: at.clientY })).map(({ x, y }) => [x, y]);
    };
    return {
      move: (id, samples) => inWorld(samples).forEach((point, at) => owner.move(id, point, samples[at].timeStamp)),
      press: (id, event) => inWorld([event]).forEach((point) => owner.press(id, point)),
      lift: (id) => owner.lift(id),
    };
  }

  #watchSight() {
    const observer = new IntersectionObserver((entries) => {
      this.#isInSight = entries[entries.length - 1].isIntersecting;
      this.#schedule();
    });
    observer.observe(this.#canvas);
    this.#life.signal.addEventListener("abort", () => observer.disconnect());
  }

  #schedule() {
    cancelAnimationFrame(this.#request);
    this.#request = this.#isStarted && this.#isInSight ? requestAnimationFrame(this.#loop) : 0;
    if (!this.#request) this.rest();
  }

  /** @param {number} now */
  #loop = (now) => {
    this.#schedule();
    try {
      this.#owner.frame(now);
    } catch (error) {
      this.fail(error);
    }
  };
}
