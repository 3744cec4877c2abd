export { effectNames, init } from "./engine.js";
export { overlay } from "./overlay.js";
export { Particles } from "./particles.js";
export { play } from "./play.js";
export { embeddedTextures } from "./textures.js";

/** @typedef {import("./effect.js").Effect} Effect */
/** @typedef {import("./keys.js").EffectObject} EffectObject */
/** @typedef {import("./keys.js").LayerObject} LayerObject */
/** @typedef {import("./particles.js").Batch} Batch */
/** @typedef {import("./particles.js").Camera} Camera */
/** @typedef {import("./particles.js").Emitter} Emitter */
/** @typedef {import("./particles.js").ParticleEvent} ParticleEvent */
/** @typedef {import("./particles.js").ParticlesOptions} ParticlesOptions */
/** @typedef {import("./particles.js").Sprites} Sprites */
/** @typedef {import("./play.js").PlayOptions} PlayOptions */
/** @typedef {import("./play.js").Show} Show */
/** @typedef {import("./textures.js").Textures} Textures */
/** @typedef {import("./world.js").Collider} Collider */
/** @typedef {import("./world.js").Force} Force */
/** @typedef {import("./world.js").Tiles} Tiles */
/** @typedef {import("./world.js").World} World */
