// The list of the scenes that are kept in this browser.

import { byId, element, whenInSight } from "../dom.js";
import { isDoubleClick } from "../double-click.js";
import { sceneOf, spacingOf } from "../draft.js";
import { PAGE_DISPLAY } from "./link.js";
import { drawPreview } from "./preview.js";
import { discard, isPersistent, listWorks } from "./storage.js";

/** @import { Connection } from "../connection.js" */
/** @import { Entry } from "./storage.js" */

/** Pixels along the longer side of an entry's picture: twice what it is shown at. */
const PICTURE_SIDE = 128;

const PROMISED = "This browser has agreed to keep them until you clear its data.";
const NOT_PROMISED =
  "The page asks this browser to keep them, but it has not promised to. Safari clears them after a week without a " +
  "visit, so save what matters as a file.";

/**
 * @param {Connection} worker
 * @param {string | undefined} present The work on show, which cannot be deleted.
 * @param {(work: string) => void} open
 */
export function showStored(worker, present, open) {
  const entries = listWorks();
  const rows = entries.map((entry) => {
    const time = new Date(entry.saved).toLocaleString(undefined, { dateStyle: "short", timeStyle: "short" });
    const name = entry.title || "Untitled";
    const contents = [pictureOf(entry, worker), element("span", [name]), element("small", [time])];
    const button = element("button", contents, { type: "button" });
    button.addEventListener("click", () => open(entry.work));
    const remove = element("button", ["Delete"], { type: "button", "aria-label": `Delete ${name}, ${time}` });
    const row = element("li", [button, remove]);
    remove.toggleAttribute("disabled", entry.work === present);
    /** @type {MouseEvent | undefined} */
    let asking;
    remove.addEventListener("click", (event) => {
      remove.textContent = "Sure?";
      if (isDoubleClick((asking ??= event), event)) return;
      discard(entry.work);
      row.remove();
      showNote();
      byId("pick-scene-file", HTMLElement).focus();
    });
    return row;
  });
  byId("stored", HTMLElement).replaceChildren(...rows);
  showNote();
}

async function showNote() {
  const isEmpty = byId("stored", HTMLElement).childElementCount === 0;
  const note = byId("stored-note", HTMLElement);
  [byId("stored-empty", HTMLElement).hidden, note.hidden] = [!isEmpty, isEmpty];
  note.textContent = (await isPersistent()) ? PROMISED : NOT_PROMISED;
}

/**
 * It is drawn when it scrolls into sight, since that takes a world.
 * @param {Entry} entry
 * @param {Connection} worker
 */
function pictureOf({ draft }, worker) {
  const canvas = document.createElement("canvas");
  if (!draft) return canvas;
  whenInSight(canvas, () => {
    const scene = sceneOf(draft);
    // More particles than pixels would not show.
    const spacing = Math.max(spacingOf(scene), scene.particles ? 0 : Math.max(...scene.size) / (2 * PICTURE_SIDE));
    drawPreview(canvas, PICTURE_SIDE, worker, { ...scene, spacing }, PAGE_DISPLAY);
  });
  return canvas;
}
