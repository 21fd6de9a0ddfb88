// Takes the world forward by steps, and back by snapshots.
//
// Going back undoes play, which is what Reset clears: stirs, blasts, and what was poured, sponged or dropped. It keeps
// what the sliders have set. Any other edit is a new beginning that it does not go past, so no drawing is ever lost.

import { isAsleep, isOutOfMemory, STEP } from "../../lib/internal.js";
import { Timeline } from "./timeline.js";

/** @import { Edits, Play } from "./edits.js" */
/** @import { Simulation } from "./simulation.js" */

export class Playback {
  #simulation;
  #edits;
  /** @type {Timeline<Play>} */
  #timeline = new Timeline();
  /** The revision of the set-up that the timeline is of. */
  #setUp = NaN;
  /** Whether there has been no memory for a snapshot of this set-up. It then leaves what there is to the world. */
  #hasGivenUp = false;
  /**
   * While it is rewound: the step that it left, and the count of the simulation's commands then.
   * @type {{ steps: number, commands: number } | undefined}
   */
  #present;

  /**
   * @param {Simulation} simulation
   * @param {Edits} edits
   */
  constructor(simulation, edits) {
    this.#simulation = simulation;
    this.#edits = edits;
  }

  /** The seconds that there are to go back through, and how many of them it has. */
  past() {
    this.#catchUp();
    const { steps } = this.#simulation;
    const present = this.#present?.steps ?? steps;
    const span = (present - (this.#timeline.first ?? present)) * STEP;
    return { span, back: (present - steps) * STEP, isRewound: Boolean(this.#present) };
  }

  step() {
    this.#catchUp();
    this.#playOn();
    const { world, steps } = this.#simulation;
    if (!this.#edits.isEditingSetUp && this.#timeline.isDue(steps, isAsleep(world))) this.#record();
    this.#simulation.step();
  }

  /**
   * Goes to the snapshot that is nearest to so many seconds before the present. The present stays where it was, and can
   * be gone back to, until the world is stepped or played with.
   * @param {number} seconds
   */
  seek(seconds) {
    const simulation = this.#simulation;
    if (this.past().span === 0) return;
    if (!this.#present) {
      this.#edits.commit();
      this.#record();
      this.#present = { steps: simulation.steps, commands: simulation.revisions.commands };
    }
    const entry = this.#timeline.nearest(this.#present.steps - seconds / STEP);
    if (!entry || entry.steps === simulation.steps) return;
    this.#edits.rewind(entry.note, () => simulation.rewind(entry.bytes, entry.steps));
  }

  /** Takes note of what has been done to the world since the last call. */
  #catchUp() {
    if (this.#setUp !== this.#edits.setUpRevision) {
      this.#timeline = new Timeline();
      [this.#setUp, this.#present, this.#hasGivenUp] = [this.#edits.setUpRevision, undefined, false];
    } else if (this.#present && this.#present.commands !== this.#simulation.revisions.commands) {
      this.#playOn();
    }
  }

  /** Makes the moment that it has gone back to the present. */
  #playOn() {
    if (this.#present) this.#timeline.dropFrom(this.#simulation.steps + 1);
    this.#present = undefined;
  }

  #record() {
    const { world, steps } = this.#simulation;
    try {
      if (!this.#hasGivenUp) this.#timeline.record(world, steps, this.#edits.play);
    } catch (error) {
      if (!isOutOfMemory(error) && !(error instanceof RangeError)) throw error;
      this.#timeline = new Timeline();
      this.#hasGivenUp = true;
    }
  }
}
