// Records the tank as a video.

import { byId } from "../dom.js";
import { warn } from "../status.js";
import { paintStage } from "./stage-picture.js";

/** @import { Tank } from "../tank.js" */

/** In the order of how widely they play. */
const TYPES = ["video/mp4;codecs=avc1", "video/webm;codecs=vp8", "video/webm", "video/mp4"];

/** A video is held in memory until it ends, and this many seconds take about 90 MB. */
const MOST_SECONDS = 120;

/** Along the longer side, unless the window has more CSS pixels. A software encoder keeps up with that. */
const MOST_PIXELS = 1280;

export class Recorder {
  #canvas;
  #tank;
  #button = byId("stop-video", HTMLButtonElement);
  /** @type {{ recorder: MediaRecorder, context: CanvasRenderingContext2D, since: number, release: () => void } | undefined} */
  #take;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Tank} tank
   */
  constructor(canvas, tank) {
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
    recorder.start(1000);
    this.#take = { recorder, context, since: performance.now(), release: this.#tank.holdBest() };
    this.#button.hidden = false;
  }

  /** Call after each frame is drawn. */
  record() {
    if (!this.#take) return;
    const { context, since } = this.#take;
    paintStage(context);
    const seconds = Math.floor((performance.now() - since) / 1000);
    const label = `Stop recording, ${seconds} s`;
    if (this.#button.textContent !== label) this.#button.textContent = label;
    if (seconds >= MOST_SECONDS) this.#stop();
  }

  #stop() {
    if (this.#take?.recorder.state === "recording") this.#take.recorder.stop();
    this.#take?.release();
    this.#take = undefined;
    this.#button.hidden = true;
  }
}
