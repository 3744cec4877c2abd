// Runs the wasm build, and prints what it writes.
import { readFileSync } from "node:fs";

/** @type {number[]} */
const bytes = [];
const host = { put: (/** @type {number} */ byte) => bytes.push(byte) };
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host });
/** @type {Function} */ (instance.exports.main)();
process.stdout.write(Uint8Array.from(bytes));
