// The sides of the rows for the web. Each runs in the page, starts so many particles, and returns what
// readies the evidence of one frame.

/** @typedef {(count: number) => Promise<() => () => number>} Side */

/** A page's libraries have no types here. @param {string} path @returns {Promise<any>} */
const load = (path) => import(path);

/** @param {string} path @returns {Promise<any>} */
function script(path) {
  const tag = Object.assign(document.createElement("script"), { src: path });
  return new Promise((resolve) => {
    document.head.appendChild(tag).onload = () => resolve(globalThis);
  });
}

/**
 * Adds up what `weigh` makes of each call of a method from now on.
 * @param {any} prototype
 * @param {string} name
 * @param {(...call: any[]) => number} weigh
 */
function tally(prototype, name, weigh) {
  const method = prototype[name];
  let sum = 0;
  prototype[name] = function (/** @type {any[]} */ ...call) {
    sum += weigh(...call);
    return method.apply(this, call);
  };
  return () => sum;
}

function countFills() {
  const contexts = [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D];
  const sums = contexts.map(({ prototype }) => tally(prototype, "fill", () => 1));
  return () => sums[0]() + sums[1]();
}

/** Glows and trails are hazes, which wasm/src/draw/instances.rs marks with -1. They are not pieces. */
const countInstances = () =>
  tally(WebGL2RenderingContext.prototype, "bufferData", (_, /** @type {Float32Array} */ floats) => {
    return floats.filter((form, at) => at % 16 === 14 && form !== -1).length;
  });

/** @param {string} folder @returns {Side} */
const onCanvas = (folder) => async (count) => {
  const { overlay, play } = await load(`/${folder}/js/index.js`);
  await play(overlay(), { burst: count, life: 99, speed: 60, size: 8 }, { fit: "none" });
  return () => () => {
    const { width, height } = overlay();
    const { data } = overlay().getContext("2d").getImageData(0, 0, width, height);
    return data.filter((/** @type {number} */ alpha, at = 0) => at % 4 === 3 && alpha > 127).length;
  };
};

/** @type {Record<string, Side>} */
export const SIDES = {
  async confetti(count) {
    (await load("/package/js/index.js")).confetti({ count });
    return countInstances;
  },

  async "canvas-confetti"(particleCount) {
    const { create } = await load("/modules/canvas-confetti/dist/confetti.module.mjs");
    create(null, { resize: true, useWorker: false })({
      particleCount,
      spread: 70,
      origin: { y: 0.87 },
    });
    return countFills;
  },

  async dots(population) {
    const [frame, bounds] = [
      [1920, 1080],
      [0, 0, 1920, 1080],
    ];
    const dots = {
      population,
      area: { box: frame },
      life: Infinity,
      speed: 60,
      size: 6,
      color: "red",
    };
    (await load("/package/js/index.js")).fire({ frame, bounds, at_bounds: "wrap", ...dots });
    return countInstances;
  },

  async tsparticles(value) {
    const { tsParticles, loadBasic } = await script(
      "/modules/@tsparticles/basic/tsparticles.basic.bundle.min.js",
    );
    await loadBasic(tsParticles);
    const particles = { number: { value }, size: { value: 3 }, move: { enable: true, speed: 2 } };
    await tsParticles.load({ id: "dots", options: { particles, pauseOnBlur: false } });
    return countFills;
  },

  canvas: onCanvas("package"),
  release: onCanvas("release"),
};

/**
 * The median milliseconds of script in a frame, and the evidence. Frames come as the browser gives them, but each is
 * told that 1/60 s has passed, so that every side does the same work however slowly they come.
 * @param {string} side
 * @param {number} count
 */
export async function measure(side, count) {
  const realFrame = requestAnimationFrame;
  /** @type {FrameRequestCallback[]} */
  const waiting = [];
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  let now = 0;
  const frame = async () => {
    await new Promise(realFrame);
    now += 1000 / 60;
    const start = performance.now();
    for (const callback of waiting.splice(0)) callback(now);
    return performance.now() - start;
  };
  const watch = await SIDES[side](count);
  while (waiting.length === 0) await new Promise(realFrame);
  const times = [];
  for (let at = 0; at < 60; at++) times.push(await frame());
  const evidence = watch();
  await frame();
  // The first half gives the compilers their time.
  return [times.slice(30).sort((a, b) => a - b)[15], evidence()];
}
