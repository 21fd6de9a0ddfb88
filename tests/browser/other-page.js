// Somebody else's page, which has not loaded Meniscus yet, and the recipes that the docs give them.

import { readFileSync } from "node:fs";
import { box } from "./scenes.js";

/** 200 particles. */
export const PUDDLE = { size: [4, 2], spacing: 0.1, liquids: [{ shape: box(2, 0.25, 4, 0.5) }] };

export const liquid = (attributes, scene = PUDDLE, children = "") =>
  `<meniscus-liquid ${attributes}><script type="application/json">${JSON.stringify(scene)}</script>${children}</meniscus-liquid>`;

/** The first block of code under a heading of docs/embedding.md. */
export function recipe(heading) {
  const docs = readFileSync(new URL("../../docs/embedding.md", import.meta.url), "utf8");
  return docs.split(`### ${heading}\n`)[1].match(/```\w+\n(.*?)```/s)[1];
}

/** Runs in the page. */
function furnish(html) {
  window.heard = [];
  for (const type of ["ready", "error"]) {
    const note = (event) => {
      if (event.target.localName !== "meniscus-liquid") return;
      event.preventDefault();
      window.heard.push(event.message ?? type);
    };
    document.addEventListener(type, note, true);
  }
  for (const link of document.querySelectorAll("link[rel=stylesheet]")) link.remove();
  document.body.style.margin = 0;
  document.body.innerHTML = html;
  Object.defineProperty(window, "one", { get: () => document.querySelector("meniscus-liquid") });
  window.define = () => import(new URL("www/lib/element.js", location.href)).then(() => {});
  window.until = async (condition) => {
    while (!condition()) await new Promise(requestAnimationFrame);
  };
  window.frames_ = (count = 3) => window.until(() => count-- === 0);
  /** Which scene plays, once the element has had time to start another. An inline one needs no frame at all. */
  window.playing = async () => {
    await window.until(() => window.one.world);
    await window.frames_();
    return { size: window.one.world.size, paused: window.one.player.paused, heard: window.heard.splice(0) };
  };
}

/** Opens a page that holds `html`. Its `define()` loads the element. */
export async function otherPage(visit, t, html, options) {
  const { page } = await visit(t, { address: "benchmark.html", ready: "#start", ...options });
  await page.evaluate(furnish, html);
  return page;
}

/** The same, once its element has started. */
export async function playingPage(visit, t, html, options) {
  const page = await otherPage(visit, t, html, options);
  await page.evaluate(() => window.define().then(window.playing));
  return page;
}
