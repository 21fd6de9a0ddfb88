// Keeps the address, the browser's storage and the scene on show in step.

import { fetchScene, markScene, NAMES, sceneIn, wireGallery } from "../gallery.js";
import { warn } from "../status.js";
import { fromFragment, isLink } from "./link.js";
import { discard, fetchWork, keep, listWorks } from "./shelf.js";

/** @import { Scene } from "../../lib/index.js" */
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
 * @returns {Promise<Scene | string>}
 */
const fetchOrigin = async ({ link, gallery, work }) =>
  link ? fromFragment(link) : work ? fetchWork(work) : fetchScene(gallery ?? "");

export class Address {
  #studio;
  /** Counts the requests, so that a slow one does not land on a later one. */
  #requests = 0;
  /** What was last kept or fetched, so that looking at a work does not write it. */
  #kept = "";
  #hasWarned = false;

  /** @param {Studio} studio */
  constructor(studio) {
    this.#studio = studio;
  }

  /** Opens what the address names, now and whenever it changes. It throws only if no scene at all can be had. */
  async start() {
    const origin = originInAddress();
    const first = async () => this.#studio.load(await fetchScene(NAMES[0]), { gallery: NAMES[0] });
    if (origin.gallery === NAMES[0] || !(await this.open(origin))) await first();
    const follow = () => this.open(originInAddress());
    wireGallery(follow);
    addEventListener("popstate", follow);
  }

  /**
   * @param {Origin} origin
   * @returns {Promise<boolean>} Whether it could be opened. If not, it has said why.
   */
  async open(origin) {
    const request = ++this.#requests;
    try {
      const scene = await fetchOrigin(origin);
      if (request !== this.#requests) return true;
      this.#kept = origin.work ? "fetched" : "";
      this.#studio.load(scene, origin);
      return true;
    } catch (error) {
      this.#kept = "";
      warn(`${origin.link ? "The link" : origin.work ? "Your last scene" : "That scene"} could not be opened.`, error);
      this.#show();
      return false;
    }
  }

  /** @param {Origin} [undone] Work that no longer holds any edit. */
  update(undone) {
    this.#show();
    const { origin, scene } = this.#studio;
    const state = JSON.stringify([origin, scene]);
    try {
      if (undone?.work) discard(undone.work);
      if (origin.work && this.#kept !== state && this.#kept !== "fetched") keep(origin.work, scene);
      [this.#kept, this.#hasWarned] = [state, this.#hasWarned && !origin.work];
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      const cause = isFull ? "This browser's storage is full" : "This browser blocks its storage";
      if (!this.#hasWarned) warn(`${cause}, so your scene will be lost on a reload. Save it as a file to keep it.`);
      this.#hasWarned = true;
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
    if (!isShown) history.replaceState(state, "", address);
    markScene(origin.gallery);
  }
}
