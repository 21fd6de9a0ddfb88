// Reads a crate into its modules: what each defines, brings in with `use`, and names by a path. Tests are left out.

import { createRequire } from "node:module";
import { posix } from "node:path";
import { Language, Parser } from "web-tree-sitter";

/** @import { Node } from "web-tree-sitter" */

/**
 * @typedef {object} Module
 * @property {string} file
 * @property {Module | undefined} parent
 * @property {Map<string, Module>} children
 * @property {Set<string>} items The names that it defines.
 * @property {Map<string, string[]>} uses The path behind each name that `use` brings in.
 * @property {string[][]} globs The path before each `::*`.
 * @property {{ path: string[], line: number }[]} mentions Every path in it, in `use` or in code.
 */

await Parser.init();
const parser = new Parser();
parser.setLanguage(
  await Language.load(createRequire(import.meta.url).resolve("tree-sitter-rust/tree-sitter-rust.wasm")),
);

/** @param {Node | null} path */
const segmentsOf = (path) => path?.text.split("::").map((segment) => segment.trim()) ?? [];

/**
 * The attributes that stand before an item.
 * @param {Node} item
 * @returns {string[]}
 */
function attributesOf(item) {
  const before = item.previousNamedSibling;
  if (before?.type === "attribute_item") return [...attributesOf(before), before.text];
  return before?.type === "line_comment" ? attributesOf(before) : [];
}

/**
 * @param {Module} module
 * @param {Node} tree What follows `use`, or a part of it.
 * @param {string[]} prefix
 */
function readUse(module, tree, prefix) {
  const line = tree.startPosition.row + 1;
  if (tree.type === "use_list") {
    for (const child of tree.namedChildren) if (!child.isExtra) readUse(module, child, prefix);
  } else if (tree.type === "scoped_use_list") {
    const list = /** @type {Node} */ (tree.childForFieldName("list"));
    readUse(module, list, [...prefix, ...segmentsOf(tree.childForFieldName("path"))]);
  } else if (tree.type === "use_wildcard") {
    const path = [...prefix, ...segmentsOf(tree.firstNamedChild)];
    module.globs.push(path);
    module.mentions.push({ path: [...path, "*"], line });
  } else {
    const written = tree.type === "use_as_clause" ? tree.childForFieldName("path") : tree;
    const path = written?.type === "self" ? prefix : [...prefix, ...segmentsOf(written)];
    module.uses.set(tree.childForFieldName("alias")?.text ?? path[path.length - 1], path);
    module.mentions.push({ path, line });
  }
}

/**
 * Finds the paths in an item. It goes by tokens, because the arguments of a macro have no other structure.
 * @param {Module} module
 * @param {Node} item
 */
function readPaths(module, item) {
  /** @type {string[]} */
  let path = [];
  let continues = false;
  /** @param {Node} node */
  const visit = (node) => {
    if (node.isExtra || node.type.endsWith("string_literal")) return;
    if (node.type === "use_declaration") {
      readUse(module, /** @type {Node} */ (node.childForFieldName("argument")), []);
    } else if (node.childCount > 0) {
      node.children.forEach(visit);
    } else if (node.text === "::") {
      continues = true;
    } else {
      if (!continues) path = [];
      continues = false;
      path.push(node.text.replace("$crate", "crate"));
      if (path.length === 2) module.mentions.push({ path, line: node.startPosition.row + 1 });
    }
  };
  visit(item);
}

/**
 * @param {Map<string, string>} sources The text of each file.
 * @param {string} root The crate's `lib.rs`.
 * @returns {Module[]} The root first.
 */
export function readModules(sources, root) {
  /** @type {Module[]} */
  const modules = [];

  /** @param {string} file */
  function parse(file) {
    const top = /** @type {Node} */ (parser.parse(sources.get(file) ?? "")?.rootNode);
    if (top.hasError) throw new Error(`${file} could not be parsed`);
    return top;
  }

  /**
   * @param {string} file
   * @param {string} folder Where the files of its children are.
   * @param {Node} body
   * @param {Module} [parent]
   */
  function read(file, folder, body, parent) {
    /** @type {Module} */
    const module = { file, parent, children: new Map(), items: new Set(), uses: new Map(), globs: [], mentions: [] };
    modules.push(module);
    for (const item of body.namedChildren) {
      const [name, attributes] = [item.childForFieldName("name")?.text, attributesOf(item)];
      if (attributes.includes("#[cfg(test)]")) continue;
      if (item.type !== "mod_item" || !name) {
        if (name) module.items.add(name);
        readPaths(module, item);
        continue;
      }
      const [inline, own] = [item.childForFieldName("body"), `${folder}/${name}`];
      const childFile = inline ? file : [`${own}.rs`, `${own}/mod.rs`].find((each) => sources.has(each));
      if (!childFile || attributes.some((attribute) => /\bpath\s*=/.test(attribute))) {
        throw new Error(`${file}: the module ${name} must be in ${own}.rs or ${own}/mod.rs`);
      }
      module.children.set(name, read(childFile, own, inline ?? parse(childFile), module));
    }
    return module;
  }

  read(root, posix.dirname(root), parse(root));
  return modules;
}
