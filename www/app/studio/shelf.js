// The visitor's own scenes, kept in the browser. Each has a key of its own, so that nothing is written over.

/** @import { Scene } from "../../lib/index.js" */

/** An entry is `{ saved, scene }`: the time in milliseconds, and the set-up. */
const PREFIX = "meniscus.work.";

/**
 * It throws if the storage is full or blocked.
 * @param {string} work
 * @param {Scene} scene
 */
export function keep(work, scene) {
  localStorage.setItem(PREFIX + work, JSON.stringify({ saved: Date.now(), scene }));
}

/** @param {string} work */
export function discard(work) {
  localStorage.removeItem(PREFIX + work);
}

/**
 * @param {string} work
 * @returns {Scene}
 */
export function fetchWork(work) {
  const text = localStorage.getItem(PREFIX + work);
  if (text === null) throw new Error("It is no longer in this browser.");
  return JSON.parse(text).scene;
}

/** @returns {{ work: string, saved: number, title?: string }[]} The newest first, and none if the storage is blocked. */
export function listWorks() {
  try {
    const works = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return works.map(describe).sort((a, b) => b.saved - a.saved);
  } catch {
    return [];
  }
}

/** @param {string} key */
function describe(key) {
  const work = key.slice(PREFIX.length);
  try {
    const { saved, scene } = JSON.parse(localStorage.getItem(key) ?? "");
    return { work, saved: Number(saved) || 0, title: scene.title && String(scene.title) };
  } catch {
    // It is listed all the same, so that it can be deleted.
    return { work, saved: 0, title: "Damaged" };
  }
}
