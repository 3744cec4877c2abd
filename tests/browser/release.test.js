// The built package keeps all that its first release had, and the check for that can fail.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import * as pyrotick from "../../wasm/dist/package/js/index.js";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const RELEASE = path("../fixtures/npm-0.1.0");
const PACKAGE = path("../../wasm/dist/package");
const MANIFEST = JSON.parse(readFileSync(join(PACKAGE, "package.json")));

/** What `tsc` says of `release.ts` with a copy of these declarations, after those edits to it. */
function complaints(declarations, ...edits) {
  const folder = mkdtempSync(join(tmpdir(), "pyrotick-"));
  try {
    cpSync(declarations, folder, { recursive: true });
    for (const [file, old, replacement] of edits) {
      const text = readFileSync(join(folder, `${file}.d.ts`), "utf8");
      assert.ok(text.includes(old), `${file} has no ${old}`);
      writeFileSync(join(folder, `${file}.d.ts`), text.replace(old, replacement));
    }
    const project = {
      extends: path("tsconfig.json"),
      compilerOptions: { paths: { pyrotick: ["./index.d.ts"] }, noErrorTruncation: true },
      include: [path("release.ts")],
    };
    writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(project));
    writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
    const tsc = path("../../wasm/node_modules/.bin/tsc");
    const { status, stdout, stderr } = spawnSync(tsc, ["--project", folder], { encoding: "utf8" });
    return status === 0 ? "" : `tsc failed: ${stdout}${stderr}`;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The release's exports, and members of its class, that `module` lacks at run time. */
function missingFrom(module) {
  const declared = (file) => readFileSync(join(RELEASE, `${file}.d.ts`), "utf8");
  const names = declared("index").match(/(?<=^export \{[\w, ]*)\b\w+/gm);
  const body = declared("particles").split("declare class Particles")[1];
  const members = body.match(/(?<=^ {4}(get )?)\w+(?=\()/gm);
  return [
    ...names.filter((name) => typeof module[name] !== "function"),
    ...members.filter((name) => !(name in (module.Particles?.prototype ?? {}))),
  ];
}

test("the package has every declaration of the release, unchanged", () => {
  assert.equal(MANIFEST.exports["."].types, "./js/index.d.ts");
  assert.equal(complaints(join(PACKAGE, "js")), "");
});

test("the package has every export and path of the release at run time", () => {
  assert.deepEqual(missingFrom(pyrotick), []);
  for (const name of ["./engine.wasm", "./package.json"]) {
    assert.ok(readFileSync(join(PACKAGE, MANIFEST.exports[name])).length > 0, name);
  }
});

test("an export or a method that is gone at run time is found", () => {
  assert.deepEqual(missingFrom({ ...pyrotick, overlay: undefined, more() {} }), ["overlay"]);
  const missing = missingFrom({ ...pyrotick, Particles: class {} });
  assert.ok(missing.includes("stopAll") && missing.includes("isFinished"), missing.join());
});

test("additions pass", () => {
  const additions = [
    ["index", "export { overlay }", "export declare function more(): void;\nexport { overlay }"],
    ["particles", "stopAll(): void;", "stopAll(isAbrupt?: boolean): void; clear(): void;"],
    ["particles", "spare?: number;", "spare?: number; scale?: number;"],
    ["particles", "aspect: number;", "aspect: number; texture: string;"],
    ["play", '"cover" |', '"cover" | "fill" |'],
    ["play", "play(canvas: HTMLCanvasElement", "play(canvas: HTMLCanvasElement | OffscreenCanvas"],
  ];
  assert.equal(complaints(RELEASE, ...additions), "");
});

/** An edit to the release's declarations, under what the check has to say of it. */
const BREAKS = {
  "pyrotick.overlay is removed": ["index", 'export { overlay } from "./overlay.js";', ""],
  "no exported member 'Camera'": ["index", "export type Camera", "type Camera"],
  "Particles.stopAll is removed": ["particles", "stopAll(): void;", ""],
  "Show.pause is removed": ["play", "pause(): void;", ""],
  "PlayOptions.autoplay is removed": ["play", "autoplay?: boolean;", ""],
  "Sprites.offsets.down is removed": ["particles", "down: number;", ""],
  "PlayOptions.fit is changed": ["play", '"cover" |', ""],
  "Camera.zoom is changed": ["particles", "zoom?: number", "zoom: number"],
  "Camera.tilt is newly required": ["particles", "zoom?: number", "zoom?: number; tilt: number"],
  "Particles.restart(0) is changed": ["particles", "(seed?: number | bigint", "(seed?: bigint"],
  "Particles.checksum() is changed": ["particles", "checksum(): string", "checksum(): bigint"],
  "Particles.tick has lost its type": ["particles", "tick(): number", "tick(): any"],
  "Sprites.stride is changed": ["particles", "stride: number", "readonly stride: number"],
  "Show.burst takes another number": ["play", ", count?: number", ""],
  "Emitter.stop takes another number": ["particles", "stop: ()", "stop: (when: number)"],
  "Effect is changed": ["effect", "= string | ", "= "],
  "pyrotick.play() is changed": ["play", "): Promise<Show>", "): Show"],
};

for (const [complaint, edit] of Object.entries(BREAKS)) {
  test(`the check can say: ${complaint}`, () => {
    const said = complaints(RELEASE, edit);
    assert.ok(said.includes(complaint), said || "it passed");
  });
}
