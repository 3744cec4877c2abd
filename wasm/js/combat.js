import { engine } from "./combat/core.js";

export { Battle, loadBattle } from "./combat/battle.js";
export { play } from "./combat/play.js";
export { Renderer } from "./draw/renderer.js";

/**
 * Loads the engine, once. `loadBattle` does this by itself. After a failure it can be tried again.
 * @param {string | URL | Response | BufferSource | WebAssembly.Module} [module]
 *   The file `pyrotick/combat.wasm`, if it is not in its place in the package.
 * @returns {Promise<void>}
 */
export function init(module) {
  return engine.init(module);
}

/** @typedef {import("./combat/actor.js").Actor} Actor */
/** @typedef {import("./combat/actor.js").Upgrade} Upgrade */
/** @typedef {import("./combat/battle.js").BattleOptions} BattleOptions */
/** @typedef {import("./combat/battle.js").Blast} Blast */
/** @typedef {import("./combat/battle.js").Field} Field */
/** @typedef {import("./combat/battle.js").Muzzle} Muzzle */
/** @typedef {import("./combat/battle.js").Query} Query */
/** @typedef {import("./combat/records.js").Handle} Handle */
/** @typedef {import("./combat/records.js").Teams} Teams */
/** @typedef {import("./combat/play.js").Loop} Loop */
/** @typedef {import("./combat/play.js").LoopOptions} LoopOptions */
/** @typedef {import("./combat/records.js").BattleEvent} BattleEvent */
/** @typedef {import("./combat/records.js").Bullet} Bullet */
/** @typedef {import("./combat/records.js").EventType} EventType */
/** @typedef {import("./combat/rules.js").Files} Files */
/** @typedef {import("./combat/rules.js").Rules} Rules */
/** @typedef {import("./draw/renderer.js").Camera} Camera */
/** @typedef {import("./emitter.js").Emitter} Emitter */
/** @typedef {import("./keys.js").ActorObject} ActorObject */
/** @typedef {import("./keys.js").BulletObject} BulletObject */
/** @typedef {import("./keys.js").PatternObject} PatternObject */
/** @typedef {import("./keys.js").RulesObject} RulesObject */
/** @typedef {import("./tiles.js").Tiles} Tiles */
