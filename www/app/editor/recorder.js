// Records the tank as a video.

import { STEP } from "../../lib/internal.js";
import { byId } from "../dom.js";
import { attempt, warn, whileBusy } from "../status.js";
import { Reel } from "./reel.js";
import { paintStage } from "./stage-picture.js";

/** @import { Tank, TankFrame } from "../tank.js" */

/**
 * @typedef {object} Take
 * @property {MediaRecorder} recorder
 * @property {CanvasRenderingContext2D} context What that records.
 * @property {Reel} [reel] If the frames come too slowly to be recorded at once.
 * @property {number} since When it began, in milliseconds.
 * @property {number} kept When its last frame was.
 * @property {() => void} release Lets go of the best tier.
 */

/** In the order of how widely they play. */
const TYPES = ["video/mp4;codecs=avc1", "video/webm;codecs=vp8", "video/webm", "video/mp4"];

/** A video is held in memory until it ends, and this many seconds take about 90 MB. */
const MOST_SECONDS = 120;

/** Along the longer side, unless the window has more CSS pixels. A software encoder keeps up with that. */
const MOST_PIXELS = 1280;

/** Seconds between the frames of a reel while the tank is paused. */
const PAUSED_FRAME = 0.1;

export class Recorder {
  #canvas;
  #tank;
  #holdStill;
  #button = byId("stop-video", HTMLButtonElement);
  /** @type {Take | undefined} */
  #take;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Tank} tank
   * @param {() => () => void} holdStill Pauses, and returns a function that puts things back as they were.
   */
  constructor(canvas, tank, holdStill) {
    this.#holdStill = holdStill;
    this.#canvas = canvas;
    this.#tank = tank;
    this.#button.addEventListener("click", () => this.#stop());
  }

  /** @param {(video: Blob, ending: string) => void} onDone */
  start(onDone) {
    this.#stop();
    const mimeType = "MediaRecorder" in window && TYPES.find((type) => MediaRecorder.isTypeSupported(type));
    // The tank's resolution comes and goes, and a video's cannot. Encoders want even sides.
    const box = [this.#canvas.clientWidth, this.#canvas.clientHeight];
    const ratio = Math.max(1, Math.min(devicePixelRatio, MOST_PIXELS / Math.max(...box)));
    const [width, height] = box.map((side) => Math.max(16, 2 * Math.ceil((side * ratio) / 2)));
    const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
    if (!mimeType || !context) return warn("This browser cannot record video.");

    const stream = context.canvas.captureStream(30);
    const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: 6e6 });
    /** @type {Blob[]} */
    const parts = [];
    recorder.addEventListener("dataavailable", ({ data }) => parts.push(data));
    recorder.addEventListener("stop", () => {
      if (this.#take?.recorder === recorder) this.#stop();
      for (const track of stream.getTracks()) track.stop();
      const video = new Blob(parts, { type: mimeType.split(";")[0] });
      if (video.size > 0) onDone(video, `.${video.type.slice("video/".length)}`);
      else warn("The browser recorded nothing. Try a longer take.");
    });
    const reel = this.#tank.isBestSlow ? new Reel() : undefined;
    if (!reel) recorder.start(1000);
    const [since, release] = [performance.now(), this.#tank.holdBest()];
    this.#take = { recorder, context, reel, since, release, kept: since };
    this.#button.hidden = false;
  }

  /** @param {TankFrame} frame Call after each is drawn. */
  record({ now, steps }) {
    const take = this.#take;
    if (!take) return;
    const { context, reel, since } = take;
    // While it is paused, the hand sets the pace.
    const lasted = this.#tank.paused ? (now - take.kept) / 1000 : steps * STEP;
    if (!reel || lasted >= (this.#tank.paused ? PAUSED_FRAME : STEP)) {
      paintStage(context);
      reel?.add(context.canvas, lasted);
      take.kept = now;
    }
    const seconds = (performance.now() - since) / 1000;
    const label = `Stop recording, ${Math.floor(reel?.seconds ?? seconds)} s`;
    if (this.#button.textContent !== label) this.#button.textContent = label;
    if (seconds >= MOST_SECONDS) this.#stop();
  }

  #stop() {
    const take = this.#take;
    this.#take = undefined;
    this.#button.hidden = true;
    take?.release();
    if (take?.reel) attempt(whileBusy("Making the video…", this.#replay(take.reel, take)));
    else if (take?.recorder.state === "recording") take.recorder.stop();
  }

  /**
   * @param {Reel} reel
   * @param {Take} take
   */
  async #replay(reel, { recorder, context }) {
    const resume = this.#holdStill();
    try {
      await reel.play(context, () => recorder.start(1000));
    } finally {
      recorder.stop();
      resume();
    }
  }
}
