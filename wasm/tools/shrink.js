// `node tools/shrink.js FROM.wasm TO.wasm` optimises a module for size, and puts functions that are alike next to
// each other. Gzip looks back only 32 KB, so that makes a download about 3% smaller.

import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { shortNames } from "./exports.js";

/** Functions are alike if they share runs of this many bytes, with those of this many bytes before them. */
const [RUN, WINDOW] = [4, 12_000];

/**
 * The code of each function.
 * @param {Buffer} module
 */
function bodiesOf(module) {
  let at = 8;
  const number = () => {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      value += (module[at] & 127) << shift;
      if (module[at++] < 128) return value;
    }
  };
  /** @param {number} length */
  const take = (length) => {
    at += length;
    return module.toString("latin1", at - length, at);
  };
  const CODE = 10;
  while (module[at++] !== CODE) take(number());
  number();
  return Array.from({ length: number() }, () => take(number()));
}

/**
 * Picks, again and again, the function that has most in common with the last ones. Rare runs count for more.
 * @param {string[]} bodies
 * @param {Set<number>} early These come before all others.
 */
function arrange(bodies, early) {
  const runs = bodies.map((body) => new Set([...body].map((_, at) => body.slice(at, at + RUN))));
  /** The functions that have each run, and how many of those are in the window. @type {Map<string, { users: number[], seen: number }>} */
  const index = new Map();
  runs.forEach((own, user) => {
    for (const run of own)
      index
        .set(run, index.get(run) ?? { users: [], seen: 0 })
        .get(run)
        ?.users.push(user);
  });
  const scores = bodies.map(() => 0);
  /** @type {(body: number, change: 1 | -1) => void} */
  const move = (body, change) => {
    for (const run of runs[body]) {
      const entry = /** @type {{ users: number[], seen: number }} */ (index.get(run));
      entry.seen += change;
      if (entry.seen !== Math.max(change, 0)) continue;
      for (const user of entry.users) scores[user] += change / Math.sqrt(entry.users.length);
    }
  };
  const likeness = (/** @type {number} */ body) => scores[body] / (runs[body].size + 5);
  const [order, left] = [/** @type {number[]} */ ([]), new Set(bodies.keys())];
  for (let first = 0, bytes = 0; left.size > 0; ) {
    const next = [...(early.size > 0 ? early : left)].reduce((best, body) =>
      likeness(body) > likeness(best) ? body : best,
    );
    left.delete(next);
    early.delete(next);
    order.push(next);
    move(next, 1);
    for (bytes += bodies[next].length; bytes > WINDOW && first < order.length - 1; first++) {
      bytes -= bodies[order[first]].length;
      move(order[first], -1);
    }
  }
  return order;
}

/** @param {string} command */
function run(command) {
  const [tool, ...args] = command.split(" ");
  execFileSync(`node_modules/.bin/${tool}`, args, { stdio: "inherit" });
}

const [from, to] = process.argv.slice(2);
// Rust puts the far end of the stack in low memory. Gzip does better on similar functions and on runs of zeros than
// the two passes that are skipped, and on small functions than on the large ones that inlining makes.
const passes =
  "--low-memory-unused --skip-pass=merge-similar-functions --skip-pass=memory-packing --one-caller-inline-max-function-size 25 -Oz --flatten --rereloop -Oz --gufa -Oz --converge";
run(`wasm-opt ${passes} --no-stack-ir ${from} -o ${to}`);

// In the text, functions go by names, so they can be moved freely.
run(`wasm-dis ${to} -o ${to}.wat`);
const text = readFileSync(`${to}.wat`, "utf8");
const FUNCTION = /^ \(func .*?^ \)\n/gms;
const functions = text.match(FUNCTION) ?? [];
// The first numbers take one byte, so they go to the functions that are called most.
const calls = functions.map((code) => text.split(`(call ${code.split(/\s/, 3)[2]}\n`).length);
const early = [...functions.keys()].sort((a, b) => calls[b] - calls[a]).slice(0, 115);
const order = arrange(bodiesOf(readFileSync(to)), new Set(early));
if (functions.length !== order.length)
  throw new Error(`${to}: its text has other functions than its bytes`);
const names = shortNames(from);
let place = 0;
writeFileSync(
  `${to}.wat`,
  text
    .replace(FUNCTION, () => functions[order[place++]])
    .replace(/(?<=^ \(export ")\w+/gm, (name) => names.get(name) ?? name),
);

const features = text.match(/(?<=;; features section: ).*/)?.[0].split(", ") ?? [];
const enabled = features.map((feature) => `--enable-${feature}`).join(" ");
run(
  `wasm-opt --mvp-features ${enabled} --emit-target-features --optimize-level 2 --shrink-level 2 --vacuum ${to}.wat -o ${to}`,
);
rmSync(`${to}.wat`);
