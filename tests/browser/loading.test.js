// What the page says until its engine runs, and when that never does.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { appears } from "./page.js";
import { visit } from "./rig.js";

const ENGINE = "**/viewer_bg.wasm";
const BYTES = readFileSync(
  new URL("../../wasm/dist/site/generated/viewer_bg.wasm", import.meta.url),
);

test("a slow download shows that it is loading, and then plays", async (t) => {
  let arrive;
  const arrival = new Promise((resolve) => {
    arrive = resolve;
  });
  const prepare = (page) => page.route(ENGINE, (route) => arrival.then(() => route.continue()));
  const page = await visit(t, "/site/", { prepare });
  assert.equal((await page.innerText("#loading")).trim(), "Loading the engine");
  arrive();
  await page.waitForSelector("#loading", { state: "detached" });
  assert.equal(await page.locator("[inert]").count(), 0);
});

const FAILURES = [
  [ENGINE, (route) => route.fulfill({ status: 404 }), /answered 404 for generated\/viewer_bg.wasm/],
  [ENGINE, (route) => route.abort(), /could not be downloaded. Check the connection/],
  [ENGINE, (route) => route.fulfill({ body: "<!doctype html>" }), /other than WebAssembly/],
  [ENGINE, (route) => route.fulfill({ body: BYTES.subarray(0, 9000) }), /is damaged/],
  ["**/viewer.js", (route) => route.fulfill({ status: 404 }), /Failed to fetch .*\.js/],
];

for (const [file, answer, cause] of FAILURES) {
  test(`a failed download names its cause, ${cause}, and can be tried again`, async (t) => {
    const prepare = (page) => page.route(file, answer, { times: 1 });
    const page = await visit(t, "/site/", { prepare, expectedError: /Failed to load resource/ });
    await appears(page, "#loading-cause", cause);
    assert.doesNotMatch(await page.innerText("#loading"), /SIMD|Loading/);
    await page.click("#retry");
    await page.waitForSelector("#gallery button");
  });
}

test("only a browser without SIMD is told so", async (t) => {
  const prepare = (page) => page.addInitScript("WebAssembly.validate = () => false");
  await appears(await visit(t, "/site/", { prepare }), "#loading-cause", "has no SIMD");
});
