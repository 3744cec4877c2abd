// What a canvas shows, in any browser.

import assert from "node:assert/strict";
import { PNG } from "pngjs";

export async function pixels(page, selector = "canvas") {
  const url = await page.$eval(selector, (canvas) => canvas.toDataURL());
  return PNG.sync.read(Buffer.from(url.split(",")[1], "base64"));
}

/** What the user sees. A WebGL canvas cannot be read once its frame is over. */
export async function screen(page, options) {
  return PNG.sync.read(Buffer.from(await page.screenshot(options)));
}

/** The mean difference of two pictures in levels of 255, over all pixels and over those with a sprite, and the worst. */
export function difference({ data: drawn }, { data: expected }) {
  assert.equal(drawn.length, expected.length);
  let [sum, lit, worst] = [0, 0, 0];
  for (let at = 0; at < expected.length; at += 4) {
    let isLit = false;
    for (let channel = 0; channel < 3; channel++) {
      const levels = Math.abs(drawn[at + channel] - expected[at + channel]);
      sum += levels / 3;
      worst = Math.max(worst, levels);
      isLit ||=
        drawn[at + channel] !== expected[channel] || expected[at + channel] !== expected[channel];
    }
    lit += isLit;
  }
  return { mean: sum / (expected.length / 4), ofSprites: sum / lit, lit, worst };
}

/** How many pixels pass `isLit`, and their centre. */
export function spot({ width, data }, isLit) {
  let [count, x, y] = [0, 0, 0];
  for (let at = 0; at < data.length / 4; at++) {
    if (!isLit(data[4 * at], data[4 * at + 1], data[4 * at + 2], data[4 * at + 3])) continue;
    count++;
    x += (at % width) + 0.5;
    y += Math.floor(at / width) + 0.5;
  }
  return { count, x: x / count, y: y / count };
}

export const isRed = (red, green, _, alpha) => red > 127 && green < 64 && alpha > 127;

export const isBlue = (red, green, blue) => blue > 127 && red < 64 && green < 64;
export const isNotWhite = (red, green, blue) => Math.min(red, green, blue) < 240;

export function assertAt({ x, y }, [wantedX, wantedY], tolerance = 1) {
  const distance = Math.hypot(x - wantedX, y - wantedY);
  assert.ok(distance <= tolerance, `at ${x}, ${y} and not at ${wantedX}, ${wantedY}`);
}
