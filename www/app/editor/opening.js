// The ways to another scene: a blank world, a file that is picked, dropped or pasted, and the scenes in this browser.

import { byId, isTyping } from "../dom.js";
import { MOST_SPACINGS } from "../limits.js";
import { STANDARD_ATMOSPHERE } from "../physics.js";
import { attempt, dismiss, tell, warn, whileBusy } from "../status.js";
import { readFile } from "./files.js";
import { showStored } from "./stored-list.js";

/** @import { Connection } from "../connection.js" */
/** @import { Address } from "./address.js" */
/** @import { Editor } from "./editor.js" */

/** The particles that a blank world holds when it is full. A third of that is the opening scene. */
const BLANK_CAPACITY = 60_000;

/** The most times that one side may be the other. A narrower world would not show. */
const MOST_ASPECT = 20;

/**
 * @param {Editor} editor
 * @param {Connection} worker
 * @param {Address} address
 * @param {(picture: Blob | string) => Promise<void>} offerPicture Takes a file, or the text of an SVG.
 */
export function wireOpening(editor, worker, address, offerPicture) {
  wireBlank(address);
  const dialog = byId("open-dialog", HTMLDialogElement);
  byId("open", HTMLButtonElement).addEventListener("click", () => {
    showStored(worker, editor.origin.work, (work) => {
      dialog.close();
      address.open({ work }, true);
    });
    dialog.showModal();
  });

  /** @param {File} file */
  const take = async (file) => {
    const name = `“${file.name.slice(0, 80)}”`;
    try {
      const contents = await whileBusy(`Reading ${name}…`, readFile(file));
      dismiss();
      if (contents.kind !== "scene") return await offerPicture("blob" in contents ? contents.blob : contents.text);
      closeDialogs();
      await whileBusy(`Opening ${name}…`, address.begin(contents.text));
      tell(`Opened ${name}.`);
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
  byId("new-form", HTMLFormElement).addEventListener("submit", (event) => {
    // Left to close by itself, the dialog would take the focus back to wherever it was, or to nothing.
    event.preventDefault();
    dialog.close();
    byId("tank", HTMLElement).focus({ preventScroll: true });
    const size = sides.map((side) => side.valueAsNumber);
    const spacing = Number(
      Math.max(Math.sqrt((size[0] * size[1]) / BLANK_CAPACITY), Math.max(...size) / MOST_SPACINGS).toPrecision(2),
    );
    attempt(address.begin({ scene: { version: 1, size, spacing, atmosphere: STANDARD_ATMOSPHERE } }));
    tell("Draw some terrain, then pour.");
    byId("tool-brush", HTMLInputElement).click();
  });
}
