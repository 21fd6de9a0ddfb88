// Follows the mouse, each finger and each pen, over a canvas or over the whole page.

/**
 * Places are in the viewport, as events give them.
 * @typedef {object} PointerSink
 * @property {(id: number | string, samples: { clientX: number, clientY: number, timeStamp: number }[]) => void} move
 * @property {(id: number, event: PointerEvent) => void} press
 * @property {(id: number | string) => void} lift
 */

const ENDINGS = /** @type {const} */ (["pointerup", "pointercancel", "pointerleave"]);

/** @param {PointerEvent} event */
function samplesOf(event) {
  const merged = event.getCoalescedEvents?.() ?? [];
  return merged.length > 0 ? merged : [event];
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {PointerSink} sink
 * @param {AbortSignal} signal Ends it.
 */
export function followPointers(canvas, sink, signal) {
  claimTouches(canvas, signal);
  canvas.addEventListener("pointermove", (event) => sink.move(event.pointerId, samplesOf(event)), { signal });
  const press = (/** @type {PointerEvent} */ event) => {
    // A drag goes on outside the canvas. An event made by a script has no pointer to capture.
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    if (event.button === 0) sink.press(event.pointerId, event);
    sink.move(event.pointerId, [event]);
  };
  canvas.addEventListener("pointerdown", press, { signal });
  for (const type of ENDINGS) canvas.addEventListener(type, (event) => sink.lift(event.pointerId), { signal });
}

/**
 * Only listens, so selection, links and scrolling work as ever. Fingers are followed through touch events, since
 * their pointer events end when a scroll begins.
 * @param {Document} page
 * @param {PointerSink} sink
 * @param {AbortSignal} signal Ends it.
 */
export function followPagePointers(page, sink, signal) {
  const options = { signal, passive: true, capture: true };
  const move = (/** @type {PointerEvent} */ event) =>
    event.pointerType !== "touch" && sink.move(event.pointerId, samplesOf(event));
  page.addEventListener("pointermove", move, options);
  page.addEventListener("pointerout", (event) => event.relatedTarget || sink.lift(event.pointerId), options);
  for (const type of /** @type {const} */ (["touchstart", "touchmove", "touchend", "touchcancel"])) {
    const follow = (/** @type {TouchEvent} */ { changedTouches, timeStamp }) => {
      for (const { identifier, clientX, clientY } of changedTouches) {
        if (type === "touchend" || type === "touchcancel") sink.lift(`touch ${identifier}`);
        else sink.move(`touch ${identifier}`, [{ clientX, clientY, timeStamp }]);
      }
    };
    page.addEventListener(type, follow, options);
  }
}

/**
 * Keeps a drag on an element from scrolling the page.
 * @param {HTMLElement | SVGElement} element
 * @param {AbortSignal} [signal] Ends it.
 */
export function claimTouches(element, signal) {
  const before = element.style.touchAction;
  element.style.touchAction = "none";
  signal?.addEventListener("abort", () => (element.style.touchAction = before));
  // Chromium would still take a quick drag for a fling, and the next tap on a button for the end of it.
  const claim = (/** @type {Event} */ event) => event.cancelable && event.preventDefault();
  element.addEventListener("touchmove", claim, { passive: false, signal });
}
