// The ways out: a scene file, a link, embed code, a picture and a video.

import { byId } from "../dom.js";
import { blankCanvas } from "../import/pictures.js";
import { attempt, warn } from "../status.js";
import { embedCode } from "./embed.js";
import { download, sceneText } from "./files.js";
import { LONGEST, toFragment } from "./link.js";
import { drawPreview } from "./preview.js";
import { paintStage } from "./stage-picture.js";

/** @import { Scene } from "../../lib/index.js" */
/** @import { Tank } from "../tank.js" */
/** @import { Recorder } from "./recorder.js" */
/** @import { Editor } from "./editor.js" */

/** The characters past which some chat apps cut a link. */
const LONGEST_IN_CHAT = 2000;

/** Pixels along the longer side of what the other person will see: twice what it is shown at. */
const PREVIEW_SIDE = 448;

const FROM_ITS_START = "It starts like this for whoever opens it.";
const AS_IT_STOOD =
  "It starts like this: as it stood after your last change, less any stream from a tap. " +
  "To share its beginning, press Reset first.";

/**
 * @param {Scene} scene
 * @param {string} ending
 */
const saveScene = (scene, ending) =>
  download(new Blob([sceneText(scene)], { type: "application/json" }), scene.title, ending);

/**
 * @param {Editor} editor
 * @param {Tank} tank
 * @param {Recorder} recorder
 */
export function wireSaving(editor, tank, recorder) {
  const dialog = wireDialog("save", editor, () => dialog.classList.toggle("on-gpu", tank.isOnGpu));
  /** @type {Record<string, () => Promise<void>>} */
  const actions = {
    "save-setup": async () => saveScene(await editor.settledScene(), ".json"),
    "save-moment": async () => saveScene(await editor.moment(), "-moment.json"),
    "save-picture": async () =>
      (await picture(tank)).toBlob((blob) =>
        blob ? download(blob, editor.scene.title, ".png") : warn("This browser gave no picture of the tank."),
      ),
    "save-video": async () => recorder.start((blob, ending) => download(blob, editor.scene.title, ending)),
  };
  for (const [id, action] of Object.entries(actions)) {
    byId(id, HTMLButtonElement).addEventListener("click", () => {
      dialog.close();
      attempt(action());
    });
  }
  wireSharing(editor, tank);
}

/**
 * On the best tier and at the screen's full resolution, whatever the tank is being drawn at.
 * @param {Tank} tank
 */
async function picture(tank) {
  const release = tank.holdBest();
  if (tank.isOnGpu) await tank.pictureSuits();
  const { clientWidth, width, height } = byId("tank", HTMLCanvasElement);
  const scale = Math.max(1, (clientWidth * Math.min(devicePixelRatio, 2)) / width);
  const context = blankCanvas(width * scale, height * scale);
  paintStage(context);
  release();
  return context.canvas;
}

/**
 * @param {string} name Of the button that opens it, and the start of its ids.
 * @param {Editor} editor
 * @param {() => void} refresh Called when it opens, and when the title changes.
 */
function wireDialog(name, editor, refresh) {
  const [dialog, title] = [byId(`${name}-dialog`, HTMLDialogElement), byId(`${name}-title`, HTMLInputElement)];
  byId(name, HTMLButtonElement).addEventListener("click", () => {
    editor.commit();
    title.value = editor.scene.title ?? "";
    dialog.showModal();
    refresh();
  });
  title.addEventListener("change", () => {
    editor.retitle(title.value.trim());
    refresh();
  });
  return dialog;
}

/**
 * @param {Editor} editor
 * @param {Tank} tank
 */
function wireSharing(editor, tank) {
  const [field, note] = [byId("link", HTMLInputElement), byId("link-note", HTMLElement)];
  const code = byId("embed-code", HTMLTextAreaElement);
  const preview = byId("share-preview", HTMLCanvasElement);
  let making = Promise.resolve();
  const make = async () => {
    field.value = "";
    code.hidden = true;
    preview.removeAttribute("data-drawn");
    const scene = await editor.settledScene();
    drawPreview(preview, PREVIEW_SIDE, tank.worker, scene, tank.display);
    byId("share-start", HTMLElement).textContent = editor.draft.play ? AS_IT_STOOD : FROM_ITS_START;
    const canPack = "CompressionStream" in window;
    const fragment = canPack ? await toFragment(JSON.stringify(scene), tank.display) : undefined;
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
      field.value.length > LONGEST_IN_CHAT
        ? ` It has ${field.value.length.toLocaleString("en")} characters, and some chat apps cut long links.`
        : "";
    note.textContent = `The link holds the whole scene and this view. Nothing is uploaded.${caution}`;
  };
  wireDialog("share", editor, () => (making = making.then(make)));

  /** @type {(source: HTMLInputElement | HTMLTextAreaElement, done: string) => Promise<void>} */
  const copy = async (source, done) => {
    try {
      await navigator.clipboard.writeText(source.value);
      note.textContent = done;
    } catch {
      source.focus();
      note.textContent = "This browser would not copy it. It is selected, for you to copy.";
    }
  };
  for (const source of [field, code]) source.addEventListener("focus", () => source.select());
  byId("copy-link", HTMLButtonElement).addEventListener("click", () => making.then(() => copy(field, "Copied.")));
  byId("copy-embed", HTMLButtonElement).addEventListener("click", async () => {
    await making;
    [code.value, code.hidden] = [embedCode(editor.scene, tank.display), false];
    await copy(code, "Copied. Paste it into your page's HTML. It loads Meniscus from this site.");
  });
  const send = byId("send-link", HTMLButtonElement);
  send.hidden = !("share" in navigator);
  // It is refused when the visitor closes the sheet, which is no problem.
  send.addEventListener("click", () => making.then(() => navigator.share({ url: field.value })).catch(() => {}));
  byId("share-file", HTMLButtonElement).addEventListener("click", async () =>
    saveScene(await editor.settledScene(), ".json"),
  );
}
