// What a battle and its actors share: the module, one battle in it, and the names of its rules.

import instantiate, { pictureMarks, startPicture, unknownName } from "../../generated/combat.js";
import { whole } from "../checks.js";
import { Engine } from "../engine.js";
import locate from "../modules/combat.js";

/** @import { Game } from "../../generated/combat.js" */
/** @import { Handle, Names, Teams } from "./records.js" */

export const engine = /* @__PURE__ */ new Engine(instantiate, locate, {
  startPicture,
  pictureMarks,
});

/** In the order of `Game::names`, with what an error calls one of each. */
const LISTS = /** @type {const} */ ({
  teams: "team",
  actors: "kind of actor",
  bullets: "kind of bullet",
  patterns: "pattern",
  effects: "effect",
  events: "event",
  causes: "cause",
});

/**
 * @param {string} name
 * @param {Handle} handle
 * @returns {number}
 */
export function toId(name, handle) {
  return whole(name, typeof handle === "object" ? handle?.id : handle, 32);
}

export class Core {
  /** @type {any} */
  #game;

  /** @param {any} game */
  constructor(game) {
    this.#game = game;
    const lists = Object.keys(LISTS).map((list, number) => [
      list,
      Object.freeze(game.names(number)),
    ]);
    /** @type {Names} */
    this.names = Object.fromEntries(lists);
  }

  /** @returns {Game} */
  get game() {
    if (!this.#game) throw new Error("this battle has been disposed of");
    return this.#game;
  }

  get isDisposed() {
    return !this.#game;
  }

  /**
   * The number of a name.
   * @param {keyof Names} list
   * @param {string} name
   */
  find(list, name) {
    const number = this.names[list].indexOf(name);
    if (number < 0) throw new RangeError(unknownName(String(name), LISTS[list], this.names[list]));
    return number;
  }

  /**
   * The bits of some teams, or of all.
   * @param {Teams} [teams]
   */
  teams(teams) {
    if (teams === undefined) return 255;
    return [teams].flat().reduce((bits, team) => bits | (1 << this.find("teams", team)), 0);
  }

  /**
   * A list in the engine's memory, until the next call into that.
   * @param {number} address
   */
  list(address) {
    return new Int32Array(engine.buffer, address);
  }

  dispose() {
    this.#game?.free();
    this.#game = undefined;
  }
}
