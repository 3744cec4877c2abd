import { parseColor } from "../../generated/combat.js";
import { checkNoMore, finite, whole, within } from "../checks.js";
import { toRgba } from "../emitter.js";
import { toId } from "./core.js";
import { DEGREES, ONE } from "./records.js";

/** The words of a `FlatActor` in the engine. */
export const ACTOR_WORDS = 14;

/**
 * What the bullets of an `upgradable` kind get of their own.
 * @typedef {object} Upgrade
 * @property {number} [damage]
 * @property {number} [pierce] How many each hits, up to 16.
 * @property {number} [scale] A factor for their size, up to 16.
 * @property {string} [tint] A colour that their coats are multiplied by.
 */

/**
 * A handle to an actor. Its properties are always those of the present. Once it is gone they stay as they were last
 * read, and its methods return `false`. Two handles are of one actor if their `id`s are equal.
 */
export class Actor {
  #core;
  /** @type {number[]} */
  #words = Array(ACTOR_WORDS).fill(0);

  /**
   * @param {any} core
   * @param {number} id
   */
  constructor(core, id) {
    this.#core = /** @type {import("./core.js").Core} */ (core);
    /** It is never 0, and names the same actor on every peer and in every snapshot. @readonly */
    this.id = id;
    this.#refresh();
  }

  #refresh() {
    const list = this.#core.list(this.#core.game.actor(this.id));
    if (list[0] === 0) return false;
    for (let at = 0; at < ACTOR_WORDS; at++) this.#words[at] = list[1 + at];
    return true;
  }

  /** @param {number} at */
  #word(at) {
    this.#refresh();
    return this.#words[at];
  }

  /**
   * Calls a method by its number in src/combat/actors.rs.
   * @param {number} method
   * @returns {boolean}
   */
  #edit(method, first = 0, second = 0) {
    return this.#core.game.editActor(this.id, method, first, second);
  }

  /** Whether it is still in the battle, if only dying. */
  get exists() {
    return this.#refresh();
  }

  /** Whether it is there, and has not been killed. */
  get isAlive() {
    return this.#refresh() && (this.#words[12] & 1) !== 0;
  }

  /** Whether it is still in the `arrival` of its kind. */
  get isArriving() {
    return (this.#word(12) & 2) !== 0;
  }

  /** Whether the next step cannot hurt it. */
  get isInvulnerable() {
    return (this.#word(12) & 4) !== 0;
  }

  /** The name of its kind. @returns {string} */
  get kind() {
    return this.#core.names.actors[this.#word(1)];
  }

  /** The game's own number on it. */
  get data() {
    return this.#word(2) >>> 0;
  }

  get x() {
    return this.#word(3) / ONE;
  }

  get y() {
    return this.#word(4) / ONE;
  }

  /** The velocity that it was given, in px/s. */
  get vx() {
    return this.#word(5) / ONE;
  }

  get vy() {
    return this.#word(6) / ONE;
  }

  /** From 0 to 360 degrees. */
  get facing() {
    return (this.#word(7) >>> 0) * DEGREES;
  }

  /** Its size over its kind's. */
  get scale() {
    return this.#word(8) / ONE;
  }

  get health() {
    return this.#word(10) >>> 0;
  }

  get ageTicks() {
    return this.#word(11) >>> 0;
  }

  /** @param {number} power From 0 to 7. */
  hasPower(power) {
    return ((this.#word(13) >> whole("power", power, 3)) & 1) !== 0;
  }

  /**
   * Moves it. The next step collides it on the way, and slides it along walls.
   * @param {number} x
   * @param {number} y
   */
  moveTo(x, y) {
    return this.#edit(0, finite("x", x), finite("y", y));
  }

  /**
   * Puts it somewhere else, and meets nothing on the way.
   * @param {number} x
   * @param {number} y
   */
  teleport(x, y) {
    return this.#edit(1, finite("x", x), finite("y", y));
  }

  /**
   * Makes every step move it at this velocity, in px/s.
   * @param {number} vx
   * @param {number} vy
   */
  setVelocity(vx, vy) {
    return this.#edit(2, finite("vx", vx), finite("vy", vy));
  }

  /**
   * Pushes it this far in all, on top of its own motion.
   * @param {number} x
   * @param {number} y
   */
  knockBack(x, y) {
    return this.#edit(3, finite("x", x), finite("y", y));
  }

  /** Turns it, with its hitboxes, its coats and what it fires. @param {number} degrees */
  setFacing(degrees) {
    return this.#edit(4, finite("degrees", degrees));
  }

  /** Multiplies its hitboxes and coats by 0 to 16. @param {number} factor */
  setScale(factor) {
    return this.#edit(5, within("factor", factor, 0, 16));
  }

  /** Multiplies the colours of its coats. @param {string} color */
  setTint(color) {
    return this.#edit(6, toRgba(parseColor, color));
  }

  /** Sets its health, which neither kills nor revives. @param {number} health */
  setHealth(health) {
    return this.#edit(7, whole("health", health, 32));
  }

  /** Puts a whole number of the game's own on it, which its events carry. @param {number} data */
  setData(data) {
    return this.#edit(8, whole("data", data, 32));
  }

  /** Makes shots pass through it for this long. @param {number} seconds */
  makeInvulnerable(seconds) {
    return this.#edit(9, finite("seconds", seconds));
  }

  /**
   * Puts it under a power for this long. No time ends that, with no event.
   * @param {number} power From 0 to 7.
   * @param {number} seconds
   */
  grant(power, seconds) {
    return this.#edit(10, whole("power", power, 3), finite("seconds", seconds));
  }

  /** Removes it at once, with no event. */
  remove() {
    return this.#edit(11);
  }

  /**
   * Hits it at the start of the next step.
   * @param {number} damage
   * @param {import("./records.js").Handle} [by] The actor that the event names.
   * @returns {boolean}
   */
  hurt(damage, by = 0) {
    return this.#core.game.hurt(this.id, whole("damage", damage, 32), toId("by", by));
  }

  /**
   * Makes it one of another kind, whose guns start anew. It keeps its handle, place, health and data.
   * @param {string} kind
   * @returns {boolean}
   */
  setKind(kind) {
    return this.#core.game.setKind(this.id, this.#core.find("actors", kind));
  }

  /**
   * Upgrades the bullets that it fires from now on.
   * @param {Upgrade} upgrade
   * @returns {boolean}
   */
  setUpgrade({ damage, pierce, scale = 1, tint = "#fff", ...rest }) {
    checkNoMore(rest);
    if (damage !== undefined) whole("damage", damage, 32);
    if (pierce !== undefined) within("pierce", whole("pierce", pierce, 32), 1, 16);
    const looks = /** @type {const} */ ([within("scale", scale, 0, 16), toRgba(parseColor, tint)]);
    return this.#core.game.setUpgrade(this.id, damage, pierce, ...looks);
  }
}
