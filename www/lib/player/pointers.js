// Follows the mouse, each finger and each pen over a canvas.

/**
 * @typedef {object} PointerSink
 * @property {(id: number, across: number, up: number, time: number) => void} move The place is a
 *   share of the canvas's width and height, from its bottom left corner.
 * @property {(id: number, across: number, up: number) => void} press
 * @property {(id: number) => void} lift
 */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {PointerSink} sink
 */
export function followPointers(canvas, sink) {
  /**
   * @param {PointerEvent[]} events
   * @param {(across: number, up: number, time: number) => void} report
   */
  const locate = (events, report) => {
    const { left, bottom, width, height } = canvas.getBoundingClientRect();
    if (width === 0 || height === 0) return;
    for (const event of events)
      report((event.clientX - left) / width, (bottom - event.clientY) / height, event.timeStamp);
  };
  claimTouches(canvas);
  canvas.addEventListener("pointermove", (event) => {
    const merged = event.getCoalescedEvents?.() ?? [];
    locate(merged.length > 0 ? merged : [event], (across, up, time) => sink.move(event.pointerId, across, up, time));
  });
  canvas.addEventListener("pointerdown", (event) => {
    // A drag goes on outside the canvas. An event made by a script has no pointer to capture.
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    locate([event], (across, up, time) => {
      if (event.button === 0) sink.press(event.pointerId, across, up);
      sink.move(event.pointerId, across, up, time);
    });
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel", "pointerleave"])) {
    canvas.addEventListener(type, (event) => sink.lift(event.pointerId));
  }
}

/**
 * Keeps a drag on an element from scrolling the page.
 * @param {HTMLElement | SVGElement} element
 */
export function claimTouches(element) {
  element.style.touchAction = "none";
  // Chromium would still take a quick drag for a fling, and the next tap on a button for the end of it.
  element.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), { passive: false });
}
