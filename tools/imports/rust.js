// The imports of a crate. A name leads to the file that defines it, through any re-exports. Declaring a module imports
// nothing from it, but re-exporting one of its names does.

import { readModules } from "./rust-syntax.js";

/** @import { Import } from "./graph.js" */
/** @import { Module } from "./rust-syntax.js" */

/** @typedef {{ module: Module, isItem: boolean }} Target A module, or an item that it defines. */

/** Globs may lead in a circle. No real chain of re-exports is this long. */
const LONGEST_CHAIN = 12;

/**
 * @param {Module} module
 * @returns {Module}
 */
const rootOf = (module) => (module.parent ? rootOf(module.parent) : module);

/**
 * What `name` means in `module`, or nothing if that is not in this crate.
 * @param {Module} module
 * @param {string} name
 * @param {boolean} isLast A function may share its name with a module. At the end of a path, it is the function.
 * @param {number} depth
 * @returns {Target | undefined}
 */
function lookUp(module, name, isLast, depth) {
  const named = { crate: rootOf(module), super: module.parent, self: module }[name];
  const [child, used] = [module.children.get(name), module.uses.get(name)];
  if (named?.file) return { module: named, isItem: false };
  if (child && !isLast) return { module: child, isItem: false };
  if (name === "*" || module.items.has(name)) return { module, isItem: true };
  if (used) return resolve(module, used, isLast, depth + 1);
  if (child) return { module: child, isItem: false };
  for (const glob of module.globs) {
    const source = glob[0] === name ? undefined : resolve(module, glob, false, depth + 1);
    const found = source && !source.isItem && lookUp(source.module, name, isLast, depth + 1);
    if (found) return found;
  }
  return undefined;
}

/**
 * @param {Module} module
 * @param {string[]} path
 * @param {boolean} isWhole Whether nothing follows the path where it is used.
 * @param {number} [depth]
 * @returns {Target | undefined}
 */
function resolve(module, path, isWhole, depth = 0) {
  if (depth > LONGEST_CHAIN) return undefined;
  /** @type {Target} */
  let target = { module, isItem: false };
  for (const [index, name] of path.entries()) {
    if (target.isItem) break;
    const found = lookUp(target.module, name, isWhole && index === path.length - 1, depth);
    // Further along a path, a name that cannot be found was defined there by a macro.
    if (!found) return index === 0 || target.module.uses.has(name) ? undefined : { ...target, isItem: true };
    target = found;
  }
  return target;
}

/**
 * @param {Map<string, string>} sources The text of each file.
 * @param {string} root The crate's `lib.rs`.
 * @returns {Import[]}
 */
export function rustImports(sources, root) {
  return readModules(sources, root).flatMap((module) =>
    module.mentions.flatMap(({ path, line }) => {
      const target = resolve(module, path, true);
      return target?.isItem ? [{ from: module.file, line, name: path.join("::"), to: target.module.file }] : [];
    }),
  );
}
