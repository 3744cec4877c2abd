// Takes the manual's picture of the editor, for docs/pictures/remake.

import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { frames, holdTime } from "./time.js";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu"],
});
const page = await browser.newPage({ viewport: { width: 1400, height: 840 } });
await page.addInitScript(holdTime);
await page.route("**/*", (route) => {
  const file = new URL(
    `../../wasm/dist/site${new URL(route.request().url()).pathname}`,
    import.meta.url,
  );
  return route.fulfill({ path: fileURLToPath(file) });
});
await page.goto("http://localhost/index.html#scene=fire");
await page.waitForSelector("#loading", { state: "detached" });
await frames(page, 60);
await page.click("#toggle-hud");
await page.click("#layers li:nth-child(2) .name");
await page.click("[aria-label='color_over_life key 3']");
await page.$eval("section[aria-label=looks]", (group) => group.scrollIntoView());
await frames(page, 12);
await page.screenshot({ path: process.argv[2], animations: "disabled" });
await browser.close();
