// Effects that are fired with one call, over a white page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { errorOf, save } from "./desktop.js";
import {
  assertAt,
  frames,
  isBlue,
  isNotWhite,
  isRed,
  NO_WEBGL,
  playing,
  screen,
  spot,
  until,
  withPackage,
} from "./rig.js";

const DOT = { burst: 1, speed: 0, size: 40, life: 1, color: "#f00" };
const BUTTON =
  '<button style="position: fixed; left: 250px; top: 580px; width: 100px; height: 40px; opacity: 0">';

/** Runs a call in the page, and waits until it has loaded and plays. `ended` counts those that have resolved. */
async function fired(page, call, argument) {
  await page.evaluate(() => {
    window.ended ??= 0;
    // An overlay is raised whenever an effect joins it.
    window.hasJoined = false;
    HTMLCanvasElement.prototype.showPopover = function () {
      HTMLElement.prototype.showPopover.call(this);
      window.hasJoined = true;
    };
  });
  await page.evaluate(
    `void (window.last = (${call})(${JSON.stringify(argument)})).then(() => ended++)`,
  );
  await until(page, () => hasJoined);
}

const state = (page) => page.evaluate(() => [ended, document.querySelectorAll("canvas").length]);

for (const entry of ["index", "lite"]) {
  for (const [browser, options] of Object.entries({ WebGL: {}, "no WebGL": NO_WEBGL })) {
    test(`with ${browser}, the confetti of ${entry}.js has its options, ends and cleans up`, async (t) => {
      const page = await withPackage(t, entry, options);
      await page.evaluate((html) => (document.body.innerHTML = html), BUTTON);
      await fired(page, () =>
        pyrotick.confetti({
          from: document.querySelector("button"),
          colors: ["red", "rgb(0 0 255)"],
          count: 200,
          angle: -45,
          seed: 1,
        }),
      );
      await frames(page, 6);
      const picture = await screen(page);
      for (const isColor of [isRed, isBlue]) {
        const { count, x, y } = spot(picture, isColor);
        const angle = (Math.atan2(y - 600, x - 300) * 180) / Math.PI;
        assert.ok(count > 2000 && Math.abs(angle + 43) < 8, `${count} pixels at ${angle}°`);
      }
      assert.equal(spot(picture, (red, green, blue) => green > Math.min(red, blue) + 9).count, 0);
      const kind = await page.$eval("canvas", (it) => (it.getContext("2d") ? "no WebGL" : "WebGL"));
      assert.deepEqual([kind, await state(page)], [browser, [0, 1]]);
      assert.equal(
        await page.evaluate(() => document.elementFromPoint(300, 600).tagName),
        "BUTTON",
      );
      assert.equal(await frames(page, 30, 200), 0);
      assert.deepEqual(await state(page), [1, 0]);
    });
  }

  test(`in ${entry}.js, emoji keep their colours, and words take those given`, async (t) => {
    const page = await withPackage(t, entry);
    await fired(page, () =>
      pyrotick.confetti({ text: "🟥", from: { x: 250, y: 700 }, spread: 20 }),
    );
    await fired(page, () =>
      pyrotick.confetti({
        text: ["Hi", "<b>"],
        colors: "blue",
        from: { x: 900, y: 700 },
        spread: 20,
      }),
    );
    await frames(page, 10);
    const picture = await screen(page);
    const squares = spot(picture, (red, green, blue) => red > 200 && green < 100 && blue < 100);
    const words = spot(picture, isBlue);
    assert.ok(squares.count > 5000 && Math.abs(squares.x - 250) < 40, JSON.stringify(squares));
    assert.ok(words.count > 1500 && Math.abs(words.x - 900) < 40, JSON.stringify(words));
  });

  test(`in ${entry}.js, confetti can be a listener itself`, async (t) => {
    const page = await withPackage(t, entry);
    await page.evaluate(() => addEventListener("click", pyrotick.confetti));
    await page.mouse.click(900, 700);
    await playing(page);
    await frames(page, 2);
    assertAt(spot(await screen(page), isNotWhite), [900, 670], 25);
  });

  test(`in ${entry}.js, reduced motion is respected unless it is ignored`, async (t) => {
    const page = await withPackage(t, entry, { reducedMotion: "reduce" });
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.evaluate(() => pyrotick.confetti());
    assert.deepEqual([requests, await page.locator("canvas").count()], [[], 0]);
    await fired(page, () => pyrotick.confetti({ ignoreReducedMotion: true }));
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await fired(page, () => pyrotick.confetti());
    await page.emulateMedia({ reducedMotion: "reduce" });
    await frames(page, 3);
    assert.deepEqual(await state(page), [1, 1]);
  });

  test(`in ${entry}.js, a bad option is named, and leaves nothing behind`, async (t) => {
    const page = await withPackage(t, entry);
    for (const [options, message] of [
      [{ colors: ["red", "gould"] }, /`colors` has "gould", which is no colour/],
      [{ colours: "red" }, /unknown option `colours`/],
      [{ particleCount: 9 }, /unknown option `particleCount`; use `count`/],
      [{ from: { x: 0.5, y: 1 } }, /`from` is in CSS pixels/],
      [{ count: "50" }, /not "50"/],
      [{ count: 1.5 }, /`count` must be a whole number/],
      [{ from: "#button" }, /`from` must be an element/],
      [{ from: null }, /`from` must be an element/],
      [{ spread: 400 }, /`spread` must be from 0 to 360/],
      [{ text: [] }, /`text` must be text/],
      [{ renderer: "gpu" }, /unknown renderer `gpu`/],
    ]) {
      await assert.rejects(
        page.evaluate((it) => pyrotick.confetti(it), options),
        message,
      );
    }
    assert.equal(await page.locator("canvas").count(), 0);
  });

  test(`in ${entry}.js, memory is flat over 1,000 shows`, async (t) => {
    const page = await withPackage(t, entry, { viewport: { width: 200, height: 150 } });
    const session = await page.context().newCDPSession(page);
    await page.evaluate(() => {
      const { instantiateStreaming } = WebAssembly;
      WebAssembly.instantiateStreaming = async (...call) => {
        const made = await instantiateStreaming(...call);
        window.memory = made.instance.exports.memory;
        return made;
      };
      window.textures = 0;
      for (const [name, change] of Object.entries({ createTexture: 1, deleteTexture: -1 })) {
        const real = WebGL2RenderingContext.prototype[name];
        WebGL2RenderingContext.prototype[name] = function (texture) {
          textures += change;
          return real.call(this, texture);
        };
      }
      return pyrotick.confetti({ count: -1 }).catch(() => {});
    });
    const afterShows = async (count) => {
      const held = await page.evaluate(async (count) => {
        for (let shown = 0; shown < count; shown += 25) {
          const ending = new AbortController();
          const shows = Array.from({ length: 25 }, (_, index) => {
            const text = index === 0 ? { text: String(1000 + shown) } : {};
            return pyrotick.confetti({
              count: 30,
              ...text,
              ...(index % 2 && { signal: ending.signal }),
            });
          });
          await runFrames(2, 20);
          ending.abort();
          await runFrames(22, 250);
          await Promise.all(shows);
        }
        return { engine: memory.buffer.byteLength, textures };
      }, count);
      await session.send("HeapProfiler.collectGarbage");
      const { nodes, jsEventListeners } = await session.send("Memory.getDOMCounters");
      const { usedSize } = await session.send("Runtime.getHeapUsage");
      return [{ ...held, nodes, jsEventListeners }, usedSize];
    };
    const [[before, heapBefore], [after, heapAfter]] = [
      await afterShows(200),
      await afterShows(1000),
    ];
    assert.deepEqual(after, before);
    assert.ok(heapAfter - heapBefore < 200_000, `${heapAfter - heapBefore} bytes more`);
  });
}

test("effects share one overlay, above a dialog, and each ends in its own time", async (t) => {
  const page = await withPackage(t);
  await fired(page, (dot) => pyrotick.fire(dot, { from: { x: 100, y: 200 }, scale: 2 }), DOT);
  await page.evaluate(() => {
    document.body.innerHTML =
      '<dialog style="width: 100%; height: 100%; max-width: none"></dialog>';
    document.querySelector("dialog").showModal();
    addEventListener("click", (event) => (window.click = event));
  });
  await page.mouse.click(700, 500);
  await fired(
    page,
    (dot) => pyrotick.fire({ ...dot, life: 3 }, { from: click, colors: "blue" }),
    DOT,
  );
  await frames(page, 3);
  const [red, blue] = [isRed, isBlue].map(spot.bind(null, await screen(page)));
  assertAt(red, [100, 200]);
  assertAt(blue, [700, 500]);
  assert.ok(Math.abs(red.count / blue.count - 4) < 0.1);
  assert.deepEqual(await state(page), [0, 1]);
  await frames(page, 6, 200);
  assert.deepEqual([await state(page), spot(await screen(page), isRed).count], [[1, 1], 0]);
  await frames(page, 10, 200);
  assert.deepEqual(await state(page), [2, 0]);
});

test("`stop` and `duration` let the particles live on, and a signal does not", async (t) => {
  const page = await withPackage(t);
  const endless = { rate: 60, life: 1 };
  await fired(page, (it) => pyrotick.fire(it, { duration: 1 }), endless);
  await frames(page, 9, 200);
  assert.deepEqual(await state(page), [0, 1]);
  await frames(page, 4, 200);
  assert.deepEqual(await state(page), [1, 0]);

  await fired(page, (it) => pyrotick.fire(it), endless);
  await frames(page, 20, 200);
  await page.evaluate(() => last.stop());
  await frames(page, 3, 200);
  assert.deepEqual(await state(page), [1, 1]);
  await frames(page, 3, 200);
  assert.deepEqual(await state(page), [2, 0]);

  await page.evaluate(() => (window.ending = new AbortController()));
  await fired(page, (it) => pyrotick.fire(it, { signal: ending.signal }), endless);
  await page.evaluate(() => ending.abort());
  assert.deepEqual([await state(page), await frames(page, 0)], [[3, 0], 0]);
});

test("coins fly to their target and tell of it, while a bad effect is refused", async (t) => {
  const page = await withPackage(t);
  await fired(page, () => {
    window.events = [];
    const onEvent = (event) => events.push(event);
    return pyrotick.fire("coins", {
      from: { x: 900, y: 600 },
      to: { x: 100, y: 50 },
      count: 9,
      onEvent,
    });
  });
  const message = await page.evaluate(() => pyrotick.fire("sped = 1").catch((it) => it.message));
  assert.equal(message, errorOf(save("sped = 1")));
  await frames(page, 30, 200);
  const arrivals = await page.evaluate(() => events.filter(({ kind }) => kind === "arrival"));
  const { origin } = await page.evaluate(() => ({ ...new pyrotick.Particles("coins") }));
  assert.ok(arrivals.length >= 3);
  for (const arrival of arrivals) assertAt(arrival, [origin.x - 800, origin.y - 550], 25);
});

/** The pixels of flakes in each ninth of the page, for each 10,000 of its own. */
async function flakes(page) {
  const { width, height, data } = await screen(page);
  const ninths = Array(9).fill(0);
  for (let at = 0; at < width * height; at++) {
    const ninth =
      3 * Math.floor((3 * at) / width / height) + Math.floor((3 * (at % width)) / width);
    if (isNotWhite(...data.subarray(4 * at, 4 * at + 3))) ninths[ninth] += 9e4 / width / height;
  }
  return ninths;
}

for (const [name, start] of Object.entries({
  fire: (page) => fired(page, () => pyrotick.fire("snow", { colors: "black" })),
  play: (page) =>
    page.evaluate(() => pyrotick.play(pyrotick.overlay(), "snow", { colors: "black" })),
})) {
  test(`with \`${name}\`, weather covers the page at its own size, as that changes`, async (t) => {
    const page = await withPackage(t, "index", { viewport: { width: 800, height: 600 } });
    await start(page);
    await frames(page, 3);
    const own = (await flakes(page)).reduce((sum, it) => sum + it) / 9;
    for (const [width, height] of [
      [390, 844],
      [1920, 800],
    ]) {
      await page.setViewportSize({ width, height });
      await frames(page, 3);
      const ninths = await flakes(page);
      assert.ok(
        ninths.every((it) => it > 0.25 * own && it < 2 * own),
        `${ninths} against ${own}`,
      );
    }
  });
}
