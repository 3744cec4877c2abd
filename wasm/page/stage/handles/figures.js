// The keys that have a place on the stage, and how each is drawn and moved there.

import { validValue } from "../../effect/outline.js";
import { round, withEnd } from "../../keys/scale.js";
import { fieldsOf, fits, keyNamed } from "../../keys/table.js";
import { isTable } from "../../toml/tree.js";
import { angleOf, minus, plus, polar, times } from "./sketch.js";

/** @import { Value } from "../../toml/tree.js" */
/** @import { Point, Sketch } from "./sketch.js" */

/**
 * @typedef {object} Places
 * @property {Point} emitter
 * @property {Point} centre That of the layer's area.
 * @property {Point} focus What its forces are measured from.
 * @property {number[]} frame
 */

/**
 * Draws one value. A table has only those of its fields that are valid.
 * @typedef {(sketch: Sketch, value: Value, set: (value: Value) => void, places: Places, label: string) => void} Figure
 */

/** In CSS pixels. */
const DIRECTION_LENGTH = 130;

/** @type {Figure} */
function area(sketch, shape, set, { centre }) {
  const [[kind, size] = []] = Object.entries(typeof shape === "object" ? shape : {});
  const setSize = (/** @type {Value} */ size) => set({ [String(kind)]: size });
  if (kind === "disc" || kind === "ring")
    return sketch.circles("area radius", centre, size, setSize);
  if (kind === "polyline") {
    sketch.line(size.map((/** @type {Point} */ point) => plus(centre, point)));
    return sketch.points("area", centre, size, setSize);
  }
  if (!Array.isArray(size)) return;
  const half = times(size, 0.5);
  if (kind === "line") sketch.line([minus(centre, half), plus(centre, half)]);
  else if (kind?.startsWith("ellipse")) sketch.ellipse(centre, half);
  else sketch.box(minus(centre, half), plus(centre, half));
  sketch.handle("area size", plus(centre, half), (to) => {
    const sides = times(minus(to, centre), 2).map(sketch.tidy);
    setSize(kind === "line" ? sides : sides.map(Math.abs));
  });
}

/** @type {Figure} */
function direction(sketch, value, set, { centre }) {
  const [from, to = from] = [value].flat();
  const [middle, half, length] = [
    (from + to) / 2,
    (to - from) / 2,
    DIRECTION_LENGTH * sketch.pixel,
  ];
  const at = (/** @type {number} */ degrees, share = 0.7) =>
    plus(centre, polar(share * length, degrees));
  const turnTo = (/** @type {Point} */ point) =>
    ((((angleOf(minus(point, centre)) - middle) % 360) + 540) % 360) - 180;
  sketch.arrow(centre, at(middle, 1));
  sketch.line([
    centre,
    ...Array.from({ length: 49 }, (_, step) => at(from + (step * half) / 24)),
    centre,
  ]);
  sketch.handle("direction", at(middle, 1), (point) => {
    const turn = (/** @type {number} */ end) => round(end + Math.round(turnTo(point)), 0.001);
    set(Array.isArray(value) ? value.map(turn) : turn(value));
  });
  sketch.handle("spread", at(to), (point) => {
    const spread = Math.round(Math.abs(turnTo(point)));
    set(spread === 0 ? middle : [round(middle - spread, 0.001), round(middle + spread, 0.001)]);
  });
}

/**
 * An arrow grows with the root of its strength, so that both a breeze and a storm can be grasped.
 * @type {Figure}
 */
function vector(sketch, value, set, { centre, frame }, label) {
  const unit = (8 * sketch.pixel) / Math.sqrt(Math.max(...frame) / 800);
  const tip = plus(centre, polar(unit * Math.sqrt(Math.hypot(...value)), angleOf(value)));
  const { max = 0 } = keyNamed("layer", label)?.form ?? {};
  sketch.arrow(centre, tip);
  sketch.handle(label, tip, (to) => {
    const strength = Math.min((Math.hypot(...minus(to, centre)) / unit) ** 2, max);
    set(
      polar(strength, angleOf(minus(to, centre))).map((part) =>
        round(part, Math.max(strength / 10, 0.01)),
      ),
    );
  });
}

/** @type {Figure} */
function collider(sketch, table, set, { emitter, frame }, label) {
  const { line, box, circle, at, floor } = table;
  if (line) {
    const ends = [line.slice(0, 2), line.slice(2)];
    sketch.line(ends);
    sketch.points(label, [0, 0], ends, (moved) => set({ line: moved.flat() }));
  }
  if (box) sketch.edges(label, box, (box) => set({ box }));
  if (circle !== undefined && at) {
    sketch.circles(`${label} radius`, at, circle, (circle) => set({ circle }));
    sketch.point(label, [0, 0], at, (at) => set({ at }));
  }
  for (const [end, depth] of [floor ?? []].flat().entries()) {
    const y = emitter[1] + depth;
    sketch.line([
      [0, y],
      [frame[0], y],
    ]);
    sketch.handle(`${label} floor${end ? " max" : ""}`, [frame[0] * (0.75 + end / 20), y], (to) =>
      set({ floor: withEnd(floor, end, sketch.tidy(to[1] - emitter[1])) }),
    );
  }
}

/** @type {Figure} */
function field(sketch, { at = [0, 0], radius }, set, { focus }, label) {
  const centre = plus(focus, at);
  if (Number.isFinite(radius))
    sketch.circles(`${label} radius`, centre, radius, (radius) =>
      set({ radius: Math.max(Number(radius), 1) }),
    );
  sketch.point(label, focus, at, (at) => set({ at }));
}

/** @type {Figure} */
function orbit(sketch, table, set, { centre }, label) {
  for (const name of ["radius", "radius_end"].filter((name) => name in table)) {
    sketch.circles(`${label} ${name}`, centre, table[name], (radius) => set({ [name]: radius }));
  }
}

/** @type {Figure} */
function path(sketch, points, set, { centre }, label) {
  const placed = points.map((/** @type {Point} */ point) => plus(centre, point));
  if (label === "bezier") {
    for (let at = 0; at + 3 < placed.length; at += 3) {
      sketch.draw(`M${placed[at]}C${placed.slice(at + 1, at + 4)}`);
      sketch.line(placed.slice(at, at + 2));
      sketch.line(placed.slice(at + 2, at + 4));
    }
  } else {
    sketch.line(placed);
  }
  sketch.points(label, centre, points, set);
}

/** The key, the topic and the figure of each. Later handles lie over earlier ones. @type {[string, string, Figure][]} */
const FIGURES = [
  ["bounds", "solid", (sketch, edges, set) => sketch.edges("bounds", edges, set)],
  ["colliders", "solid", collider],
  ["attractor", "force", field],
  ["vortex", "force", field],
  ["orbit", "force", orbit],
  ["path", "force", path],
  ["bezier", "force", path],
  ["wind", "force", vector],
  ["gravity", "force", vector],
  ["direction", "launch", direction],
  ["area", "area", area],
];

/** @type {(keys: Value, layers: Value[]) => boolean} */
function usesTarget(keys, layers) {
  const uses = (/** @type {Value} */ { seek, beam, emit_from, forces_from }) =>
    (seek && seek.to !== "birthplace") || beam || [emit_from, forces_from].includes("target");
  return "target" in keys || keys.aimed || layers.some(uses);
}

/**
 * Draws the whole effect's places, and the keys of the selected layer.
 * @param {Sketch} sketch
 * @param {import("../../store.js").Store} store
 */
export function drawFigures(sketch, store) {
  const { outline, selected } = store;
  if (!outline) return;
  const { keys, layers, frame } = outline;
  const origin = validValue("effect", keys, "origin") ?? times(frame, 0.5);
  const aim = validValue("effect", keys, "target") ?? [round(frame[0] / 8, 1), 0];
  sketch.topic = "frame";
  sketch.box([0, 0], frame);
  sketch.topic = "origin";
  sketch.point("origin", [0, 0], origin, (to) => store.set(undefined, "origin", to));
  if (usesTarget(keys, layers))
    sketch.point("target", origin, aim, (to) => store.set(undefined, "target", to));
  if (selected === undefined) return;

  const layer = layers[selected];
  const placeOf = (/** @type {string} */ key) =>
    layer[key] === "target" ? plus(origin, aim) : origin;
  const offset = validValue("layer", layer, "offset");
  const places = {
    frame,
    emitter: origin,
    centre: plus(placeOf("emit_from"), offset ?? [0, 0]),
    focus: placeOf("forces_from"),
  };
  // Such a direction is added to each particle's own, and so points nowhere.
  const isRadial = (layer.launch ?? "direction") !== "direction";
  for (const [name, topic, figure] of FIGURES) {
    const [value, form] = [validValue("layer", layer, name), keyNamed("layer", name)?.form];
    if (value === undefined || !form || (name === "direction" && isRadial)) continue;
    sketch.topic = topic;
    const set = (/** @type {Value} */ value) => store.set(selected, name, value);
    const valid = (/** @type {Value} */ table) =>
      Object.fromEntries(
        Object.entries(table).filter(([field, it]) =>
          fieldsOf(form).some((key) => key.name === field && fits(key.form, it)),
        ),
      );
    if (form.kind !== "tables") {
      figure(sketch, isTable(value) ? valid(value) : value, set, places, name);
      continue;
    }
    for (const [at, table] of [value].flat().entries()) {
      const change = (/** @type {Value} */ fields) =>
        set(
          Array.isArray(value) ? value.with(at, { ...table, ...fields }) : { ...table, ...fields },
        );
      figure(
        sketch,
        valid(table),
        change,
        places,
        Array.isArray(value) ? `${name} ${at + 1}` : name,
      );
    }
  }
  sketch.topic = "area";
  if (offset)
    sketch.point("offset", placeOf("emit_from"), offset, (to) => store.set(selected, "offset", to));
}
