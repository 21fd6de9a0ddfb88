// All that the page can ask of the worker, and all that it is told.

import { FrameSource, isAlive, isAsleep, STEPPING_BUDGET, tethers, transfersOf } from "../../lib/internal.js";
import { Edits } from "./edits.js";
import { EngineChoice } from "./engine-choice.js";
import { inspect } from "./inspection.js";
import { Joining } from "./joining.js";
import { Playback } from "./playback.js";
import { Selection } from "./selection.js";
import { Simulation } from "./simulation.js";
import { firstFrame } from "./trial.js";

/** @import { Stir } from "../../lib/index.js" */
/** @import { Shot, WorldFrame } from "../../lib/internal.js" */
/** @import { Change } from "./edits.js" */
/** @import { Choice } from "./engine-choice.js" */
/** @import { Findings, Probes } from "./inspection.js" */
/** @import { Settings } from "./simulation.js" */

/**
 * A call of a method of one of the service's parts. Each gets one reply, and they come in order.
 * @typedef {{ part: "engine" | "frames" | "simulation" | "playback" | "edits" | "selection" | "joining"
 *   | "engineChoice", method: string, args: unknown[] }} Request
 * @typedef {{ result?: unknown, error?: { message: string, kind?: string }, news: News }} Reply
 */

/**
 * What a request has changed of all that the page shows in its controls.
 * @typedef {object} News
 * @property {Settings} [settings]
 * @property {{ report?: Report }} [newWorld] With its first frame, if there was memory for that.
 * @property {Choice} [choice] Of the engine.
 * @property {Change[]} changes
 */

/**
 * @typedef {object} FrameRequest
 * @property {Stir[][]} steps The stirs of each step that is due.
 * @property {WorldFrame["view"]} view
 * @property {Probes} probes
 * @property {Shot} [shot] What is in view, for a world on the GPU, whose liquid is drawn there.
 * @property {ArrayBuffer} [buffer] That of an earlier frame, to use again.
 */

/**
 * A frame, and what is drawn over it.
 * @typedef {object} Report
 * @property {WorldFrame} [frame] Unless the world is asleep or on the GPU, and it would be the same as the last.
 * @property {boolean} isAsleep
 * @property {boolean} isOnGpu
 * @property {number} threads
 * @property {number} time Simulated seconds.
 * @property {number} particles
 * @property {number} steps How many were taken for it.
 * @property {number} stepping The milliseconds that those took, or on the GPU, that it took to queue them.
 * @property {Float64Array} tethers
 * @property {ReturnType<Selection["outline"]>} selection
 * @property {ReturnType<Joining["preview"]>} joining
 * @property {ReturnType<Playback["past"]>} past
 * @property {Findings} findings
 */

export class Service {
  simulation = new Simulation();
  edits = new Edits(this.simulation);
  playback = new Playback(this.simulation, this.edits);
  selection = new Selection(this.simulation, this.edits);
  joining = new Joining(this.simulation, this.edits);
  engineChoice = new EngineChoice(this.simulation, this.edits);
  frames = { next: (/** @type {FrameRequest} */ request) => this.#nextFrame(request), first: firstFrame };

  /** @type {FrameSource | undefined} */
  #source;
  /** @type {WorldFrame["view"]} */
  #view = "liquid";
  /** The simulation's counts, as the page last heard of them. */
  #told = { ...this.simulation.revisions };
  /** @type {Transferable[]} */
  #transfers = [];

  constructor() {
    this.engineChoice.onMove = () => this.#forgetWorld();
  }

  /** @returns {News} */
  news() {
    const [{ revisions }, told] = [this.simulation, this.#told];
    /** @type {News} */
    const news = { changes: this.edits.takeChanges(), choice: this.engineChoice.takeNews() };
    this.#told = { ...revisions };
    if (revisions.settings !== told.settings && isAlive(this.simulation.world))
      news.settings = this.simulation.settings();
    if (revisions.rewinds !== told.rewinds) this.#letGo();
    if (revisions.worlds !== told.worlds) news.newWorld = { report: this.#firstReport() };
    return news;
  }

  /** The buffers of the reply, which are handed over without a copy. */
  takeTransfers() {
    return this.#transfers.splice(0);
  }

  /** The ids that these hold mean nothing in another world, or at another moment. */
  #letGo() {
    this.selection.clear();
    this.joining.clear();
  }

  #forgetWorld() {
    this.#source = undefined;
    this.#letGo();
  }

  #firstReport() {
    this.#forgetWorld();
    try {
      return this.#nextFrame({ steps: [], view: this.#view, probes: {} });
    } catch {
      // The page's own request for a frame will meet the same error, and deal with it.
      return (this.#source = undefined);
    }
  }

  /**
   * @param {FrameRequest} request
   * @returns {Report}
   */
  #nextFrame({ steps: due, view, probes, shot, buffer }) {
    const [{ simulation }, start] = [this, performance.now()];
    let [steps, stepping] = [0, 0];
    for (const stirs of due) {
      // Those of a step that is dropped wait for the next.
      for (const stir of stirs) simulation.world.stir(stir);
      if (stepping >= STEPPING_BUDGET || simulation.gpu?.isBehind) continue;
      this.playback.step();
      [steps, stepping] = [steps + 1, performance.now() - start];
    }
    const { world, time } = simulation;
    const overlays = {
      tethers: tethers(world),
      selection: this.selection.outline(),
      joining: this.joining.preview(),
      findings: inspect(world, probes),
    };
    const [source, state] = [
      (this.#source ??= new FrameSource(world)),
      { isAsleep: isAsleep(world), isOnGpu: Boolean(simulation.gpu), threads: world.threadCount },
    ];
    this.#view = view;
    const isWanted = state.isOnGpu ? shot && source.hasNews(view, shot) : !state.isAsleep || source.hasNews(view);
    const frame = isWanted ? source.capture(view, buffer, shot) : undefined;
    if (frame) this.#transfers.push(...transfersOf(frame));
    return {
      frame,
      time,
      ...state,
      particles: world.particleCount,
      steps,
      stepping,
      past: this.playback.past(),
      ...overlays,
    };
  }
}
