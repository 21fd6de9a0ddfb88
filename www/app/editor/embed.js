// The HTML that puts a scene in someone's own page.

/** @import { Scene } from "../../lib/index.js" */
/** @import { Display } from "../../lib/player/index.js" */

/** The most of the window's height that it takes, in percent. A finger on it stirs, so the rest is left to scroll by. */
const MOST_HEIGHT = 70;

/**
 * @param {Scene} scene
 * @param {Display} display
 */
export function embedCode(scene, { view, surface, field, filtered }) {
  const wanted = [
    view !== "liquid" && `view="${view}"`,
    surface && "show-surface",
    field && "show-field",
    !filtered && "unfiltered",
  ];
  const width = `min(40rem, ${Number(((MOST_HEIGHT * scene.size[0]) / scene.size[1]).toPrecision(3))}vh)`;
  // Without this, a title could close the script.
  const text = JSON.stringify(scene).replaceAll("<", "\\u003c");
  return [
    `<script type="module" src="${new URL("../../lib/element.js", import.meta.url)}"></script>`,
    `<meniscus-liquid ${[...wanted.filter(Boolean), `style="max-width: ${width}"`].join(" ")}>`,
    `  <script type="application/json">${text}</script>`,
    "</meniscus-liquid>",
  ].join("\n");
}
