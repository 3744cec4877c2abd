// What a game lends an effect: colliders, a tile map and a force of its own.

import { checkNoMore } from "./checks.js";
import { engine, Level } from "./reader.js";
import { setTile, setTiles } from "./tiles.js";

/**
 * A shape with the fields of a collider in an effect file, in the effect's pixels.
 * @typedef {{ line: number[] } | { box: number[] } | { circle: number, at: number[] }} Collider
 */

/**
 * It is called in each tick with the particles of each layer that has a `game_force`, and must not call
 * into Pyrotick.
 * @callback Force
 * @param {Float32Array} data Five numbers for each: x and y, its velocity in px/s, which the force may
 *   change, and how much of its life it has lived, from 0 to 1.
 * @param {number} tag The layer's `game_force`.
 * @returns {void}
 */

const MAX_PLACE = 32000;

/** @param {Collider} collider */
function toNumbers(collider) {
  const { line, box, circle, at = [], ...rest } = /** @type {Record<string, any>} */ (collider);
  checkNoMore(rest);
  const shapes = [line, box, circle === undefined ? undefined : [...at, circle, 0]];
  const kind = shapes.findIndex(Boolean);
  const numbers = shapes.filter(Boolean).flat();
  const isValid =
    numbers.length === 4 &&
    numbers.every((number) => Number.isFinite(number) && Math.abs(number) <= MAX_PLACE) &&
    !(box && (box[0] > box[2] || box[1] > box[3])) &&
    !(circle < 0);
  if (!isValid) {
    throw new TypeError(
      "a collider is { line: [x1, y1, x2, y2] }, { box: [left, top, right, bottom] } or " +
        `{ circle: radius, at: [x, y] }, within ±${MAX_PLACE}`,
    );
  }
  return [kind, ...numbers];
}

/** The parts of a game that an effect's `world` colliders and its `game_force` stand for. */
export class World {
  #level = new Level();
  /** What the force has thrown in this step. @type {unknown[]} */
  #errors = [];

  /**
   * Replaces the shapes.
   * @param {Collider[]} colliders
   */
  setColliders(colliders) {
    this.#level.setColliders(Float64Array.from(colliders.flatMap(toNumbers)));
  }

  /**
   * Replaces the tile map with a copy of this one.
   * @param {import("./tiles.js").Tiles} tiles
   */
  setTiles(tiles) {
    setTiles(this.#level, tiles);
  }

  /**
   * Changes one tile of that map.
   * @param {number} column
   * @param {number} row
   * @param {boolean} isSolid
   */
  setTile(column, row, isSolid) {
    setTile(this.#level, column, row, isSolid);
  }

  /**
   * Replaces the force, or removes it.
   * @param {Force} [force]
   */
  setForce(force) {
    /** @type {(tag: number, address: number, count: number) => void} */
    const act = (tag, address, count) => {
      // An error that passed through the engine would leave it in the middle of a tick.
      try {
        force?.(new Float32Array(engine.buffer, address >>> 0, 5 * count), tag);
      } catch (error) {
        this.#errors.push(error);
      }
    };
    this.#level.setForce(force && { act });
  }

  /**
   * Runs `step` in this world, and then throws what its force has thrown.
   * @internal
   * @template T
   * @param {(level: any) => T} step
   */
  lend(step) {
    const outcome = step(this.#level);
    if (this.#errors.length > 0) throw this.#errors.splice(0)[0];
    return outcome;
  }
}
