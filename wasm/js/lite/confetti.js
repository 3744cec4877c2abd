import instantiate, { Simulation, Style } from "../../generated/confetti.js";
import { whole } from "../checks.js";
import { Engine } from "../engine.js";
import locate from "../modules/confetti.js";
import { anchor, forConfetti, launch } from "../stage.js";
import { toStyle } from "../style.js";
import { stamp } from "./stamp.js";

const engine = /* @__PURE__ */ new Engine(instantiate, locate);

/**
 * Pops confetti over the page.
 * @example
 * await confetti({ from: button, colors: ["red", "gold"], count: 80, angle: -90 });
 * @param {import("../lite.js").ConfettiOptions | Element | Event} [options] Or only where it is fired from.
 * @returns {import("../stage.js").Fired}
 */
export function confetti(options = {}) {
  return launch(
    forConfetti(options),
    async (/** @type {import("../style.js").StyleOptions} */ rest) => {
      await engine.init();
      return (setting) => {
        const seed = BigInt(whole("seed", setting.seed, 64));
        const style = toStyle(Style, rest);
        style.fireOnce();
        const scene = Simulation.confetti(style);
        const [width, height, x, y] = scene.layout();
        const layout = { frame: { width, height }, origin: { x, y } };
        scene.restart(seed);
        scene.fire(x, y);
        return {
          advance(seconds, size) {
            scene.advance(seconds);
            return scene.isFinished()
              ? undefined
              : { engine, scene, stamp, ...anchor(layout, { ...setting, size }) };
          },
          stop: () => scene.stopAll(),
          dispose: () => scene.free(),
        };
      };
    },
  );
}
