// The example of a renderer of one's own, beside the desktop's rasterizer.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { PNG } from "pngjs";
import { render } from "./desktop.js";
import { difference, until, visit } from "./rig.js";

const EFFECT = fileURLToPath(new URL("../../wasm/examples/webgl2/effect.toml", import.meta.url));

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

  const { ofSprites, worst, lit } = difference(drawn, expected);
  t.diagnostic(
    `of 255 levels, ${ofSprites.toFixed(2)} on average and ${worst} at worst, in ${lit} pixels`,
  );
  // Soft edges differ a little. A sprite that is missing or a tick late differs far more.
  // The mean is of three channels, so this keeps the worst of them under 2 on average.
  const isAlike = ({ ofSprites, worst }) => ofSprites < 2 / 3 && worst < 128;
  assert.ok(lit > 20_000 && isAlike({ ofSprites, worst }));
  assert.ok(!isAlike(difference(drawn, render(EFFECT, "--ticks", 118))));
});
