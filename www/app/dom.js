// Finds and makes the page's elements.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} Type
 * @returns {T}
 */
export function byId(id, Type) {
  const element = document.getElementById(id);
  if (!(element instanceof Type)) throw new Error(`the page has no ${Type.name} with the id "${id}"`);
  return element;
}

/**
 * The value of the chosen radio button in a group.
 * @param {string} name
 */
export function checkedValue(name) {
  return document.querySelector(`[name="${name}"]:checked`)?.getAttribute("value");
}

/**
 * An element whose strings stay text.
 * @param {string} tag
 * @param {(Node | string)[]} children
 * @param {Record<string, string>} [attributes]
 */
export function element(tag, children, attributes = {}) {
  const made = document.createElement(tag);
  made.append(...children);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/**
 * A number to a fixed count of decimals, with a proper minus sign and never "−0".
 * @param {number} number
 */
export const figure = (number, decimals = 2) =>
  (Number(number.toFixed(decimals)) < 0 ? "−" : "") + Math.abs(number).toFixed(decimals);

/** @param {EventTarget | null} target */
export const isTyping = (target) => target instanceof HTMLInputElement && ["text", "number"].includes(target.type);

/**
 * Calls `action` once, when an element first comes into sight.
 * @param {Element} target
 * @param {() => void} action
 */
export function whenInSight(target, action) {
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    action();
  });
  observer.observe(target);
}
