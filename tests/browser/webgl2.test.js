// The WebGL2 example, beside the desktop's rasterizer.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { PNG } from "pngjs";
import { render } from "./desktop.js";
import { until, visit } from "./rig.js";

const EFFECT = fileURLToPath(new URL("../../wasm/examples/webgl2/effect.toml", import.meta.url));

/** The mean and the worst difference in levels, over the pixels where either has a sprite. */
function difference(drawn, expected) {
  const gap = (a, b, at, otherAt) =>
    Math.max(...[0, 1, 2].map((c) => Math.abs(a[at + c] - b[otherAt + c])));
  let [sum, worst, count] = [0, 0, 0];
  for (let at = 0; at < expected.length; at += 4) {
    if (gap(drawn, expected, at, 0) === 0 && gap(expected, expected, at, 0) === 0) continue;
    const levels = gap(drawn, expected, at, at);
    [sum, worst, count] = [sum + levels, Math.max(worst, levels), count + 1];
  }
  return { mean: sum / count, worst, count };
}

test("the WebGL2 example looks like the rasterizer's frame", async (t) => {
  const page = await visit(t, "/examples/webgl2/");
  await until(page, () => document.querySelector("canvas").width === 640);
  // The browser may clear the picture once the task that drew it has ended.
  const url = await page.evaluate(async () => {
    await runFrames(11, 200);
    return document.querySelector("canvas").toDataURL();
  });
  const drawn = PNG.sync.read(Buffer.from(url.split(",")[1], "base64"));
  // Two seconds have passed, and `advance` shows the moment one tick before.
  const expected = render(EFFECT, "--ticks", 119);
  assert.deepEqual([drawn.width, drawn.height], [expected.width, expected.height]);

  const { mean, worst, count } = difference(drawn.data, expected.data);
  t.diagnostic(
    `of 255 levels, ${mean.toFixed(2)} on average and ${worst} at worst, in ${count} pixels`,
  );
  // Soft edges differ a little. A sprite that is missing or a tick late differs far more.
  const isAlike = ({ mean, worst }) => mean < 2 && worst < 128;
  assert.ok(count > 20_000 && isAlike({ mean, worst }));
  assert.ok(!isAlike(difference(drawn.data, render(EFFECT, "--ticks", 118).data)));
});
