// The ways to another scene: a blank world, a file that is picked, dropped or pasted, and the scenes in this browser.

import { byId, element, isTyping } from "../dom.js";
import { dismiss, tell, warn } from "../status.js";
import { readFile } from "./files.js";
import { discard, listWorks } from "./shelf.js";

/** @import { Importer } from "../import/importer.js" */
/** @import { Address } from "./address.js" */
/** @import { Studio } from "./studio.js" */

/** A blank world holds this many particles when it is full, and has at most this many along a side. */
const FULL = 60_000;
const LONGEST = 1200;

const NARROWEST = 20;

/**
 * @param {Studio} studio
 * @param {Address} address
 * @param {Importer} importer
 */
export function wireOpening(studio, address, importer) {
  wireBlank(address);
  const dialog = byId("open-dialog", HTMLDialogElement);
  byId("open", HTMLButtonElement).addEventListener("click", () => {
    showShelf(studio, address, dialog);
    dialog.showModal();
  });

  /** @param {File} file */
  const take = async (file) => {
    const name = `“${file.name.slice(0, 80)}”`;
    try {
      const contents = await readFile(file);
      dismiss();
      if (contents.kind !== "scene") return await importer.offer("blob" in contents ? contents.blob : contents.text);
      closeDialogs();
      // First, so that a refusal or a warning takes its place.
      tell(`Opened ${name}.`);
      address.begin(contents.text);
    } catch (error) {
      closeDialogs();
      warn(`${name} could not be opened.`, error);
    }
  };
  for (const input of ["scene-file", "picture-file"].map((id) => byId(id, HTMLInputElement))) {
    byId(`pick-${input.id}`, HTMLButtonElement).addEventListener("click", () => input.click());
    input.addEventListener("change", async () => {
      if (input.files?.[0]) await take(input.files[0]);
      // So that the same file can be picked again.
      input.value = "";
    });
  }
  document.addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files[0]) return;
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  });
  document.addEventListener("paste", ({ clipboardData, target }) => {
    const text = clipboardData?.getData("text/plain") ?? "";
    if (clipboardData?.files[0]) take(clipboardData.files[0]);
    else if (!isTyping(target) && /^\s*[{<]/.test(text)) take(new File([text], "What was pasted"));
  });
}

function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {Address} address */
function wireBlank(address) {
  const dialog = byId("new-dialog", HTMLDialogElement);
  const sides = ["new-width", "new-height"].map((id) => byId(id, HTMLInputElement));
  byId("new", HTMLButtonElement).addEventListener("click", () => dialog.showModal());
  for (const preset of dialog.querySelectorAll("[data-size]")) {
    const size = preset.getAttribute("data-size")?.split(" ") ?? [];
    preset.addEventListener("click", () => sides.forEach((side, axis) => (side.value = size[axis])));
  }
  for (const type of ["input", "click"]) {
    dialog.addEventListener(type, () => {
      const [width, height] = sides.map((side) => side.valueAsNumber);
      const isSliver = Math.max(width / height, height / width) > NARROWEST;
      sides[1].setCustomValidity(
        isSliver ? `One side can be at most ${NARROWEST} times the other, or it would not show.` : "",
      );
    });
  }
  byId("new-form", HTMLFormElement).addEventListener("submit", () => {
    const size = sides.map((side) => side.valueAsNumber);
    const spacing = Number(Math.max(Math.sqrt((size[0] * size[1]) / FULL), Math.max(...size) / LONGEST).toPrecision(2));
    tell("Draw some terrain, then pour.");
    address.begin({ scene: { version: 1, size, spacing } });
    byId("tool-brush", HTMLInputElement).click();
  });
}

/**
 * @param {Studio} studio
 * @param {Address} address
 * @param {HTMLDialogElement} dialog
 */
function showShelf(studio, address, dialog) {
  const rows = listWorks().map(({ work, saved, title }) => {
    const time = new Date(saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const name = title || "Untitled";
    const open = element("button", [element("span", [name]), element("small", [time])], { type: "button" });
    open.addEventListener("click", () => {
      dialog.close();
      address.open({ work }, true);
    });
    const remove = element("button", ["Delete"], { type: "button", "aria-label": `Delete ${name}, ${time}` });
    remove.toggleAttribute("disabled", work === studio.origin.work);
    remove.addEventListener("click", () => {
      if (remove.textContent === "Delete") return void (remove.textContent = "Sure?");
      discard(work);
      showShelf(studio, address, dialog);
      byId("pick-scene-file", HTMLElement).focus();
    });
    return element("li", [open, remove]);
  });
  byId("shelf", HTMLElement).replaceChildren(...rows);
  byId("shelf-empty", HTMLElement).hidden = rows.length > 0;
}
