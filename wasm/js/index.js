import { fire } from "./fire.js";
import { engine } from "./reader.js";
import { forConfetti } from "./stage.js";

export { Renderer } from "./draw/renderer.js";
export { fire } from "./fire.js";
export { builtIn, effectNames } from "./gallery.js";
export { overlay } from "./overlay.js";
export { Particles } from "./particles.js";
export { play } from "./play.js";
export { embeddedTextures } from "./textures.js";

/**
 * Loads the engine, once. `play` and `fire` do this by themselves. After a failure it can be tried again.
 * @param {string | URL | Response | BufferSource | WebAssembly.Module} [module]
 *   The `.wasm` file, if it is not in its place in the package.
 * @returns {Promise<void>}
 */
export function init(module) {
  return engine.init(module);
}

/**
 * Pops confetti over the page.
 * @example
 * await confetti({ from: button, colors: ["red", "gold"], count: 80, angle: -90 });
 * @param {ConfettiOptions | Element | Event} [options] Or only where it is fired from.
 * @returns {Fired}
 */
export function confetti(options = {}) {
  return fire("confetti", forConfetti(options));
}

/** @typedef {import("./draw/renderer.js").Camera} Camera */
/** @typedef {import("./effect.js").Effect} Effect */
/** @typedef {import("./emitter.js").Emitter} Emitter */
/** @typedef {import("./fire.js").FireOptions} FireOptions */
/** @typedef {import("./gallery.js").Changes} Changes */
/** @typedef {import("./keys.js").EffectObject} EffectObject */
/** @typedef {import("./keys.js").LayerObject} LayerObject */
/** @typedef {import("./particles.js").Batch} Batch */
/** @typedef {import("./particles.js").ParticleEvent} ParticleEvent */
/** @typedef {import("./particles.js").ParticlesOptions} ParticlesOptions */
/** @typedef {import("./particles.js").Sprites} Sprites */
/** @typedef {import("./play.js").PlayOptions} PlayOptions */
/** @typedef {import("./play.js").Show} Show */
/** @typedef {import("./stage.js").StageOptions & import("./style.js").StyleOptions} ConfettiOptions */
/** @typedef {import("./stage.js").Fired} Fired */
/** @typedef {import("./textures.js").Textures} Textures */
/** @typedef {import("./tiles.js").Tiles} Tiles */
/** @typedef {import("./world.js").Collider} Collider */
/** @typedef {import("./world.js").Force} Force */
/** @typedef {import("./world.js").World} World */
