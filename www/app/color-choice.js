// A colour picker, with a button beside it that takes the choice back.

import { byId } from "./dom.js";

export class ColorChoice {
  #input;
  #button;
  #shown = "";

  /**
   * @param {string} id Of the input. Its button is `${id}-reset`.
   * @param {(color: string | null) => void} onInput Called all the while that it is being picked.
   * @param {() => void} onDone
   */
  constructor(id, onInput, onDone) {
    const [input, button] = [byId(id, HTMLInputElement), byId(`${id}-reset`, HTMLButtonElement)];
    this.#input = input;
    this.#button = button;
    input.addEventListener("input", () => onInput(input.value));
    // A picker that is closed on the colour that it began with gives no change.
    for (const type of ["change", "blur"]) input.addEventListener(type, onDone);
    button.addEventListener("click", () => {
      if (button.getAttribute("aria-disabled") === "true") return;
      onInput(null);
      onDone();
    });
  }

  /**
   * @param {string | null | undefined} chosen As `#rrggbb` or `#rgb`.
   * @param {string} usual What is shown if none is.
   */
  show(chosen, usual, isEnabled = true) {
    const state = `${chosen} ${usual} ${isEnabled}`;
    if (state === this.#shown) return;
    this.#shown = state;
    this.#input.value = (chosen ?? usual).replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3");
    this.#input.disabled = !isEnabled;
    // Not `disabled`, which would drop the keyboard's focus.
    this.#button.setAttribute("aria-disabled", String(!chosen));
  }
}
