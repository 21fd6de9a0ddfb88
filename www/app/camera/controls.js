// The camera's buttons and keys, and full screen.

import { byId } from "../dom.js";
import { hasModifier } from "../keys.js";
import { warn } from "../status.js";

/** @import { Point } from "../vector.js" */
/** @import { Camera } from "./camera.js" */

/** Two presses double the size. */
const ZOOM_STEP = Math.SQRT2;

/**
 * Shares of the window. On a laptop these keys are Fn with the arrows.
 * @type {Record<string, Point | undefined>}
 */
const PANS = { Home: [-0.2, 0], End: [0.2, 0], PageUp: [0, 0.2], PageDown: [0, -0.2] };

/**
 * @param {Camera} camera
 * @param {() => Point | undefined} focus The metres to zoom about, if not the middle.
 */
export function wireCameraControls(camera, focus) {
  byId("fit", HTMLElement).addEventListener("click", () => camera.fit());
  byId("zoom-in", HTMLElement).addEventListener("click", () => camera.zoom(ZOOM_STEP, focus()));
  byId("zoom-out", HTMLElement).addEventListener("click", () => camera.zoom(1 / ZOOM_STEP, focus()));
  document.addEventListener("keydown", (event) => {
    const shares = PANS[event.key];
    if (!shares || hasModifier(event)) return;
    // Sliders, menus and whatever scrolls have their own use for them.
    if (event.target instanceof Element && event.target.closest("dialog, .drawer, select, [type=range]")) return;
    event.preventDefault();
    camera.pan(shares);
  });
  wireFullScreen();
}

function wireFullScreen() {
  const button = byId("full-screen", HTMLButtonElement);
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () => {
    const change = document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
    change.catch((error) => warn("This browser would not go full screen.", error));
  });
  document.addEventListener("fullscreenchange", () =>
    button.setAttribute("aria-pressed", String(Boolean(document.fullscreenElement))),
  );
}
