// The value that a key gets when it is added. Any key has one by its form, and some have a better one.

import { clamp, round, spanOf } from "./scale.js";

/** @import { Value } from "../toml/tree.js" */
/** @import { Form, Key } from "./table.js" */

/**
 * Values that show at once what a key does, in that frame. A field's comes after the name of its key.
 * @param {number[]} frame
 * @returns {Map<string, Value>}
 */
function showing([width, height]) {
  const side = Math.max(width, height);
  const px = (/** @type {number} */ at800) => round((at800 * side) / 800, Math.min(1, side / 800));
  const place = (/** @type {number[]} */ ...shares) =>
    shares.map((share, at) => Math.round(share * (at % 2 ? height : width)));
  const points = (/** @type {number[][]} */ ...list) => list.map((point) => point.map(px));
  return new Map(
    Object.entries({
      description: "My effect",
      origin: place(0.5, 0.5),
      target: [px(200), px(-100)],
      prewarm: 2,
      "tiles.size": px(40),
      "tiles.rows": ["#..#", "####"],
      burst: 40,
      first_burst: 40,
      alive: [0, 100],
      start_age: [0, 0.5],
      pause: 1,
      every: 1,
      duration: 1,
      capacity: 1000,
      rate_over_distance: 0.5,
      area: { disc: px(40) },
      "area.line": [px(200), 0],
      "area.ring": px(40),
      "area.disc": px(40),
      arc: [-180, 0],
      direction: [-110, -70],
      gravity: [0, px(200)],
      wind: [px(60), 0],
      drag: 1,
      bounds: place(0.1, 0.1, 0.9, 0.9),
      bezier: points([0, 0], [60, -160], [180, -160], [240, 0]),
      attractor: { at: [0, px(-150)], strength: px(200) },
      vortex: { at: [0, px(-100)], speed: 120 },
      colliders: { floor: px(150) },
      "colliders.floor": { floor: px(150) },
      "colliders.line": { line: place(0.3, 0.7, 0.7, 0.8) },
      "colliders.box": { box: place(0.4, 0.7, 0.6, 0.8) },
      "colliders.circle": { circle: px(50), at: place(0.5, 0.75) },
      "colliders.world": { world: true },
      "collide.radius": Math.max(px(3), 0.5),
      grains: Math.ceil(side / 64),
      "shape.ring": 0.4,
      "shape.rectangle": 0.5,
      size_end: 0,
      color_over_life: ["#ffffff", "#ffffff00"],
      color_variance: "#404040",
      "trail.time": 0.3,
      stretch: 0.1,
      frames: [2, 2],
    }),
  );
}

/** @type {(name: string, frame: number[]) => Value} */
export const starterNamed = (name, frame) => showing(frame).get(name);

/**
 * @param {Key} key
 * @param {number[]} frame
 * @param {string} [within] The key that it is a field of.
 */
export function starterOf({ name, form, fallback }, frame, within) {
  const path = within ? `${within}.${name}` : name;
  return starterNamed(path, frame) ?? fallback ?? starterOfForm(form, frame, path);
}

/** @type {(form: Form, frame: number[], name: string) => Value} */
export function starterOfForm(form, frame, name) {
  const number = (share = 0.1) => {
    const value = spanOf(form, frame) * share;
    return clamp(round(value, form.isWhole ? 1 : value), form.min, form.max);
  };
  const table = (/** @type {Key[]} */ fields) =>
    Object.fromEntries(fields.map((key) => [key.name, starterOf(key, frame, name)]));
  const required = () => table(form.fields.filter((key) => key.isRequired));
  const list = () => {
    const item = starterOfForm(form.item, frame, name);
    const nth = (/** @type {number} */ at) =>
      Array.isArray(item) ? item.map((part) => part * at) : item;
    return form.item.kind === "color"
      ? ["#ffd36e", "#ff5e62"]
      : Array.from({ length: form.min }, (_, at) => nth(at));
  };
  return {
    number,
    range: number,
    numbers: () => form.names.map((_, at) => number(at === 0 ? 0.2 : 0.1)),
    infinity: () => Infinity,
    flag: () => true,
    text: () => "",
    color: () => "#ffb347",
    words: () => form.words[0],
    list,
    curve: () =>
      form.item.unit === "degrees" ? [0, 90] : form.item.kind === "color" ? list() : [1, 0],
    table: required,
    oneOf: () => table(form.fields.slice(0, 1)),
    tables: required,
    either: () => starterOfForm(form.forms[0], frame, name),
    part: () => ({}),
  }[form.kind]();
}
