// The values of a TOML text, each with the places where it is written.

import { parseTOML } from "toml-eslint-parser";

/** @import { AST } from "toml-eslint-parser" */

/** @typedef {any} Value A number, a text, a flag, a list or a table. The form of its key tells which. */
/** @typedef {(string | number)[]} Path */

/**
 * @typedef {object} Node
 * @property {Value} value
 * @property {Map<string | number, Node>} children
 * @property {AST.TOMLContentNode} [inline] Its syntax, if it is all in one place after a `=`.
 * @property {(AST.TOMLKeyValue | AST.TOMLTable)[]} pieces The pairs and sections that make it.
 * @property {Home} home
 */

/**
 * Where a table's new keys are written, and what they start with there.
 * @typedef {object} Home
 * @property {AST.TOMLTopLevelTable | AST.TOMLTable | AST.TOMLInlineTable} container
 * @property {(string | number)[]} prefix
 */

/** @typedef {{ text: string, root: Node, program: AST.TOMLProgram }} Tree */

/** @param {AST.TOMLKeyValue} pair */
export const keysOf = ({ key }) => key.keys.map((it) => ("name" in it ? it.name : it.value));

/**
 * @param {Node} node
 * @param {Path} path
 * @param {Node["pieces"][number]} [piece]
 */
function grow(node, path, piece) {
  return path.reduce((parent, step) => {
    const home = { container: parent.home.container, prefix: [...parent.home.prefix, step] };
    const child = parent.children.get(step) ?? emptyNode(home);
    parent.children.set(step, child);
    if (piece) child.pieces.push(piece);
    return child;
  }, node);
}

/** @type {(home: Home) => Node} */
const emptyNode = (home) => ({ value: undefined, children: new Map(), pieces: [], home });

/**
 * @param {Node} node
 * @param {Home["container"]} container
 */
function fillTable(node, container) {
  node.home = { container, prefix: [] };
  for (const piece of container.body) {
    if (piece.type === "TOMLTable") fillTable(grow(node, piece.resolvedKey, piece), piece);
    else fillInline(grow(node, keysOf(piece), piece), piece.value);
  }
}

/**
 * @param {Node} node
 * @param {AST.TOMLContentNode} syntax
 */
function fillInline(node, syntax) {
  node.inline = syntax;
  if (syntax.type === "TOMLInlineTable") fillTable(node, syntax);
  else if (syntax.type === "TOMLValue") node.value = syntax.value;
  else for (const [at, item] of syntax.elements.entries()) fillInline(grow(node, [at]), item);
}

/** @type {(node: Node) => Value} */
function evaluate(node) {
  const entries = [...node.children].map(([key, child]) => [key, evaluate(child)]);
  const isList = node.inline?.type === "TOMLArray" || node.children.has(0);
  node.value ??= isList ? entries.map(([, item]) => item) : Object.fromEntries(entries);
  return node.value;
}

/** Every part of the page asks for the same text in turn. @type {Tree | undefined} */
let last;

/**
 * Throws if `text` is not TOML.
 * @param {string} text
 */
export function parse(text) {
  if (last?.text !== text) {
    // The parser gives a 0 at the very end of a text the wrong place.
    const program = parseTOML(`${text}\n`, { tomlVersion: "1.1" });
    const root = emptyNode({ container: program.body[0], prefix: [] });
    fillTable(root, program.body[0]);
    evaluate(root);
    last = { text, root, program };
  }
  return last;
}

/**
 * @param {string} text
 * @param {Path} path
 */
export function find(text, path) {
  /** @type {Node | undefined} */
  let node = parse(text).root;
  for (const step of path) node = node?.children.get(step);
  return node;
}

/** @param {Value} value */
export const isTable = (value) =>
  typeof value === "object" && !Array.isArray(value) && !(value instanceof Date);

/** @param {Value} value */
const plain = (value) => (value instanceof Date ? value.getTime() : value);

/** @type {(some: Value, other: Value) => boolean} */
export function isSame(some, other) {
  const areAlike = Array.isArray(some) ? Array.isArray(other) : isTable(some) && isTable(other);
  // A `nan` and a date are each the same as themselves too.
  if (!areAlike) return some === other || Object.is(plain(some), plain(other));
  const keys = Object.keys({ ...some, ...other });
  return keys.every((key) => isSame(some[key], other[key]));
}
