// The gallery's links, each to a scene file. The one on show is named in the address, as `?scene=hourglass`.

import { byId } from "./dom.js";
import { closeDrawers } from "./drawers.js";

/** @import { Scene } from "../lib/index.js" */

/** Milliseconds to wait for a scene's file. It has a few kilobytes, which the slowest network brings sooner. */
const PATIENCE = 15_000;

const links = [...byId("gallery", HTMLElement).querySelectorAll("a")];

/** @param {URL | Location | HTMLAnchorElement} address */
export const sceneIn = (address) => new URLSearchParams(address.search).get("scene") ?? undefined;

export const NAMES = links.map((link) => sceneIn(link) ?? "");

/** A window that is taller than wide gets a scene's upright composition, if its link is marked as having one. */
const upright = matchMedia("(orientation: portrait)");

/** @param {string | undefined} name */
const hasUpright = (name) => links.some((link) => sceneIn(link) === name && link.hasAttribute("data-upright"));

/** @param {string} name Whether its link is marked as worth the GPU's many particles. */
export const isForGpu = (name) => links.some((link) => sceneIn(link) === name && link.hasAttribute("data-gpu"));

/**
 * @param {string} name One of `NAMES`.
 * @returns {Promise<Scene>}
 */
export async function fetchScene(name) {
  if (!NAMES.includes(name)) throw new Error(`The gallery has no scene called “${name.slice(0, 40)}”.`);
  const folder = upright.matches && hasUpright(name) ? "scenes/upright" : "scenes";
  const [url, signal] = [new URL(`../${folder}/${name}.json`, import.meta.url), AbortSignal.timeout(PATIENCE)];
  try {
    const response = await fetch(url, { signal });
    if (!response.ok)
      throw new Error(`The scene ${name}.json could not be loaded: the server answered ${response.status}.`);
    return await response.json();
  } catch (cause) {
    if (!signal.aborted) throw cause;
    throw new Error(`The server did not send ${name}.json within ${PATIENCE / 1000} seconds.`, { cause });
  }
}

/** @param {string | undefined} name Its link's `title`, if that has one, is shown over the tank. */
export function markScene(name) {
  links.forEach((link, index) => link.setAttribute("aria-current", String(NAMES[index] === name)));
  byId("scene-caption", HTMLElement).textContent = links.find((link) => sceneIn(link) === name)?.title ?? "";
}

/** @param {() => void} onNavigate Called when a link has changed the address, without a new page. */
export function wireGallery(onNavigate) {
  for (const link of links) {
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
      event.preventDefault();
      if (link.href !== location.href) history.pushState(null, "", link.href);
      closeDrawers();
      onNavigate();
    });
  }
}

/**
 * @param {() => string | undefined} untouched The gallery's scene that is on show, unless the visitor has changed it.
 * @param {() => void} reopen Called when the window has been turned, and that scene has a composition to suit.
 */
export function wireTurning(untouched, reopen) {
  upright.addEventListener("change", () => hasUpright(untouched()) && reopen());
}
