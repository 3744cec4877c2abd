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

export const schema = () => JSON.parse(run(0, ["schema"]).stdout);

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

/** The file of that name that a command writes. */
export function output(command, source, name, ...options) {
  run(0, [command, source, "-o", name, ...options]);
  return read(name.replace("%04d", "0000"));
}

export const read = (name) => readFileSync(join(folder, name));

export const textOf = (name) => String(output("convert", name, `${name}.toml`));

export const compiled = (source) => output("convert", source, "compiled.ptk");

export function traceAt(source, tick, seed = 0, ...options) {
  const args = ["trace", source, "--ticks", tick, "--every", tick, "--seed", seed, ...options];
  return JSON.parse(run(0, args).stdout);
}

export function render(source, ...options) {
  return PNG.sync.read(output("render", source, "frame.png", ...options));
}
