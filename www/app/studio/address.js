// Keeps the address, the browser's storage and the scene on show in step.

import { fetchScene, markScene, NAMES, sceneIn, wireGallery } from "../gallery.js";
import { dismiss, warn } from "../status.js";
import { fromFragment, isLink } from "./link.js";
import { discard, fetchWork, isTaken, keep, listWorks } from "./shelf.js";
import { newWork } from "./studio.js";

/** @import { Scene } from "../../lib/index.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Origin, Studio } from "./studio.js" */

/** @returns {Origin} */
function originInAddress() {
  if (isLink(location.hash)) return { link: location.hash };
  const gallery = sceneIn(location) ?? history.state?.gallery;
  if (gallery !== undefined) return { gallery };
  const work = history.state?.work ?? listWorks()[0]?.work;
  return work ? { work } : { gallery: NAMES[0] };
}

/**
 * @param {Origin} origin
 * @param {(scene: Scene) => Scene} fit
 * @returns {Promise<Draft | string>}
 */
const fetchOrigin = async ({ link, gallery, work }, fit) =>
  link ? fromFragment(link) : work ? fetchWork(work) : { scene: fit(await fetchScene(gallery ?? "")) };

/** @param {Origin} origin */
const failureOf = ({ link, work }) => `${link ? "The link" : work ? "Your scene" : "That scene"} could not be opened.`;

export class Address {
  #studio;
  #fit;
  /** Counts the requests, so that a slow one does not land on a later one. */
  #requests = 0;
  /**
   * What was last kept or fetched, so that looking at a work does not write it.
   * @type {Draft | string | undefined}
   */
  #kept;
  /** The work that could not be kept, once the visitor has been told. */
  #warnedOf = "";
  /** Whether the next scene gets a place of its own in the browser's history. */
  #isLeaving = false;

  /**
   * @param {Studio} studio
   * @param {(scene: Scene) => Scene} fit What is done to a scene of the gallery.
   */
  constructor(studio, fit) {
    this.#studio = studio;
    this.#fit = fit;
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
    addEventListener("popstate", follow);
  }

  /**
   * If it cannot be opened, this says why.
   * @param {Origin} origin
   */
  async open(origin, isLeaving = false) {
    dismiss();
    await this.#load(origin, isLeaving).catch((error) => {
      warn(failureOf(origin), error);
      this.#show();
    });
  }

  /**
   * Starts a new work. One that is refused throws, and changes nothing.
   * @param {Draft | string} source
   */
  begin(source) {
    this.#requests++;
    this.#enter(source, newWork(), true);
  }

  /** @param {Origin} [undone] Work that no longer holds any edit. */
  update(undone) {
    const studio = this.#studio;
    if (undone?.work && !isTaken(undone.work)) discard(undone.work);
    const isChanged = studio.draft !== this.#kept;
    if (isChanged && studio.origin.work && isTaken(studio.origin.work)) studio.origin = newWork();
    this.#show();
    const { work } = studio.origin;
    this.#kept = studio.draft;
    try {
      if (work && isChanged) keep(work, studio.draft);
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
    this.#studio.finish();
    this.#kept = source;
    this.#enter(source, origin, isLeaving);
  }

  /**
   * @param {Draft | string} source
   * @param {Origin} origin
   * @param {boolean} isLeaving
   */
  #enter(source, origin, isLeaving) {
    this.#studio.finish();
    this.#isLeaving = isLeaving;
    try {
      this.#studio.load(source, origin);
    } finally {
      this.#isLeaving = false;
    }
  }

  #show() {
    const { origin } = this.#studio;
    const isBare = origin.gallery === NAMES[0] && location.search === "";
    const address = location.pathname + (origin.link ?? (origin.gallery && !isBare ? `?scene=${origin.gallery}` : ""));
    const state = { gallery: origin.gallery, work: origin.work };
    // Safari allows only so many of these calls in a few seconds.
    const isShown =
      address === location.pathname + location.search + location.hash &&
      JSON.stringify(state) === JSON.stringify(history.state);
    if (!isShown) history[this.#isLeaving ? "pushState" : "replaceState"](state, "", address);
    markScene(origin.gallery);
  }
}
