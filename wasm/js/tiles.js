// The checks of a tile map, for effects and for battles.

import { checkFinite, checkNoMore, whole } from "./checks.js";

/**
 * @typedef {object} Tiles
 * @property {ArrayLike<number | boolean>} cells In rows from the top. Any but 0 is solid.
 * @property {number} columns
 * @property {number} size The width of a tile.
 * @property {number} [left] Where the top left corner is: at 0, 0 unless given.
 * @property {number} [top]
 */

/**
 * What holds one in WebAssembly.
 * @typedef {object} Holder
 * @property {(cells: Uint8Array, columns: number, size: number, left: number, top: number) => void} setTiles
 * @property {(column: number, row: number, isSolid: boolean) => boolean} setTile
 */

/**
 * @param {Holder} holder
 * @param {Tiles} tiles
 */
export function setTiles(holder, { cells, columns, size, left = 0, top = 0, ...rest }) {
  checkNoMore(rest);
  checkFinite({ size, left, top });
  whole("columns", columns, 32);
  if (!(size >= 0.25)) throw new RangeError(`\`size\` must be at least 0.25, not ${size}`);
  if (cells?.length % columns !== 0)
    throw new RangeError("`cells` must be whole rows of `columns`");
  holder.setTiles(
    Uint8Array.from(cells, (cell) => (cell ? 1 : 0)),
    columns,
    size,
    left,
    top,
  );
}

/**
 * @param {Holder} holder
 * @param {number} column
 * @param {number} row
 * @param {boolean} isSolid
 */
export function setTile(holder, column, row, isSolid) {
  if (!holder.setTile(whole("column", column, 32), whole("row", row, 32), Boolean(isSolid))) {
    throw new RangeError(`the map has no tile at column ${column} of row ${row}`);
  }
}
