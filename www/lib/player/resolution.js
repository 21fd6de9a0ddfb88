// Lowers the resolution while drawing holds the frame rate back, and raises it when there is room.

/** Seconds of frames in one measurement. */
const WINDOW = 0.4;

/** Seconds per frame above which drawing is too slow, and below which it has room. */
const SLOW = 1 / 40;
const QUICK = 1 / 56;

/** Each change is this factor in width. */
const NOTCH = 0.8;

export class Resolution {
  /** The share of the full width and height to draw at. */
  scale = 1;
  #frames = 0;
  #seconds = 0;
  #stepping = 0;
  /** Quick measurements in a row, and how many it takes to try a higher resolution. */
  #quick = 0;
  #patience = 5;
  /** The time per frame before the resolution began to fall. */
  #before = Infinity;

  /**
   * @param {number} seconds Since the last frame.
   * @param {number} stepping How many of those went to the simulation, which no resolution can help.
   * @param {number} least The lowest scale that still looks good.
   */
  record(seconds, stepping, least) {
    this.#frames++;
    this.#seconds += Math.min(seconds, WINDOW / 3);
    this.#stepping += stepping;
    if (this.#seconds < WINDOW) return;
    const perFrame = this.#seconds / this.#frames;
    const drawing = (this.#seconds - this.#stepping) / this.#frames;
    this.#frames = this.#seconds = this.#stepping = 0;

    this.#quick = perFrame < QUICK ? this.#quick + 1 : 0;
    if (this.#patience === Infinity && perFrame < 1.15 * this.#before) return;
    if (perFrame > SLOW && drawing > SLOW / 2) {
      this.#lower(perFrame, least);
    } else if (this.#quick >= this.#patience && this.scale < 1) {
      this.scale = Math.min(1, this.scale / NOTCH);
      this.#quick = 0;
      // Each try waits longer than the last, so that the picture does not keep changing.
      this.#patience *= 2;
    }
  }

  /**
   * @param {number} perFrame
   * @param {number} least
   */
  #lower(perFrame, least) {
    if (this.scale === 1) [this.#before, this.#patience] = [perFrame, Math.min(this.#patience, 40)];
    if (this.scale > least) {
      this.scale = Math.max(least, this.scale * NOTCH);
    } else if (Math.abs(perFrame * 30 - 1) < 0.03 && Math.abs(this.#before * 30 - 1) < 0.03) {
      // Thirty frames a second at any resolution: the browser is saving power, so draw sharply.
      [this.scale, this.#patience] = [1, Infinity];
    }
  }
}
