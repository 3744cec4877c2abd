// What a person does on the page.

import { readFile } from "node:fs/promises";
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
export async function stored(page, name, text) {
  const isThere = async ([name, text]) => {
    const docs = await (await import("/site/page/documents/database.js")).read();
    return docs.some((doc) => doc.name === name && (text === undefined || doc.text === text));
  };
  await until(page, isThere, [name, text]);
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
