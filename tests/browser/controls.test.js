// The controls and the layers, by real drags and keys.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { parse } from "smol-toml";
import { render, save, schema, textOf } from "./desktop.js";
import {
  appears,
  card,
  drag,
  drop,
  edit,
  fingers,
  labelled,
  link,
  load,
  open,
  PHONE,
  picture,
  shownText,
  tick,
  values,
  write,
} from "./page.js";
import { assertAt, frames, isBlue, isRed, spot } from "./rig.js";

const thumb = (page, label) => page.locator(`#inspector [role=slider][aria-label="${label}"]`);
const field = (page, label) => page.locator(`#inspector input[aria-label="${label}"]`);

async function type(page, label, text) {
  await field(page, label).fill(String(text));
  await page.keyboard.press("Enter");
}

async function add(page, key) {
  await field(page, "Find a key").fill(key);
  await page.keyboard.press("Enter");
}

test("a drag changes its own value alone, retunes without a restart, and is one step", async (t) => {
  const text = textOf("fire");
  const page = await edit(t, text);
  await page.click("#layers li:nth-child(2) .name");
  await frames(page, 10);
  const before = await tick(page);
  await drag(page, thumb(page, "gravity y"), 40, 0, async () => {
    assert.notEqual(await shownText(page), text, "it answers in the middle of the drag");
    await frames(page, 2);
  });
  assert.equal(await tick(page), before + 6);
  const [, gravity] = (await values(page)).layer[1].gravity;
  assert.ok(gravity > -430);
  const changed = text.replace("[0, -430]", `[0, ${gravity}]`);
  assert.equal(await shownText(page), changed);
  await type(page, "size max", 77);
  await load(page);
  for (const expected of [changed, text]) {
    await page.keyboard.press("Control+z");
    assert.equal(await shownText(page), expected);
  }
  assert.ok(await page.isDisabled("#undo"));
});

test("while paused, a tick that is scrubbed to is shown anew with the desktop's pixels", async (t) => {
  const page = await edit(t, textOf("shockwave"));
  await page.fill("#rewind", "14");
  await page.click("#layers li:nth-child(3) .name");
  await drag(page, thumb(page, "speed"), -60);
  await type(page, "burst", 40);
  assert.equal(await tick(page), 14);
  const expected = render(save(await shownText(page)), "--ticks", 14);
  assert.ok((await picture(page)).data.equals(expected.data));
  assert.ok(!expected.data.equals(render("shockwave", "--ticks", 14).data));
});

test("typing moves the controls, and one in error says why at its key", async (t) => {
  const page = await edit(t, "rate = 5");
  await page.click("#tabs [value=both]");
  await write(page, "rate = 80\nsize = [2, 9]\nspeed = 'fast'");
  assert.equal(await thumb(page, "rate").getAttribute("aria-valuenow"), "80");
  assert.equal(await field(page, "size max").inputValue(), "9");
  await appears(page, ".row[aria-label=speed] .error", "must be a number or a range");
  await page.click("[aria-label^='Reset speed']");
  await type(page, "size min", 4001);
  await appears(page, "#notice", "size min takes a number from 0 to 4000.");
  await type(page, "size min", "12,5");
  assert.deepEqual(await values(page), { rate: 80, size: [12.5, 12.5] });
  await write(page, "rate = [");
  await appears(page, "#controls", "once the text is TOML again");
});

test("every key of the schema can be found and added, and then has a control", async (t) => {
  const { properties, definitions } = schema();
  const ofLayer = Object.keys(definitions.layer.properties);
  const ofEffect = Object.keys(properties).filter((key) => !properties[key].$ref);
  const text = '[[layer]]\nrate = 3\n\n[[layer]]\nname = "other"\n';
  const page = await edit(t, text, { reducedMotion: "reduce" });
  const refused = [];
  for (const [subject, keys] of Object.entries({ Layer: ofLayer, Effect: ofEffect })) {
    await page.click(`.subject button:text-is("${subject}")`);
    // The first two have their own places, and the others ask for a file.
    for (const key of keys.filter(
      (it) => !["layer", "name", "texture", "area_image"].includes(it),
    )) {
      await add(page, key);
      const result = await page.evaluate((key) => {
        const row = document.querySelector(`.row[aria-label=${key}]`);
        const shown = {
          hasControl: !!row?.querySelector("input, select, [role=slider], .swatch, .tiles, .chip"),
          help: row?.ariaDescription,
          error: document.querySelector("#verdict.wrong")?.textContent,
        };
        if (row) document.querySelector("#undo").click();
        document.querySelector("[type=search]").value = "";
        return shown;
      }, key);
      assert.equal(result.error, undefined, key);
      if (!result.hasControl || !result.help) refused.push(key);
    }
  }
  const needPictures = "texel_color flipbook frames pivot filter texture_alpha texture_aspect";
  const needsBurst = "on";
  assert.deepEqual(refused.sort(), [...needPictures.split(" "), needsBurst].sort());
  await page.click('.subject button:text-is("Layer")');
  await add(page, "pivot");
  await appears(page, "#notice", "pivot is not added: pivot does nothing without texture.");
  assert.equal(await shownText(page), text);
});

test("no value of any key breaks the page, or becomes markup", async (t) => {
  const page = await edit(t, "rate = 1");
  const [{ properties, definitions }, markup] = [schema(), '"<b id=planted>"'];
  const odd = [
    "nan",
    "-1e300",
    "2026-01-01",
    "[]",
    "[[], 1]",
    "[0, 0]",
    markup,
    `[${markup}]`,
    "{ toString = 1, line = 2, at = 3 }",
    '{ "_$litType$" = 1 }',
  ];
  for (const [subject, keys] of [
    ["Layer", definitions.layer.properties],
    ["Effect", properties],
  ]) {
    await page.click(`.subject button:text-is("${subject}")`);
    const texts = Object.keys(keys)
      .filter((key) => !keys[key].$ref && key !== "layer")
      .flatMap((key) => odd.map((value) => `${key} = ${value}\n`));
    const rows = await page.$eval(
      "#text",
      (
        {
          cmTile: {
            root: { view },
          },
        },
        texts,
      ) =>
        texts.map((insert) => {
          view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
          return (
            document.querySelectorAll("section > .row").length +
            document.querySelectorAll("#planted").length
          );
        }),
      texts.map((text) => (subject === "Layer" ? `[[layer]]\n${text}` : `${text}[[layer]]`)),
    );
    assert.deepEqual(
      texts.filter((text, at) => rows[at] !== Number(!text.startsWith("name ="))),
      [],
    );
  }
});

test("any run of presses on the controls leaves TOML and the other layers, and is undone", async (t) => {
  const text = textOf("fire");
  const page = await edit(t, text, { reducedMotion: "reduce" });
  await page.click("#layers li:nth-child(2) .name");
  const [head, tail] = [
    text.slice(0, text.indexOf("rate = 700")),
    text.slice(text.lastIndexOf("[[layer]]")),
  ];
  const seen = new Set();
  for (let step = 0; step < 120; step++) {
    const key = await page.evaluate(() => {
      const anyOf = (list) => list[Math.floor(Math.random() * list.length)];
      const isFit = (it) => !it.disabled && !/^Add (texture|area_image|parent)/.test(it.ariaLabel);
      const control = anyOf(
        [...document.querySelectorAll(".groups :is(button, select, [role=slider])")].filter(isFit),
      );
      control.focus();
      return control.matches("button")
        ? "Enter"
        : anyOf(["ArrowDown", "Shift+ArrowUp", "ArrowLeft", "Delete"]);
    });
    await page.keyboard.press(key);
    const now = await shownText(page);
    assert.ok(
      parse(now) && now.startsWith(head) && now.endsWith(tail) && now.includes("# hot air rises"),
      now,
    );
    seen.add(now);
  }
  assert.ok(seen.size > 50);
  while (!(await page.isDisabled("#undo"))) await page.keyboard.press("Control+z");
  assert.equal(await shownText(page), text);
});

test("the keys of a curve and a gradient are dragged, added and removed", async (t) => {
  const page = await edit(
    t,
    'rate = 9\nsize_over_life = [1, 0.5, 0]\ncolor_over_life = ["red", "#00f"]\n',
  );
  const { width, height } = await page.locator(".plot").boundingBox();
  await drag(page, thumb(page, "size_over_life key 2"), 0, -height / 4);
  assert.deepEqual((await values(page)).size_over_life, [1, 0.75, 0], "it stays a plain list");
  await drag(page, thumb(page, "size_over_life key 2"), -width / 5);
  await page.click(".plot", { position: { x: 0.8 * width, y: height / 2 } });
  await thumb(page, "size_over_life key 1").press("Delete");
  assert.deepEqual((await values(page)).size_over_life, [
    [0.3, 0.75],
    [0.8, 0.5],
    [1, 0],
  ]);

  await page.click(".band");
  assert.match(String((await values(page)).color_over_life), /^red,#(7f|80)00(7f|80),#00f$/);
  await drag(
    page,
    thumb(page, "color_over_life key 2"),
    (await page.locator(".band").boundingBox()).width / 4,
  );
  await drag(page, page.locator(".shades"), 400, -400);
  await drag(page, thumb(page, "color_over_life key hue"), -900);
  await type(page, "color_over_life key alpha", 0.5);
  assert.deepEqual((await values(page)).color_over_life, [
    [0, "red"],
    [0.75, "#ff000080"],
    [1, "#00f"],
  ]);
  await type(page, "color_over_life key as text", "0f0");
  assert.equal((await values(page)).color_over_life[1][1], "#00ff0080");
});

test("a shape is picked by its picture, and a dropped texture takes its place", async (t) => {
  const page = await edit(t, 'burst = 1\nspeed = 0\nlife = 99\nsize = 80\nshape = "disc"\n');
  const drawn = await page.$$eval(".tiles canvas", (all) => all.map((it) => it.toDataURL()));
  assert.equal(new Set(drawn).size, 15);
  await labelled(page, "star", ".tiles").click();
  assert.equal((await values(page)).shape, "star");

  const data = Buffer.from(
    Array.from({ length: 8 * 4 }, (_, at) =>
      at % 8 < 4 ? [255, 0, 0, 255] : [0, 0, 255, 255],
    ).flat(),
  );
  await drop(page, "two.png", PNG.sync.write({ width: 8, height: 4, data }));
  await appears(page, "#notice", "two.png is now the texture of layer 1.");
  await add(page, "frames");
  await type(page, "frames rows", 1);
  await appears(page, ".row[aria-label=texture]", "8 × 4 texels, in frames of 4 × 4");
  const texel = (await page.locator(".picture").boundingBox()).width / 8;
  await drag(page, labelled(page, "pivot", ".picture"), -2 * texel, texel);
  assert.deepEqual(await values(page), {
    burst: 1,
    speed: 0,
    life: 99,
    size: 80,
    texture: "two.png",
    frames: [2, 1],
    pivot: [0, 3],
  });
  await frames(page, 2);
  assertAt(spot(await picture(page), isRed), [440, 280]);
});

const TWO = `# The red one.
[[layer]]
name = "red"
burst = 1
speed = 0
life = 99
size = 60
color = "red"

[[layer]]
parent = "red"
rate = 600
capacity = 3
speed = 0
size = 20
color = "blue"
`;

test("layers show their figures, and are hidden, renamed, moved, copied and deleted", async (t) => {
  const page = await edit(t, TWO);
  await frames(page, 5);
  await page.click("#pause");
  const colors = async () =>
    [isRed, isBlue].map(
      (
        (shown) => (isLit) =>
          spot(shown, isLit).count > 50
      )(await picture(page)),
    );
  assert.deepEqual(await colors(), [true, true]);
  const cells = (kind) => page.locator(`#layers li .${kind}`).allTextContents();
  assert.deepEqual(
    [await cells("live"), await cells("share"), await cells("follows")],
    [["1", "3"], ["75%", "25%"], ["from red"]],
  );
  assert.match(String(await cells("drops")), /^0,\d\d+$/);
  await labelled(page, "Hide red").click();
  assert.deepEqual(await colors(), [false, true]);
  await labelled(page, "Solo red").click();
  assert.deepEqual([await colors(), await shownText(page)], [[true, false], TWO]);
  await labelled(page, "Solo red").click();

  await type(page, "Name of the layer", "<b>");
  await page.click("[aria-label^='Move the layer down']");
  assert.deepEqual(await colors(), [false, true], "it is still the one that is hidden");
  await labelled(page, "Duplicate the layer").click();
  await labelled(page, "Add a layer").click();
  assert.deepEqual(await cells("label"), ["layer 1", "<b>", "<b> 2", "layer 4"]);
  await labelled(page, "Delete the layer").click();
  await labelled(page, "Delete the layer").click();
  const [first, second] = TWO.replaceAll('name = "red"', 'name = "<b>"')
    .replace('parent = "red"', 'parent = "<b>"')
    .split("\n\n");
  assert.equal(await shownText(page), `${second}\n${first}\n`);
});

test("a key brings what it needs, and a search that names none changes nothing", async (t) => {
  const page = await edit(t, "burst = 9\nevery = 2\n");
  await add(page, "noise");
  assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), "Add turbulence");
  await add(page, "rate");
  await appears(page, "#notice", "rate takes the place of burst and every.");
  await add(page, "grains");
  assert.deepEqual(Object.keys(await values(page)), ["rate", "grains", "bounds"]);
  await page.fill("#rewind", "40");
  await page.click("[aria-label='Reset bounds']");
  assert.ok(await page.isVisible("#stale"));
  await type(page, "rate", 7);
  await page.click("#undo");
  assert.equal(await tick(page), 40, "an error does not lose the tick");
});

test("a layer is dragged to its place in one step, and the keys there stay with the layers", async (t) => {
  const text = ["a", "b", "c"].map((name) => `[[layer]]\nname = "${name}"\n`).join("\n");
  const page = await edit(t, text);
  const names = async () => (await values(page)).layer.map(({ name }) => name).join("");
  await drag(page, page.locator("li .name").first(), 0, 52);
  assert.equal(await names(), "bca");
  await page.click(".heading .track");
  await page.click("li:nth-child(1) .name");
  for (const key of ["ArrowRight", "ArrowDown", "Delete"]) await page.keyboard.press(key);
  assert.deepEqual([await names(), await tick(page)], ["ba", 301]);
  for (const _ of [1, 2]) await page.click("#undo");
  assert.equal(await shownText(page), text);
  page.once("dialog", (dialog) => dialog.accept("sparks"));
  await page.click("#file-name");
  assert.ok(await (await load(page)).isVisible(card("sparks.toml")));
});

test("the timeline's bars set a delay and a duration", async (t) => {
  const page = await edit(t, "rate = 9\n");
  const second = (await page.locator("li .track").boundingBox()).width / 10;
  await drag(page, labelled(page, "delay of layer 1"), 2 * second);
  await drag(page, labelled(page, "duration of layer 1"), -5 * second);
  assert.deepEqual(await values(page), { rate: 9, delay: 2, duration: 3 });
});

test("every control has a name, and the keyboard alone makes an effect", async (t) => {
  const page = await open(t, link({ scene: "fire" }), { reducedMotion: "reduce" });
  const tabTo = async (name) => {
    const label = () =>
      page.evaluate(
        () => document.activeElement.ariaLabel ?? document.activeElement.textContent.trim(),
      );
    for (let presses = 0; (await label()) !== name; presses++) {
      assert.ok(presses < 150, `Tab never leads to ${name}`);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo("New");
  await page.keyboard.press("Enter");
  await tabTo("Stream Fire, smoke or a fountain");
  await page.keyboard.press("Enter");
  const before = await values(page);
  for (const [name, key] of [
    ["origin", "Shift+ArrowUp"],
    ["rate", "Tab"],
    ["rate", "ArrowRight"],
    ["Add gravity", "Enter"],
    ["color_over_life key 1", "ArrowRight"],
  ]) {
    await tabTo(name);
    if (key === "Tab") await tabTo("Reset rate to 50").then(() => page.keyboard.press("Tab"));
    else await page.keyboard.press(key);
  }
  const {
    origin,
    layer: [layer],
  } = await values(page);
  assert.ok(origin[1] < before.origin[1] && layer.rate > before.layer[0].rate);
  assert.deepEqual(
    [layer.gravity, layer.color_over_life[0]],
    [
      [0, 200],
      [0.01, "#ffffff"],
    ],
  );
  const nameless = /^\s*- (button|slider|spinbutton|combobox|textbox|searchbox|checkbox)(?! ")/m;
  assert.doesNotMatch(await page.locator("body").ariaSnapshot(), nameless);
});

test("a tablet has the controls under a finger, and a phone has the text", async (t) => {
  const touch = { hasTouch: true, isMobile: true };
  for (const viewport of [
    { width: 768, height: 1024 },
    { width: 1024, height: 768 },
  ]) {
    const page = await open(t, link({ text: "rate = 20" }), { ...touch, viewport });
    const size = await page.evaluate(() => [
      document.documentElement.scrollWidth,
      document.documentElement.scrollHeight,
    ]);
    assert.deepEqual(size, [viewport.width, viewport.height]);
    const [{ x, y }, finger] = [await thumb(page, "rate").boundingBox(), await fingers(page)];
    await finger("touchStart", { x: x + 9, y: y + 9 });
    for (const right of [40, 90]) await finger("touchMove", { x: x + right, y: y + 9 });
    await finger("touchEnd");
    assert.ok((await values(page)).rate > 100);
  }
  const page = await open(t, link({ scene: "fire" }), { ...PHONE, ...touch });
  const parts = ["#text", card("fire"), "#play-game", "#inspector", "#layers"];
  assert.deepEqual(await Promise.all(parts.map((part) => page.isVisible(part))), [
    true,
    true,
    true,
    false,
    false,
  ]);
});
