// <pyrotick-effect>, on a page with no script of its own.

import assert from "node:assert/strict";
import { test } from "node:test";
import { errorOf } from "./desktop.js";
import { assertAt, frames, isBlue, isRed, playing, screen, spot, until, visit } from "./rig.js";

const DOT = 'burst = 1\nspeed = 0\nsize = 40\nlife = 1\ncolor = "#f00"\nframe = [100, 100]';

function withBody(t, body, options) {
  const html = `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">
    <script src="/package/script/pyrotick.js"></script>${body}`;
  const prepare = async (page) => {
    await page.route("**/own.html", (it) => it.fulfill({ contentType: "text/html", body: html }));
    await page.route("**/dot.toml", (it) => it.fulfill({ body: DOT }));
    await page.addInitScript(() => {
      window.heard = [];
      for (const type of ["finish", "error"]) {
        addEventListener(type, (event) => heard.push(event.message ?? type), true);
      }
    });
  };
  return visit(t, "/own.html", { prepare, ...options });
}

test("it plays while it is on the page, and follows its attributes", async (t) => {
  const page = await withBody(t, '<pyrotick-effect effect="snow" colors="red"></pyrotick-effect>');
  await playing(page);
  await frames(page, 3);
  assert.ok(spot(await screen(page), isRed).count > 1000);
  await page.$eval("pyrotick-effect", (it) => it.setAttribute("colors", "rgb(0, 0, 255), navy"));
  await playing(page);
  await frames(page, 3);
  const picture = await screen(page);
  assert.ok(spot(picture, isRed).count === 0 && spot(picture, isBlue).count > 500);
  await page.$eval("pyrotick-effect", (it) => it.remove());
  assert.deepEqual([await frames(page, 0), await page.locator("canvas").count()], [0, 0]);
});

test("it fires at each event of what it holds, and says when that is over", async (t) => {
  const button = '<button style="width: 400px; height: 300px; opacity: 0"></button>';
  const page = await withBody(
    t,
    `<pyrotick-effect on="click" src="dot.toml">${button}</pyrotick-effect>`,
  );
  assert.equal(await frames(page, 2), 0);
  await page.mouse.click(100, 50);
  await playing(page);
  await frames(page, 3);
  assertAt(spot(await screen(page), isRed), [100, 50]);
  await frames(page, 6, 200);
  // A key has no place, so the middle of the button stands for it.
  await page.keyboard.press("Enter");
  await playing(page);
  await frames(page, 3);
  assertAt(spot(await screen(page), isRed), [200, 150]);
  assert.deepEqual(await page.evaluate(() => heard), ["finish"]);
});

test("inline, it is fitted to its own box", async (t) => {
  const style = "margin: 50px; width: 200px; height: 200px";
  const page = await withBody(
    t,
    `<pyrotick-effect inline src="dot.toml" style="${style}"></pyrotick-effect>`,
  );
  await playing(page);
  await frames(page, 3);
  const dot = spot(await screen(page), isRed);
  assertAt(dot, [150, 150]);
  assert.ok(Math.abs(dot.count / (Math.PI * 40 ** 2) - 1) < 0.02);
  await frames(page, 6, 200);
  assert.deepEqual(await page.evaluate(() => heard), ["finish"]);
});

test("a bad attribute is an error event and a line in the console", async (t) => {
  const body = '<pyrotick-effect effect="snwo"></pyrotick-effect><pyrotick-effect count="many">';
  const page = await withBody(t, body, { expectedError: /snwo|many/ });
  await until(page, () => heard.length === 2);
  const heard = (await page.evaluate(() => window.heard)).sort();
  assert.match(heard[0], /`count` must be a whole number.*not "many"/);
  assert.equal(heard[1], errorOf("snwo"));
});
