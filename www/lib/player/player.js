// Runs a world on a canvas: the loop, the pointers and the drawing.

import { engineOf } from "../engines.js";
import { Picture } from "../render/picture.js";
import { World } from "../world.js";
import { Clock, STEP } from "./clock.js";
import { runCommand } from "./commands.js";
import { followPointers } from "./pointers.js";
import { Resolution } from "./resolution.js";
import { Strokes, unitOf } from "./strokes.js";

/** @import { Scene } from "../types.js" */
/** @import { Display } from "../render/picture.js" */

/** @import { Command } from "./commands.js" */

/** Milliseconds of stepping after which a frame drops its other steps: slow motion beats a stuck page. */
const STEPPING_BUDGET = 20;

/**
 * @typedef {object} Frame
 * @property {number} now Milliseconds.
 * @property {number} steps How many steps it took.
 * @property {number} stepping The milliseconds that those took.
 */

/** @typedef {[number, number]} Point */

/**
 * What a press has begun. While it lasts, that pointer does not stir, and `hold` is called before every frame.
 * @typedef {{ drag?: (point: Point) => void, hold?: () => void, end?: () => void }} Gesture
 */

export class Player {
  /** Simulated seconds since the scene was loaded. */
  time = 0;
  paused = false;
  /** Whether a pointer that holds nothing stirs. */
  stirs = true;
  /** @type {(frame: Frame) => void} */
  onFrame = () => {};
  /**
   * Called when the loop has stopped for good.
   * @type {(error: unknown) => void}
   */
  onFailure = () => {};
  /** @type {(point: Point) => Gesture | undefined} */
  onPress = () => undefined;
  /** @type {(point: Point) => void} */
  onPoint = () => {};

  #canvas;
  #picture;
  #clock = new Clock();
  #resolution = new Resolution();
  /** @type {{ world: World, size: Float64Array, strokes: Strokes } | undefined} */
  #scene;
  /** @type {Frame | undefined} */
  #lastFrame;
  /** @type {Map<number | string, Gesture>} */
  #gestures = new Map();

  /**
   * @param {HTMLCanvasElement} canvas Its size on the page is the page's to set.
   * @param {Display} display
   */
  constructor(canvas, display) {
    this.#canvas = canvas;
    this.#picture = new Picture(canvas, display);
    followPointers(canvas, this);
    document.addEventListener("visibilitychange", () => this.#rest());
    requestAnimationFrame(this.#loop);
  }

  get particleCount() {
    return this.#scene?.world.particleCount ?? 0;
  }

  /** The world on show. It is for reading: changes go through `run`. */
  get world() {
    if (!this.#scene) throw new Error("no scene is loaded");
    return this.#scene.world;
  }

  /** Its width and height. */
  get size() {
    return this.#scene?.size ?? [1, 1];
  }

  /** The longer of the two. */
  get scale() {
    return Math.max(...this.size);
  }

  /** The length that tools are sized by. */
  get unit() {
    return unitOf(this.size);
  }

  get chart() {
    return this.#picture.chart;
  }

  /**
   * Changes the world.
   * @param {Command} command
   */
  run(command) {
    const result = runCommand(this.world, command);
    this.#picture.refresh();
    return result;
  }

  /**
   * Starts a scene. If it is refused, the last one goes on.
   * @param {Scene | string} scene
   * @param {number} time What the clock reads at its start.
   */
  load(scene, time = 0) {
    const world = new World(scene);
    const size = engineOf(world).size();
    this.liftAll();
    this.#scene?.world.free();
    this.#scene = { world, size, strokes: new Strokes(unitOf(size)) };
    this.time = time;
    this.#clock = new Clock();
    this.#lastFrame = undefined;
    this.#picture.show(engineOf(world));
    this.#publish();
  }

  /** @param {Display} display */
  setDisplay(display) {
    this.#picture.setDisplay(display);
  }

  /** Takes one step, even while paused. */
  stepOnce() {
    this.#clock = new Clock();
    this.#step();
    this.#publish();
  }

  /**
   * Moves a pointer, which stirs along its way.
   * @param {number | string} id
   * @param {number} across A share of the world's width.
   * @param {number} up A share of its height.
   * @param {number} time Milliseconds.
   */
  move(id, across, up, time) {
    const [at, gesture] = [this.#point(across, up), this.#gestures.get(id)];
    this.onPoint(at);
    if (gesture) gesture.drag?.(at);
    else if (this.stirs) this.#scene?.strokes.move(id, { at, time });
  }

  /**
   * @param {number | string} id
   * @param {number} across
   * @param {number} up
   */
  press(id, across, up) {
    this.lift(id);
    const gesture = this.#scene && this.onPress(this.#point(across, up));
    if (gesture) this.#gestures.set(id, gesture);
  }

  /** @param {number | string} id */
  lift(id) {
    const gesture = this.#gestures.get(id);
    this.#gestures.delete(id);
    gesture?.end?.();
    this.#scene?.strokes.lift(id);
  }

  /** Ends every gesture. */
  liftAll() {
    for (const id of this.#gestures.keys()) this.lift(id);
  }

  /**
   * @param {number} across
   * @param {number} up
   * @returns {Point}
   */
  #point(across, up) {
    return [across * this.size[0], up * this.size[1]];
  }

  /** @param {number} now */
  #loop = (now) => {
    try {
      this.#frame(now);
      requestAnimationFrame(this.#loop);
    } catch (error) {
      this.onFailure(error);
    }
  };

  /** @param {number} now */
  #frame(now) {
    if (!this.#scene) return;
    const frame = { now, steps: 0, stepping: 0 };
    for (const gesture of this.#gestures.values()) gesture.hold?.();
    if (this.paused) {
      this.#rest();
    } else {
      this.#catchUp(frame, this.#scene.world, this.#scene.strokes);
      const last = this.#lastFrame;
      if (last) this.#resolution.record((now - last.now) / 1000, last.stepping / 1000, this.#picture.leastScale);
      this.#lastFrame = frame;
    }
    this.#picture.draw(this.time, this.#clock.lead, this.paused ? 1 : this.#resolution.scale);
    this.#publish();
    this.onFrame(frame);
  }

  /**
   * @param {Frame} frame
   * @param {World} world
   * @param {Strokes} strokes
   */
  #catchUp(frame, world, strokes) {
    const due = this.#clock.tick(frame.now);
    const start = performance.now();
    while (frame.steps < due && frame.stepping < STEPPING_BUDGET) {
      frame.steps++;
      // Each step takes the strokes of its own share of the frame.
      const until = frame.steps === due ? start : frame.now - (due - frame.steps) * STEP * 1000;
      for (const stir of strokes.take(until)) runCommand(world, { type: "stir", stir });
      this.#step();
      frame.stepping = performance.now() - start;
    }
  }

  #step() {
    this.#scene?.world.step(STEP);
    this.time += STEP;
  }

  /** Lets time pass without the simulation, and strokes with it. */
  #rest() {
    this.#clock.rest();
    this.#lastFrame = undefined;
    this.#scene?.strokes.take(Infinity);
  }

  #publish() {
    const { dataset } = this.#canvas;
    const [time, particles] = [this.time.toFixed(4), String(this.particleCount)];
    if (dataset.time !== time) dataset.time = time;
    if (dataset.particles !== particles) dataset.particles = particles;
  }
}
