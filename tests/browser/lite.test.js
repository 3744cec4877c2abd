// `pyrotick/lite` with a `.ptk`, and what a page downloads for each entry.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { compiled, save, traceAt } from "./desktop.js";
import { assertAt, eventually, frames, isBlue, screen, spot, visit, withPackage } from "./rig.js";

test("a .ptk has the desktop's checksum, by its address or as bytes", async (t) => {
  const page = await withPackage(t, "lite");
  for (const name of ["finale", "dissolve", "sand"]) {
    await page.route(`**/${name}.ptk`, (route) => route.fulfill({ body: compiled(name) }));
    const checksums = await page.evaluate(async (url) => {
      const checksumOf = async (source) => {
        const { particles } = await pyrotick.play(addCanvas(9, 9), source, { seed: 4, spare: 0 });
        for (let tick = 0; tick < 90; tick++) particles.step();
        return particles.checksum();
      };
      return [await checksumOf(url), await checksumOf(await (await fetch(url)).arrayBuffer())];
    }, `${name}.ptk`);
    assert.deepEqual(checksums, Array(2).fill(traceAt(name, 90, 4).checksum), name);
  }
});

for (const renderer of ["webgl", "2d"]) {
  test(`with ${renderer}, a .ptk and confetti share the overlay`, async (t) => {
    const page = await withPackage(t, "lite");
    const ptk = compiled(save("burst = 1\nspeed = 0\nsize = 40\nlife = 99"));
    await page.evaluate(
      ([bytes, renderer]) => {
        pyrotick.fire(Uint8Array.from(bytes), { from: { x: 90, y: 70 }, colors: "blue", renderer });
        pyrotick.confetti({ colors: "lime", from: { x: 800, y: 700 }, renderer });
      },
      [[...ptk], renderer],
    );
    const isLime = (red, green) => red < 64 && green > 200;
    await eventually(async () => {
      await frames(page, 2);
      const picture = await screen(page);
      return spot(picture, isBlue).count > 1000 && spot(picture, isLime).count > 1000;
    });
    assertAt(spot(await screen(page), isBlue), [90, 70]);
    assert.equal(await page.locator("canvas").count(), 1);
  });
}

test("what is not a whole .ptk of an effect is refused, with the cause", async (t) => {
  const page = await withPackage(t, "lite", { expectedError: /404/ });
  const ptk = [...compiled("snow")];
  for (const [source, message] of [
    ["snow", /plays the bytes of a \.ptk/],
    ["gone.ptk", /gone\.ptk: cannot be fetched: status 404/],
    [ptk.slice(0, -9), /effect\.ptk: .*(cut|short)/],
    [ptk.with(50, ptk[50] ^ 1), /effect\.ptk: .*damaged/],
  ]) {
    const fire = (it) => pyrotick.fire(Array.isArray(it) ? Uint8Array.from(it) : it);
    await assert.rejects(page.evaluate(fire, source), message);
  }
});

const ENDED = "{ signal: AbortSignal.timeout(200) }";
/** The most bytes gzipped that a page may fetch, when it loads a file and makes a call. */
const DOWNLOADS = [
  [60_000, "js/lite.js", `confetti(${ENDED})`],
  [60_000, "script/confetti.js", `confetti(${ENDED})`],
  [140_000, "js/lite.js", `fire("snow.ptk", ${ENDED})`],
  [220_000, "js/index.js", `confetti(${ENDED})`],
  [220_000, "embedded/index.js", `confetti(${ENDED})`],
  [220_000, "script/pyrotick.js", `confetti(${ENDED})`],
  [400_000, "js/combat.js", "init()"],
];

for (const [most, file, call] of DOWNLOADS) {
  test(`${file} and \`${call.replace(/\(.*/, "")}\` are at most ${most / 1000} KB gzipped`, async (t) => {
    const page = await visit(t, "/", { realTime: true });
    await page.route("**/snow.ptk", (route) => route.fulfill({ body: compiled("snow") }));
    const paths = [];
    page.on("request", (request) => paths.push(new URL(request.url()).pathname));
    if (file.startsWith("script")) await page.addScriptTag({ url: `/package/${file}` });
    await page.evaluate(
      `(async () => (window.pyrotick ?? await import("/package/${file}")).${call})()`,
    );
    const read = (path) => readFileSync(new URL(`../../wasm/dist${path}`, import.meta.url));
    const files = paths.filter((path) => path.startsWith("/package/"));
    const bytes = files.reduce((sum, path) => sum + gzipSync(read(path)).length, 0);
    t.diagnostic(`${bytes} bytes gzipped, in ${files}`);
    assert.ok(bytes > most / 2 && bytes <= most, `${bytes} bytes`);
  });
}
