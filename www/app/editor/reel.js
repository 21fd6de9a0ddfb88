// The frames of a video, for a device that draws them too slowly to record them as they come. They are played to the
// recorder afterwards, at the speed of the simulation.

/** Of each frame's JPEG. The video's own compression hides what this loses. */
const QUALITY = 0.92;

/** Milliseconds for which the last frame is shown. A stream takes it only when the page is next composed. */
const LAST_FRAME = 150;

/** @param {number} time Milliseconds. */
const until = (time) => new Promise((resolve) => setTimeout(resolve, time - performance.now()));

export class Reel {
  /** Of all the frames. */
  seconds = 0;
  /** @type {{ picture: Promise<Blob | null>, start: number }[]} */
  #frames = [];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} seconds For which the last frame lasted.
   */
  add(canvas, seconds) {
    if (this.#frames.length > 0) this.seconds += seconds;
    this.#frames.push({
      picture: new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY)),
      start: this.seconds,
    });
  }

  /**
   * Resolves once the last frame has been shown.
   * @param {CanvasRenderingContext2D} context
   * @param {() => void} onStart Called as the first is due, with that one on the canvas already.
   */
  async play(context, onStart) {
    const blobs = await Promise.all(this.#frames.map(({ picture }) => picture));
    /** @type {(blob: Blob | null | undefined, time: number) => Promise<void>} */
    const showAt = async (blob, time) => {
      const [picture] = await Promise.all([blob && createImageBitmap(blob), until(time)]);
      if (picture) context.drawImage(picture, 0, 0);
      picture?.close();
    };
    await showAt(blobs[0], 0);
    onStart();
    const began = performance.now();
    for (const [index, { start }] of this.#frames.entries()) await showAt(blobs[index], began + 1000 * start);
    await until(performance.now() + LAST_FRAME);
  }
}
