// Changes one value of a TOML text, and touches as little of it as it can.

import { stringify } from "smol-toml";
import {
  addLineAfter,
  cut,
  cutBetween,
  extentOf,
  insertBetween,
  insertParagraph,
  lineEnd,
  splice,
} from "./splices.js";
import { find, isSame, isTable, parse } from "./tree.js";

/** @import { Node, Path, Value } from "./tree.js" */

/** @param {string} text */
const quote = (text) => stringify({ key: text }).slice("key = ".length).trimEnd();

/** @param {Path} path */
const writeKey = (path) =>
  path
    .filter((key) => typeof key === "string")
    .map((key) => (/^[\w-]+$/.test(key) ? key : quote(key)))
    .join(".");

/**
 * @param {Value} value
 * @param {(value: Value) => string | undefined} spelling How a part of it has been written before.
 * @returns {string}
 */
export function write(value, spelling = () => undefined) {
  const known = spelling(value);
  if (known !== undefined) return known;
  if (Array.isArray(value)) return `[${value.map((item) => write(item, spelling)).join(", ")}]`;
  if (typeof value === "string") return quote(value);
  if (!isTable(value)) return String(value).replace("Infinity", "inf");
  const pairs = writePairs(value, spelling);
  return pairs.length > 0 ? `{ ${pairs.join(", ")} }` : "{}";
}

/**
 * @param {Value} table
 * @param {Parameters<typeof write>[1]} [spelling]
 */
export function writePairs(table, spelling) {
  const entries = Object.entries(table).filter(([, value]) => value !== undefined);
  return entries.map(([key, value]) => `${writeKey([key])} = ${write(value, spelling)}`);
}

/**
 * The text with `value` at `path`, or with nothing there if that is undefined.
 * @param {string} text
 * @param {Path} path
 * @param {Value} value
 * @returns {string}
 */
export function put(text, path, value) {
  const node = find(text, path);
  if (isSame(node?.value, value)) return text;
  if (!node) return add(text, path, value);
  if (value === undefined) return remove(text, path, node);
  if (isTable(node.value) && isTable(value)) return putFields(text, path, node.value, value);
  if (Array.isArray(node.value) && Array.isArray(value))
    return putItems(text, path, node.value, value);
  if (!node.inline) return add(remove(text, path, node), path, value);
  // A value that moves into a list, or out of one, is spelt as it was.
  const spelling = (/** @type {Value} */ part) => {
    const { inline } = [node, ...node.children.values()].find((it) => isSame(it.value, part)) ?? {};
    return inline && text.slice(...inline.range);
  };
  return splice(text, ...node.inline.range, write(value, spelling));
}

/** @type {(text: string, path: Path, old: Value, table: Value) => string} */
function putFields(text, path, old, table) {
  // New fields come first, as a table of dotted keys is gone with its last one.
  const keys = Object.keys({ ...table, ...old }).sort(
    (a, b) => Number(table[a] === undefined) - Number(table[b] === undefined),
  );
  const changed = keys.reduce((text, key) => put(text, [...path, key], table[key]), text);
  return find(changed, path) ? changed : add(changed, path, table);
}

/** @type {(text: string, path: Path, old: Value[], items: Value[]) => string} */
function putItems(text, path, old, items) {
  const shorter = Math.min(old.length, items.length);
  let tail = 0;
  while (tail < shorter && isSame(old.at(-1 - tail), items.at(-1 - tail))) tail++;
  let changed = text;
  for (let at = 0; at < shorter - tail; at++) changed = put(changed, [...path, at], items[at]);
  for (let at = old.length; at > shorter; at--)
    changed = put(changed, [...path, at - tail - 1], undefined);
  for (let at = shorter - tail; at < items.length - tail; at++) {
    changed = insertItem(changed, path, at, writeItem(changed, path, items[at]));
  }
  return changed;
}

/**
 * A new item as the list at `path` writes them: between its brackets, or as a section.
 * @type {(text: string, path: Path, item: Value) => string}
 */
export function writeItem(text, path, item) {
  return find(text, path)?.inline
    ? write(item)
    : [`[[${writeKey(path)}]]`, ...writePairs(item)].join("\n");
}

/**
 * Puts the `source` of an item into the list at `path`.
 * @type {(text: string, path: Path, index: number, source: string) => string}
 */
export function insertItem(text, path, index, source) {
  const list = find(text, path);
  if (list?.inline?.type === "TOMLArray") return insertBetween(text, list.inline, index, source);
  const [next, last] = [list?.children.get(index)?.pieces[0], list?.pieces.at(-1)];
  const at = next ? extentOf(text, next)[0] : last ? extentOf(text, last)[1] : text.length;
  return insertParagraph(text, at, source);
}

/**
 * The source of the item at `path` with its comments, and the text without it.
 * @type {(text: string, path: Path) => { source: string, rest: string }}
 */
export function takeItem(text, path) {
  const { inline, pieces = [] } = find(text, path) ?? {};
  if (inline) return { source: text.slice(...inline.range), rest: put(text, path, undefined) };
  const extents = pieces.map((section) => extentOf(text, section));
  const rest = extents.reduceRight((rest, [from, to]) => splice(rest, from, to), text);
  return {
    source: extents.map(([from, to]) => text.slice(from, to)).join(""),
    rest: extents.at(-1)?.[1] === text.length ? rest.replace(/\n\n$/, "\n") : rest,
  };
}

/** @type {(text: string, path: Path, value: Value) => string} */
function add(text, path, value) {
  const [within, key] = [path.slice(0, -1), path[path.length - 1]];
  const table = find(text, within);
  if (!table) return add(text, within, { [key]: value });
  const { container, prefix } = table.home;
  const pair = `${writeKey([...prefix, key])} = ${write(value)}`;
  if (container.type === "TOMLInlineTable")
    return insertBetween(text, container, container.body.length, pair);
  const pairs = container.body.filter((piece) => piece.type === "TOMLKeyValue");
  const last = pairs.findLast((it) => table.pieces.includes(it)) ?? pairs.at(-1);
  if (last) return addLineAfter(text, last.range, pair);
  if (container.type === "TOMLTable") return addLineAfter(text, container.range, pair);
  const [section] = container.body;
  return insertParagraph(text, section ? extentOf(text, section)[0] : text.length, pair);
}

/** @type {(text: string, path: Path, node: Node) => string} */
function remove(text, path, { inline, pieces }) {
  if (inline?.parent.type === "TOMLArray") return cutBetween(text, inline.parent, inline);
  const [first] = pieces;
  if (first.parent.type === "TOMLInlineTable")
    return put(cutBetween(text, first.parent, first), path, undefined);
  const ranges = pieces.flatMap((piece) => {
    if (piece.type === "TOMLKeyValue") return [piece.range];
    const end = lineEnd(text, piece.range[0]);
    const header = parse(text).program.tokens.findLast(({ range }) => range[1] <= end);
    return [[piece.range[0], header?.range[1] ?? end], ...piece.body.map(({ range }) => range)];
  });
  return ranges.reduceRight((text, range) => cut(text, range), text);
}
