// The ways out: a scene file, a link, a picture and a video.

import { byId } from "../dom.js";
import { warn } from "../status.js";
import { download, sceneText } from "./files.js";
import { LONGEST, toFragment } from "./link.js";

/** @import { Scene } from "../../lib/index.js" */
/** @import { Recorder } from "./recorder.js" */
/** @import { Studio } from "./studio.js" */

/** The length past which some chat apps cut a link. */
const CHATTY = 2000;

/**
 * @param {Scene} scene
 * @param {string} ending
 */
const saveScene = (scene, ending) =>
  download(new Blob([sceneText(scene)], { type: "application/json" }), scene.title, ending);

/**
 * @param {Studio} studio
 * @param {HTMLCanvasElement} canvas
 * @param {Recorder} recorder
 */
export function wireSaving(studio, canvas, recorder) {
  const dialog = wireDialog("save", studio, () => {});
  /** @type {Record<string, () => void>} */
  const actions = {
    "save-setup": () => saveScene(studio.scene, ".json"),
    "save-moment": () => saveScene(studio.moment, "-moment.json"),
    "save-picture": () =>
      canvas.toBlob((blob) =>
        blob ? download(blob, studio.scene.title, ".png") : warn("This browser gave no picture of the tank."),
      ),
    "save-video": () => recorder.start((blob, ending) => download(blob, studio.scene.title, ending)),
  };
  for (const [id, action] of Object.entries(actions)) {
    byId(id, HTMLButtonElement).addEventListener("click", () => {
      dialog.close();
      action();
    });
  }
  wireSharing(studio);
}

/**
 * @param {string} name Of the button that opens it, and the start of its ids.
 * @param {Studio} studio
 * @param {() => void} refresh Called when it opens, and when the title changes.
 */
function wireDialog(name, studio, refresh) {
  const [dialog, title] = [byId(`${name}-dialog`, HTMLDialogElement), byId(`${name}-title`, HTMLInputElement)];
  byId(name, HTMLButtonElement).addEventListener("click", () => {
    studio.commit();
    title.value = studio.scene.title ?? "";
    dialog.showModal();
    refresh();
  });
  title.addEventListener("change", () => {
    studio.retitle(title.value.trim());
    refresh();
  });
  return dialog;
}

/** @param {Studio} studio */
function wireSharing(studio) {
  const [field, note] = [byId("link", HTMLInputElement), byId("link-note", HTMLElement)];
  let making = Promise.resolve();
  const make = async () => {
    field.value = "";
    const canPack = "CompressionStream" in window;
    const fragment = canPack ? await toFragment(JSON.stringify(studio.scene)) : undefined;
    byId("link-row", HTMLElement).hidden = !fragment;
    if (!fragment) {
      const cause = canPack
        ? `This scene is too large for a link, which holds ${LONGEST.toLocaleString("en")} characters.`
        : "This browser cannot make links.";
      note.textContent = `${cause} Send it as a file instead.`;
      return;
    }
    field.value = location.origin + location.pathname + fragment;
    const caution =
      field.value.length > CHATTY
        ? ` It has ${field.value.length.toLocaleString("en")} characters, and some chat apps cut long links.`
        : "";
    note.textContent = `The link holds the whole scene. Nothing is uploaded.${caution}`;
  };
  wireDialog("share", studio, () => (making = making.then(make)));

  field.addEventListener("focus", () => field.select());
  byId("copy-link", HTMLButtonElement).addEventListener("click", async () => {
    await making;
    try {
      await navigator.clipboard.writeText(field.value);
      note.textContent = "Copied.";
    } catch {
      field.focus();
      note.textContent = "This browser would not copy it. It is selected, for you to copy.";
    }
  });
  const send = byId("send-link", HTMLButtonElement);
  send.hidden = !("share" in navigator);
  // It is refused when the visitor closes the sheet, which is no problem.
  send.addEventListener("click", () => making.then(() => navigator.share({ url: field.value })).catch(() => {}));
  byId("share-file", HTMLButtonElement).addEventListener("click", () => saveScene(studio.scene, ".json"));
}
