// What a person does on the page.

import { readFile } from "node:fs/promises";
import { parse } from "smol-toml";
import { isStored, readText } from "./inside.js";
import { frames, ORIGIN, pixels, until, visit } from "./rig.js";

export const PHONE = {
  viewport: { width: 360, height: 740 },
  deviceScaleFactor: 3,
  isMobile: true,
};
/** An effect that is one red dot. */
export const DOT = 'rate = 60\nspeed = 0\nlife = 0.2\nsize = 30\ncolor = "#f00"\n';

export const link = (fields) => `/site/#${new URLSearchParams(fields)}`;

export async function open(t, path = "/site/", options = {}) {
  const page = await visit(t, path, options);
  await page.waitForSelector("#loading", { state: "detached" });
  if (!options.realTime) await frames(page);
  return page;
}

/** Goes to an address with a new load of the page, or else reloads it. */
export async function load(page, path) {
  if (path) await page.goto(new URL(path, ORIGIN).href);
  else await page.reload();
  await page.waitForSelector("#loading", { state: "detached" });
  await frames(page);
  return page;
}

/** Another tab of the same browser. */
export const openTab = async (page, path = "/site/") => load(await page.context().newPage(), path);

/** The selector of the card with that name. */
export const card = (name) => `#gallery button:has(span:text-is(${JSON.stringify(name)}))`;

/** The name and the mark of each card that has one. */
export const markedCards = (page) =>
  page.$$eval("#gallery button:has(small:not(:empty))", (cards) =>
    cards.map(({ children: [, name, mark] }) => `${name.textContent}: ${mark.textContent}`),
  );

export const warnings = (page) => page.locator("#warnings li").allTextContents();

/** Opens files, given by name. */
export async function choose(page, files) {
  const file = ([name, bytes]) => ({ name, mimeType: "", buffer: Buffer.from(bytes) });
  await page.setInputFiles("#files", Object.entries(files).map(file));
}

/** Waits until the database has a document of that name, with that text if one is given. */
export const stored = (page, name, text) => until(page, isStored, [name, text]);

export const shownText = (page) => page.evaluate(readText);

export const caret = (page) =>
  page.$eval("#text", ({ cmTile }) => cmTile.root.view.state.selection.main.head);

export async function focusText(page) {
  if (!(await page.isVisible("#sheet"))) await page.click("#tabs [value=text]");
  await page.focus("#text");
}

/** Puts that in place of the whole text, as a paste would. */
export async function write(page, text) {
  await focusText(page);
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

/** The control or the handle with that label. */
export const labelled = (page, label, within = "main") =>
  page.locator(`${within} [aria-label=${JSON.stringify(label)}]`);

/** Presses the mouse on the middle of something, and moves it by so many pixels in a few steps. */
export async function drag(page, locator, right, down = 0, midway = () => {}) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  const [fromX, fromY] = [x + width / 2, y + height / 2];
  await page.mouse.move(fromX, fromY);
  await page.mouse.down();
  await page.mouse.move(fromX + right / 2, fromY + down / 2, { steps: 2 });
  await midway();
  await page.mouse.move(fromX + right, fromY + down, { steps: 2 });
  await page.mouse.up();
}

/** The values of the text that shows, as another parser than the page's reads them. */
export const values = async (page) => structuredClone(parse(await shownText(page)));

/** The editor on that text, in a window where its stage has one pixel for each of a frame of 800 x 600. */
export async function edit(t, text, options = {}) {
  const page = await open(t, link({ scene: "mine.toml", text }), {
    viewport: { width: 1500, height: 940 },
    ...options,
  });
  await page.$eval("#screen", ({ style }) =>
    Object.assign(style, { flex: "none", width: "800px", height: "600px" }),
  );
  await frames(page);
  return page;
}

export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

export async function copyLink(page) {
  await page.click("#share");
  await appears(page, "#notice", "Copied");
  return page.evaluate(() => navigator.clipboard.readText());
}

export const tick = async (page) => Number(/tick (\d+)/.exec(await page.textContent("#hud"))[1]);

export async function picture(page) {
  await frames(page);
  return pixels(page, "#picture");
}

export async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, typeof bytes === "number" ? bytes : [...Buffer.from(bytes)]],
  );
  await page.dispatchEvent("#picture", "drop", { dataTransfer });
}

export const appears = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();

/** The name and the bytes of what Download saves. */
export async function download(page) {
  const [saved] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  return { name: saved.suggestedFilename(), bytes: await readFile(await saved.path()) };
}

/** A function that puts these fingers on the screen, moves them or lifts them. */
export async function fingers(page) {
  const session = await page.context().newCDPSession(page);
  return (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
}
