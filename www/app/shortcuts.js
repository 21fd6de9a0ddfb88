// The keys that press a control from anywhere on the page. Each control names its own in `aria-keyshortcuts`.

import { isTyping } from "./dom.js";

export function wireShortcuts() {
  document.addEventListener("keydown", (event) => {
    if (event.altKey || isTyping(event.target) || document.querySelector("dialog[open]")) return;
    const hasControl = event.ctrlKey || event.metaKey;
    const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
    const name = (hasControl ? `Control+${event.shiftKey ? "Shift+" : ""}` : "") + (key === "+" ? "Plus" : key);
    const controls = [...document.querySelectorAll("[aria-keyshortcuts]")];
    const control = controls.find((each) => each.getAttribute("aria-keyshortcuts")?.split(" ").includes(name));
    if (!(control instanceof HTMLElement) || control.closest("[hidden]")) return;
    // A letter in a menu picks an option.
    if (!hasControl && event.target instanceof HTMLSelectElement) return;
    event.preventDefault();
    control.click();
  });
}
