// Runs a world on a canvas: the loop, the pointers and the drawing.

import { changesOf, engineOf, isAlive } from "../engines.js";
import { FrameSource } from "../render/capture.js";
import { Picture } from "../render/picture.js";
import { Clock, STEP } from "./clock.js";
import { allowKeys, INTERACTIONS, oneOf, PLAIN, withChanges } from "./display.js";
import { grab, GRASP } from "./grab.js";
import { Hands } from "./hands.js";
import { hiddenBodies, setHidden } from "./hidden.js";
import { followPointers, overhearPointers } from "./pointers.js";
import { Resolution } from "./resolution.js";
import { unitOf } from "./strokes.js";
import { watchers } from "./watchers.js";

/** @import { World } from "../world.js" */
/** @import { Display, Frame, Gesture, PlayerOptions, Point } from "./types.js" */

/** Milliseconds of stepping after which a frame drops its other steps: slow motion beats a stuck page. */
const STEPPING_BUDGET = 20;

/**
 * The canvases that have a player.
 * @type {WeakSet<HTMLCanvasElement>}
 */
const taken = new WeakSet();

/** Shows a world on a canvas, steps it in real time, and lets pointers stir it. The world stays yours to change and free. */
export class Player {
  /** Simulated seconds since the world was mounted. */
  time = 0;
  /** While it is, no step is taken. Changes to the world are still drawn. */
  paused = false;
  /** Whether a pointer that holds nothing stirs. */
  stirs = true;
  /**
   * Called after every step: the place to read contact events and sensors, and to push for the next.
   * @type {() => void}
   */
  onStep = () => {};
  /**
   * Called after every frame is drawn.
   * @type {(frame: Frame) => void}
   */
  onFrame = () => {};
  /**
   * Called when a frame has thrown, and the loop has stopped. Setting `world` starts it again.
   * @type {(error: unknown) => void}
   */
  onError = (error) => reportError(error);
  /**
   * Decides what a press does. Unless replaced, it takes hold of a body.
   * @type {(point: Point) => Gesture | undefined | void}
   */
  onPress = (point) => grab(this.world, point, GRASP * unitOf(this.world.size));
  /**
   * Called when a pointer moves.
   * @type {(point: Point) => void}
   */
  onPoint = () => {};

  #canvas;
  #picture;
  #display;
  #life = new AbortController();
  #clock = new Clock();
  #resolution = new Resolution();
  /** @type {{ world: World, size: number[], hands: Hands, frames: FrameSource, captured?: string, buffer?: ArrayBuffer, hidden?: ReadonlySet<number> } | undefined} */
  #mounted;
  /** @type {Frame | undefined} */
  #lastFrame;
  /** The animation frame that has been asked for, or 0. */
  #request = 0;
  #isInSight = true;
  #hasFailed = false;

  /**
   * @param {HTMLCanvasElement} canvas CSS sizes it. The world keeps its proportions inside it.
   * @param {World} [world] It may be set later.
   * @param {PlayerOptions} [options]
   */
  constructor(canvas, world, options = {}) {
    if (canvas?.localName !== "canvas") throw new Error("canvas: must be a canvas element");
    if (taken.has(canvas)) throw new Error("canvas: has a player already; destroy that one first");
    if (world !== undefined) engineOf(world);
    allowKeys("options", options, ["display", "transparent", "interaction", "runsOffScreen"]);
    const interaction = oneOf("interaction", options.interaction ?? "pointer", INTERACTIONS);
    const { signal } = this.#life;
    this.#canvas = canvas;
    this.#display = withChanges(PLAIN, options.display ?? {});
    this.#picture = new Picture(canvas, this.#display, Boolean(options.transparent), signal);
    taken.add(canvas);
    if (interaction === "pointer") followPointers(canvas, this.#sink(), signal);
    if (interaction === "page") overhearPointers(canvas.ownerDocument, this.#sink(), signal);
    canvas.ownerDocument.addEventListener("visibilitychange", () => this.#rest(), { signal });
    if (!options.runsOffScreen) this.#watchSight();
    if (world) this.world = world;
  }

  /** The world on show. Setting another ends every gesture, and puts `time` back to 0. */
  get world() {
    return this.#current.world;
  }

  set world(world) {
    this.#assertAlive();
    engineOf(world);
    this.#mounted?.hands.lift();
    this.#mounted = { world, size: world.size, hands: new Hands(world.size), frames: new FrameSource(world) };
    [this.time, this.#clock, this.#lastFrame, this.#hasFailed] = [0, new Clock(), undefined, false];
    this.#picture.begin(world.size);
    this.#publish();
    this.#schedule();
  }

  /** How the world is drawn. */
  get display() {
    return this.#display;
  }

  /** @param {Partial<Display>} changes What is left out stays as it is. */
  setDisplay(changes) {
    this.#display = withChanges(this.#display, changes);
    this.#picture.setDisplay(this.#display);
  }

  /**
   * Leaves a body out of the picture, for you to draw.
   * @param {number} id
   * @param {boolean} [hidden]
   */
  hideBody(id, hidden = true) {
    setHidden(this.world, id, Boolean(hidden));
  }

  /** Where the world's four edges are in the viewport, in CSS pixels. */
  bounds() {
    return this.#picture.viewport.bounds();
  }

  /** Takes one step of 1/60 s, even while paused. */
  step() {
    this.#clock = new Clock();
    this.#step();
    this.#publish();
  }

  /**
   * Moves a pointer of your own, such as a gamepad's. It stirs along its way, or drags its gesture.
   * @param {number | string} id
   * @param {Point} point
   * @param {number} [time] Milliseconds, on the clock of `performance.now()`.
   */
  move(id, point, time = performance.now()) {
    const { world, hands } = this.#current;
    // The world's own check, so that a bad point throws here and not in the loop.
    world.distance(point);
    this.onPoint(point);
    hands.move(id, point, time, this.stirs);
  }

  /**
   * Presses it, which asks `onPress` for a gesture.
   * @param {number | string} id
   * @param {Point} point
   */
  press(id, point) {
    this.#current.world.distance(point);
    this.lift(id);
    const gesture = this.onPress(point);
    this.#mounted?.hands.press(id, gesture);
  }

  /**
   * Ends its gesture and its stroke.
   * @param {number | string} [id] Every gesture ends, unless given.
   */
  lift(id) {
    this.#mounted?.hands.lift(id);
  }

  /** Stops for good, and lets go of the canvas. It does not free the world. */
  destroy() {
    if (this.#life.signal.aborted) return;
    this.lift();
    this.#mounted = undefined;
    this.#life.abort();
    this.#schedule();
    taken.delete(this.#canvas);
  }

  get #current() {
    this.#assertAlive();
    if (!this.#mounted) throw new Error("this player has no world yet");
    return this.#mounted;
  }

  #assertAlive() {
    if (this.#life.signal.aborted) throw new Error("this player has been destroyed");
  }

  /** @returns {import("./pointers.js").PointerSink} */
  #sink() {
    /** @type {(samples: { clientX: number, clientY: number }[]) => Point[]} */
    const inWorld = (samples) => {
      if (!this.#request || !this.#mounted || !isAlive(this.#mounted.world)) return [];
      const [{ left, bottom, width, height }, { size }] = [this.bounds(), this.#mounted];
      if (!(width > 0 && height > 0)) return [];
      return samples.map((at) => [((at.clientX - left) / width) * size[0], ((bottom - at.clientY) / height) * size[1]]);
    };
    return {
      move: (id, samples) => inWorld(samples).forEach((point, index) => this.move(id, point, samples[index].timeStamp)),
      press: (id, event) => inWorld([event]).forEach((point) => this.press(id, point)),
      lift: (id) => this.lift(id),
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
    this.#request = this.#mounted && this.#isInSight && !this.#hasFailed ? requestAnimationFrame(this.#loop) : 0;
    if (!this.#request) this.#rest();
  }

  /** @param {number} now */
  #loop = (now) => {
    this.#schedule();
    try {
      this.#frame(now);
    } catch (error) {
      this.#hasFailed = true;
      this.#schedule();
      this.onError(error);
    }
  };

  /** @param {number} now */
  #frame(now) {
    const frame = { now, steps: 0, stepping: 0, range: 0 };
    watchers.get(this)?.();
    this.#mounted?.hands.hold();
    if (this.paused) {
      this.#rest();
    } else {
      this.#catchUp(frame);
      const last = this.#lastFrame;
      if (last) this.#resolution.record((now - last.now) / 1000, last.stepping / 1000, this.#picture.leastScale);
      this.#lastFrame = frame;
    }
    // A callback may have destroyed the player.
    if (!this.#mounted) return;
    this.#capture();
    this.#picture.draw(this.time, this.#clock.lead, this.paused ? 1 : this.#resolution.scale);
    this.#publish();
    this.onFrame({ ...frame, range: this.#picture.range });
  }

  #capture() {
    const mounted = this.#current;
    const [hidden, { view }] = [hiddenBodies(mounted.world), this.#display];
    if (hidden !== mounted.hidden) this.#picture.setHidden((mounted.hidden = hidden));
    const moment = `${changesOf(mounted.world)} ${view}`;
    if (moment === mounted.captured) return;
    const frame = mounted.frames.capture(view, mounted.buffer);
    this.#picture.setFrame(frame);
    [mounted.captured, mounted.buffer, mounted.size] = [moment, frame.bytes.buffer, this.#picture.viewport.worldSize];
  }

  /** @param {Frame} frame */
  #catchUp(frame) {
    const due = this.#clock.tick(frame.now);
    const start = performance.now();
    while (this.#mounted && !this.paused && frame.steps < due && frame.stepping < STEPPING_BUDGET) {
      frame.steps++;
      // Each step takes the strokes of its own share of the frame.
      const until = frame.steps === due ? start : frame.now - (due - frame.steps) * STEP * 1000;
      for (const stir of this.#mounted.hands.strokes.take(until)) this.world.stir(stir);
      this.#step();
      frame.stepping = performance.now() - start;
    }
  }

  #step() {
    this.world.step(STEP);
    this.time += STEP;
    this.onStep();
  }

  /** Lets time pass without the simulation, and strokes with it. */
  #rest() {
    this.#clock.rest();
    this.#lastFrame = undefined;
    this.#mounted?.hands.strokes.take(Infinity);
  }

  #publish() {
    if (!this.#mounted) return;
    const { dataset } = this.#canvas;
    const [time, particles] = [this.time.toFixed(4), String(this.world.particleCount)];
    if (dataset.time !== time) dataset.time = time;
    if (dataset.particles !== particles) dataset.particles = particles;
  }
}
