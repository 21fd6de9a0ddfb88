// The visitor's own scenes, kept in the browser. Each has a key of its own, so that nothing is written over.

/** @import { Draft } from "../draft.js" */

/** An entry is a draft with one key more: `saved`, the time in milliseconds. */
const PREFIX = "meniscus.work.";

/**
 * The text of each entry as this tab last read or wrote it.
 * @type {Map<string, string>}
 */
const seen = new Map();

/**
 * What the storage refused, which lasts as long as the page.
 * @type {Map<string, Draft>}
 */
const refused = new Map();

/** @param {string} work */
function stored(work) {
  try {
    return localStorage.getItem(PREFIX + work);
  } catch {
    return null;
  }
}

/**
 * Whether another tab has written it since.
 * @param {string} work
 */
export const isTaken = (work) => ![null, seen.get(work)].includes(stored(work));

/**
 * It throws if the storage is full or blocked.
 * @param {string} work
 * @param {Draft} draft
 */
export function keep(work, draft) {
  const text = JSON.stringify({ saved: Date.now(), ...draft });
  refused.set(work, draft);
  localStorage.setItem(PREFIX + work, text);
  refused.delete(work);
  seen.set(work, text);
}

/** @param {string} work */
export function discard(work) {
  refused.delete(work);
  if (stored(work) !== null) localStorage.removeItem(PREFIX + work);
}

/**
 * @param {string} work
 * @returns {Draft}
 */
export function fetchWork(work) {
  const [unsaved, text] = [refused.get(work), stored(work)];
  if (unsaved) return unsaved;
  if (text === null) throw new Error("It is no longer in this browser.");
  seen.set(work, text);
  const { scene, props, poured, isWiped } = JSON.parse(text);
  return { scene, props, poured, isWiped };
}

/** @returns {{ work: string, saved: number, title?: string }[]} The newest first, and none if the storage is blocked. */
export function listWorks() {
  try {
    const works = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return works.map((key) => describe(key.slice(PREFIX.length))).sort((a, b) => b.saved - a.saved);
  } catch {
    return [];
  }
}

/** @param {string} work */
function describe(work) {
  try {
    const { saved, scene } = JSON.parse(stored(work) ?? "");
    return { work, saved: Number(saved) || 0, title: scene.title && String(scene.title).slice(0, 80) };
  } catch {
    // It is listed all the same, so that it can be deleted.
    return { work, saved: 0, title: "Damaged" };
  }
}
