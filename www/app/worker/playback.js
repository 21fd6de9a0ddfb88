// Takes the world forward by steps, and back by snapshots.
//
// Going back undoes play, which is what Reset clears: stirs, blasts, and what was poured, sponged or dropped. It keeps
// what the sliders have set. Any other edit is a new beginning that it does not go past, so no drawing is ever lost.
//
// The GPU takes no snapshots. Its backups are kept instead, and become snapshots once the world is on the CPU.

import { isAsleep, isOutOfMemory, STEP } from "../../lib/internal.js";
import { SPAN, Timeline } from "./timeline.js";
import { withTrial } from "./trial.js";

/** @import { Edits, Play } from "./edits.js" */
/** @import { Backup } from "./gpu/run.js" */
/** @import { Simulation } from "./simulation.js" */

export class Playback {
  #simulation;
  #edits;
  /** @type {Timeline<Play>} */
  #timeline = new Timeline();
  /**
   * Oldest first.
   * @type {{ backup: Backup, play: Play }[]}
   */
  #backups = [];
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
    const span = (present - (this.#timeline.first ?? this.#backups.at(0)?.backup.steps ?? present)) * STEP;
    return { span, back: (present - steps) * STEP, isRewound: Boolean(this.#present) };
  }

  step() {
    this.#catchUp();
    this.#playOn();
    const { world, steps, gpu } = this.#simulation;
    if (gpu) this.#keep(gpu.backup);
    else if (!this.#edits.isEditingSetUp && this.#timeline.isDue(steps, isAsleep(world))) this.#record();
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
    simulation.cpuWorld("rewind");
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
      [this.#timeline, this.#backups] = [new Timeline(), []];
      [this.#setUp, this.#present, this.#hasGivenUp] = [this.#edits.setUpRevision, undefined, false];
    } else if (this.#present && this.#present.commands !== this.#simulation.revisions.commands) {
      this.#playOn();
    }
    if (!this.#simulation.gpu && this.#backups.length > 0) this.#recordBackups();
  }

  /** @param {Backup} backup One from before the last command may be of another set-up, or have other play in it. */
  #keep(backup) {
    const { steps, revisions } = this.#simulation;
    if (backup === this.#backups.at(-1)?.backup || backup.commands !== revisions.commands) return;
    const recent = this.#backups.filter((kept) => kept.backup.steps > steps - SPAN);
    if (!this.#edits.isEditingSetUp) this.#backups = [...recent, { backup, play: this.#edits.play }];
  }

  /** A world's ids follow from what it is made with, so only those with all the present bodies and joints will do. */
  #recordBackups() {
    const { world } = this.#simulation;
    for (const { backup, play } of this.#backups.splice(0)) {
      const { bodies = [], joints = [] } = backup.scene;
      if (bodies.length !== world.bodies().length || joints.length !== world.joints().length) continue;
      this.#ifRoom(() => withTrial(backup.scene, (then) => this.#timeline.record(then, backup.steps, play)));
    }
  }

  /** Makes the moment that it has gone back to the present. */
  #playOn() {
    if (this.#present) this.#timeline.dropFrom(this.#simulation.steps + 1);
    this.#present = undefined;
  }

  #record() {
    const [world, { steps }] = [this.#simulation.cpuWorld("rewind"), this.#simulation];
    this.#ifRoom(() => this.#timeline.record(world, steps, this.#edits.play));
  }

  /** @param {() => void} record */
  #ifRoom(record) {
    try {
      if (!this.#hasGivenUp) record();
    } catch (error) {
      if (!isOutOfMemory(error) && !(error instanceof RangeError)) throw error;
      this.#timeline = new Timeline();
      this.#hasGivenUp = true;
    }
  }
}
