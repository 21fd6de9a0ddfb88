// The imports that JavaScript modules make when they run. Types that JSDoc names are not among them.

import { posix } from "node:path";
import ts from "typescript";

/** @import { Import } from "./graph.js" */

/** @param {ts.Node} node */
function specifierOf(node) {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.moduleSpecifier;
  const isDynamic = ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword;
  return isDynamic ? node.arguments[0] : undefined;
}

/**
 * @param {Map<string, string>} sources The text of each file.
 * @returns {Import[]}
 */
export function javascriptImports(sources) {
  /** @type {Import[]} */
  const imports = [];
  for (const [from, text] of sources) {
    const source = ts.createSourceFile(from, text, ts.ScriptTarget.Latest);
    /** @param {ts.Node} node */
    const visit = (node) => {
      const specifier = specifierOf(node);
      if (specifier && ts.isStringLiteralLike(specifier) && specifier.text.startsWith(".")) {
        const line = source.getLineAndCharacterOfPosition(specifier.end).line + 1;
        imports.push({ from, line, name: specifier.text, to: posix.join(posix.dirname(from), specifier.text) });
      }
      ts.forEachChild(node, visit);
    };
    visit(source);
  }
  return imports;
}
