// Finds the page's elements.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} Type
 * @returns {T}
 */
export function byId(id, Type) {
  const element = document.getElementById(id);
  if (!(element instanceof Type)) throw new Error(`the page has no ${Type.name} with the id "${id}"`);
  return element;
}
