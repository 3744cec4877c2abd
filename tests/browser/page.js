// What a person does on the page.

import { readFile } from "node:fs/promises";
import { frames, pixels, visit } from "./rig.js";

export const PHONE = {
  viewport: { width: 360, height: 740 },
  deviceScaleFactor: 3,
  isMobile: true,
};
export const link = (fields) => `/site/#${new URLSearchParams(fields)}`;

export async function open(t, path = "/site/", options = {}) {
  const page = await visit(t, path, options);
  await page.waitForSelector("#keys dt", { state: "attached" });
  if (!options.realTime) await frames(page);
  return page;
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
