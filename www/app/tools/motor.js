// The speed and the direction of a motor: the one that is selected, or else the next that the Joint tool makes.

import { byId } from "../dom.js";
import { rounded, wireSlider } from "../slider.js";
import { attempt } from "../status.js";

/** @import { Tank } from "../tank.js" */

/** @typedef {{ speed: number, isLinear: boolean }} Motor In radians per second, or for a slider's, metres per second. */

/** Radians per second to a revolution per minute. */
const RPM = Math.PI / 30;

/** The revolutions per minute of a first motor. It is clockwise, so a wheel rolls to the right. */
const FIRST_RPM = -30;

/** A slider's motor at one step of the control, in the world's units per second. The last crosses it in about 4 s. */
const LINEAR_STEP = 0.002;

export class MotorControls {
  /** Radians per second, for the next motor. */
  newSpeed = Number((FIRST_RPM * RPM).toPrecision(4));
  #tank;
  #box = byId("motor", HTMLElement);
  #setSlider;
  /** @type {Motor | undefined} */
  #selected;
  /** The speed that is shown, and the way that it turns, which a speed of 0 does not tell. */
  #speed = 0;
  #way = -1;
  /** What the controls were last set from. */
  #source = "";
  /** The changes that the worker has yet to make, and the last report from before one. Those would set the slider back. */
  #unanswered = 0;
  /** @type {Tank["report"] | null} */
  #outdated = null;

  /** @param {Tank} tank */
  constructor(tank) {
    this.#tank = tank;
    this.#setSlider = wireSlider(
      "motor-speed",
      (speed) => this.#describe(speed),
      (speed) => this.#change(this.#way * speed),
      { toValue: (position) => position * this.#step, toPosition: (speed) => speed / this.#step },
    );
    byId("motor-reverse", HTMLElement).addEventListener("click", () => {
      this.#way = -this.#way;
      this.#setSlider(Math.abs(this.#speed));
      this.#change(-this.#speed);
      attempt(tank.worker.edits.commit());
    });
  }

  /** @param {boolean} isShown */
  showForNew(isShown) {
    this.#selected = undefined;
    this.#show(isShown ? this.newSpeed : undefined);
  }

  /** @param {Motor | undefined} motor */
  showForSelected(motor) {
    this.#selected = motor;
    this.#show(motor?.speed);
  }

  /** The speed at one step of the slider. */
  get #step() {
    return this.#selected?.isLinear ? LINEAR_STEP * this.#tank.unit : RPM;
  }

  /** @param {number | undefined} speed */
  #show(speed) {
    const source = `${speed} ${this.#selected?.isLinear}`;
    const isBehind = speed !== undefined && (this.#unanswered > 0 || this.#tank.report === this.#outdated);
    if (source === this.#source || isBehind) return;
    this.#source = source;
    this.#box.hidden = speed === undefined;
    if (speed === undefined) return;
    [this.#speed, this.#way] = [speed, Math.sign(speed) || this.#way];
    this.#setSlider(Math.abs(speed));
  }

  /** @param {number} speed Not negative. */
  #describe(speed) {
    if (this.#selected?.isLinear) return `${rounded(this.#way * speed || 0)} m/s`;
    return `${rounded(speed / RPM)} rpm ${this.#way > 0 ? "↺" : "↻"}`;
  }

  /** @param {number} speed */
  async #change(speed) {
    this.#speed = Number(speed.toPrecision(4));
    if (!this.#selected) return void (this.newSpeed = this.#speed);
    this.#unanswered++;
    await attempt(this.#tank.worker.selection.setMotorSpeed(this.#speed));
    this.#unanswered--;
    this.#outdated = this.#tank.report;
  }
}
