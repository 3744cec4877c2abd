// Pyrotick moves the particles, and WebGL2 draws them. Run wasm/build, serve wasm/dist, and open
// /examples/webgl2/.

import { init, Particles } from "pyrotick";
import { createRenderer } from "./renderer.js";

await init();
const particles = new Particles(await (await fetch("effect.toml")).text());
particles.fire();

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
Object.assign(canvas, particles.frame);
const draw = createRenderer(canvas, particles.background);

/** @type {number | undefined} */
let lastTime;
requestAnimationFrame(function frame(time) {
  particles.advance((time - (lastTime ?? time)) / 1000);
  lastTime = time;
  draw(particles.sprites());
  requestAnimationFrame(frame);
});
