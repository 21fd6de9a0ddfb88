// Opens and closes the gallery and the panel. One is open at a time, and the tank stays live beside it.

import { byId } from "./dom.js";

const DRAWERS = ["open-gallery", "open-panel"].map((id) => {
  const button = byId(id, HTMLButtonElement);
  return { button, drawer: byId(button.getAttribute("aria-controls") ?? "", HTMLElement) };
});

/** @param {HTMLElement} [chosen] */
function show(chosen) {
  for (const { button, drawer } of DRAWERS) {
    // The focus would be lost with it.
    if (drawer !== chosen && drawer.contains(document.activeElement)) button.focus();
    drawer.classList.toggle("open", drawer === chosen);
    button.setAttribute("aria-expanded", String(drawer === chosen));
  }
  chosen?.focus();
  chosen?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
}

export const closeDrawers = () => show();

export function wireDrawers() {
  for (const { button, drawer } of DRAWERS) {
    button.addEventListener("click", () => show(drawer.classList.contains("open") ? undefined : drawer));
  }
  // What these lead to is to be seen in the whole window. They close it first, so that a dialog can hand the focus back.
  for (const control of document.querySelectorAll("[data-close], #files button")) {
    control.addEventListener("click", closeDrawers, { capture: true });
  }
  // A sheet lies where the tools' options would be.
  for (const tool of document.getElementsByName("tool")) {
    tool.addEventListener("click", () => matchMedia("(orientation: portrait)").matches && closeDrawers());
  }
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !document.querySelector("dialog[open]")) closeDrawers();
  });
  for (const inspector of document.getElementsByName("inspect")) {
    inspector.addEventListener("change", () => revealInspector());
  }
}

/** Scrolls the panel to the chosen inspector, or in a low one, to its picture. */
function revealInspector() {
  byId("inspection", HTMLElement).scrollIntoView({ block: "start" });
  byId("landscape", HTMLElement).scrollIntoView({ block: "nearest" });
}
