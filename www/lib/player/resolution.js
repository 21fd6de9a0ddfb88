// Lowers the resolution while drawing holds the frame rate back, and raises it when there is room.

/** Seconds of frames in one measurement: enough to average a dozen, and soon enough to help. */
const WINDOW = 0.4;

/** Seconds per frame above which drawing is too slow. A 60 Hz screen then misses every other refresh or so. */
const SLOW = 1 / 38;

/** Seconds per frame below which drawing has room. A 60 Hz screen then misses hardly any. */
const QUICK = 1 / 56;

/** Each change is this factor in width, which saves about a third of the pixels. */
const NOTCH = 0.8;

export class Resolution {
  /** The share of the full width and height to draw at. */
  scale;
  /** Whether drawing is too slow even at the lowest resolution. */
  isAtItsEnd = false;
  #frames = 0;
  #seconds = 0;
  #stepping = 0;
  /** Measurements in a row that were slow, and that were quick. */
  #slow = 0;
  #quick = 0;
  /** How many quick ones it takes to try a higher resolution. */
  #patience = 4;
  /** Whether the frame rate was exactly 30 before the resolution began to fall. */
  #startedAtThirty = false;
  /** Whether it stayed there however low the resolution went: the browser is saving power. */
  #throttled = false;

  /** @param {number} [scale] What to try first. */
  constructor(scale = 1) {
    this.scale = scale;
  }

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
    const atThirty = Math.abs(30 * perFrame - 1) < 0.01;
    this.#frames = this.#seconds = this.#stepping = 0;

    const isSlow = perFrame > (this.#throttled ? 1.5 * SLOW : SLOW) && drawing > SLOW / 2;
    this.#slow = isSlow ? this.#slow + 1 : 0;
    this.#quick = perFrame < QUICK ? this.#quick + 1 : 0;
    // One slow measurement may be a hiccup.
    this.isAtItsEnd = this.#slow >= 2 && this.scale <= least && !(atThirty && this.#startedAtThirty);
    if (this.#slow >= 2) {
      if (this.scale === 1) this.#startedAtThirty = atThirty;
      if (this.scale <= least && atThirty && this.#startedAtThirty) [this.scale, this.#throttled] = [1, true];
      else this.scale = Math.max(least, this.scale * NOTCH);
    } else if (this.#quick >= this.#patience && this.scale < 1) {
      this.scale = Math.min(1, this.scale / NOTCH);
      this.#quick = 0;
      // Each try waits longer than the last, so that the picture does not keep changing.
      this.#patience = Math.min(2 * this.#patience, 64);
    }
  }
}
