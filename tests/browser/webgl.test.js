// The WebGL2 renderer, beside the desktop's rasterizer.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { stringify } from "smol-toml";
import { effectNames } from "../../wasm/dist/package/js/index.js";
import { errorOf, render, save, textOf } from "./desktop.js";
import { assertAt, difference, frames, isRed, NO_WEBGL, screen, spot, withPackage } from "./rig.js";

const DOT = { burst: 1, speed: 0, size: 40, life: 99, color: "#f00" };

/** What the page shows of an effect on its own background, and how many draw calls that took. */
async function drawn(page, effect, ticks, kind = "webgl") {
  const { calls, ...size } = await page.evaluate(
    async ([effect, ticks, kind]) => {
      await pyrotick.init();
      const textures = await pyrotick.embeddedTextures(effect);
      const particles = new pyrotick.Particles(effect, { textures });
      particles.fire().setTarget(50, 60);
      for (let tick = 0; tick < ticks; tick++) particles.step();
      window[kind] ??= addCanvas(1, 1);
      const canvas = window[kind];
      document.body.replaceChildren(canvas);
      Object.assign(canvas, particles.frame).style.background = particles.background;
      const renderer = new pyrotick.Renderer(canvas, { renderer: kind });
      let calls = 0;
      (canvas.getContext("webgl2") ?? {}).drawArraysInstanced = function (...call) {
        calls++;
        WebGL2RenderingContext.prototype.drawArraysInstanced.apply(this, call);
      };
      renderer.draw(particles);
      particles.dispose();
      return { calls, ...particles.frame };
    },
    [effect, ticks, kind],
  );
  return { calls, ...(await screen(page, { clip: { x: 0, y: 0, ...size } })) };
}

test("over the gallery, it is within 1.5 of 255 of the rasterizer", async (t) => {
  const page = await withPackage(t, "index", { viewport: { width: 1280, height: 760 } });
  const results = [];
  // The desktop moves an emitter that would make nothing at rest.
  for (const name of effectNames().filter((it) => !/^rate_over_distance =/m.test(textOf(it)))) {
    const text = textOf(name);
    const ticks = /^(rate|population|every) =/m.test(text) && !/^duration =/m.test(text) ? 100 : 8;
    const target = /^(target|seek) =/m.test(text) ? ["--target", "50,60"] : [];
    // The desktop draws tiles and a counter too, so for those the package runs the rasterizer.
    const expected = /^(\[?tiles|report = )/m.test(text)
      ? await drawn(page, name, ticks, "2d")
      : render(name, "--ticks", ticks, ...target);
    results.push({ name, ...difference(await drawn(page, name, ticks), expected) });
  }
  const average = (part) => results.reduce((sum, it) => sum + it[part], 0) / results.length;
  const worst = results.reduce((worst, it) => (it.mean > worst.mean ? it : worst));
  t.diagnostic(
    `${average("mean")} over ${results.length} effects, and ${worst.mean} in ${worst.name}`,
  );
  t.diagnostic(`${average("ofSprites")} over the pixels of their sprites`);
  assert.ok(results.length > 20 && results.every(({ lit }) => lit > 0));
  assert.ok(average("mean") < 0.75 && worst.mean < 2.5 && average("ofSprites") < 4);
  const late = difference(await drawn(page, "confetti", 9), render("confetti", "--ticks", 8));
  assert.ok(late.ofSprites > 30, "the measure would not show a picture that is a tick late");
});

function checkers(side) {
  const picture = new PNG({ width: side, height: side });
  for (let at = 0; at < side * side; at++) {
    const isOdd = (at + Math.floor(at / side)) % 2;
    picture.data.set(isOdd ? [255, 200, 0, 255] : [0, 60, 255, 160], 4 * at);
  }
  return `data:image/png;base64,${PNG.sync.write(picture).toString("base64")}`;
}

const SCATTER = {
  burst: 14,
  speed: 0,
  area: { box: [520, 320] },
  size: [24, 88],
  rotation: [0, 360],
  palette: ["#ff8040d0", "#40c0ff90", "#ffffff"],
};
const STAGE = { frame: [600, 400], background: "#405060" };

test("it has every shape, and textures that are enlarged, shrunk or in frames", async (t) => {
  const page = await withPackage(t);
  const shapes = errorOf(save('burst = 1\nshape = "?"')).split("one of ")[1].split(", ");
  assert.ok(shapes.includes("snowflake"));
  const looks = [
    ...shapes.map((shape) => ({ shape })),
    { shape: { rectangle: 0.3 } },
    { shape: { ring: 0.5 } },
    { trail: { time: 1 }, speed: 300 },
    { texture: checkers(4) },
    { texture: checkers(4), filter: "nearest" },
    // Without mipmaps, this would be noise.
    { texture: checkers(256) },
    { texture: checkers(6), frames: [2, 2], flipbook: "random" },
  ];
  for (const look of looks) {
    const text = stringify({ ...STAGE, ...SCATTER, ...look });
    const expected = render(save(text), "--ticks", 9);
    const { ofSprites, lit } = difference(await drawn(page, text, 9), expected);
    // The rasterizer shades these anew for each colour, and the atlas has one picture for all.
    const most = ["flower", "petal", "leaf"].includes(look.shape) ? 6 : 2.5;
    assert.ok(lit > 9000 && ofSprites < most, `${JSON.stringify(look).slice(0, 60)}: ${ofSprites}`);
  }
});

test("it has every blend, and a run of one is a draw call whatever its looks", async (t) => {
  const page = await withPackage(t);
  const ground = { burst: 1, speed: 0, shape: "square", size: 800, color: "#806040" };
  // The two that mend the alpha of a transparent canvas take a second call for that.
  const CALLS = { alpha: 0, add: 1, screen: 1, premultiplied: 2, multiply: 2 };
  for (const [blend, more] of Object.entries(CALLS)) {
    const looks = [{ shape: "star" }, { shape: "glow" }, { texture: checkers(4) }];
    const layer = [ground, ...looks.map((look) => ({ ...SCATTER, ...look, blend }))];
    const text = stringify({ ...STAGE, layer });
    const picture = await drawn(page, text, 2);
    const { ofSprites, lit } = difference(picture, render(save(text), "--ticks", 2));
    assert.ok(lit > 5000 && ofSprites < 3, `${blend}: ${ofSprites}`);
    assert.equal(picture.calls, 1 + more, blend);
  }
});

test("a lost context comes back, also under a show that sleeps", async (t) => {
  const page = await withPackage(t);
  await page.evaluate(
    async (effect) => {
      window.canvas = addCanvas(400, 300);
      window.show = await pyrotick.play(canvas, effect, { renderer: "webgl", fit: "none" });
      window.loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
      window.after = (event, act) =>
        new Promise((resolve) => {
          canvas.addEventListener(event, resolve);
          act();
        });
    },
    { ...DOT, shape: "star" },
  );
  await frames(page, 3);
  const before = await screen(page);
  assertAt(spot(before, isRed), [200, 150], 2);
  await page.evaluate(() => after("webglcontextlost", () => loser.loseContext()));
  assert.equal(await frames(page, 3), 1);
  await page.evaluate(() => show.pause());
  assert.equal(await frames(page, 2), 0);
  await page.evaluate(() => after("webglcontextrestored", () => loser.restoreContext()));
  await frames(page);
  assert.ok((await screen(page)).data.equals(before.data));
});

test("without WebGL, `auto` is 2D and `webgl` is an error, and `play` is 2D unless asked", async (t) => {
  const kinds = (page) =>
    page.evaluate(async () => {
      const kind = (options) =>
        pyrotick.play(addCanvas(9, 9), "snow", options).then(
          (show) => show.renderer,
          (error) => error.message,
        );
      return [await kind(), await kind({ renderer: "auto" }), await kind({ renderer: "webgl" })];
    });
  assert.deepEqual(await kinds(await withPackage(t)), ["2d", "webgl", "webgl"]);
  const [plain, auto, webgl] = await kinds(await withPackage(t, "index", NO_WEBGL));
  assert.deepEqual([plain, auto], ["2d", "2d"]);
  assert.match(webgl, /WebGL2/);
});
