// `play`, as a page of someone else's would use it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { errorOf, render, save } from "./desktop.js";
import {
  assertAt,
  eventually,
  frames,
  isBlue,
  isRed,
  pixels,
  screen,
  spot,
  visit,
  withPackage,
} from "./rig.js";

const DOT = { burst: 1, speed: 0, size: 40, life: 1, color: "#f00" };

async function start(t, { style = "width: 400px; height: 300px", effect, options, ...device }) {
  const page = await visit(t, "/", device);
  await page.evaluate(
    async ([style, effect, options]) => {
      window.pyrotick = await import("/package/js/index.js");
      window.canvas = document.body.appendChild(document.createElement("canvas"));
      canvas.style.cssText = style;
      window.show = await pyrotick.play(canvas, effect, options);
    },
    [style, effect ?? DOT, options],
  );
  return page;
}

const sizes = (page) =>
  page.evaluate(() => [canvas.clientWidth, canvas.clientHeight, canvas.width, canvas.height]);

test("it plays in real time until the effect has finished", async (t) => {
  const page = await start(t, { effect: { ...DOT, life: 0.2 }, realTime: true });
  await page.waitForFunction(() => show.isAsleep);
  assert.ok(await page.evaluate(() => show.particles.isFinished && show.particles.tick >= 12));
});

test("it draws on a transparent background, sleeps, and wakes for a burst", async (t) => {
  const page = await start(t, { deviceScaleFactor: 2 });
  assert.equal(await frames(page, 3), 1);
  const picture = await pixels(page);
  const dot = spot(picture, isRed);
  assertAt(dot, [400, 300]);
  assert.ok(Math.abs(dot.count / (Math.PI * 20 ** 2) - 1) < 0.02);
  assert.ok(spot(picture, (...color) => color[3] > 0).count < 1.2 * dot.count);

  assert.equal(await frames(page, 25), 0);
  assert.ok((await pixels(page)).data.every((byte) => byte === 0));
  await frames(page, 1, 60_000);
  await page.evaluate(() => show.burst(100, 50, 3));
  assert.equal(await frames(page, 3), 1);
  assertAt(spot(await pixels(page), isRed), [200, 100]);
  assert.equal(await page.evaluate(() => show.particles.count), 3);
});

test("it follows the canvas's size, and never changes the layout", async (t) => {
  const bare = await start(t, { style: "", deviceScaleFactor: 2 });
  await frames(bare);
  await frames(bare);
  assert.deepEqual(await sizes(bare), [300, 150, 600, 300]);

  const page = await start(t, { style: "width: 50%", deviceScaleFactor: 1.5 });
  await frames(page, 3);
  assert.deepEqual(await sizes(page), [600, 300, 900, 450]);
  await page.evaluate(() => show.pause());
  await page.setViewportSize({ width: 800, height: 600 });
  assert.equal(await frames(page), 0);
  assert.deepEqual(await sizes(page), [400, 200, 600, 300]);
  assertAt(spot(await pixels(page), isRed), [300, 150]);
});

for (const [browser, prepare] of Object.entries({
  "a new browser": undefined,
  "Safari 16": (page) => page.addInitScript("CSS.supports = () => false"),
})) {
  test(`in ${browser}, a canvas with no size and a padded one keep theirs`, async (t) => {
    for (const [style, expected] of [
      ["", [300, 150, 600, 300]],
      ["box-sizing: border-box; padding: 10px", [320, 170, 600, 300]],
      ["box-sizing: border-box; padding: 10px; width: 220px", [220, 120, 400, 200]],
    ]) {
      const page = await start(t, { style, deviceScaleFactor: 2, prepare });
      for (let round = 0; round < 3; round++) await frames(page);
      assert.deepEqual(await sizes(page), expected, style);
    }
  });
}

test("the pixel ratio can be capped, and places stay the canvas's", async (t) => {
  const page = await start(t, { deviceScaleFactor: 3, options: { maxPixelRatio: 1.5 } });
  await frames(page, 3);
  assert.deepEqual(await sizes(page), [400, 300, 600, 450]);
  assertAt(spot(await pixels(page), isRed), [300, 225]);
});

test("a 2D canvas gets only what has changed, and shows the whole picture", async (t) => {
  const page = await withPackage(t);
  const { wrong, copied } = await page.evaluate(async () => {
    await pyrotick.init();
    const [partly, wholly] = [0, 1].map(() => addCanvas(1100, 700).getContext("2d"));
    const renderer = new pyrotick.Renderer(partly.canvas, { renderer: "2d" });
    const copied = [];
    partly.putImageData = (...call) => {
      copied[copied.length - 1] += call[5] * call[6];
      CanvasRenderingContext2D.prototype.putImageData.apply(partly, call);
    };
    const wrong = [];
    for (const effect of ["confetti", "lightning", "explosion", "rain", { burst: 1, life: 9 }]) {
      const particles = new pyrotick.Particles(effect);
      particles.fire();
      for (let frame = 0; frame < 8; frame++) {
        particles.advance(0.15);
        const camera = { left: 37 * frame - 150, top: -11 * frame, zoom: 1.3 };
        copied.push(0);
        renderer.draw(particles, camera);
        particles.draw(wholly, camera);
        const [a, b] = [partly, wholly].map((it) => it.getImageData(0, 0, 1100, 700).data);
        if (a.some((byte, at) => byte !== b[at])) wrong.push([effect, frame]);
      }
    }
    return { wrong, copied };
  });
  assert.deepEqual(wrong, []);
  assert.ok(
    copied[0] >= 1100 * 700 && copied.at(-1) > 0 && copied.at(-1) <= 4 * 256 * 64,
    `${copied}`,
  );
});

for (const renderer of ["2d", "webgl"]) {
  test(`in a worker, \`play\` and \`fire\` draw with ${renderer} on an OffscreenCanvas`, async (t) => {
    const page = await withPackage(t, "index", { realTime: true });
    const said = await page.evaluate(
      async ([renderer, effect]) => {
        const source = `import { confetti, fire, play } from "${location.origin}/package/js/index.js";
          onmessage = async ({ data: [[first, second, third], renderer, effect] }) => {
            const show = await play(first, effect, { renderer, fit: "none" });
            fire(effect, { canvas: second, renderer, from: { x: 50, y: 60 }, colors: "blue" });
            await confetti({ canvas: third, renderer, text: "A", signal: AbortSignal.timeout(300) });
            postMessage([show.renderer, await confetti().catch((error) => error.message)]);
          };`;
        const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
        const worker = new Worker(url, { type: "module" });
        const canvases = [0, 1, 2].map(() => addCanvas(200, 100).transferControlToOffscreen());
        worker.postMessage([canvases, renderer, effect], canvases);
        return (await new Promise((resolve) => (worker.onmessage = resolve))).data;
      },
      [renderer, { ...DOT, life: 999 }],
    );
    assert.deepEqual(said, [renderer, "there is no page here, so pass a `canvas`"]);
    await eventually(async () => spot(await screen(page), isBlue).count > 1000);
    assertAt(spot(await screen(page), isRed), [100, 50]);
    assertAt(spot(await screen(page), isBlue), [50, 160]);
  });
}

test("each fit has its scale, and places are the canvas's", async (t) => {
  const style = "width: 400px; height: 150px";
  for (const [fit, zoom] of Object.entries({ contain: 0.25, cover: 0.5, none: 1 })) {
    const effect = { ...DOT, burst: undefined, rate: 60, life: 0.05 };
    const page = await start(t, { style, effect, options: { fit, autoplay: false } });
    assert.equal(await frames(page), 0);
    await page.evaluate(() => show.fire(300, 100) && show.moveTo(50, 60));
    await frames(page, 5);
    const dot = spot(await pixels(page), isRed);
    assertAt(dot, [50, 60]);
    assert.ok(Math.abs(Math.sqrt(dot.count / Math.PI) - 20 * zoom) < 0.6, fit);
  }
});

test("a show's emitters move in the canvas's pixels, each by itself", async (t) => {
  const effect = { ...DOT, burst: undefined, rate: 60, life: 0.05, emitters: 2 };
  const page = await start(t, { effect, options: { autoplay: false } });
  const third = await page.evaluate(() => {
    window.emitters = [show.fire(), show.fire()];
    return show.fire();
  });
  assert.equal(third, undefined);
  await page.evaluate(() => emitters[0].moveTo(50, 60) && emitters[1].stop());
  await frames(page, 5);
  assertAt(spot(await pixels(page), isRed), [50, 60]);
  await page.evaluate(() => emitters[0].teleport(350, 40));
  await frames(page, 5);
  assertAt(spot(await pixels(page), isRed), [350, 40]);
});

test("an overlay covers the window wherever that scrolls, and lets clicks through", async (t) => {
  const page = await visit(t, "/");
  await page.evaluate(async (effect) => {
    const { overlay, play } = await import("/package/js/index.js");
    document.body.innerHTML = '<main style="height: 3000px; position: relative; z-index: 9">';
    scrollTo(0, 500);
    window.show = await play(overlay(), effect);
    overlay();
  }, DOT);
  await frames(page, 3);
  assertAt(spot(await screen(page), isRed), [600, 380]);
  assert.equal(await page.evaluate(() => document.elementFromPoint(600, 380).tagName), "MAIN");
  assert.equal(await page.locator("canvas").count(), 1);
});

test("the pixels are the desktop's", async (t) => {
  const page = await start(t, {});
  const drawn = await page.evaluate(() => {
    const particles = new pyrotick.Particles("fountain", { seed: 5 });
    particles.fire();
    for (let tick = 0; tick < 60; tick++) particles.step();
    // A real canvas rounds the colours of translucent pixels, so this takes them on their way in.
    let bytes;
    particles.draw({ canvas: particles.frame, putImageData: ({ data }) => (bytes = data.slice()) });
    return crypto.subtle.digest("SHA-256", bytes).then((hash) => [...new Uint8Array(hash)]);
  });
  const { data } = render("fountain", "--ticks", 60, "--seed", 5, "--background", "transparent");
  assert.deepEqual(drawn, [...new Uint8Array(await crypto.subtle.digest("SHA-256", data))]);
});

test("a bad effect throws, and the show goes on", async (t) => {
  const page = await start(t, {});
  const messages = await page.evaluate(async () => {
    const attempts = [
      async () => show.load("rate = 5\nsped = 1"),
      () => pyrotick.play(canvas, "snwo"),
      () => pyrotick.play(null, "snow"),
    ];
    return Promise.all(attempts.map((attempt) => attempt().catch((error) => error.message)));
  });
  assert.deepEqual(messages.slice(0, 2), [errorOf(save("rate = 5\nsped = 1")), errorOf("snwo")]);
  assert.match(messages[2], /needs a <canvas>/);
  await frames(page, 3);
  assertAt(spot(await pixels(page), isRed), [200, 150]);
});

test("1,000 shows leave one loop and no memory, and dispose leaves nothing", async (t) => {
  const page = await start(t, {});
  const playMany = (count) =>
    page.evaluate(async (count) => {
      for (let load = 0; load < count; load++) {
        window.show = await pyrotick.play(canvas, "fountain");
        show.load("fireworks");
      }
      return show.particles.sprites().data.buffer.byteLength;
    }, count);
  await frames(page);
  // The heap takes a few rounds to settle. One leaked show is 300 KB.
  assert.equal(await playMany(200), await playMany(1000));
  assert.equal(await frames(page, 3), 1);
  await page.evaluate(() => show.dispose());
  assert.equal(await frames(page, 0), 0);
  assert.ok((await pixels(page)).data.every((byte) => byte === 0));
  assert.equal(await page.getAttribute("canvas", "style"), "width: 400px; height: 300px;");
});
