// What a canvas shows, in any browser.

import assert from "node:assert/strict";
import { PNG } from "pngjs";

export async function pixels(page, selector = "canvas") {
  const url = await page.$eval(selector, (canvas) => canvas.toDataURL());
  return PNG.sync.read(Buffer.from(url.split(",")[1], "base64"));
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

export function assertAt({ x, y }, [wantedX, wantedY], tolerance = 1) {
  const distance = Math.hypot(x - wantedX, y - wantedY);
  assert.ok(distance <= tolerance, `at ${x}, ${y} and not at ${wantedX}, ${wantedY}`);
}
