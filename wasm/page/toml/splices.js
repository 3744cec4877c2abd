// Cuts and insertions that leave a text valid TOML, and keep its comments and its layout.

import { parse } from "./tree.js";

/** @import { AST } from "toml-eslint-parser" */

/** @type {(text: string, from: number, to: number, inserted?: string) => string} */
export const splice = (text, from, to, inserted = "") =>
  text.slice(0, from) + inserted + text.slice(to);

/** @type {(text: string, at: number) => number} */
const lineStart = (text, at) => (at === 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1);

/** @type {(text: string, at: number) => number} */
export const lineEnd = (text, at) =>
  text.includes("\n", at) ? text.indexOf("\n", at) : text.length;

/**
 * The spaces before `at`, if nothing else is on its line before it.
 * @type {(text: string, at: number) => string | undefined}
 */
const indentOf = (text, at) => /^[ \t]*$/.exec(text.slice(lineStart(text, at), at))?.[0];

/**
 * Cuts out a range with the spaces after it, and its line if that is then empty.
 * @param {string} text
 * @param {number[]} range
 */
export function cut(text, [from, to]) {
  const rest = text.slice(to, lineEnd(text, to));
  const isAlone = indentOf(text, from) !== undefined && rest.trim() === "";
  if (isAlone) return splice(text, lineStart(text, from), lineEnd(text, to) + 1);
  return splice(text, from, to + rest.length - rest.trimStart().length);
}

/**
 * Adds a line after that of a pair or a header.
 * @param {string} text
 * @param {number[]} range
 * @param {string} line
 */
export function addLineAfter(text, [from, to], line) {
  const end = lineEnd(text, to);
  return splice(text, end, end, `\n${indentOf(text, from) ?? ""}${line}`);
}

/** @type {(text: string, item: AST.TOMLNode) => number | undefined} */
function commaAfter(text, item) {
  const next = parse(text).program.tokens.find(({ range }) => range[0] >= item.range[1]);
  return next?.value === "," ? next.range[0] : undefined;
}

/** @type {(list: AST.TOMLArray | AST.TOMLInlineTable) => AST.TOMLNode[]} */
const itemsOf = (list) => ("elements" in list ? list.elements : list.body);

/**
 * Puts `source` at `index` between brackets or braces. Where each item has a line, so does it.
 * @param {string} text
 * @param {AST.TOMLArray | AST.TOMLInlineTable} list
 * @param {number} index
 * @param {string} source
 */
export function insertBetween(text, list, index, source) {
  const [before, after] = [itemsOf(list)[index - 1], itemsOf(list)[index]];
  if (after) {
    const [at] = after.range;
    const indent = indentOf(text, at);
    return splice(text, at, at, `${source},${indent === undefined ? " " : `\n${indent}`}`);
  }
  if (!before) {
    const at = list.range[0] + 1;
    return splice(text, at, at, "body" in list ? ` ${source} ` : source);
  }
  const [[from, to], comma] = [before.range, commaAfter(text, before)];
  const endsLine =
    comma !== undefined && /^\s*(#|$)/.test(text.slice(comma + 1, lineEnd(text, comma)));
  if (endsLine && indentOf(text, from) !== undefined)
    return addLineAfter(text, [from, comma], `${source},`);
  return splice(text, to, to, `, ${source}`);
}

/**
 * Takes an item and one comma out from between brackets or braces.
 * @param {string} text
 * @param {AST.TOMLArray | AST.TOMLInlineTable} list
 * @param {AST.TOMLNode} item
 */
export function cutBetween(text, list, item) {
  const [[from, to], own] = [item.range, commaAfter(text, item)];
  if (own !== undefined) return cut(splice(text, own, own + 1), item.range);
  const before = itemsOf(list)[itemsOf(list).indexOf(item) - 1];
  const comma = before && commaAfter(text, before);
  if (comma === undefined) return cut(text, item.range);
  const isSameLine = !text.slice(comma, from).includes("\n");
  return isSameLine ? splice(text, comma, to) : splice(cut(text, item.range), comma, comma + 1);
}

/**
 * The start of the comments that stand right above the line at `at`, and so belong to it.
 * @param {string} text
 * @param {number} at
 */
export function startWithComments(text, at) {
  let start = lineStart(text, at);
  for (const { range } of parse(text).program.comments.toReversed()) {
    // A directive such as `#:schema` is about the whole file.
    const isOwn = indentOf(text, range[0]) !== undefined && !text.startsWith("#:", range[0]);
    if (isOwn && lineEnd(text, range[1]) + 1 === start) start = lineStart(text, range[0]);
  }
  return start;
}

/**
 * A section with its comments, up to those of the next one.
 * @param {string} text
 * @param {AST.TOMLNode} section
 */
export function extentOf(text, { range: [from] }) {
  const { body } = parse(text).program.body[0];
  const next = body.find(({ range }) => range[0] > from);
  return [
    startWithComments(text, from),
    next ? startWithComments(text, next.range[0]) : text.length,
  ];
}

/**
 * Puts lines at the start of a line or at the end of the text, as a paragraph of their own.
 * @param {string} text
 * @param {number} at
 * @param {string} lines
 */
export function insertParagraph(text, at, lines) {
  const before = text.slice(0, at);
  const gap = before === "" || before.endsWith("\n\n") ? "" : before.endsWith("\n") ? "\n" : "\n\n";
  return splice(text, at, at, `${gap}${lines.trimEnd()}\n${at < text.length ? "\n" : ""}`);
}
