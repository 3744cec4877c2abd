// The schema and the types that come from the table of keys, in the tools that they are for.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import Ajv from "ajv";
import { parse } from "smol-toml";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const schemaOf = (...options) =>
  JSON.parse(execFileSync(process.env.PYROTICK, ["schema", ...options], { encoding: "utf8" }));
// TOML has infinity, which JSON lacks.
const compile = (schema) =>
  new Ajv({ strictNumbers: false, strictTypes: false, strictRequired: false }).compile(schema);
const schema = schemaOf();
const isValid = compile(schema);

/** The gallery, and the fixtures that have every key in every form. */
const effects = ["../../core/scenes/effects", "../fixtures/forms", "../fixtures/v1"].flatMap(
  (folder) =>
    readdirSync(path(folder))
      .filter((name) => name.endsWith(".toml"))
      .map((name) => [name, parse(readFileSync(join(path(folder), name), "utf8"))]),
);

test("the schema takes every valid effect", () => {
  assert.ok(effects.length > 18);
  for (const [name, effect] of effects) {
    assert.ok(isValid(effect), `${name}: ${JSON.stringify(isValid.errors)}`);
  }
});

test("the schema refuses what the command refuses", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "pyrotick-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const text of [
    "brust = 1",
    "burst = 1.5",
    "speed = [1, 2, 3]",
    "speed = 6001",
    "life = -1",
    "drag = inf",
    "shape = 'blob'",
    "rate = 1\nburst = 2",
    "trail = { width = 2 }",
    "trail = { time = 1, points = 2 }",
    "area = { disc = 1, ring = 2 }",
    "size_over_life = [[0, 1], 2]",
    "size_over_life = [[2, 1]]",
    "attractor = [{ strength = 1 }, { strenght = 1 }]",
    "rate = 1\n[[layer]]\nrate = 2",
    "[[layer]]\nprewarm = 2",
    "[[layer]]\ncolor = 'red'\npalette = ['red']",
  ]) {
    writeFileSync(join(folder, "a.toml"), text);
    const { status } = spawnSync(process.env.PYROTICK, ["check", join(folder, "a.toml")]);
    assert.deepEqual([status, isValid(parse(text))], [1, false], text);
  }
});

test("the schema of rules takes every key, and refuses what the command refuses", (t) => {
  const areRules = compile(schemaOf("--rules"));
  for (const name of ["../fixtures/rules/every-key.toml", "../../core/scenes/rules/arena.toml"]) {
    assert.ok(areRules(parse(readFileSync(path(name), "utf8"))), JSON.stringify(areRules.errors));
  }
  const folder = mkdtempSync(join(tmpdir(), "pyrotick-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [line, status] of [
    ["bullet.b.speed = 1", 0],
    ["bullet.b.sped = 1", 1],
    ["bullet.b.pierce = 17", 1],
    ["bullet.b.phases = [{ after = 1, stop = true, speed = 1 }]", 1],
    ["bullet.b.coats = { color = 'red' }", 1],
    ["effect.e.brust = 1", 1],
  ]) {
    const text = `teams = ['a']\nbullet.b.team = 'a'\n${line}`;
    writeFileSync(join(folder, "a.toml"), text);
    const run = spawnSync(process.env.PYROTICK, ["check", join(folder, "a.toml")]);
    assert.deepEqual([run.status, areRules(parse(text))], [status, status === 0], text);
  }
});

test("the schema tells an editor of a key's meaning, range and default", () => {
  const { description, default: value } = schema.definitions.layer.properties.speed;
  assert.deepEqual(
    [description, value],
    ["The speed of a launch. Range: ±6000 px/s. Default: `50`.", 50],
  );
});

test("every valid effect compiles as TypeScript, as a literal and from a variable", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "pyrotick-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const lines = effects.map(([, effect], index) => {
    const literal = JSON.stringify(effect, (_, value) => (value === Infinity ? 1 : value));
    return `const e${index} = ${literal};\nnew Particles(e${index});\nnew Particles(${literal});`;
  });
  writeFileSync(
    join(folder, "all.mts"),
    `import { Particles } from "pyrotick";\n${lines.join("\n")}`,
  );
  const project = { extends: path("tsconfig.json"), include: ["all.mts"] };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(project));
  const tsc = spawnSync(path("../../wasm/node_modules/.bin/tsc"), ["--project", folder], {
    encoding: "utf8",
  });
  assert.deepEqual([tsc.status, tsc.stdout], [0, ""]);
});
