import { finite } from "./checks.js";

/**
 * One playing copy of an effect. Each method returns whether it was still emitting.
 * @typedef {object} Emitter
 * @property {(x: number, y: number) => boolean} moveTo Moves it, leaving births along the way.
 * @property {(x: number, y: number) => boolean} teleport Moves it with no births on the way.
 * @property {() => boolean} stop Ends it, and lets its particles live on.
 * @property {(factor: number) => boolean} setRateFactor Makes it emit 0 to 16 times as much.
 * @property {(degrees: number) => boolean} setTurn Turns it clockwise from how its effect has it.
 * @property {(factor: number) => boolean} setScale Scales its births, if its effect is `adjustable`.
 * @property {(color: string) => boolean} setTint Tints them, on the same condition.
 * @property {(factor: number) => boolean} setSpeedFactor Speeds their launch up, on the same condition.
 * @property {(x: number, y: number) => boolean} setTarget Moves its target, if its effect has one.
 */

/**
 * @param {(text: string) => number | undefined} parseColor That of a module.
 * @param {string} color
 * @returns {number}
 */
export function toRgba(parseColor, color) {
  const rgba = parseColor(String(color));
  if (rgba === undefined) throw new TypeError('`color` must be a colour such as "#ff8000"');
  return rgba;
}

/** @param {number} rgba */
export function toHex(rgba) {
  return `#${rgba.toString(16).padStart(8, "0").replace(/ff$/, "")}`;
}

/**
 * @param {(method: number, first: number, second: number) => boolean} steer Calls a method by its number in
 *   src/steering.rs.
 * @param {(text: string) => number | undefined} parseColor
 * @returns {Emitter}
 */
export function createEmitter(steer, parseColor) {
  /** @type {(method: number) => Emitter["moveTo"]} */
  const move = (method) => (x, y) => steer(method, finite("x", x), finite("y", y));
  /** @type {(method: number, name?: string) => Emitter["setScale"]} */
  const set =
    (method, name = "factor") =>
    (value) =>
      steer(method, finite(name, value), 0);
  return {
    moveTo: move(0),
    teleport: move(1),
    setTarget: move(2),
    setRateFactor: set(3),
    setTurn: set(4, "degrees"),
    setScale: set(5),
    setSpeedFactor: set(6),
    setTint: (color) => steer(7, toRgba(parseColor, color), 0),
    stop: () => steer(8, 0, 0),
  };
}
