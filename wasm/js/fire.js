import { viewOf } from "./draw/renderer.js";
import { Playback } from "./playback.js";
import { load } from "./reader.js";
import { anchor, launch } from "./stage.js";

/**
 * @typedef {object} EventOptions
 * @property {(event: import("./particles.js").ParticleEvent) => void} [onEvent] Hears each event of the effect.
 * @property {import("./playback.js").Fit} [fit] Scales the effect's frame to the window or the `canvas`, as in `play`.
 */

/** @typedef {Omit<import("./particles.js").ParticlesOptions, "seed" | "spare"> & EventOptions} EffectOptions */
/** @typedef {import("./stage.js").StageOptions & EffectOptions} FireOptions */

/**
 * Gets an effect ready for the stage.
 * @param {import("./effect.js").Effect | URL} effect
 * @param {EffectOptions} options
 * @returns {Promise<(setting: import("./stage.js").Setting) => import("./stage.js").Act>}
 */
export async function loadAct(effect, { onEvent, fit, ...options }) {
  const [source, loaded] = await load(effect, options);
  return (setting) => {
    const { from, to, scale, seed } = setting;
    const all = { ...options, ...loaded, seed, isFiredOnce: true };
    const playback = new Playback(source, all, fit ?? (from ? "none" : "fill"));
    const { particles } = playback;
    /** @param {import("./stage.js").Size} size */
    const unscaled = ({ width, height }) => ({ width: width / scale, height: height / scale });
    /** @param {import("./stage.js").Size} size */
    const camera = (size) =>
      playback.isFilling
        ? { left: 0, top: 0, zoom: scale }
        : anchor(particles, {
            ...setting,
            size,
            scale: scale * (fit ? playback.camera(size).zoom : 1),
          });

    playback.start(unscaled(setting.size));
    const { left, top, zoom } = camera(setting.size);
    if (to) playback.emitter?.setTarget(left + to.x / zoom, top + to.y / zoom);
    return {
      advance(seconds, size) {
        playback.resize(unscaled(size));
        playback.advance(seconds, onEvent);
        return particles.isFinished ? undefined : viewOf(particles, camera(size));
      },
      stop: () => particles.stopAll(),
      dispose: () => particles.dispose(),
    };
  };
}

/**
 * Plays an effect over the page, beside any others. Weather fills the window, and goes on until it is stopped.
 * @example
 * await fire("explosion", { from: button, colors: ["cyan", "white"] });
 * @param {import("./effect.js").Effect | URL} effect It may be the address of a file too.
 * @param {FireOptions} [options]
 * @returns {import("./stage.js").Fired}
 */
export function fire(effect, options = {}) {
  return launch(options, (/** @type {EffectOptions} */ rest) => loadAct(effect, rest));
}
