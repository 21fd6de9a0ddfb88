// Keeps the address, the browser's storage and the scene on show in step.

import { newKey } from "../draft.js";
import { fetchScene, isForGpu, markScene, NAMES, sceneIn, wireGallery, wireTurning } from "../gallery.js";
import { dismiss, warn, whileBusy } from "../status.js";
import { displayIn, fromFragment, isLink } from "./link.js";
import { discard, fetchOpened, fetchWork, isAsSeen, isTaken, keep, keepOpened, listWorks } from "./storage.js";

/** @import { Scene } from "../../lib/index.js" */
/** @import { Display } from "../../lib/player/index.js" */
/** @import { Draft, Origin } from "../draft.js" */
/** @import { Change } from "../worker/edits.js" */
/** @import { Editor } from "./editor.js" */

/** @returns {Origin} */
function originInAddress() {
  if (isLink(location.hash)) return { link: location.hash };
  const gallery = sceneIn(location) ?? history.state?.gallery;
  if (gallery !== undefined) return { gallery };
  if (history.state?.opened) return { opened: history.state.opened };
  const work = history.state?.work ?? listWorks()[0]?.work;
  return work ? { work } : { gallery: NAMES[0] };
}

/**
 * @param {Origin} origin
 * @param {(scene: Scene) => Scene} fit
 * @returns {Promise<Draft | string>}
 */
async function fetchOrigin({ link, gallery = "", opened, work }, fit) {
  if (link) return fromFragment(link);
  if (opened) return fetchOpened(opened);
  if (work) return fetchWork(work);
  return { scene: fit(await fetchScene(gallery)), ...(isForGpu(gallery) && { gpuSpacing: "auto" }) };
}

/** @param {Origin} origin */
const failureOf = ({ link, work }) => `${link ? "The link" : work ? "Your scene" : "That scene"} could not be opened.`;

export class Address {
  #editor;
  #fit;
  #setDisplay;
  /** Counts the requests, so that a slow one does not land on a later one. */
  #requests = 0;
  /**
   * The scenes that the worker has yet to start, oldest first. One that was fetched is not written back, and one that
   * is left for gets a place of its own in the browser's history.
   * @type {{ origin: Origin, isFetched: boolean, isLeaving: boolean }[]}
   */
  #entering = [];
  /** The work that could not be kept, once the visitor has been told. */
  #warnedOf = "";

  /**
   * @param {Editor} editor
   * @param {(scene: Scene) => Scene} fit What is done to a scene of the gallery.
   * @param {(display: Display) => void} setDisplay For a link's.
   */
  constructor(editor, fit, setDisplay) {
    this.#editor = editor;
    this.#fit = fit;
    this.#setDisplay = setDisplay;
  }

  /** Opens what the address names, now and whenever it changes. It throws only if no scene at all can be had. */
  async start() {
    const origin = originInAddress();
    try {
      await this.#load(origin);
    } catch (error) {
      await this.#load({ work: listWorks()[0]?.work }).catch(() => this.#load({ gallery: NAMES[0] }));
      warn(failureOf(origin), error);
    }
    const follow = () => this.open(originInAddress());
    wireGallery(follow);
    const editor = this.#editor;
    wireTurning(() => (editor.canUndo || editor.canRedo ? undefined : editor.origin.gallery), follow);
    addEventListener("popstate", follow);
  }

  /**
   * If it cannot be opened, this says why.
   * @param {Origin} origin
   */
  async open(origin, isLeaving = false) {
    dismiss();
    await whileBusy("Opening the scene…", this.#load(origin, isLeaving)).catch((error) => {
      warn(failureOf(origin), error);
      this.#show();
    });
  }

  /**
   * Starts a blank world or a file. One that is refused rejects, and changes nothing.
   * @param {Draft | string} source
   */
  begin(source) {
    dismiss();
    this.#requests++;
    return this.#enter(source, { origin: { opened: newKey() }, isFetched: false, isLeaving: true });
  }

  /** @param {Change} change */
  update({ draft, undone, isLoaded }) {
    const [editor, entry] = [this.#editor, isLoaded ? this.#entering[0] : undefined];
    if (undone?.work && !isTaken(undone.work)) discard(undone.work);
    const isChanged = draft !== undefined && !entry?.isFetched && !isAsSeen(editor.origin.work ?? "", draft);
    if (isChanged && editor.origin.work && isTaken(editor.origin.work)) editor.fork();
    this.#show(entry?.isLeaving);
    const { opened, work } = editor.origin;
    if (opened && isChanged) keepOpened(opened, editor.draft);
    try {
      if (work && isChanged) keep(work, editor.draft);
      if (isChanged) this.#warnedOf = "";
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      const cause = isFull ? "This browser's storage is full" : "This browser blocks its storage";
      const advice = `Save it as a file${isFull ? ", or delete others under Open" : ""}.`;
      if (this.#warnedOf !== work) warn(`${cause}, so your scene will be lost on a reload. ${advice}`);
      this.#warnedOf = work ?? "";
    }
  }

  /** @param {Origin} origin */
  async #load(origin, isLeaving = false) {
    const request = ++this.#requests;
    const source = await fetchOrigin(origin, this.#fit);
    if (request !== this.#requests) return;
    await this.#enter(source, { origin, isFetched: true, isLeaving });
    if (origin.link) this.#setDisplay(displayIn(origin.link));
  }

  /**
   * @param {Draft | string} source
   * @param {{ origin: Origin, isFetched: boolean, isLeaving: boolean }} entry
   */
  async #enter(source, entry) {
    this.#entering.push(entry);
    try {
      await this.#editor.load(source, entry.origin);
    } finally {
      this.#entering.shift();
    }
  }

  #show(isLeaving = false) {
    const { origin } = this.#editor;
    const isBare = origin.gallery === NAMES[0] && location.search === "";
    const address = location.pathname + (origin.link ?? (origin.gallery && !isBare ? `?scene=${origin.gallery}` : ""));
    const state = { gallery: origin.gallery, opened: origin.opened, work: origin.work };
    // Safari allows only so many of these calls in a few seconds.
    const isShown =
      address === location.pathname + location.search + location.hash &&
      JSON.stringify(state) === JSON.stringify(history.state);
    if (!isShown) history[isLeaving ? "pushState" : "replaceState"](state, "", address);
    markScene(origin.gallery);
  }
}
