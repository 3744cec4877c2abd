// Only its own glue calls a module of the package, so the two can agree on names that make a download smaller.

import { readFileSync } from "node:fs";

/**
 * A short name for each export of the module at `path`, but for its memory.
 * @param {string} path
 */
export function shortNames(path) {
  const exports = WebAssembly.Module.exports(new WebAssembly.Module(readFileSync(path)));
  const names = exports.map(({ name }) => name).filter((name) => name !== "memory");
  return new Map(names.map((name, index) => [name, `_${index.toString(36)}`]));
}
