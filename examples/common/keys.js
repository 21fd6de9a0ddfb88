// Which keys are held. A button with a `data-key` holds that key for as long as it is pressed.

/** @type {Record<string, string | undefined>} */
const ALIASES = { KeyA: "ArrowLeft", KeyD: "ArrowRight", KeyW: "ArrowUp", KeyS: "ArrowDown" };

/** @type {Set<string>} */
const held = new Set();

/** @param {string} code As a keyboard event gives it. */
export const isHeld = (code) => held.has(code);

/** Where the arrows point: −1, 0 or 1 to the right, and the same upward. */
export const arrows = () => [+isHeld("ArrowRight") - +isHeld("ArrowLeft"), +isHeld("ArrowUp") - +isHeld("ArrowDown")];

addEventListener("keydown", ({ code, ctrlKey, metaKey }) => ctrlKey || metaKey || held.add(ALIASES[code] ?? code));
addEventListener("keyup", ({ code }) => held.delete(ALIASES[code] ?? code));
addEventListener("blur", () => held.clear());

for (const button of document.getElementsByTagName("button")) {
  const { key } = button.dataset;
  if (!key) continue;
  button.addEventListener("pointerdown", () => held.add(key));
  for (const type of ["pointerup", "pointerleave"]) button.addEventListener(type, () => held.delete(key));
  // A long press would open a menu.
  button.addEventListener("contextmenu", (event) => event.preventDefault());
}
