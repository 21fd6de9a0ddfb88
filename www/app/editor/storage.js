// The visitor's own scenes, kept in the browser. Each has a key of its own, so that nothing is written over.

import { parseDraft } from "../draft.js";

/** @import { Draft } from "../draft.js" */
/** @typedef {{ work: string, saved: number, title?: string, draft?: Draft }} Entry */

/** An entry is a draft with one key more: `saved`, the time in milliseconds. */
const PREFIX = "meniscus.work.";

/** In the tab's own storage: the blank world or the file that was opened last, with its `key`. */
const OPENED = "meniscus.opened";

/**
 * The text of each entry as this tab last read or wrote it.
 * @type {Map<string, string>}
 */
const seen = new Map();

/**
 * What is not in the storage, and lasts as long as the page.
 * @type {Map<string, Draft>}
 */
const unstored = new Map();

let hasAskedToPersist = false;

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
 * Whether it is what this tab last read or wrote.
 * @param {string} work
 * @param {Draft} draft
 */
export function isAsSeen(work, draft) {
  const text = seen.get(work);
  return (
    text !== undefined && !unstored.has(work) && text === JSON.stringify({ saved: JSON.parse(text).saved, ...draft })
  );
}

/**
 * It throws if the storage is full or blocked.
 * @param {string} work
 * @param {Draft} draft
 */
export function keep(work, draft) {
  const text = JSON.stringify({ saved: Date.now(), ...draft });
  unstored.set(work, draft);
  localStorage.setItem(PREFIX + work, text);
  unstored.delete(work);
  seen.set(work, text);
  // Firefox asks the visitor, so this waits until there is something to keep.
  if (!hasAskedToPersist) navigator.storage?.persist().catch(() => {});
  hasAskedToPersist = true;
}

/** Whether the browser has promised not to clear the storage by itself. */
export const isPersistent = async () => Boolean(await navigator.storage?.persisted().catch(() => false));

/** @param {string} work */
export function discard(work) {
  unstored.delete(work);
  seen.delete(work);
  if (stored(work) !== null) localStorage.removeItem(PREFIX + work);
}

/**
 * @param {string} work
 * @returns {Draft}
 */
export function fetchWork(work) {
  const [unsaved, text] = [unstored.get(work), stored(work)];
  if (unsaved) return unsaved;
  if (text === null) throw new Error("It is no longer in this browser.");
  seen.set(work, text);
  return parseDraft(text);
}

/**
 * Keeps a blank world or a file for a reload and for Back. It is no work until it is changed, and gets no entry.
 * @param {string} key
 * @param {Draft} draft
 */
export function keepOpened(key, draft) {
  unstored.set(key, draft);
  try {
    sessionStorage.setItem(OPENED, JSON.stringify({ key, ...draft }));
  } catch {
    // Nothing of the visitor's is lost with it.
  }
}

/**
 * @param {string} key
 * @returns {Draft}
 */
export function fetchOpened(key) {
  const draft = unstored.get(key);
  if (draft) return draft;
  const text = sessionStorage.getItem(OPENED) ?? "{}";
  if (JSON.parse(text).key !== key) throw new Error("Nothing in it was changed, so it was not kept.");
  return parseDraft(text);
}

/** @returns {Entry[]} The newest first, and none if the storage is blocked. */
export function listWorks() {
  try {
    const works = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return works.map((key) => describe(key.slice(PREFIX.length))).sort((a, b) => b.saved - a.saved);
  } catch {
    return [];
  }
}

/**
 * @param {string} work
 * @returns {Entry}
 */
function describe(work) {
  try {
    const text = stored(work) ?? "";
    const [{ saved }, draft] = [JSON.parse(text), parseDraft(text)];
    const { title, size } = draft.scene;
    return {
      work,
      saved: Number(saved) || 0,
      title: title && String(title).slice(0, 80),
      draft: size?.length ? draft : undefined,
    };
  } catch {
    // It is listed all the same, so that it can be deleted.
    return { work, saved: 0, title: "Damaged" };
  }
}
