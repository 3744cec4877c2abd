// The desktop's `pyrotick` command, which gives the expected values.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PNG } from "pngjs";

const folder = mkdtempSync(join(tmpdir(), "pyrotick-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

function run(status, args) {
  const options = { cwd: folder, encoding: "utf8", maxBuffer: 2 ** 28 };
  const result = spawnSync(process.env.PYROTICK, args.map(String), options);
  if (result.status !== status) throw result.error ?? new Error(`${args}: ${result.stderr}`);
  return result;
}

export function save(text, name = "effect.toml") {
  writeFileSync(join(folder, name), text);
  return name;
}

export function sceneNames() {
  return run(0, ["list"]).stdout.match(/^\S+/gm);
}

export function errorOf(source) {
  return run(1, ["check", source]).stderr.trim().replace("error: ", "");
}

export function verdictOf(source) {
  return run(0, ["check", source]).stdout.trim();
}

/** The replay of the pilot's game. */
export function record(...options) {
  run(0, ["trace", "shooter", "--every", 1e6, "--record", "desktop.replay", ...options]);
  return readFileSync(join(folder, "desktop.replay"));
}

export function textOf(name) {
  run(0, ["convert", name, "-o", `${name}.toml`]);
  return readFileSync(join(folder, `${name}.toml`), "utf8");
}

export function compiled(source) {
  run(0, ["convert", source, "-o", "compiled.ptk"]);
  return readFileSync(join(folder, "compiled.ptk"));
}

export function traceAt(source, tick, seed = 0, ...options) {
  const args = ["trace", source, "--ticks", tick, "--every", tick, "--seed", seed, ...options];
  return JSON.parse(run(0, args).stdout);
}

export function render(source, ...options) {
  run(0, ["render", source, "-o", "frame.png", ...options]);
  return PNG.sync.read(readFileSync(join(folder, "frame.png")));
}
