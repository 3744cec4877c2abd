// The smallest entry. Confetti has a module of its own, and the whole engine is fetched only for a `.ptk`.

import { launch } from "./stage.js";

export { confetti } from "./lite/confetti.js";
export { overlay } from "./overlay.js";

/**
 * The bytes of a `.ptk`, or its address. `pyrotick convert` makes one.
 * @typedef {Uint8Array | ArrayBuffer | URL | string} Ptk
 */

/** @typedef {Omit<import("./fire.js").FireOptions, "textures">} FireOptions */
/** @typedef {Omit<import("./play.js").PlayOptions, "textures">} PlayOptions */
/** @typedef {import("./play.js").Show} Show */
/** @typedef {import("./stage.js").StageOptions & import("./style.js").StyleOptions} ConfettiOptions */
/** @typedef {import("./stage.js").Fired} Fired */

/**
 * Plays an effect over the page, beside any others. Weather fills the window, and goes on until it is stopped.
 * @param {Ptk} effect
 * @param {FireOptions} [options]
 * @returns {Fired}
 */
export function fire(effect, options = {}) {
  return launch(options, async (rest) => (await import("./lite/player.js")).loadAct(effect, rest));
}

/**
 * Plays an effect on a canvas, in place of any that played there. The `renderer` is `"auto"` unless given.
 * @param {HTMLCanvasElement | OffscreenCanvas} canvas
 * @param {Ptk} effect
 * @param {PlayOptions} [options]
 * @returns {Promise<Show>}
 */
export async function play(canvas, effect, options) {
  return (await import("./lite/player.js")).play(canvas, effect, { renderer: "auto", ...options });
}
