// Keeps the second half of a double click from doing what nobody meant.

/** Milliseconds between the two halves: the default of Windows and macOS. */
const INTERVAL = 500;

/** CSS pixels that the pointer may stray between them. */
const SLOP = 10;

/**
 * @param {MouseEvent | undefined} first
 * @param {MouseEvent} second
 */
export const isDoubleClick = (first, second) =>
  first !== undefined &&
  second.timeStamp - first.timeStamp < INTERVAL &&
  Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < SLOP;

/**
 * A double click on a button that closes its dialog would otherwise go on to press what lay behind.
 * @param {HTMLElement} behind
 */
export function guardBehindDialogs(behind) {
  /** @type {MouseEvent | undefined} */
  let click;
  for (const dialog of document.querySelectorAll("dialog"))
    dialog.addEventListener("click", (event) => (click = event));
  const guard = (/** @type {PointerEvent} */ event) => {
    if (event.target === behind && isDoubleClick(click, event)) event.stopPropagation();
    // After a press elsewhere, the next is no second half.
    else click = undefined;
  };
  document.addEventListener("pointerdown", guard, { capture: true });
}
