// The sandbox's canvas. Its world is in a worker: each animation frame asks for the steps that are due, and draws what
// the last one asked for meanwhile. So stepping and drawing each have a core, and a stir shows in the second frame.

import { Clock, MOST_STEPS_PER_FRAME, Screen, STEP, unitOf } from "../lib/internal.js";

/** @import { TentativeGesture } from "../lib/internal.js" */
/** @import { Display, Frame, Point } from "../lib/player/index.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Probes } from "./worker/inspection.js" */
/** @import { News, Report } from "./worker/service.js" */
/** @import { Settings } from "./worker/simulation.js" */

/** @typedef {Frame & { isDrawn: boolean, drawing: number }} TankFrame With whether the picture has changed in it, and the
 * milliseconds that drawing took. */

/** CSS pixels. Shares of it that suit a fingertip are the same as those of a world's unit, seen whole on a tablet. */
const SCREEN_UNIT = 600;

export class Tank {
  /** While it is, no step is asked for. Changes to the world are still drawn. */
  paused = false;
  /** Whether the picture moves although it is paused, and so has no time for the full resolution. */
  isRewinding = false;
  /** Whether a pointer that holds nothing stirs. */
  stirs = true;
  /**
   * As of the worker's last reply.
   * @type {Settings}
   */
  settings = {
    size: [1, 1],
    gravity: [0, 0],
    atmosphere: 0,
    materials: [],
    reactions: [],
    look: {},
    field: { columns: 1, rows: 1, cell: 1 },
  };
  /**
   * What came with the latest frame.
   * @type {Omit<Report, "frame"> | undefined}
   */
  report;
  /** Called when the world is another. */
  onWorld = () => {};
  /** @type {(now: number) => void} */
  beforeFrame = () => {};
  /** @type {(frame: TankFrame) => void} */
  onFrame = () => {};
  /**
   * Called when a step or a drawing has failed. The loop stops until there is another world.
   * @type {(error: unknown) => void}
   */
  onError = (error) => reportError(error);
  /** @type {(point: Point) => TentativeGesture | undefined} */
  onPress = () => undefined;
  /** @type {(point: Point) => void} */
  onPoint = () => {};
  /**
   * What the inspectors want to know of the next frame.
   * @type {() => Probes}
   */
  probes = () => ({});

  worker;
  #screen;
  #clock = new Clock();
  #isRunning = false;
  /** The start of the latest animation frame, in milliseconds. */
  #now = 0;
  /** Steps that are due and not yet asked for, and those of the request under way, if there is one. */
  #due = 0;
  /** @type {number | undefined} */
  #asked;
  /** Whether an animation frame has passed during that request. */
  #isLate = false;
  /** The view and the probes of the last request. */
  #question = "";
  /** @type {ArrayBuffer | undefined} */
  #buffer;
  /** Since the last animation frame: the steps that have arrived, and their milliseconds. */
  #steps = 0;
  #stepping = 0;
  /** A picture may be saved while a video is recorded. */
  #bestHolds = 0;
  /** @type {(() => void)[]} */
  #awaitingPicture = [];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Display} display
   * @param {Connection} worker
   */
  constructor(canvas, display, worker) {
    this.worker = worker;
    this.#screen = new Screen(
      canvas,
      { display, runsOffScreen: true },
      {
        frame: (now) => this.#frame(now),
        fail: (error) => {
          this.#isRunning = false;
          this.onError(error);
        },
        rest: () => {
          this.#clock.rest();
          this.#due = 0;
        },
        takesPointers: () => true,
        move: (id, point, time) => this.move(id, point, time),
        press: (id, point) => this.press(id, point),
        lift: (id) => this.lift(id),
      },
    );
  }

  /** The world's width and height. */
  get size() {
    return this.settings.size;
  }

  /** The longer of the two. */
  get scale() {
    return Math.max(...this.size);
  }

  /** The length that tools are sized by. */
  get unit() {
    return unitOf(this.size);
  }

  /** The metres that the canvas shows. */
  get region() {
    return this.#screen.picture.viewport.region;
  }

  /** The same as `unit` for what is measured against a hand, such as a grab's reach. It shrinks as the view zooms in. */
  get screenUnit() {
    const { left, right } = this.region;
    return (SCREEN_UNIT * (right - left)) / Math.max(innerWidth, 1);
  }

  /** @param {{ center: Point, height: number }} camera */
  set camera(camera) {
    this.#screen.camera = camera;
  }

  /** @param {"auto" | "best" | "fast"} quality */
  set quality(quality) {
    this.#screen.picture.quality = quality;
  }

  /**
   * Draws on the best tier at the full resolution, from now until what it returns is called.
   * @returns {() => void}
   */
  holdBest() {
    const { picture } = this.#screen;
    this.#bestHolds++;
    picture.holdBest(true);
    picture.redraw();
    return () => picture.holdBest(--this.#bestHolds > 0);
  }

  /**
   * Waits until the picture suits the view and the tier. That of a world on the GPU must come from the worker for it.
   * @returns {Promise<void>} It is fulfilled in the animation frame that draws it.
   */
  async pictureSuits() {
    if (this.#screen.picture.needsFrame) await new Promise((resolve) => this.#awaitingPicture.push(() => resolve(0)));
  }

  /**
   * Draws all of the world and nothing else, whatever is in view, for as long as it takes to copy the canvas.
   * @param {() => void} copy
   */
  showWhole(copy) {
    const screen = this.#screen;
    const { camera } = screen;
    screen.camera = null;
    screen.picture.redraw();
    copy();
    screen.camera = camera;
    screen.picture.redraw();
  }

  /** Whether the best tier would be drawn in software, at a few frames a second. */
  get isBestSlow() {
    return this.#screen.picture.isBestSlow;
  }

  get time() {
    return this.report?.time ?? 0;
  }

  get particleCount() {
    return this.report?.particles ?? 0;
  }

  get isOnGpu() {
    return this.report?.isOnGpu ?? false;
  }

  /** Whether the world may have changed since the report. A running one has only been stepped. */
  get isStale() {
    return this.worker.hasSentChanges || this.#asked === 0;
  }

  get display() {
    return this.#screen.display;
  }

  /** @param {Partial<Display>} changes */
  setDisplay(changes) {
    this.#screen.setDisplay(changes);
  }

  /** Takes one step, even while paused. One that fails is reported as a frame's would be. */
  step() {
    this.#clock = new Clock();
    return this.worker.playback.step().catch((error) => this.#fail(error));
  }

  /**
   * As a player's.
   * @param {number | string} id
   * @param {Point} point
   * @param {number} time Milliseconds.
   */
  move(id, point, time) {
    this.onPoint(point);
    this.#screen.gestures.move(id, point, time, this.stirs);
  }

  /**
   * @param {number | string} id
   * @param {Point} point
   */
  press(id, point) {
    this.lift(id);
    if (this.#isRunning) this.#screen.gestures.press(id, this.onPress(point));
  }

  /** @param {number | string} [id] Every gesture ends, unless given. */
  lift(id) {
    this.#screen.gestures.lift(id);
  }

  /** @param {News} news */
  hear({ settings, newWorld }) {
    this.settings = settings ?? this.settings;
    if (!newWorld) return;
    this.#screen.start(this.size);
    [this.#clock, this.#due, this.#question, this.#isRunning] = [new Clock(), 0, "", true];
    this.report = undefined;
    if (newWorld.report) this.#take(newWorld.report);
    this.#screen.publish(this.time, this.particleCount);
    this.onWorld();
  }

  /** @param {number} now */
  #frame(now) {
    const screen = this.#screen;
    // The picture shows the time of the last animation frame, as nearly as the steps that have arrived allow.
    const lag = Math.max(0, this.#clock.lead - (this.#due + (this.#asked ?? 0)) * STEP);
    this.#now = now;
    this.beforeFrame(now);
    if (this.paused) {
      screen.rest();
    } else {
      this.#due = Math.min(this.#due + this.#clock.tick(now), MOST_STEPS_PER_FRAME);
      screen.measure(now, 0);
    }
    if (this.#asked === undefined) this.#ask();
    else this.#isLate = true;

    const start = performance.now();
    const isStill = this.paused && !this.isRewinding;
    const isDrawn = this.report?.isAsleep ? screen.drawAsleep(this.time) : screen.draw(this.time, lag, isStill);
    const drawing = performance.now() - start;
    screen.publish(this.time, this.particleCount);
    const frame = { now, steps: this.#steps, stepping: this.#stepping, range: screen.picture.range, isDrawn, drawing };
    this.#steps = this.#stepping = 0;
    this.onFrame(frame);
    if (!screen.picture.needsFrame) for (const resolve of this.#awaitingPicture.splice(0)) resolve();
  }

  /** Asks for a frame, unless it would be the same as the last. Only one is under way, so none piles up. */
  #ask() {
    const { gestures, display, picture } = this.#screen;
    gestures.hold();
    const [count, probes] = [this.paused ? 0 : this.#due, this.probes()];
    const question = JSON.stringify([display.view, probes]);
    if (count === 0 && !this.worker.hasSentChanges && question === this.#question && !picture.needsFrame) return;
    const steps = Array.from({ length: count }, (_, index) =>
      gestures.strokes.takeForStep(this.#now, count - 1 - index),
    );
    const shot = this.isOnGpu || !this.report ? picture.shot(this.paused ? 0 : this.#clock.lead) : undefined;
    const answer = this.worker.nextFrame({ steps, view: display.view, probes, shot, buffer: this.#buffer });
    [this.#asked, this.#due, this.#isLate] = [count, 0, false];
    [this.#question, this.#buffer, this.worker.hasSentChanges] = [question, undefined, false];
    answer.then(
      (report) => {
        this.#asked = undefined;
        this.#take(report);
        // A worker that is behind does not wait for the next animation frame.
        if (this.#isLate && this.#isRunning) this.#ask();
      },
      (error) => {
        this.#asked = undefined;
        this.#fail(error);
      },
    );
  }

  /** @param {Report} report */
  #take({ frame, ...report }) {
    [this.report, this.#buffer] = [report, frame?.bytes.buffer];
    this.#steps += report.steps;
    this.#stepping += report.stepping;
    try {
      if (frame) this.#screen.picture.setFrame(frame);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** @param {unknown} error Requests that were under way may fail in turn, and only the first counts. */
  #fail(error) {
    if (this.#isRunning) this.#screen.fail(error);
  }
}
