// The ways to another scene: a blank world, a file that is picked, dropped or pasted, and the scenes in this browser.

import { byId, element, isTyping } from "../dom.js";
import { isDoubleClick } from "../double-click.js";
import { attempt, dismiss, tell, warn } from "../status.js";
import { readFile } from "./files.js";
import { discard, listWorks } from "./storage.js";

/** @import { Address } from "./address.js" */
/** @import { Editor } from "./editor.js" */

/** The particles that a blank world holds when it is full. A third of that is the opening scene. */
const BLANK_CAPACITY = 60_000;

/** The most spacings along a blank world's side. More would be finer than the screen. */
const MOST_SPACINGS = 1200;

/** The most times that one side may be the other. A narrower world would not show. */
const MOST_ASPECT = 20;

/**
 * @param {Editor} editor
 * @param {Address} address
 * @param {(picture: Blob | string) => Promise<void>} offerPicture Takes a file, or the text of an SVG.
 */
export function wireOpening(editor, address, offerPicture) {
  wireBlank(address);
  const dialog = byId("open-dialog", HTMLDialogElement);
  byId("open", HTMLButtonElement).addEventListener("click", () => {
    showStored(editor, address, dialog);
    dialog.showModal();
  });

  /** @param {File} file */
  const take = async (file) => {
    const name = `“${file.name.slice(0, 80)}”`;
    try {
      const contents = await readFile(file);
      dismiss();
      if (contents.kind !== "scene") return await offerPicture("blob" in contents ? contents.blob : contents.text);
      closeDialogs();
      // First, so that a refusal or a warning takes its place.
      tell(`Opened ${name}.`);
      await address.begin(contents.text);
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
      const isSliver = Math.max(width / height, height / width) > MOST_ASPECT;
      sides[1].setCustomValidity(
        isSliver ? `One side can be at most ${MOST_ASPECT} times the other, or it would not show.` : "",
      );
    });
  }
  byId("new-form", HTMLFormElement).addEventListener("submit", () => {
    const size = sides.map((side) => side.valueAsNumber);
    const spacing = Number(
      Math.max(Math.sqrt((size[0] * size[1]) / BLANK_CAPACITY), Math.max(...size) / MOST_SPACINGS).toPrecision(2),
    );
    tell("Draw some terrain, then pour.");
    attempt(address.begin({ scene: { version: 1, size, spacing } }));
    byId("tool-brush", HTMLInputElement).click();
  });
}

/**
 * @param {Editor} editor
 * @param {Address} address
 * @param {HTMLDialogElement} dialog
 */
function showStored(editor, address, dialog) {
  const rows = listWorks().map(({ work, saved, title }) => {
    const time = new Date(saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const name = title || "Untitled";
    const open = element("button", [element("span", [name]), element("small", [time])], { type: "button" });
    open.addEventListener("click", () => {
      dialog.close();
      address.open({ work }, true);
    });
    const remove = element("button", ["Delete"], { type: "button", "aria-label": `Delete ${name}, ${time}` });
    remove.toggleAttribute("disabled", work === editor.origin.work);
    /** @type {MouseEvent | undefined} */
    let asking;
    remove.addEventListener("click", (event) => {
      remove.textContent = "Sure?";
      if (isDoubleClick((asking ??= event), event)) return;
      discard(work);
      showStored(editor, address, dialog);
      byId("pick-scene-file", HTMLElement).focus();
    });
    return element("li", [open, remove]);
  });
  byId("stored", HTMLElement).replaceChildren(...rows);
  byId("stored-empty", HTMLElement).hidden = rows.length > 0;
}
