// What CSS transforms do to an element: its own, and those of its ancestors.

/**
 * The element that another is laid out in, through slots and shadow roots.
 * @param {Element} element
 * @returns {Element | undefined} Nothing for the root, or for a dialog or popover that stands above the whole page.
 */
export function layoutParent(element) {
  // `:is` forgives a browser that knows neither.
  if (element.matches(":is(:modal, :popover-open)")) return undefined;
  return element.assignedSlot ?? element.parentElement ?? Reflect.get(element.getRootNode(), "host");
}

/**
 * From CSS pixels in an element's border box to the viewport. Perspective counts only for the size that it gives.
 * @param {HTMLElement} element
 */
export function toViewport(element) {
  const linear = linearTransform(element);
  const expected = boundsOf(new DOMRect(0, 0, element.offsetWidth, element.offsetHeight), linear);
  const seen = element.getBoundingClientRect();
  // `zoom` or an SVG's `viewBox` may have scaled it too. The offset sizes are rounded, so a slight difference is none.
  const [x, y] = /** @type {const} */ (["width", "height"]).map((side) =>
    Math.abs(seen[side] - expected[side]) < 1 ? 1 : seen[side] / expected[side],
  );
  return new DOMMatrix([x, 0, 0, y, seen.left - x * expected.left, seen.top - y * expected.top]).multiply(linear);
}

/**
 * The upright box around a transformed one.
 * @param {DOMRect} box
 * @param {DOMMatrix} matrix
 */
export function boundsOf({ left, top, right, bottom }, matrix) {
  const corners = [left, right].flatMap((x) => [top, bottom].map((y) => matrix.transformPoint({ x, y })));
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return new DOMRect(x, y, Math.max(...xs) - x, Math.max(...ys) - y);
}

/**
 * How it is turned, mirrored, scaled and skewed on the screen.
 * @param {Element} element
 */
function linearTransform(element) {
  let matrix = ownTransform(getComputedStyle(element));
  for (let parent = layoutParent(element); parent; parent = layoutParent(parent)) {
    const style = getComputedStyle(parent);
    if (style.display === "inline" || style.display === "contents") continue;
    matrix = ownTransform(style).multiply(style.transformStyle === "preserve-3d" ? matrix : flatten(matrix));
  }
  return flatten(matrix);
}

/** @param {DOMMatrix} matrix */
const flatten = ({ a, b, c, d }) => new DOMMatrix([a, b, c, d, 0, 0]);

/** @type {Record<string, string>} */
const AXES = { x: "1, 0, 0", y: "0, 1, 0", z: "0, 0, 1", "": "0, 0, 1" };

/**
 * The properties `rotate`, `scale` and `transform`, in the order in which CSS applies them.
 * @param {CSSStyleDeclaration} style
 */
function ownTransform(style) {
  const [rotate, scale, transform] = ["rotate", "scale", "transform"].map((name) =>
    style.getPropertyValue(name).replace("none", ""),
  );
  const functions = [];
  if (rotate) {
    const words = rotate.split(" ");
    const axis = words.slice(0, -1).join(", ");
    functions.push(`rotate3d(${AXES[axis] ?? axis}, ${words.at(-1)})`);
  }
  if (scale) functions.push(`scale(${scale.split(" ").slice(0, 2)})`);
  // An element that is not laid out may give percentages here, which have no matrix.
  if (transform.startsWith("matrix")) functions.push(transform);
  return functions.length > 0 ? new DOMMatrix(functions.join(" ")) : new DOMMatrix();
}
