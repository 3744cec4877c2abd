// Files out of the page, against those that the command writes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { output, read, save, textOf, verdictOf } from "./desktop.js";
import {
  appears,
  CLIPBOARD,
  choose,
  edit,
  labelled,
  link,
  load,
  open,
  shownText,
  stored,
  write,
} from "./page.js";
import { eventually, frames, isRed, playing, screen, spot, visit } from "./rig.js";

const STILL = { reducedMotion: "reduce" };
const SMALL = 'frame = [60, 40]\nrate = 90\nspeed = [0.000001, 30]\ncolor = "random" # any\n';

async function start(page, format, settings = {}) {
  await page.click("#export");
  await page.getByRole("radio", { name: format, exact: true }).check();
  for (const [name, value] of Object.entries(settings)) {
    const control = page.locator(`#exporter [name=${name}]`);
    if (typeof value === "boolean") await control.setChecked(value);
    else if (["fps", "background"].includes(name)) await control.selectOption(String(value));
    else await control.fill(String(value));
  }
  await page.click("#exporter .primary");
}

async function exported(page, format, settings) {
  const [saved] = await Promise.all([page.waitForEvent("download"), start(page, format, settings)]);
  return { name: saved.suggestedFilename(), bytes: await readFile(await saved.path()) };
}

test("each kind of picture has the command's bytes", async (t) => {
  const page = await open(t, link({ scene: "small.toml", text: SMALL, seed: 7 }), STILL);
  const command = (name, ...options) =>
    output("render", save(SMALL, "small.toml"), name, "--seed", 7, ...options);
  for (const [format, settings, name, ...options] of [
    ["GIF", { fps: 50 }, "small.gif"],
    ["GIF", { fps: 25, loop: true, scale: 2 }, "small.gif", "--fps", 25, "--loop", "--scale", 2],
    [
      "APNG",
      { fps: 30, loop: false, scale: 1, seconds: 0.5, background: "transparent" },
      "small.apng",
      "--fps",
      30,
      "--ticks",
      30,
      "--background",
      "transparent",
    ],
    [
      "Sheet",
      { columns: 3, rows: 2, background: "" },
      "small-sheet.png",
      "--sheet",
      "3x2",
      "--ticks",
      30,
    ],
  ]) {
    const file = await exported(page, format, settings);
    assert.ok(
      file.name === name && file.bytes.equals(command(name, ...options)),
      `${format} ${options}`,
    );
  }
  const zipped = Object.entries(unzipSync((await exported(page, "Frames", { fps: 12 })).bytes));
  command("small-%04d.png", "--ticks", 30, "--fps", 12);
  assert.equal(zipped.length, 6);
  for (const [name, bytes] of zipped) assert.ok(read(name).equals(bytes), name);
  await page.fill("#rewind", "17");
  assert.ok((await exported(page, "Still")).bytes.equals(command("small.png", "--ticks", 17)));
});

test("each conversion has the command's bytes, with textures too", async (t) => {
  const page = await open(t, "/site/", STILL);
  const png = readFileSync(new URL("../../core/scenes/effects/knight.png", import.meta.url));
  save(png, "knight.png");
  for (const [stem, text] of Object.entries({
    small: `${SMALL}texture = "knight.png"`,
    gold: textOf("coins"),
  })) {
    await choose(page, { [`${stem}.toml`]: text, "knight.png": png });
    await appears(page, "#title", `${stem}.toml`);
    for (const [format, ending] of Object.entries({
      TOML: "toml",
      Rust: "rs",
      ".ptk": "ptk",
      "C header": "h",
    })) {
      const expected = output(
        "convert",
        save(text, `${stem}.toml`),
        `out.${ending}`,
        "--scale",
        0.5,
      );
      const { name, bytes } = await exported(page, format, { scale: 0.5 });
      assert.ok(name === `${stem}.${ending}` && bytes.equals(expected), name);
    }
  }
});

test("a long export shows its progress and is cancelled, and one that cannot be says why", async (t) => {
  const page = await open(t, link({ scene: "fire" }), STILL);
  page.on("download", () => assert.fail("nothing is saved"));
  await start(page, "APNG", { seconds: 100 });
  await eventually(() => page.$eval("progress", ({ value }) => value > 0));
  await Promise.all([
    page.workers()[0].waitForEvent("close"),
    page.click("#exporter footer button"),
  ]);
  await page.keyboard.press("Escape");
  await start(page, "Sheet", { columns: 20 });
  await appears(page, "#exporter .error", "over the limit of 8192");
});

test("the snippet plays on a page, and its text stays text", async (t) => {
  const text = `description = '"></pyrotick-effect><b id=planted> &amp;'\nrate = 60\nspeed = 0\nsize = 90\ncolor = "red"\n`;
  const editor = await open(t, link({ text }), { ...STILL, ...CLIPBOARD });
  await start(editor, "Web page");
  await appears(editor, "#notice", "Copied");
  const snippet = await editor.evaluate(() => navigator.clipboard.readText());
  const body = `<!doctype html><link rel="icon" href="data:,">${snippet.replace("node_modules/pyrotick", "/package")}`;
  const page = await visit(t, "/pasted", {
    prepare: (page) =>
      page.route("**/pasted", (route) => route.fulfill({ body, contentType: "text/html" })),
  });
  await playing(page);
  await frames(page, 5);
  assert.ok(spot(await screen(page), isRed).count > 1000);
  assert.equal(await page.getAttribute("pyrotick-effect", "effect"), `\nversion = 1\n${text}`);
  assert.equal(await page.locator("#planted").count(), 0);
});

test("an imported file becomes TOML with controls in one click, flipped as it shows", async (t) => {
  const pex = readFileSync(new URL("../fixtures/v1/whirl.pex", import.meta.url));
  const page = await open(t, "/site/", STILL);
  await choose(page, { "whirl.pex": pex });
  await page.click("#flip");
  await page.click("#convert");
  assert.equal(
    await shownText(page),
    String(output("convert", save(pex, "whirl.pex"), "whirl.toml", "--flip-y")),
  );
  assert.ok(await labelled(page, "life", "#inspector").first().isVisible());
});

test("each template is a file that the command takes with no warning", async (t) => {
  const page = await open(t, "/site/", STILL);
  for (const button of await page.locator("#templates button").all()) {
    await page.click("#new");
    await button.click();
    const name = await page.textContent("#file-name");
    assert.match(verdictOf(save(await shownText(page), name)), new RegExp(`^${name}`));
    assert.equal(await page.locator("#warnings li, #troubles li, #verdict.wrong").count(), 0, name);
  }
  assert.equal(await page.locator("#gallery small:text-is('opened')").count(), 5);
});

test("Save writes back to the opened file, also after a reload, and asks if that has changed", async (t) => {
  const page = await edit(t, "rate = 1", STILL);
  const disk = (text) =>
    page.evaluate(async (text) => {
      const handle = await (await navigator.storage.getDirectory()).getFileHandle("game.toml", {
        create: true,
      });
      // No test can work the system's dialog, so this gives what that would: a real handle.
      window.showOpenFilePicker = async () => [handle];
      if (text) await new Blob([text]).stream().pipeTo(await handle.createWritable());
      return (await handle.getFile()).text();
    }, text);
  await disk("rate = 2\r\n# mine\r\n");
  await page.click("#open");
  await appears(page, "#title", "game.toml");
  await write(page, "rate = 3\n# mine\n");
  await stored(page, "game.toml", "rate = 3\n# mine\n");
  await load(page);
  assert.equal(await page.locator("#save.unsaved").count(), 1);
  await page.keyboard.press("Control+s");
  await appears(page, "#notice", "Saved game.toml.");
  assert.deepEqual(
    [await disk(), await page.locator("#save.unsaved").count()],
    ["rate = 3\r\n# mine\r\n", 0],
  );

  await disk("rate = 4");
  const [question] = await Promise.all([
    page.waitForEvent("dialog").then((it) => it.dismiss().then(() => it.message())),
    page.click("#save"),
  ]);
  assert.match(question, /has changed since/);
  assert.equal(await disk(), "rate = 4");
});
