// The choice of a material and a dye, and the sliders that change that material.

import { byId, checkedValue, element } from "./dom.js";
import { powers, rounded, wireSlider } from "./slider.js";

/** @import { Material } from "../lib/index.js" */
/** @import { Tank } from "./tank.js" */

const SLIDERS = /** @type {const} */ ([
  ["density", " kg/m³", powers()],
  ["viscosity", " Pa·s", powers(-1)],
  ["friction", "", undefined],
  ["tension", " N/m", powers(-1)],
  ["restitution", "", undefined],
]);

export class Palette {
  #tank;
  #swatches = byId("materials", HTMLElement);
  #setters;

  /**
   * @param {Tank} tank
   * @param {(material: Material) => void} change
   */
  constructor(tank, change) {
    this.#tank = tank;
    this.#setters = SLIDERS.map(([key, unit, scale]) =>
      wireSlider(
        key,
        (value) => rounded(value) + unit,
        (value) => change({ name: this.choice.material, [key]: value }),
        scale,
      ),
    );
    this.#swatches.addEventListener("change", () => this.#showProperties());
  }

  /** @returns {{ material: string, color?: string }} */
  get choice() {
    return { material: checkedValue("material") ?? "water", color: checkedValue("dye") || undefined };
  }

  /** The properties of the chosen material, or of water if the world has no such. */
  get material() {
    const { materials } = this.#tank.settings;
    return materials.find(({ name }) => name === this.choice.material) ?? materials[0];
  }

  /**
   * Chooses a material that the world has just been given, without dye, and puts the focus on it.
   * @param {string} name
   */
  choose(name) {
    byId("no-dye", HTMLInputElement).checked = true;
    this.refresh(name);
    [...this.#swatches.querySelectorAll("input")].find(({ checked }) => checked)?.focus();
  }

  /** Offers the materials of the world on show. */
  refresh(chosen = this.material.name) {
    const swatches = this.#tank.settings.materials.map(({ name, color }) => {
      const input = element("input", [], { type: "radio", name: "material", value: name, autocomplete: "off" });
      input.toggleAttribute("checked", name === chosen);
      const swatch = element("label", [input, element("span", [name])]);
      swatch.style.setProperty("--swatch", color);
      return swatch;
    });
    this.#swatches.replaceChildren(...swatches);
    this.#showProperties();
  }

  #showProperties() {
    const { material } = this;
    SLIDERS.forEach(([key], index) => this.#setters[index](material[key]));
    byId("material-name", HTMLElement).textContent = material.name;
    byId("properties", HTMLElement).classList.toggle("of-beads", material.name === "beads");
  }
}
