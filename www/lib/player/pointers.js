// Follows the mouse, each finger and each pen over a canvas.

/**
 * @typedef {object} PointerSink
 * @property {(id: number, across: number, up: number, time: number) => void} move The place is a
 *   share of the canvas's width and height, from its bottom left corner.
 * @property {(id: number) => void} lift
 */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {PointerSink} sink
 */
export function followPointers(canvas, sink) {
  /** @param {PointerEvent} event */
  const move = (event) => {
    const { left, bottom, width, height } = canvas.getBoundingClientRect();
    if (width === 0 || height === 0) return;
    const merged = event.getCoalescedEvents?.() ?? [];
    for (const { clientX, clientY, timeStamp } of merged.length > 0 ? merged : [event]) {
      sink.move(event.pointerId, (clientX - left) / width, (bottom - clientY) / height, timeStamp);
    }
  };
  canvas.style.touchAction = "none";
  canvas.addEventListener("pointermove", move);
  canvas.addEventListener("pointerdown", (event) => {
    // A drag goes on outside the canvas. An event made by a script has no pointer to capture.
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    move(event);
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel", "pointerleave"])) {
    canvas.addEventListener(type, (event) => sink.lift(event.pointerId));
  }
}
