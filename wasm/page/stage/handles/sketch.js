// The outlines and handles of an effect, in its own pixels.

import { clamp, round, withEnd } from "../../keys/scale.js";

/** @typedef {number[]} Point */

/**
 * @typedef {object} Handle
 * @property {string} label
 * @property {string} topic It tells the colour.
 * @property {Point} at
 * @property {(to: Point) => void} move
 */

/** @type {(a: Point, b: Point) => Point} */
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
/** @type {(a: Point, b: Point) => Point} */
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
/** @type {(point: Point, factor: number) => Point} */
export const times = ([x, y], factor) => [x * factor, y * factor];
/** @type {(length: number, degrees: number) => Point} */
export const polar = (length, degrees) =>
  times(
    [Math.cos, Math.sin].map((part) => part((degrees * Math.PI) / 180)),
    length,
  );
/** @type {(point: Point) => number} */
export const angleOf = ([x, y]) => (Math.atan2(y, x) * 180) / Math.PI;

/** No place or length of an effect goes beyond this. */
const REACH = 32_000;

export class Sketch {
  /** @type {Handle[]} */
  handles = [];
  /** Paths of SVG. @type {{ topic: string, path: string }[]} */
  lines = [];
  /** What is drawn next is about this. */
  topic = "";

  /** @param {number} zoom The CSS pixels to one of the effect's. */
  constructor(zoom) {
    this.pixel = 1 / zoom;
  }

  /** A length in round numbers that are as fine as the screen. @param {number} length */
  tidy = (length) => clamp(round(length, 2.5 * this.pixel), -REACH, REACH);

  /** @type {(label: string, at: Point, move: Handle["move"]) => void} */
  handle(label, at, move) {
    this.handles.push({ label, topic: this.topic, at, move });
  }

  /** @param {string} path */
  draw(path) {
    this.lines.push({ topic: this.topic, path });
  }

  /** @param {Point[]} points */
  line(points) {
    this.draw(`M${points.join("L")}`);
  }

  /** @type {(corner: Point, opposite: Point) => void} */
  box([left, top], [right, bottom]) {
    this.draw(`M${left},${top}H${right}V${bottom}H${left}Z`);
  }

  /** @type {(centre: Point, radii: Point) => void} */
  ellipse([x, y], radii) {
    this.draw(
      `M${x - radii[0]},${y}A${radii} 0 0 1 ${x + radii[0]},${y}A${radii} 0 0 1 ${x - radii[0]},${y}`,
    );
  }

  /** @type {(from: Point, to: Point) => void} */
  arrow(from, to) {
    const barb = (/** @type {number} */ turn) =>
      plus(to, polar(16 * this.pixel, angleOf(minus(from, to)) + turn));
    this.line([from, to]);
    this.line([barb(-25), to, barb(25)]);
  }

  /**
   * A handle for a point that is measured from `base`.
   * @type {(label: string, base: Point, point: Point, set: (point: Point) => void) => void}
   */
  point(label, base, point, set) {
    this.handle(label, plus(base, point), (to) => set(minus(to, base).map(this.tidy)));
  }

  /**
   * A handle for each point of a list.
   * @type {(label: string, base: Point, points: Point[], set: (points: Point[]) => void) => void}
   */
  points(label, base, points, set) {
    for (const [at, point] of points.entries()) {
      this.point(`${label} point ${at + 1}`, base, point, (moved) => set(points.with(at, moved)));
    }
  }

  /**
   * A circle for a radius or for each end of a range of them, with a handle on it.
   * @type {(label: string, centre: Point, radius: number | number[], set: (radius: number | number[]) => void) => void}
   */
  circles(label, centre, radius, set) {
    for (const [end, length] of [radius].flat().entries()) {
      this.ellipse(centre, [length, length]);
      const name = Array.isArray(radius) ? `${label} ${end ? "max" : "min"}` : label;
      this.handle(name, plus(centre, [length, 0]), (to) =>
        set(withEnd(radius, end, this.tidy(Math.hypot(...minus(to, centre))))),
      );
    }
  }

  /**
   * A box of left, top, right and bottom, with a handle at each corner.
   * @type {(label: string, edges: number[], set: (edges: number[]) => void) => void}
   */
  edges(label, edges, set) {
    const gap = 4 * this.pixel;
    this.box(edges.slice(0, 2), edges.slice(2));
    for (const [name, across, down] of /** @type {const} */ ([
      ["top left", 0, 1],
      ["top right", 2, 1],
      ["bottom left", 0, 3],
      ["bottom right", 2, 3],
    ])) {
      // An edge stops short of the one across from it.
      const kept = (/** @type {number} */ edge, /** @type {number} */ to) =>
        this.tidy(
          edge < 2 ? Math.min(to, edges[edge + 2] - gap) : Math.max(to, edges[edge - 2] + gap),
        );
      this.handle(`${label} ${name}`, [edges[across], edges[down]], ([x, y]) =>
        set(edges.with(across, kept(across, x)).with(down, kept(down, y))),
      );
    }
  }
}
