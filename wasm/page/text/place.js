// Which key a place in a TOML text belongs to. The text is half typed, so no parser would take it.

import { fieldsOf, keysOfGroup } from "../keys/table.js";

/** @import { Key } from "../keys/table.js" */

const TOKEN =
  /#.*|"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\n]*'?|[\w-]+|[^ \t]/g;

/**
 * The keys that lead to the end of `text`, and whether a value stands there or another key. A comment has none.
 * @param {string} text
 */
export function placeAfter(text) {
  /** @type {{ path: string[], isTable: boolean }[]} */
  const open = [];
  /** @type {string[][]} */
  let [header, path] = [[], []];
  let [isHeader, isValue, isComment] = [false, false, false];
  for (const [token] of text.matchAll(TOKEN)) {
    const inner = open.at(-1);
    isComment = token.startsWith("#");
    if (token === "\n" && !inner) {
      if (isHeader) header = path;
      [path, isHeader, isValue] = [header, false, false];
    } else if (token === "[" && !isValue && !inner) {
      [path, isHeader] = [[], true];
    } else if (token === "[" || token === "{") {
      open.push({ path, isTable: token === "{" });
      isValue = token === "[";
    } else if (inner && (token === "]" || token === "}" || token === ",")) {
      [path, isValue] = [inner.path, token !== "," || !inner.isTable];
      if (token !== ",") open.pop();
    } else if (token === "=") {
      isValue = true;
    } else if (!isValue && /^["'\w-]/.test(token)) {
      path = [...path, token.replace(/^["']|["']$/g, "")];
    }
  }
  return isComment ? undefined : { path, isValue, isHeader };
}

/**
 * The keys of the table at `path`.
 * @param {string[]} path
 * @param {"effect" | "rules"} file
 */
export function keysAt(path, file) {
  // A file of one layer may have that layer's keys at the top.
  const keysOf = (/** @type {string} */ group) => {
    const own = keysOfGroup(group);
    return group === "effect"
      ? [
          ...own,
          ...keysOfGroup("layer").filter((key) => !own.some(({ name }) => name === key.name)),
        ]
      : own;
  };
  /** @type {Key[]} */
  let keys = keysOf(file);
  for (let at = 0; at < path.length; at++) {
    const form = keys.find(({ name }) => name === path[at])?.form;
    // The name that comes next is the user's own.
    if (!form || (form.isNamed && ++at === path.length)) return [];
    keys = form.kind === "part" ? keysOf(form.group) : fieldsOf(form);
  }
  return keys;
}
