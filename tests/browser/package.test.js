// The built package under Node, where there is no DOM.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { parse } from "smol-toml";
import * as pyrotick from "../../wasm/dist/package/js/index.js";
import { errorOf, save, sceneNames, textOf, traceAt } from "./desktop.js";

const { builtIn, effectNames, init, Particles } = pyrotick;
const PACKAGE = new URL("../../wasm/dist/package/", import.meta.url);

function run(effect, ticks, options) {
  const particles = new Particles(effect, options);
  particles.fire();
  for (let tick = 0; tick < ticks; tick++) particles.step();
  return particles;
}

test("importing loads nothing, and a failed load can be tried again", async () => {
  assert.throws(() => new Particles("snow"), /await init\(\)/);
  await assert.rejects(init(new Uint8Array(8)), WebAssembly.CompileError);
  await init();
  assert.equal(run("fireworks", 1).count, 40);
});

test("the engine uses simd128", () => {
  const module = new WebAssembly.Module(
    readFileSync(new URL("generated/particles_bg.wasm", PACKAGE)),
  );
  const [features] = WebAssembly.Module.customSections(module, "target_features");
  assert.match(Buffer.from(features).toString(), /\+.simd128/s);
});

test("every built-in effect has the desktop's checksum", () => {
  const seed = 2n ** 64n - 1n;
  assert.ok(effectNames().includes("snow"));
  for (const name of effectNames()) {
    assert.ok(sceneNames().includes(name));
    const text = textOf(name);
    const particles = new Particles(name, { seed });
    const emitter = particles.fire();
    // The desktop moves a target by itself, unless it is told where that is.
    const hasTarget = /^(target|seek) =/m.test(text);
    if (hasTarget) emitter.setTarget(50, 60);
    for (let tick = 0; tick < 90; tick++) particles.step();
    const options = hasTarget ? ["--target", "50,60"] : [];
    // It also moves an emitter that would make nothing at rest, which tests/targets compares.
    if (/^rate_over_distance =/m.test(text)) assert.equal(particles.count, 0, name);
    else assert.equal(particles.checksum(), traceAt(name, 90, seed, ...options).checksum, name);
  }
});

test("a built-in effect is an object, and a few of its keys can be changed", () => {
  for (const name of effectNames()) {
    const { version: _, description: __, ...file } = parse(textOf(name));
    if (file.layer && !/^(texture|area\.image) = |image = /m.test(textOf(name))) {
      assert.deepEqual(builtIn(name), structuredClone(file), name);
    }
    assert.equal(run(builtIn(name), 9).checksum(), run(name, 9).checksum(), name);
  }
  builtIn("confetti").layer[0].burst = 1;
  const changed = builtIn("confetti", { color: "red", origin: [1, 2], layer: { 1: { burst: 5 } } });
  const retyped = textOf("confetti")
    .replace(/^(palette|color) = .*/gm, 'color = "red"')
    .replace("[400, 520]", "[1, 2]")
    .replace("burst = 26\n", "burst = 5\n");
  assert.equal(run(changed, 20).checksum(), traceAt(save(retyped), 20).checksum);
  assert.throws(() => builtIn("confetti", { layer: { 3: {} } }), /unknown layer `3`/);
  assert.throws(() => builtIn("snwo"), /unknown effect `snwo`/);
});

test("the manual says which effects end, and which are weather", () => {
  const manual = readFileSync(new URL("../../docs/web.md", import.meta.url), "utf8");
  for (const name of effectNames()) {
    const { isFinished, isWeather } = run(name, 600);
    const kind = isFinished ? "over" : isWeather ? "weather" : "endless";
    assert.match(manual, new RegExp(`^\\| [^|]*\`${name}\`[^|]* \\| ${kind}`, "m"), name);
  }
});

test("numbers and old encodings are read as the desktop reads them", () => {
  for (const number of [
    "1e2",
    "1_0.5",
    "+3",
    "0x1f",
    "0.000015259",
    "1.5E+1",
    "99.99999999999999",
  ]) {
    const text = `burst = 3\nspeed = ${number}`;
    assert.equal(run(text, 5).checksum(), traceAt(save(text), 5).checksum, number);
  }
  for (const number of ["-1e21", "-0.0000001", "1e400", "4000.25", "-inf", "1.e2"]) {
    const text = `burst = 3\nsize = ${number}`;
    assert.throws(() => new Particles(text), { message: errorOf(save(text)) });
  }
  const bytes = Buffer.from("# caf\xe9\nburst = 1\ncolor = 'ros\xe9 \x80'", "latin1");
  assert.throws(() => new Particles(bytes), { message: errorOf(save(bytes)) });
});

test("text, bytes and an object are the same effect", () => {
  const text = "[[layer]]\nburst = 9\nlife = inf\narea = { ring = [5, 9.5] }\n[[layer]]\nrate = 70";
  const object = {
    description: 'a "quote", a \\, \x7f and\nrate = 1',
    prewarm: undefined,
    layer: [{ burst: 9, life: Infinity, area: { ring: [5, 9.5] } }, { rate: 70 }],
  };
  const { checksum } = traceAt(save(text), 20);
  for (const effect of [text, Buffer.from(`\ufeff${text}`, "utf16le"), object]) {
    assert.equal(run(effect, 20).checksum(), checksum);
  }
});

test("sprites are the desktop's, in a view of the engine's memory", () => {
  const text = '[[layer]]\nburst = 300\ncolor = "random"\n[[layer]]\nburst = 2\nshape = "glow"';
  const effect = `${text}\nblend = "add"`;
  const { data, stride, count, batches } = run(effect, 20).sprites();
  assert.equal(data.buffer, run("radial", 0).sprites().data.buffer);
  assert.deepEqual(batches, [
    { first: 0, count: 300, shape: "disc", aspect: 1, blend: "alpha" },
    { first: 300, count: 2, shape: "glow", aspect: 1, blend: "add" },
  ]);
  const expected = traceAt(save(effect), 20).particles;
  assert.equal(count, expected.length);
  expected.forEach(({ x, y, size, color }, index) => {
    [x, y, size, ...color.map((channel) => channel / 255)].forEach((value, field) => {
      assert.ok(Math.abs(data[index * stride + field] - value) < 0.001, `${index}, ${field}`);
    });
  });
  assert.equal(new Particles("radial").sprites().data.length, 0);
});

test("an emitter moves, jumps and stops, and forces change", () => {
  const particles = new Particles({ rate: 600, speed: 0 });
  const xs = () => {
    const { data, stride } = particles.sprites();
    return [...data.filter((_, at) => at % stride === 0)].map(Math.round).sort((a, b) => a - b);
  };
  const emitter = particles.fire(0, 0);
  assert.equal(particles.fire(), undefined);
  emitter.moveTo(100, 0);
  particles.step();
  assert.deepEqual(xs(), [0, 10, 20, 30, 40, 50, 60, 70, 80, 90]);
  emitter.teleport(500, 0);
  particles.step();
  assert.deepEqual(xs().slice(10), Array(10).fill(500));
  assert.deepEqual([emitter.stop(), emitter.stop(), emitter.moveTo(1, 1)], [true, false, false]);

  particles.setWind(120, 0);
  particles.setGravity(0, 3600);
  particles.step();
  assert.equal(xs()[0], 2);
  assert.ok(particles.sprites().data[1] >= 0.5);
  assert.equal(particles.advance(3600), 15);
  assert.equal(particles.tick, 18);
});

test("an emitter can be steered, and sprites have their poses", () => {
  const colliders = [{ line: [-9, 100, 9, 100], bounce: 0 }];
  const effect = { adjustable: true, burst: 2, direction: 0, speed: 60, rotation: 90, colliders };
  const particles = new Particles(effect);
  const emitter = particles.fire(0, 0);
  assert.ok(emitter.setRateFactor(1.5) && emitter.setTurn(90) && emitter.setScale(2));
  assert.throws(() => emitter.setTint("reddish"), /must be a colour/);
  assert.ok(emitter.setTint("#f00"));
  particles.step();
  const { data, offsets, count } = particles.sprites();
  assert.equal(count, 3);
  const pose = { across: [0, 1], down: [-1, 0], frame: [0] };
  const first = { position: [0, 2], size: [8], color: [1, 0, 0, 1], ...pose };
  for (const [part, expected] of Object.entries(first)) {
    const numbers = expected.map((_, at) => Math.round(data[offsets[part] + at]) + 0);
    assert.deepEqual(numbers, expected, part);
  }
});

test("a restart keeps the seed unless it gets another, and stopAll ends every emitter", () => {
  const particles = run("radial", 5, { seed: 3 });
  for (const [given, seed] of [
    [undefined, 3],
    [9n, 9],
    [undefined, 9],
  ]) {
    particles.restart(given);
    particles.fire();
    particles.step();
    assert.equal(particles.checksum(), traceAt("radial", 1, seed).checksum);
  }
  const pair = new Particles({ rate: 60, emitters: 2 });
  const emitters = [pair.fire(), pair.fire()];
  pair.stopAll();
  assert.deepEqual(
    emitters.map((emitter) => emitter.stop()),
    [false, false],
  );
});

test("an effect tells how it is meant to be shown", () => {
  assert.equal(new Particles({ background: "#000000f0", rate: 1 }).background, "#000000f0");
  const effect = { frame: [30, 20], origin: [1, 2.5], background: "#0af", rate: 1 };
  assert.deepEqual(
    { ...new Particles(effect) },
    {
      frame: { width: 30, height: 20 },
      origin: { x: 1, y: 2.5 },
      background: "#00aaff",
      warnings: [],
    },
  );
});

test("a bad effect throws the desktop's message, and others run on", () => {
  const running = run("radial", 10);
  for (const text of [
    "rate = 5\nlifetme = 2",
    "rate: 5",
    "size = -1",
    "burst = 1.5",
    "color = #fff",
    "",
  ]) {
    assert.throws(() => new Particles(text), { name: "Error", message: errorOf(save(text)) });
  }
  assert.throws(() => new Particles("snwo"), { message: errorOf("snwo") });
  assert.throws(() => new Particles({ rate: NaN }, { name: "mine.toml" }), {
    message: errorOf(save("rate = nan", "mine.toml")),
  });
  running.step();
  assert.equal(running.checksum(), traceAt("radial", 11).checksum);
});

test("a bad argument is named", () => {
  const loop = { rate: 1 };
  loop.layer = loop;
  assert.throws(() => new Particles(loop), /`layer` is nested too deeply/);
  assert.throws(() => new Particles(null), /an effect is a name/);
  assert.throws(() => new Particles({ speed: [1, null] }), /`speed.1` must be/);
  assert.throws(() => new Particles("snow", { seed: -1 }), /`seed` must be a whole number/);
  assert.throws(() => new Particles("snow", { sead: 1 }), /unknown option `sead`/);
  assert.throws(() => new Particles("./my.toml"), /fetch the file/);
  const particles = new Particles("radial");
  assert.throws(() => particles.fire(0, NaN), /`y` must be a finite number/);
  assert.throws(() => particles.burst(0, 0, 1.5), /`count` must be a whole number/);
  const emitter = particles.fire();
  particles.dispose();
  particles.dispose();
  assert.throws(() => particles.step(), /disposed/);
  assert.equal(emitter.moveTo(0, 0), false);
});

test("memory is flat over 1,000 loads, good and bad", () => {
  const idle = new Particles("radial");
  const loadMany = (count) => {
    for (let load = 0; load < count; load++) {
      const particles = run(`# ${"x".repeat(20_000)}\nburst = 2000`, 1);
      particles.sprites();
      particles.dispose();
      assert.throws(() => new Particles(`# ${"x".repeat(20_000)}\nbrust = 1`));
    }
    return idle.sprites().data.buffer.byteLength;
  };
  assert.equal(loadMany(10), loadMany(1000));
});
