// The Rewind button, which goes back while it is held, and the slider beside it. `worker/playback.js` has the past.

import { byId, figure } from "./dom.js";
import { hasModifier } from "./keys.js";
import { LatestOnly } from "./latest.js";
import { attempt, tell } from "./status.js";

/** @import { Editor } from "./editor/editor.js" */
/** @import { Tank } from "./tank.js" */

/** Simulated seconds for each second that it is held. It can still be followed, and takes five to the far end. */
const SPEED = 2;

/** Simulated seconds that the briefest press goes back. Less would look like a stutter. */
const LEAST_PRESS = 1;

/** Seconds from one place of the slider to the next, which is also what an arrow key moves. */
const NOTCH = 0.1;

/** The key that holds it while the tank has the focus. */
const KEY = "b";

export class Rewind {
  #tank;
  #editor;
  #holdStill;
  #button = byId("rewind", HTMLButtonElement);
  #slider = byId("timeline", HTMLInputElement);
  /** @type {LatestOnly<number>} */
  #seeks;
  /**
   * While it runs backward: how many seconds back it began and has come, and when it last moved, in milliseconds.
   * @type {{ from: number, back: number, now?: number, isHeld: boolean, resume: () => void } | undefined}
   */
  #run;
  #isScrubbing = false;
  #shown = "";

  /**
   * @param {Tank} tank
   * @param {Editor} editor
   * @param {() => () => void} holdStill Pauses, and returns a function that puts things back as they were.
   */
  constructor(tank, editor, holdStill) {
    this.#tank = tank;
    this.#editor = editor;
    this.#holdStill = holdStill;
    this.#seeks = new LatestOnly((back) => attempt(tank.worker.playback.seek(back)));
    this.#wireButton();
    this.#holdWith(byId("tank", HTMLElement), [KEY]);
    this.#slider.addEventListener("input", () => this.#scrub());
    this.#slider.addEventListener("change", () => this.#settle());
    for (const type of ["pointerdown", "focus"]) this.#slider.addEventListener(type, () => this.#show(true));
    // A drag that ends where it began is no change.
    for (const type of ["pointerup", "pointercancel", "blur"]) {
      this.#slider.addEventListener(type, () => this.#isScrubbing && this.#settle());
    }
  }

  /** Call when the world is another, whose past is not this one's. */
  reset() {
    this.#run?.resume();
    this.#run = undefined;
  }

  /** @param {{ now: number }} frame */
  record({ now }) {
    const run = this.#run;
    if (run && !this.#tank.paused) this.#settle();
    else if (run) this.#runBack(run, now);
    this.#tank.isRewinding = Boolean(this.#run);
    this.#show();
  }

  get #past() {
    return this.#tank.report?.past ?? { span: 0, back: 0, isRewound: false };
  }

  #wireButton() {
    const button = this.#button;
    button.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      if (event.isTrusted) button.setPointerCapture(event.pointerId);
      this.#press();
    });
    for (const type of ["pointerup", "pointercancel"]) button.addEventListener(type, () => this.#release());
    // A finger that rests on it would otherwise call up a menu.
    button.addEventListener("contextmenu", (event) => this.#run && event.preventDefault());
    this.#holdWith(button, [" ", "enter"]);
    // A screen reader or a voice gives only a click.
    button.addEventListener("click", ({ detail }) => {
      if (detail > 0 || this.#run) return;
      this.#press();
      this.#release();
    });
  }

  /**
   * @param {HTMLElement} element
   * @param {string[]} keys In lower case.
   */
  #holdWith(element, keys) {
    element.addEventListener("keydown", (event) => {
      if (!keys.includes(event.key.toLowerCase()) || hasModifier(event)) return;
      event.preventDefault();
      if (event.repeat) return;
      this.#press();
      element.addEventListener("blur", this.#release, { once: true });
    });
    element.addEventListener("keyup", (event) => {
      if (!keys.includes(event.key.toLowerCase())) return;
      element.removeEventListener("blur", this.#release);
      this.#release();
    });
  }

  #press() {
    if (this.#run) return void (this.#run.isHeld = true);
    const { span, back } = this.#past;
    if (back >= span) return tell("Rewind goes no further: about ten seconds, and never past an edit. Undo does that.");
    this.#editor.finish();
    this.#run = { from: back, back, isHeld: true, resume: this.#holdStill() };
    this.#button.classList.add("running");
  }

  #release = () => {
    if (this.#run) this.#run.isHeld = false;
  };

  /**
   * @param {{ from: number, back: number, now?: number, isHeld: boolean, resume: () => void }} run
   * @param {number} now Milliseconds.
   */
  #runBack(run, now) {
    const { span } = this.#past;
    const end = run.isHeld ? span : Math.min(Math.max(run.back, run.from + LEAST_PRESS), span);
    const back = Math.min(run.back + (SPEED * (now - (run.now ?? now))) / 1000, end);
    if (back !== run.back) this.#seeks.set(back);
    [run.back, run.now] = [back, now];
    this.#slider.valueAsNumber = -back;
    if (run.isHeld || back < end) return;
    this.#settle();
    run.resume();
  }

  #scrub() {
    if (this.#past.span === 0) return void (this.#slider.valueAsNumber = 0);
    if (!this.#isScrubbing) this.#editor.finish();
    [this.#isScrubbing, this.#run] = [true, undefined];
    this.#holdStill();
    this.#seeks.set(-this.#slider.valueAsNumber);
  }

  /** Ends a run or a drag where it has come to. */
  #settle() {
    [this.#isScrubbing, this.#run] = [false, undefined];
    this.#seeks.flush();
    this.#editor.commit();
  }

  /** @param {boolean} isReached Whether a hand or the focus has just come to the slider. */
  #show(isReached = false) {
    const [{ span, back, isRewound }, slider] = [this.#past, this.#slider];
    // While it is rewound, the knob stays where it was put, which may be between two snapshots.
    const isAtPresent = !isRewound && !this.#run && !this.#isScrubbing && !this.#seeks.isBusy && !this.#tank.isStale;
    if (isAtPresent && slider.valueAsNumber !== 0) slider.valueAsNumber = 0;
    // The past grows with every step. That repaints the controls, which is slow without a GPU, so it waits to be wanted.
    const isWanted = isReached || !isAtPresent || this.#tank.paused || slider.matches(":focus");
    const least = isWanted ? NOTCH * Math.max(Math.ceil(span / NOTCH - 1e-6), 1) : -Number(slider.min);
    const seconds = figure(back, 1);
    const state = `${least} ${seconds} ${span > 0} ${Boolean(this.#run)}`;
    if (state === this.#shown) return;
    this.#shown = state;
    slider.min = (-least).toFixed(1);
    slider.setAttribute("aria-valuetext", back > 0 ? `${seconds} seconds ago` : "Now");
    byId("timeline-value", HTMLElement).textContent = back > 0 ? `−${seconds} s` : "Now";
    for (const control of [slider, this.#button]) control.setAttribute("aria-disabled", String(span === 0));
    this.#button.classList.toggle("running", Boolean(this.#run));
  }
}
