// Picks the end of a chart's legend: a round number that suits the readings, and that seldom changes.

/** The range is about this many times the readings' root mean square, so that few of them pass its end. */
const SPREAD = 2.2;

/** The share of the way to a higher reading that the estimate goes in a frame. It follows a splash in a moment. */
const RISING = 0.05;

/** The same toward a lower one. It is slower, so that the range holds between splashes. */
const FALLING = 0.01;

/** Pascals for each metre of the world, or a centimetre of water. A chart's smaller readings are noise. */
const LEAST_PRESSURE = 100;

/** Per second: a slow turn. A chart's smaller readings are noise. */
const LEAST_VORTICITY = 2;

/**
 * @param {import("./types.js").ViewName} view
 * @param {number[]} size The world's, in metres.
 */
export const rangeFor = (view, size) =>
  new Range(view === "pressure" ? LEAST_PRESSURE * Math.max(...size) : LEAST_VORTICITY);

export class Range {
  value = 1;
  /** The logarithm of the range that would suit. */
  #wanted = NaN;
  #least;

  /** @param {number} least Smaller readings are only noise, and are not stretched to fill the legend. */
  constructor(least) {
    this.#least = least;
  }

  /**
   * @param {number} typical The root mean square of a frame's readings.
   * @returns {boolean} Whether the range has changed.
   */
  record(typical) {
    const wanted = Math.log10(Math.max(SPREAD * typical, this.#least));
    // It jumps to a first reading, and to one far outside it.
    const isFar = !(wanted - this.#wanted < 1);
    this.#wanted = isFar ? wanted : this.#wanted + (wanted - this.#wanted) * (wanted > this.#wanted ? RISING : FALLING);
    if (!isFar && Math.abs(this.#wanted - Math.log10(this.value)) < 0.28) return false;
    const decade = Math.floor(this.#wanted);
    this.value = Number(`${[1, 2, 5, 10][Math.round(3 * (this.#wanted - decade))]}e${decade}`);
    return true;
  }
}
