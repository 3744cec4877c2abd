// The page, by clicks, keys and the pixels of its canvas.

import assert from "node:assert/strict";
import { test } from "node:test";
import { errorOf, render, save, sceneNames } from "./desktop.js";
import {
  appears,
  CLIPBOARD,
  copyLink,
  DOT,
  download,
  drop,
  fingers,
  focusText,
  link,
  open,
  PHONE,
  picture,
  shownText,
  tick,
  write,
} from "./page.js";
import { assertAt, frames, isRed, pixels, spot } from "./rig.js";

test("it plays by itself, and the gallery has a still of every built-in scene", async (t) => {
  const page = await open(t, "/site/", { realTime: true });
  await appears(page, "#hud", /tick \d\d/);
  await page.click("#pause");
  assert.deepEqual(await page.locator("#gallery button").allTextContents(), sceneNames());
  const sections = await page.$$eval("#gallery h2:not([hidden])", (all) =>
    all.map((it) => `${it.textContent}: ${it.nextElementSibling.textContent}`),
  );
  assert.deepEqual(sections, [
    "Effects: finale",
    "LEDs: led-fire",
    "Patterns: lotus",
    "Games: arena",
  ]);
  for (const [index, name] of sceneNames().entries()) {
    const card = `#gallery button:nth-of-type(${index + 1})[title]`;
    await page.click(card);
    assert.equal(await page.textContent("#title"), name);
    const { data } = await pixels(page, `${card} canvas`);
    // Pixel art has no soft edges, and so few colours.
    assert.ok(new Set(data).size > (name === "dust" ? 6 : 20), name);
  }
});

test("a step at a seed gives the desktop's pixels", async (t) => {
  const page = await open(t, link({ scene: "fireworks" }));
  // This makes the canvas as large as the scene's frame.
  await page.$eval("#picture", ({ style }) =>
    Object.assign(style, { width: "800px", height: "600px" }),
  );
  await page.click("#pause");
  await page.fill("#seed", "18446744073709551615");
  await page.click("#step");
  const options = ["--ticks", await tick(page), "--seed", "18446744073709551615"];
  const expected = render("fireworks", ...options);
  assert.ok((await picture(page)).data.equals(expected.data));
  await page.fill("#seed", "18446744073709551616");
  await page.keyboard.press("Enter");
  assert.match(await page.textContent("#notice"), /A seed is a whole number/);
  assert.equal(await page.inputValue("#seed"), "18446744073709551615");
});

test("a notice stays for six seconds", async (t) => {
  const page = await open(t, link({ scene: "unknown" }), { reducedMotion: "reduce" });
  await frames(page, 1, 5900);
  assert.match(await page.textContent("#notice"), /is not built in/);
  await frames(page, 1, 100);
  assert.equal(await page.textContent("#notice"), "");
});

test("pause, step and the slider move through time", async (t) => {
  const page = await open(t, link({ scene: "radial" }));
  await frames(page, 10);
  await page.click("#pause");
  const [then, thenTick] = [await picture(page), await tick(page)];
  assert.equal(await frames(page, 5), 0);
  await page.click("#step");
  assert.equal(await tick(page), thenTick + 1);
  await page.keyboard.press("Space");
  await frames(page, 21);
  assert.equal(await tick(page), thenTick + 61);
  assert.ok(!(await picture(page)).data.equals(then.data));
  await page.fill("#rewind", String(thenTick));
  assert.ok((await picture(page)).data.equals(then.data));
  assert.equal(await page.getAttribute("#pause", "aria-label"), "Play");
  await page.click("#rewind", { position: { x: 1, y: 18 } });
  assert.equal(await tick(page), 0);
});

test("keys work, but not while typing", async (t) => {
  const page = await open(t);
  await frames(page, 30);
  const start = await tick(page);
  for (const [key, change] of Object.entries({ ".": 1, ",": 0, Backspace: -60, r: -start })) {
    await page.keyboard.press(key);
    assert.equal(await tick(page), start + change, key);
  }
  for (const key of ["n", "ArrowRight", "i", "h"]) await page.keyboard.press(key);
  assert.match(await page.textContent("#hud"), new RegExp(`^${sceneNames()[1]}  seed 1 `));
  assert.deepEqual([await page.isVisible("#hud"), await page.isVisible("#help")], [false, true]);
  await page.keyboard.press("h");
  await focusText(page);
  await page.keyboard.type("# n i\n");
  assert.equal(await page.inputValue("#seed"), "1");
  assert.match(await shownText(page), /# n i\n/);
});

test("an hour in a hidden tab is caught up by a quarter of a second", async (t) => {
  const page = await open(t, link({ scene: "radial" }));
  const before = await tick(page);
  await frames(page, 1, 3_600_000);
  assert.equal(await tick(page), before + 15);
});

test("with reduced motion it shows stills until it is told to play", async (t) => {
  const page = await open(t, link({ text: DOT }), { reducedMotion: "reduce" });
  assert.ok(spot(await picture(page), isRed).count > 100);
  await page.click("#gallery button");
  assert.equal(await frames(page, 2), 0);
  await page.click("#pause");
  assert.equal(await frames(page, 2), 1);
});

test("the mouse drags the emitter and fires bursts", async (t) => {
  const page = await open(t, link({ text: DOT }));
  const { x, y } = await page.locator("#picture").boundingBox();
  await page.mouse.move(x + 300, y + 300);
  await page.mouse.down();
  await page.mouse.move(x + 100, y + 200);
  await frames(page, 8);
  await page.mouse.up();
  assertAt(spot(await picture(page), isRed), [100, 200], 1.5);
  await page.mouse.click(x + 500, y + 100, { button: "right" });
  assertAt(spot(await picture(page), isRed), [300, 150], 10);
});

test("on a phone it fits, is sharp, and obeys a finger", async (t) => {
  const page = await open(t, link({ text: DOT }), { ...PHONE, hasTouch: true });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  const { x, y, width } = await page.locator("#picture").boundingBox();
  assert.equal((await picture(page)).width, 3 * width);
  assert.ok((await page.locator("#pause").boundingBox()).width >= 44);

  const touch = await fingers(page);
  await touch("touchStart", { x: x + 200, y: y + 200 });
  await touch("touchMove", { x: x + 60, y: y + 100 });
  await frames(page, 8);
  await touch("touchEnd");
  assertAt(spot(await picture(page), isRed), [180, 300], 3);
  await page.touchscreen.tap(x + 260, y + 100);
  assertAt(spot(await picture(page), isRed), [480, 300], 15);
});

test("text plays as it is typed, and an error shows at its line", async (t) => {
  const page = await open(t, link({ scene: "radial" }));
  await write(page, DOT);
  await page.keyboard.type("gravty = [0, 0]");
  const expected = errorOf(save(`${DOT}gravty = [0, 0]`, "radial.toml"));
  assert.equal(await page.textContent("#verdict"), expected);
  await frames(page, 3);
  assert.equal(await page.textContent(".cm-line.wrong"), "gravty = [0, 0]");
  assert.ok(expected.endsWith(await page.textContent(".cm-line.wrong + #problem")));
  assert.ok(spot(await picture(page), isRed).count > 100, "the last good text plays on");

  await write(page, "rate = 9000000");
  assert.match(await page.textContent("#verdict"), /this page stops at 1000000/);
  await write(page, "rate = 50000\nlife = 10\nprewarm = 60");
  assert.match(await page.textContent("#verdict"), /`prewarm` of 5000\d{3} seconds/);
  await write(page, DOT);
  assert.equal(await page.locator(".wrong").count(), 0);
  await page.click("#gallery button:has-text('snow')");
  await page.click("#gallery button:has-text('radial')");
  assert.equal(await shownText(page), DOT);
  await page.click("#revert");
  assert.match(await shownText(page), /A steady spray/);
});

test("files come in however they were saved, and go out as they are shown", async (t) => {
  const page = await open(t);
  const text = `# größer\n${DOT}`;
  await drop(page, "mine.toml", Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"));
  await appears(page, "#title", "mine.toml");
  await frames(page, 2);
  assert.ok(spot(await picture(page), isRed).count > 100);

  await drop(page, "photo.bmp", [0x42, 0x4d, 0xff, 0xe0, 0, 0]);
  await appears(page, "#notice", "photo.bmp: is not text");
  await drop(page, "huge.toml", 2 ** 24 + 1);
  await appears(page, "#notice", errorOf(save(Buffer.alloc(2 ** 24 + 1), "huge.toml")));
  assert.deepEqual(await download(page), { name: "mine.toml", bytes: Buffer.from(text) });

  // This is how Firefox and Safari open files.
  await page.evaluate(() => delete window.showOpenFilePicker);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#open")]);
  const long = `${"# padding\n".repeat(9000)}size = -1`;
  await chooser.setFiles({ name: "long.toml", mimeType: "text/plain", buffer: Buffer.from(long) });
  await appears(page, "#verdict", errorOf(save(long, "long.toml")));
  await page.click("#share");
  await appears(page, "#notice", "too long for a link");
});

test("a link carries the effect and the seed", async (t) => {
  const reducedMotion = "reduce";
  const page = await open(t, "/site/", { reducedMotion, ...CLIPBOARD });
  const text = '# 100% & more + ü ✨\nrate = 90\ncolor = "random"';
  await write(page, text);
  await page.fill("#seed", "77");
  const other = await open(t, await copyLink(page), { reducedMotion });
  await focusText(other);
  assert.deepEqual([await shownText(other), await other.inputValue("#seed")], [text, "77"]);
  assert.ok((await picture(other)).data.equals((await picture(page)).data));

  await other.evaluate(() => location.assign("#scene=snwo%&seed=x"));
  await appears(other, "#notice", "snwo%, is not built in");
});

test("text from a link or a file stays text", async (t) => {
  const markup = "<img id=planted src=x></textarea><b id=planted>";
  const text = `description = "${markup}"\nrate = 5 # ${markup}`;
  const page = await open(t, link({ scene: markup, text }));
  for (const selector of ["#title", "#description", "#hud", "#file-name", "#text", "#gallery"]) {
    assert.ok((await page.textContent(selector)).includes(markup), selector);
  }
  await drop(page, markup, `"${markup}" = 1`);
  await focusText(page);
  await appears(page, "#problem", markup);
  await drop(page, markup, [0, 0, 0]);
  await appears(page, "#notice", markup);
  assert.equal(await page.locator("#planted").count(), 0);
});

test("memory is flat over 1,000 edits", async (t) => {
  const page = await open(t);
  const editMany = (count) =>
    page.evaluate(async (count) => {
      const { view } = document.querySelector("#sheet").shadowRoot.querySelector("#text")
        .cmTile.root;
      for (let edit = 0; edit < count; edit++) {
        const insert = edit % 4 ? `rate = 500${edit % 2}` : "rat = 5000";
        view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
      }
      const { default: instance } = await import("/site/generated/viewer.js");
      return (await instance()).memory.buffer.byteLength;
    }, count);
  assert.equal(await editMany(10), await editMany(1000));
});
