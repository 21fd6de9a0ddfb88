// Steps a world on this thread, and shows it on a canvas.

import { driverOrNone, engineOf, isAlive, isOnGpu } from "../engines.js";
import { isAsleep } from "../private-calls.js";
import { FrameSource } from "../render/capture.js";
import { beforeFrame, beforeStep } from "./before-frame.js";
import { Clock, STEP, STEPPING_BUDGET } from "./clock.js";
import { GRAB_REACH, grabGesture } from "./grab.js";
import { hiddenBodies, setHidden } from "./hidden.js";
import { Screen } from "./screen.js";
import { unitOf } from "./strokes.js";

/** @import { AnyWorld } from "../private-calls.js" */
/** @import { World } from "../world.js" */
/** @import { Camera, Display, Frame, Gesture, PlayerOptions, Point } from "./types.js" */

/**
 * Shows a world on a canvas, steps it in real time, and lets pointers stir it. The world stays yours to change and free.
 * @template {AnyWorld} [W=World] The kind of world. To swap between kinds, name them both.
 */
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
  onPress = (point) => grabGesture(this.world, point, GRAB_REACH * unitOf(this.world.size));
  /**
   * Called when a pointer moves.
   * @type {(point: Point) => void}
   */
  onPoint = () => {};

  #screen;
  #clock = new Clock();
  /**
   * With what the picture was last given: in which buffer, and which bodies to leave out.
   * @type {{ world: W, frames: FrameSource, buffer?: ArrayBuffer, hidden?: ReadonlySet<number> }
   *   | undefined}
   */
  #mounted;

  /**
   * @param {HTMLCanvasElement} canvas CSS sizes it. The world keeps its proportions inside it.
   * @param {W} [world] It may be set later.
   * @param {PlayerOptions} [options]
   */
  constructor(canvas, world, options = {}) {
    if (world !== undefined) engineOf(world);
    this.#screen = new Screen(canvas, options, {
      frame: (now) => this.#frame(now),
      fail: (error) => this.onError(error),
      rest: () => this.#clock.rest(),
      takesPointers: () => Boolean(this.#mounted && isAlive(this.#mounted.world)),
      move: (id, point, time) => this.move(id, point, time),
      press: (id, point) => this.press(id, point),
      lift: (id) => this.lift(id),
    });
    if (world) this.world = world;
  }

  /** The world on show. Setting another ends every gesture, and puts `time` back to 0. */
  get world() {
    return this.#current.world;
  }

  set world(world) {
    this.#assertAlive();
    engineOf(world);
    this.#screen.start(world.size);
    this.#mounted = { world, frames: new FrameSource(world) };
    [this.time, this.#clock] = [0, new Clock()];
    this.#publish();
  }

  /** Seconds by which the picture is behind the world, since it is drawn between steps. It is less than one step. */
  get lag() {
    return this.#clock.lead;
  }

  /** How the world is drawn. */
  get display() {
    return this.#screen.display;
  }

  /** @param {Partial<Display>} changes What is left out stays as it is. */
  setDisplay(changes) {
    this.#screen.setDisplay(changes);
  }

  /**
   * The part of the world that fills the canvas, or `null` for all of it. It stays as it is for another world.
   * @returns {Readonly<Camera> | null}
   */
  get camera() {
    return this.#screen.camera;
  }

  /** @param {Camera | null} camera */
  set camera(camera) {
    this.#screen.camera = camera;
  }

  /**
   * Leaves a body out of the picture, for you to draw.
   * @param {number} id
   * @param {boolean} [hidden]
   */
  hideBody(id, hidden = true) {
    setHidden(this.world, id, Boolean(hidden));
  }

  /** Where the world's four edges are in the viewport, in CSS pixels. If the canvas is turned, the box around them. */
  bounds() {
    return this.#screen.picture.viewport.bounds();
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
    // The world's own check, so that a bad point throws here and not in the loop.
    this.world.distance(point);
    this.onPoint(point);
    this.#screen.gestures.move(id, point, time, this.stirs);
  }

  /**
   * Presses it, which asks `onPress` for a gesture.
   * @param {number | string} id
   * @param {Point} point
   */
  press(id, point) {
    this.world.distance(point);
    this.lift(id);
    const gesture = this.onPress(point);
    if (this.#mounted) this.#screen.gestures.press(id, gesture);
  }

  /**
   * Ends its gesture and its stroke.
   * @param {number | string} [id] Every gesture ends, unless given.
   */
  lift(id) {
    this.#screen.gestures.lift(id);
  }

  /** Stops for good, and lets go of the canvas. It does not free the world. */
  destroy() {
    if (this.#screen.isDestroyed) return;
    this.lift();
    this.#mounted = undefined;
    this.#screen.destroy();
  }

  get #current() {
    this.#assertAlive();
    if (!this.#mounted) throw new Error("this player has no world yet");
    return this.#mounted;
  }

  #assertAlive() {
    if (this.#screen.isDestroyed) throw new Error("this player has been destroyed");
  }

  /** @param {number} now */
  #frame(now) {
    const [screen, frame] = [this.#screen, { now, steps: 0, stepping: 0, range: 0 }];
    beforeFrame.get(this)?.(screen.picture.viewport);
    screen.gestures.hold();
    if (this.paused) {
      screen.rest();
      // A device may fail at any time.
      if (this.#mounted) this.#isDeviceBehind();
    } else {
      this.#catchUp(frame);
      screen.measure(now, frame.stepping);
    }
    // A callback may have destroyed the player.
    if (!this.#mounted) return;
    this.#capture();
    if (isAsleep(this.world)) screen.drawAsleep(this.time);
    else screen.draw(this.time, this.#clock.lead, this.paused);
    this.#publish();
    this.onFrame({ ...frame, range: screen.picture.range });
  }

  /** @param {Frame} frame */
  #catchUp(frame) {
    const due = this.#clock.tick(frame.now);
    const start = performance.now();
    while (this.#mounted && !this.paused && frame.steps < due && frame.stepping < STEPPING_BUDGET) {
      if (this.#isDeviceBehind()) {
        // The picture waits at the last step, and the time is dropped.
        this.#clock.lead = 0;
        return;
      }
      frame.steps++;
      for (const stir of this.#screen.gestures.strokes.takeForStep(frame.now, due - frame.steps)) this.world.stir(stir);
      this.#step();
      frame.stepping = performance.now() - start;
    }
  }

  #step() {
    beforeStep.get(this)?.();
    const driver = driverOrNone(this.world);
    if (driver && !driver.isBehind()) driver.queueStep(STEP);
    else this.world.step(STEP);
    this.time += STEP;
    this.onStep();
  }

  /** It throws if the device has failed. */
  #isDeviceBehind() {
    return driverOrNone(this.world)?.isBehind() ?? false;
  }

  /** Gives the picture a copy of the world, if that has changed. */
  #capture() {
    const [mounted, { picture, display }] = [this.#current, this.#screen];
    const hidden = hiddenBodies(mounted.world);
    if (hidden !== mounted.hidden) picture.setHidden((mounted.hidden = hidden));
    const shot = isOnGpu(mounted.world) ? picture.shot(this.#clock.lead) : undefined;
    if (!mounted.frames.hasNews(display.view, shot)) return;
    const frame = mounted.frames.capture(display.view, mounted.buffer, shot);
    // A world that is restored from a snapshot may become any other.
    const size = frame.scenery?.size;
    if (size && String(size) !== String(picture.viewport.worldSize)) this.#screen.start(size);
    picture.setFrame(frame);
    mounted.buffer = frame.bytes.buffer;
  }

  #publish() {
    if (this.#mounted) this.#screen.publish(this.time, this.world.particleCount);
  }
}
