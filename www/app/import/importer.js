// The dialog that turns a word or a picture into terrain, liquid or jelly.

import { claimTouches } from "../../lib/internal.js";
import { byId, checkedValue } from "../dom.js";
import { JellyMaker } from "../jelly.js";
import { ARROWS } from "../keys.js";
import { coverRows, detailOf, NO_DYE } from "../masks.js";
import { wireSlider } from "../slider.js";
import { tell } from "../status.js";
import { saturate, snapped } from "../vector.js";
import { blankCanvas, drawPicture, drawSvg, drawWord } from "./pictures.js";
import { piecesOf } from "./pieces.js";
import { Subject } from "./subject.js";

/** @import { Mask } from "../../lib/index.js" */
/** @import { Tank } from "../tank.js" */
/** @import { Palette } from "../palette.js" */
/** @import { Editor } from "../editor/editor.js" */

/** The field is raised until a narrow stroke is this many cells wide, which keeps its corners. */
const CELLS_PER_STROKE = 4;

/** The most samples that it is raised to along the longer side. A mask has no more pixels. */
const MOST_SAMPLES = 384;

/** Pascals: the stiffness of jelly at first. A letter stands up with that. */
const STIFFNESS = 1e5;

/** The most pieces of jelly that one import makes. It is two for each letter of the longest word. */
const MOST_PIECES = 80;

/** The colour of terrain in the preview. */
const ROCK = "ffd896";

const isLiquid = () => checkedValue("become") === "liquid";
const isJelly = () => checkedValue("become") === "jelly";

export class Importer {
  #tank;
  #editor;
  #palette;
  #dialog = byId("import-dialog", HTMLDialogElement);
  #word = byId("word", HTMLInputElement);
  #invert = byId("invert", HTMLInputElement);
  #preview = byId("preview", HTMLCanvasElement);
  /** The whole world, as it was when the dialog opened. */
  #world = document.createElement("canvas");
  #add = byId("import-add", HTMLButtonElement);
  /** @type {Subject | undefined} */
  #subject;
  #jelly = new JellyMaker("import-stiffness", STIFFNESS);
  #isWord = false;
  #threshold = 0.5;
  #setThreshold;
  /** As shares of the world. */
  #size = 0.7;
  #center = [0.5, 0.6];

  /**
   * @param {Tank} tank
   * @param {Editor} editor
   * @param {Palette} palette
   */
  constructor(tank, editor, palette) {
    this.#tank = tank;
    this.#editor = editor;
    this.#palette = palette;
    const percent = (/** @type {number} */ share) => `${Math.round(100 * share)}%`;
    this.#setThreshold = wireSlider("threshold", percent, (value) => (this.#threshold = value));
    this.#setThreshold(this.#threshold);
    wireSlider("import-size", percent, (value) => (this.#size = value))(this.#size);
    this.#word.addEventListener("input", () => this.#takeWord());
    this.#dialog.addEventListener("input", () => this.#show());
    byId("import", HTMLButtonElement).addEventListener("click", () => this.#open());
    byId("import-form", HTMLFormElement).addEventListener("submit", () => this.#place());

    claimTouches(this.#preview);
    for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
      this.#preview.addEventListener(type, ({ buttons, clientX, clientY }) => {
        const { left, bottom, width, height } = this.#preview.getBoundingClientRect();
        if (buttons === 1) this.#move([(clientX - left) / width, (bottom - clientY) / height]);
      });
    }
    this.#preview.addEventListener("keydown", (event) => {
      const way = ARROWS[event.key];
      if (!way) return;
      event.preventDefault();
      this.#move(this.#center.map((at, axis) => at + 0.02 * way[axis]));
    });
  }

  /**
   * Opens on a picture, or throws if it cannot be used.
   * @param {Blob | string} picture A file, or the text of an SVG.
   */
  async offer(picture) {
    this.#take(new Subject(await (typeof picture === "string" ? drawSvg(picture) : drawPicture(picture))));
    this.#isWord = false;
    this.#word.value = "";
    this.#open();
    this.#add.focus();
  }

  #open() {
    if (!this.#dialog.open) this.#dialog.showModal();
    this.#tank.showWhole(() => {
      const tank = byId("tank", HTMLCanvasElement);
      Object.assign(this.#world, { width: tank.width, height: tank.height }).getContext("2d")?.drawImage(tank, 0, 0);
    });
    this.#show();
  }

  #takeWord() {
    try {
      this.#take(new Subject(drawWord(this.#word.value.trim())));
      this.#isWord = true;
    } catch {
      // There is nothing in a blank word, and `#show` says so.
      this.#subject = undefined;
    }
  }

  /** @param {Subject} subject */
  #take(subject) {
    this.#subject = subject;
    this.#invert.checked = false;
    this.#setThreshold((this.#threshold = subject.threshold));
  }

  /** @param {number[]} center */
  #move(center) {
    this.#center = center.map(saturate);
    this.#show();
  }

  /** @returns {Mask | undefined} */
  #mask() {
    const part = this.#subject?.partAt(this.#threshold);
    const cover = part && coverRows(part.levels, this.#threshold, { inverted: this.#invert.checked });
    if (!part || !cover?.some((row) => /[89a-f]/.test(row))) return undefined;
    const { size: world, scale } = this.#tank;
    const aspect = part.levels.width / part.levels.height;
    const width = this.#size * Math.min(world[0], world[1] * aspect);
    const center = snapped(
      this.#center.map((share, axis) => share * world[axis]),
      scale,
    );
    const colors = isLiquid() ? this.#dyes(part.colors) : undefined;
    return {
      type: "mask",
      center,
      size: snapped([width, width / aspect], width / aspect),
      cover,
      colors,
    };
  }

  /**
   * A picture keeps its colours. A word's ink takes the dye that is chosen now, or none.
   * @param {string[]} colors
   */
  #dyes(colors) {
    if (!this.#isWord) return colors;
    const ink = this.#palette.choice.color?.slice(1) ?? NO_DYE;
    return colors.map((row) => row.replace(/.{6}/g, (pixel) => (["000000", NO_DYE].includes(pixel) ? ink : pixel)));
  }

  #show() {
    const [mask, context] = [this.#mask(), this.#preview.getContext("2d")];
    const { size, scale } = this.#tank;
    const perMetre = 560 / scale;
    [this.#preview.width, this.#preview.height] = [...size].map((side) => Math.ceil(side * perMetre));
    this.#add.disabled = !mask;
    const lack = this.#subject
      ? "Nothing is left at this threshold."
      : "Type a word, or pick, drop or paste a picture.";
    const { name, color } = this.#palette.material;
    const becoming = isLiquid()
      ? `It becomes ${name}, as chosen under Pour. `
      : isJelly()
        ? "Each piece becomes a jelly. "
        : "";
    byId("import-jelly-options", HTMLElement).hidden = !isJelly();
    byId("import-note", HTMLElement).textContent = mask ? `${becoming}Drag on the preview to place it.` : lack;
    if (!context) return;
    context.globalAlpha = 0.55;
    context.drawImage(this.#world, 0, 0, this.#preview.width, this.#preview.height);
    if (!mask) return;
    const [[x, y], [width, height]] = [mask.center, mask.size];
    context.globalAlpha = 1;
    context.scale(perMetre, perMetre);
    context.drawImage(paint(mask, color), x - width / 2, size[1] - y - height / 2, width, height);
  }

  #place() {
    const [shape, editor, { scale }] = [this.#mask(), this.#editor, this.#tank];
    if (!shape) return;
    if (isLiquid()) {
      editor
        .apply({ type: "addLiquid", liquid: { material: this.#palette.choice.material, shape } })
        .then((added) => added === 0 && tell("There is no free room there for liquid."));
    } else if (isJelly()) {
      const pieces = piecesOf(shape);
      if (pieces.length === 0) return tell("Its pieces are too small to be jelly.");
      if (pieces.length > MOST_PIECES)
        return tell(`It has ${pieces.length} pieces, and at most ${MOST_PIECES} can be jelly.`);
      for (const piece of pieces) editor.apply({ type: "addBody", body: this.#jelly.make(piece) });
    } else {
      const detail = (detailOf(shape.cover) * shape.size[1]) / shape.cover.length;
      const samples = Math.min(Math.max(Math.ceil((CELLS_PER_STROKE * scale) / detail), 64), MOST_SAMPLES);
      editor.refineField(samples);
      editor.apply({ type: "terrain", edit: { op: "add", shape } });
    }
    editor.commit();
  }
}

/**
 * @param {Mask} mask
 * @param {string} undyed
 */
function paint({ cover, colors }, undyed) {
  const context = blankCanvas(cover[0].length, cover.length);
  const { width, height } = context.canvas;
  const image = new ImageData(width, height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    const row = colors?.[Math.floor((y / height) * colors.length)] ?? ROCK;
    const at = 6 * Math.floor((x / width) * (row.length / 6));
    const color = parseInt(row.slice(at, at + 6).replace(NO_DYE, undyed.slice(1)), 16);
    image.data.set([color >> 16, (color >> 8) & 255, color & 255, 34 * parseInt(cover[y][x], 16) - 128], 4 * pixel);
  }
  context.putImageData(image, 0, 0);
  return context.canvas;
}
