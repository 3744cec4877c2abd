// The options that change any effect: its colours, its count, its aim, and text as its particles.

import { checkNoMore, finite, whole, within } from "./checks.js";

/**
 * The *main* layer is the one that can have the most particles.
 * @typedef {object} StyleOptions
 * @property {string | readonly string[]} [colors] CSS colours, in place of the effect's own hues.
 * @property {number} [count] How many particles it makes at once, or keeps alive if it never ends.
 * @property {number} [angle] Where they are launched to, in degrees: -90 is up, and 0 is right.
 * @property {number} [spread] How wide that launch is, from 0 to 360 degrees.
 * @property {number} [speed] A factor for the speed of the launch.
 * @property {number} [size] The mean width of the main layer's particles, in pixels.
 * @property {string | readonly string[]} [text] Emoji or words, of which each of those particles shows one.
 */

/** The options that people know from canvas-confetti, and ours for them. */
const INSTEAD = {
  particleCount: "count",
  origin: "from",
  startVelocity: "speed",
  scalar: "scale",
  color: "colors",
};
const TEXT_HEIGHT = 28;
const EMOJI = /\p{Emoji_Presentation}|\u{fe0f}/u;

/**
 * @param {number} width
 * @param {number} height
 */
export function scratchContext(width, height) {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  return /** @type {OffscreenCanvasRenderingContext2D} */ (context);
}

/**
 * @param {string} name
 * @param {string | readonly string[]} given
 */
function toList(name, given) {
  const list = [given].flat();
  if (
    list.length > 0 &&
    list.length <= 64 &&
    list.every((item) => typeof item === "string" && item.trim())
  ) {
    return list;
  }
  throw new TypeError(`\`${name}\` must be text, or a list of 1 to 64 of them`);
}

/**
 * The browser reads them, as it knows every colour of its CSS.
 * @param {string[]} colors
 */
function toBytes(colors) {
  const context = scratchContext(colors.length, 1);
  colors.forEach((color, at) => {
    // What is no colour leaves the style as it was.
    context.fillStyle = context.createLinearGradient(0, 0, 0, 0);
    context.fillStyle = color;
    if (typeof context.fillStyle !== "string")
      throw new TypeError(`\`colors\` has "${color}", which is no colour`);
    context.fillRect(at, 0, 1, 1);
  });
  return context.getImageData(0, 0, colors.length, 1).data;
}

/**
 * Draws each text in a frame of its own, one under another.
 * @param {string[]} texts
 * @param {string[]} inks
 * @param {number} size How tall a line will be shown, in CSS pixels.
 */
function toFrames(texts, inks, size) {
  const context = scratchContext(1, 1);
  const height = Math.ceil(Math.min(2.5 * size, 256)) + 4;
  const font = `bold ${0.8 * (height - 4)}px system-ui, sans-serif`;
  context.font = font;
  const widest = Math.max(...texts.map((text) => context.measureText(text).width));
  const width = Math.min(Math.ceil(widest) + 4, 2048);
  Object.assign(context.canvas, { width, height });
  Object.assign(context, { font, textAlign: "center", textBaseline: "middle" });
  const rgba = new Uint8Array(4 * width * height * texts.length);
  texts.forEach((text, at) => {
    context.clearRect(0, 0, width, height);
    context.fillStyle = inks[at % inks.length];
    context.fillText(text, width / 2, 0.54 * height, width - 4);
    rgba.set(context.getImageData(0, 0, width, height).data, 4 * width * height * at);
  });
  return { width, height, rgba };
}

/**
 * @template {{ setText(width: number, height: number, rgba: Uint8Array, isColored: boolean): void }} Style
 * @param {new (colors: any, ...numbers: any) => Style} Style That of a module.
 * @param {StyleOptions & { spare?: number }} options Any other is refused.
 */
export function toStyle(
  Style,
  { colors, count, angle, spread, speed, size, text, spare, ...rest },
) {
  checkNoMore(rest, INSTEAD);
  const hues = colors === undefined ? undefined : toList("colors", colors);
  const texts = text === undefined ? undefined : toList("text", text);
  const height = size === undefined ? texts && TEXT_HEIGHT : within("size", size, 0, 4000);
  // Emoji have colours of their own, so any words beside them are drawn in theirs too.
  const isColored = texts?.some((text) => EMOJI.test(text)) ?? false;
  const frames =
    texts && toFrames(texts, isColored ? (hues ?? ["orange"]) : ["white"], height || 1);
  const style = new Style(
    hues ? toBytes(hues) : [],
    count === undefined ? -1 : within("count", whole("count", count, 32), 0, 1_000_000),
    angle === undefined ? -1 : (((finite("angle", angle) / 360) % 1) + 1) % 1,
    spread === undefined ? -1 : within("spread", spread, 0, 360) / 360,
    speed === undefined ? -1 : within("speed", speed, 0, 100),
    height === undefined ? -1 : height * (frames ? frames.width / frames.height : 1),
    spare === undefined ? -1 : Number(whole("spare", spare, 24)),
  );
  if (frames) style.setText(frames.width, frames.height, frames.rgba, isColored);
  return style;
}
