// What controls do to a text, which needs no browser. Another parser than the page's reads the results.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { parse } from "smol-toml";
import { initSync } from "../../wasm/generated/viewer.js";
import { Doc } from "../../wasm/page/documents/document.js";
import {
  addLayer,
  deleteLayer,
  duplicateLayer,
  moveLayer,
  renameLayer,
} from "../../wasm/page/effect/layers.js";
import { setKey } from "../../wasm/page/effect/outline.js";
import { put } from "../../wasm/page/toml/edit.js";

initSync({ module: readFileSync(new URL("../../wasm/generated/viewer_bg.wasm", import.meta.url)) });

let seed = 1;
function below(count) {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed % count;
}
const anyOf = (list) => list[below(list.length)];

/** The ways to write each key. A `~` stands for the way to its table, and each `#` gets a number. */
const SPELLINGS = {
  rate: ["rate = 1_0", '"rate"=0x10   #', "  'rate'\t=\t+5.50"],
  size: ["size = [ 1.0 ,2e1 ]", "size = [ #\n  1, #\n  2 #\n]", "size = 3 #"],
  trail: [
    "trail = {time=0.30,width = 2}",
    "trail = {\n  time = 1, #\n  width = 2,\n}",
    "trail.time = 1 #\ntrail . 'width' = 2",
    "[~trail] #\n#\ntime = 1 #",
    "trail = {}",
  ],
  colliders: [
    "colliders = { floor = 1 }",
    "colliders = [\n    { floor = 1 }, #\n    #\n    { floor = 2, bounce = 0.50 },\n]",
    "[[~colliders]]\nfloor = 1 #\n\n[[ ~colliders ]]\n  floor = 2",
    "[~colliders]\nfloor = 1",
  ],
  color_over_life: [
    'color_over_life = [\'red\', """blue""",]',
    'color_over_life = [[0, "red"]\n, [1, "blue"]]',
  ],
};
const OF_EFFECT = { prewarm: ["prewarm = 2.0 #"], leds: ["leds.blur = 0", "[leds]\nblur = 0 #"] };

const number = () => anyOf([0, 1, 2, -0.5, 1e-7, 1e21, Infinity]);
const several = (make) => Array.from({ length: 1 + below(3) }, make);
const table = (...keys) =>
  Object.fromEntries(
    keys.filter(() => below(3)).map((key) => [key, anyOf([number(), [1, number()]])]),
  );
const color = () => anyOf(["red", "blue", '"\\\n\u007f#😀']);
const VALUES = {
  rate: number,
  size: () => anyOf([number(), [number(), number()]]),
  trail: () => table("time", "width", "points"),
  colliders: () => anyOf([table("floor"), several(() => table("floor", "bounce"))]),
  color_over_life: () => anyOf([several(color), several(() => [number(), color()])]),
  prewarm: number,
  leds: () => table("blur", "afterglow"),
};

/** The lines of a file in that form, each with the key that it belongs to, if any. */
function generate(form) {
  let comments = 0;
  const linesOf = (owner, spellings, way) => {
    const chosen = Object.entries(spellings)
      .filter(([key]) => key === "rate" || below(3))
      .map(([key, all]) => [key, anyOf(all)]);
    const lines = ([key, text]) => [
      ...(below(3) ? [] : [{ text: "" }, { text: `# note ${++comments}` }]),
      ...text
        .replaceAll("~", way)
        .replace(/#/g, () => `# note ${++comments}`)
        .split("\n")
        .map((text) => ({ text, of: `${owner} ${key}` })),
    ];
    return [false, true].map((isSection) =>
      chosen.filter(([, text]) => text.startsWith("[") === isSection).flatMap(lines),
    );
  };
  const [pairs, sections] = linesOf(undefined, OF_EFFECT, "");
  if (form === "loose") {
    const [own, ownSections] = linesOf(0, SPELLINGS, "");
    return [
      ...anyOf([
        [...pairs, ...own],
        [...own, ...pairs],
      ]),
      ...sections,
      ...ownSections,
    ];
  }
  const layers = (form === "[layer]" ? [0] : [0, 1, 2]).flatMap((at) => [
    { text: form },
    ...linesOf(at, SPELLINGS, "layer.").flat(),
  ]);
  return [
    ...pairs,
    ...anyOf([
      [...sections, ...layers],
      [...layers, ...sections],
    ]),
  ];
}

const join = (lines) => lines.map(({ text }) => text).join("\n");
const notes = (text) => (text.match(/# note \d+/g) ?? []).sort();

/** The effect's own keys and its layers, however they are written. */
function read(text) {
  const { prewarm, leds, layer, ...loose } = structuredClone(parse(text));
  return { effect: { prewarm, leds }, layers: [layer ?? loose].flat() };
}

test("any run of edits gives the values that were set, leaves all other lines, and is undone", () => {
  for (let run = 0; run < 600; run++) {
    let lines = generate(anyOf(["loose", "[layer]", "[[layer]]"]));
    const [start, expected] = [join(lines), read(join(lines))];
    const doc = Doc.opened("a", start);
    for (let step = 0; step < 12; step++) {
      const key = anyOf(Object.keys(VALUES));
      const owner = key in OF_EFFECT ? undefined : below(expected.layers.length);
      const value = below(4) || key === "rate" ? VALUES[key]() : undefined;
      const [before, of] = [doc.text, `${owner} ${key}`];
      const text = setKey(before, owner, key, value);
      const message = `${of} = ${JSON.stringify(value)} made of\n${before}\nthis:\n${text}`;
      if (owner === undefined) expected.effect[key] = value;
      else if (value === undefined) delete expected.layers[owner][key];
      else expected.layers[owner][key] = value;
      assert.doesNotThrow(() => parse(text), message);
      assert.deepEqual(read(text), expected, message);

      // Every line of another key is found again, in its order. Whatever lies between is this key's.
      const others = lines.filter((line) => line.of !== of && line.text.trim() !== "");
      const same = lines.findIndex(
        (line, at) => line.text !== text.split("\n")[at] || at === lines.length - 1,
      );
      const kept = lines.slice(0, same);
      const rest = others.filter((line) => !kept.includes(line));
      const claim = (line) => (rest.at(-1)?.text === line ? rest.pop() : { text: line, of });
      const next = text.split("\n").slice(same).reverse().map(claim).reverse();
      assert.deepEqual(rest, [], message);
      lines = [...kept, ...next];
      doc.drag(text, String(below(3)));
    }
    while (doc.travel("undo"));
    assert.equal(doc.text, start);
  }
});

test("layers are added, copied, moved and deleted with their comments, in any form of file", () => {
  for (let run = 0; run < 300; run++) {
    const inline = anyOf([
      "layer = [{ rate = 1 }, { rate = 2 }] # note 1",
      "layer = { rate = 1 }",
      "layer.rate = 1 # note 1",
    ]);
    let text = below(5) ? join(generate(anyOf(["loose", "[layer]", "[[layer]]"]))) : inline;
    const { effect, layers } = read(text);
    for (let step = 0; step < 6; step++) {
      const [before, at, to] = [text, below(layers.length), below(layers.length)];
      const action = below(layers.length > 1 ? 4 : 2);
      text = [
        () => addLayer(text, at + 1),
        () => duplicateLayer(text, at),
        () => moveLayer(text, at, to),
        () => deleteLayer(text, at),
      ][action]();
      const message = `action ${action} on ${at} made of\n${before}\nthis:\n${text}`;
      if (action < 2)
        layers.splice(
          at + 1,
          0,
          action
            ? layers[at]
            : { rate: 50, life: 1, speed: [40, 120], shape: "disc", blend: "alpha", size: 16 },
        );
      else layers.splice(to, 0, ...layers.splice(at, 1).slice(0, 3 - action));
      assert.doesNotThrow(() => parse(text), message);
      assert.deepEqual(read(text), { effect, layers }, message);
      if (action === 1) assert.deepEqual(new Set(notes(text)), new Set(notes(before)), message);
      else if (action < 3) assert.deepEqual(notes(text), notes(before), message);
    }
  }
});

test("within a value, only the part that changes is written anew", () => {
  for (const [before, value, after] of [
    ["a = [ 1_0 ,2.50 ] # why", [10, 3], "a = [ 1_0 ,3 ] # why"],
    ["a = 5.0", [5, 7], "a = [5.0, 7]"],
    ["a = {x=0x1,y='b'}", { x: 1, y: "b", z: 2 }, "a = {x=0x1,y='b', z = 2}"],
    ["a = { x = 1, y = 2e0 }", { y: 2 }, "a = { y = 2e0 }"],
    ["a = [\n  1, # one\n  3, # three\n]", [1, 2, 3], "a = [\n  1, # one\n  2,\n  3, # three\n]"],
    ["a = [\n  1, # one\n]", [1, 2], "a = [\n  1, # one\n  2,\n]"],
    ["a = [\n  1,\n  2, # two\n  3,\n]", [1, 3], "a = [\n  1,\n  # two\n  3,\n]"],
    ["b = 1\na = 1 # why\nc = 1", undefined, "b = 1\n# why\nc = 1"],
    ["#:schema x\n# The sparks.\n[b]\n", 1, "#:schema x\n\na = 1\n\n# The sparks.\n[b]\n"],
  ]) {
    assert.equal(put(before, ["a"], value), after);
  }
});

test("a family stays whole when a parent is renamed, copied or deleted", () => {
  const text =
    '[[layer]]\nname = "a"\n\n# Sparks.\n[[layer]]\nparent = "a"\non = "birth"\nburst = 2\n';
  assert.equal(renameLayer(text, 0, "b"), text.replaceAll('"a"', '"b"'));
  assert.equal(renameLayer(text, 0, ""), text.replaceAll('"a"', '"layer 1"'));
  assert.equal(read(renameLayer(text, 1, "a")).layers[1].name, "a 2");
  assert.equal(read(duplicateLayer(text, 0)).layers[1].name, "a 2");
  assert.equal(deleteLayer(text, 0), "# Sparks.\n[[layer]]\nburst = 2\n");
});

test("a file with no header gets one where a key would else be the effect's, or its layer be gone", () => {
  assert.equal(
    setKey("rate = 5\nprewarm = 1 # why\n", 0, "capacity", 9),
    "prewarm = 1 # why\n\n[[layer]]\nrate = 5\ncapacity = 9\n",
  );
  assert.equal(setKey("rate = 5\n", 0, "rate", undefined), "[[layer]]\n");
});
