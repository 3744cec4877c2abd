import { Game, parseColor } from "../../generated/combat.js";
import { checkFinite, checkNoMore, finite, whole, within } from "../checks.js";
import { scenes } from "../draw/painter.js";
import { toBytes } from "../effect.js";
import { createEmitter, toHex } from "../emitter.js";
import { setTile, setTiles } from "../tiles.js";
import { ACTOR_WORDS, Actor } from "./actor.js";
import { Core, engine, toId } from "./core.js";
import { BULLETS, EVENTS, Lister } from "./records.js";
import { attach, gather } from "./rules.js";

/** @import { BattleEvent, Bullet, EventType, Handle, Teams } from "./records.js" */

/**
 * @typedef {object} BattleOptions
 * @property {number | bigint} [seed] The seed of all randomness: 0 unless given.
 * @property {string} [name] What errors call the rules: `rules.toml` unless given.
 * @property {import("./rules.js").Files} [files] The BulletML, effects and images that the rules name.
 */

/**
 * What is of some teams, and has a hitbox that touches an area. It is all, and everywhere, unless given.
 * @typedef {object} Query
 * @property {Teams} [teams]
 * @property {readonly number[]} [circle] Its x, y and radius.
 * @property {readonly number[]} [box] Its left, top, right and bottom.
 */

/**
 * Where a pattern is fired from. It needs an `owner`, or else an `x` and a `y`.
 * @typedef {object} Muzzle
 * @property {Handle} [owner] The actor that fires it, from its centre and the way that it faces unless told otherwise.
 * @property {number} [x]
 * @property {number} [y]
 * @property {number} [angle] How far the pattern is turned, in degrees.
 * @property {number} [data] A whole number of the game's own for every bullet.
 * @property {number} [tick] Fires only what is due after so many ticks, by the pattern's `every`. Count them yourself,
 *   such as for how long a button has been held.
 */

/**
 * Damage to all that a circle touches, unless a wall is between their centres.
 * @typedef {object} Blast
 * @property {number} x
 * @property {number} y
 * @property {number} radius
 * @property {number} damage What it does at its centre.
 * @property {Teams} [teams] Whom it hurts: all, unless given.
 * @property {number} [falloff] The share of its damage that it has lost at its rim.
 * @property {number} [knockback] How far it pushes actors away.
 * @property {Handle} [by] The actor that its events name.
 */

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Field */

/**
 * A box, and the radius that it is grown by.
 * @param {Omit<Query, "teams">} query
 */
function toArea({ circle, box, ...rest }) {
  checkNoMore(rest);
  const [x, y, radius] = circle ?? [];
  const area = circle ? [x, y, x, y, radius] : box ? [...box, 0] : [];
  const isShape = circle ? circle.length === 3 && radius >= 0 && !box : !box || box.length === 4;
  if (!isShape || !area.every(Number.isFinite) || area[0] > area[2] || area[1] > area[3]) {
    throw new TypeError(
      "a query has a `circle: [x, y, radius]` or a `box: [left, top, right, bottom]`",
    );
  }
  return Float64Array.from(area);
}

/**
 * Loads the engine and starts a battle. Rules that are an address come with the files that they name.
 * @param {import("./rules.js").Rules | URL} rules
 * @param {BattleOptions} [options]
 * @returns {Promise<Battle>}
 */
export async function loadBattle(rules, options = {}) {
  const { bytes, files, name } = await gather(rules, options.files ?? {});
  return new Battle(bytes, { ...options, name: options.name ?? name, files });
}

/** Bullets, actors, scripts and effects under some rules. It needs no DOM. */
export class Battle {
  #core;
  #seed = 0n;
  #events;
  #bullets;
  /** @type {Map<string, ((event: BattleEvent) => void)[]>} */
  #listeners = new Map();

  /**
   * Starts an empty battle, after `await init()`.
   * @param {import("./rules.js").Rules} rules
   * @param {BattleOptions} [options]
   * @throws {Error} The rules are not valid. The message is that of the `pyrotick` command.
   */
  constructor(rules, { seed = 0, name = "rules.toml", files = {}, ...rest } = {}) {
    engine.check();
    checkNoMore(rest);
    whole("seed", seed, 64);
    const [bytes, attached] = [toBytes(rules, "rules are"), attach(files)];
    try {
      this.#core = new Core(new Game(String(name), bytes, attached));
    } finally {
      attached.free();
    }
    const { names } = this.#core;
    this.#events = new Lister(EVENTS, names);
    this.#bullets = new Lister(BULLETS, names);
    scenes.set(this, () => ({ engine, scene: this.#game }));
    this.restart(seed);
    /** The names in the rules. @type {Readonly<Record<"teams" | "actors" | "bullets" | "patterns" | "effects", readonly string[]>>} @readonly */
    this.names = names;
    /** The colour that it is meant to be shown on. @readonly */
    this.background = toHex(this.#game.background());
    /** The steps of a second. @type {number} @readonly */
    this.tickRate = this.#game.tickRate();
  }

  get #game() {
    return this.#core.game;
  }

  /** @param {number} id */
  #toActor(id) {
    return id === 0 ? undefined : new Actor(this.#core, id);
  }

  /**
   * Goes back to an empty battle at tick 0. Its listeners and its tiles stay, and handles start again, so keep none.
   * @param {number | bigint} [seed] The one that it last started with, unless given.
   */
  restart(seed = this.#seed) {
    this.#seed = BigInt(whole("seed", seed, 64));
    this.#game.restart(this.#seed);
  }

  /** Runs one tick of the battle, its scripts and its effects, and then tells the listeners of its events. */
  step() {
    this.#game.step();
    if (this.#listeners.size === 0) return;
    this.forEachEvent((event) => {
      const listeners = this.#listeners.get(event.type);
      for (let at = 0; listeners && at < listeners.length; at++) listeners[at](event);
    });
  }

  /**
   * Runs the ticks that are due, a quarter of a second's at most, and returns how many. It is then drawn between the
   * last two, so motion is smooth at any frame rate.
   * @param {number} seconds
   * @param {() => void} [onTick] It is called before each, to give the battle its input.
   * @returns {number}
   */
  advance(seconds, onTick) {
    const ticks = this.#game.ticksDue(finite("seconds", seconds));
    for (let tick = 0; tick < ticks && !this.#core.isDisposed; tick++) {
      onTick?.();
      if (!this.#core.isDisposed) this.step();
    }
    return ticks;
  }

  /**
   * Calls `listener` after each step with each event of that type, and returns what ends that.
   * @param {EventType} type
   * @param {(event: BattleEvent) => void} listener
   * @returns {() => void}
   */
  on(type, listener) {
    this.#core.find("events", type);
    if (typeof listener !== "function") throw new TypeError("`listener` must be a function");
    const listeners = () => this.#listeners.get(type) ?? [];
    this.#listeners.set(type, [...listeners(), listener]);
    return () =>
      void this.#listeners.set(
        type,
        listeners().filter((other) => other !== listener),
      );
  }

  /**
   * Visits the events of the last step. Their order is the same on every platform.
   * @param {(event: BattleEvent) => void} visit
   */
  forEachEvent(visit) {
    this.#events.forEach(this.#core.list(this.#game.events()), visit);
  }

  /**
   * Adds an actor, unless there is no room for it.
   * @param {string} kind
   * @param {number} x
   * @param {number} y
   */
  spawn(kind, x, y) {
    return this.#toActor(
      this.#game.spawn(this.#core.find("actors", kind), finite("x", x), finite("y", y)),
    );
  }

  /**
   * The actor of a handle, such as an event's, if it is still there.
   * @param {Handle} handle
   */
  actor(handle) {
    const actor = this.#toActor(toId("handle", handle));
    return actor?.exists ? actor : undefined;
  }

  /**
   * The living actors that answer a query, oldest first.
   * @param {Query} [query]
   * @returns {Actor[]}
   */
  actors({ teams, ...area } = {}) {
    const list = this.#core.list(this.#game.actors(this.#core.teams(teams), toArea(area)));
    const ids = Array.from({ length: list[0] }, (_, index) => list[1 + index * ACTOR_WORDS] >>> 0);
    return ids.map((id) => new Actor(this.#core, id));
  }

  /**
   * The living actor of some teams whose centre is nearest to a point.
   * @param {Teams} teams
   * @param {number} x
   * @param {number} y
   */
  nearest(teams, x, y) {
    return this.#toActor(
      this.#game.nearest(this.#core.teams(teams), finite("x", x), finite("y", y)),
    );
  }

  /**
   * The first living actor of some teams on the line from one point to another, before any wall, and where it is met.
   * @param {Teams} teams
   * @param {number} x1
   * @param {number} y1
   * @param {number} x2
   * @param {number} y2
   * @returns {{ actor: Actor, x: number, y: number } | undefined}
   */
  castRay(teams, x1, y1, x2, y2) {
    checkFinite({ x1, y1, x2, y2 });
    const [id, x, y] = this.#game.castRay(this.#core.teams(teams), x1, y1, x2, y2);
    return id ? { actor: new Actor(this.#core, id), x, y } : undefined;
  }

  /**
   * Hurts what a blast reaches now, at the start of the next step, and returns how many that is.
   * @param {Blast} blast
   * @returns {number}
   */
  blast({ x, y, radius, damage, teams, falloff = 0, knockback = 0, by = 0, ...rest }) {
    checkNoMore(rest);
    checkFinite({ x, y, radius, falloff, knockback });
    const numbers = Float64Array.of(x, y, radius, falloff, knockback);
    return this.#game.blast(
      this.#core.teams(teams),
      numbers,
      whole("damage", damage, 32),
      toId("by", by),
    );
  }

  /**
   * Fires one volley of a pattern of the rules, and returns how many bullets that made. A gone owner fires none.
   * @param {string} pattern
   * @param {Muzzle} muzzle
   * @returns {number}
   */
  fire(pattern, { owner, x, y, angle, data = 0, tick, ...rest }) {
    checkNoMore(rest);
    const number = this.#core.find("patterns", pattern);
    const [id, muzzle] = [
      owner === undefined ? 0 : toId("owner", owner),
      new Float64Array(3).fill(Number.NaN),
    ];
    if (id === 0 || x !== undefined || y !== undefined) {
      muzzle.set([finite("x", /** @type {number} */ (x)), finite("y", /** @type {number} */ (y))]);
    }
    if (id === 0 || angle !== undefined) muzzle[2] = finite("angle", angle ?? 0);
    if (tick !== undefined) whole("tick", tick, 32);
    return id === 0 || this.actor(id)
      ? this.#game.fire(number, id, muzzle, whole("data", data, 32), tick)
      : 0;
  }

  /**
   * Adds one bullet, and returns its handle, or 0 if there is no room for it.
   * @param {string} kind
   * @param {number} x
   * @param {number} y
   * @param {number} vx In px/s.
   * @param {number} vy
   * @returns {number}
   */
  shoot(kind, x, y, vx, vy) {
    const number = this.#core.find("bullets", kind);
    return this.#game.shoot(
      number,
      finite("x", x),
      finite("y", y),
      finite("vx", vx),
      finite("vy", vy),
    );
  }

  /**
   * Visits the bullets that answer a query, oldest first.
   * @param {(bullet: Bullet) => void} visit
   * @param {Query} [query]
   */
  forEachBullet(visit, { teams, ...area } = {}) {
    this.#bullets.forEach(
      this.#core.list(this.#game.bullets(this.#core.teams(teams), toArea(area))),
      visit,
    );
  }

  /**
   * Sets a bullet's velocity, and turns it to face that way. Returns whether it was still there.
   * @param {Handle} bullet
   * @param {number} vx
   * @param {number} vy
   * @returns {boolean}
   */
  setBulletVelocity(bullet, vx, vy) {
    return this.#game.setBulletVelocity(toId("bullet", bullet), finite("vx", vx), finite("vy", vy));
  }

  /**
   * Removes a bullet at once, with no event. Returns whether it was still there.
   * @param {Handle} bullet
   * @returns {boolean}
   */
  removeBullet(bullet) {
    return this.#game.removeBullet(toId("bullet", bullet));
  }

  /**
   * Removes the bullets that answer a query, but for the `uncancellable`, and returns how many.
   * @param {Omit<Query, "box">} [query]
   * @returns {number}
   */
  cancelBullets({ teams, circle, ...rest } = {}) {
    checkNoMore(rest);
    const [x = 0, y = 0, , , radius = -1] = toArea({ circle });
    return this.#game.cancel(this.#core.teams(teams), x, y, radius);
  }

  /**
   * Starts one of the effects of the rules.
   * @param {string} effect
   * @param {number} x
   * @param {number} y
   * @returns {import("../emitter.js").Emitter | undefined} Nothing while all of its `emitters` are in use.
   */
  fireEffect(effect, x, y) {
    const number = this.#core.find("effects", effect);
    const handle = this.#game.fireEffect(number, finite("x", x), finite("y", y));
    if (handle === undefined) return undefined;
    return createEmitter(
      (...call) => !this.#core.isDisposed && this.#game.steer(number, handle, ...call),
      parseColor,
    );
  }

  /**
   * Puts a copy of this tile map in place of that of the rules. Snapshots do not hold it.
   * @param {import("../tiles.js").Tiles} tiles
   */
  setTiles(tiles) {
    setTiles(this.#game, tiles);
  }

  /**
   * Changes one tile of the map that `setTiles` was given.
   * @param {number} column
   * @param {number} row
   * @param {boolean} isSolid
   */
  setTile(column, row, isSolid) {
    setTile(this.#game, column, row, isSolid);
  }

  /**
   * Whether a point is in a wall.
   * @param {number} x
   * @param {number} y
   * @returns {boolean}
   */
  isSolid(x, y) {
    return this.#game.isSolid(finite("x", x), finite("y", y));
  }

  /** Outside this, bullets and actors are recycled. @returns {Field} */
  get field() {
    const [left, top, right, bottom] = this.#game.field();
    return { left, top, right, bottom };
  }

  /** Moves or resizes that. @param {Field} field */
  setField({ left, top, right, bottom }) {
    checkFinite({ left, top, right, bottom });
    this.#game.setField(
      left,
      top,
      within("right", right, left, 32000),
      within("bottom", bottom, top, 32000),
    );
  }

  /**
   * Makes this point the new (0, 0), for a game that travels further than 32,000 px. Set your own tiles anew.
   * @param {number} x
   * @param {number} y
   */
  shiftOrigin(x, y) {
    this.#game.shiftOrigin(finite("x", x), finite("y", y));
  }

  /**
   * Makes time run this fast for some teams, from 0 to 1, while the others run on.
   * @param {Teams} teams
   * @param {number} scale
   */
  setTimeScale(teams, scale) {
    this.#game.setTimeScale(this.#core.teams(teams), within("scale", scale, 0, 1));
  }

  /** Sets BulletML's `$rank`, which is 0.5 at first. Patterns expect 0 to 1. @param {number} rank */
  setRank(rank) {
    this.#game.setRank(finite("rank", rank));
  }

  /**
   * A whole number under `limit` from the battle's own generator, which snapshots hold and peers agree on.
   * @param {number} limit
   * @returns {number}
   */
  random(limit) {
    return this.#game.random(whole("limit", limit, 32));
  }

  /** A hash of the battle and its scripts, which effects never change. It is the same on every platform. */
  checksum() {
    return this.#game.checksum().toString(16).padStart(16, "0");
  }

  /** A snapshot of the battle, its scripts and its effects, which only this version can restore. @returns {Uint32Array} */
  save() {
    return this.#game.save();
  }

  /**
   * Goes back to a snapshot. The handles of that time answer again. If it does not fit, this throws and nothing changes.
   * @param {Uint32Array} snapshot
   */
  restore(snapshot) {
    if (!(snapshot instanceof Uint32Array))
      throw new TypeError("`snapshot` must be the Uint32Array of `save`");
    this.#game.restore(snapshot);
  }

  /** How many ticks have run. @returns {number} */
  get tick() {
    return this.#game.tick();
  }

  /** @returns {number} */
  get bulletCount() {
    return this.#game.bulletCount();
  }

  /** How many actors there are, with the dying. @returns {number} */
  get actorCount() {
    return this.#game.actorCount();
  }

  /** How often a pool has been too small, or a script has gone wrong. `warnings` says which. @returns {number} */
  get dropped() {
    return this.#game.dropped();
  }

  /** What the rules do without, and each pool that has been too small, with the key to raise. @returns {string[]} */
  get warnings() {
    return this.#game.warnings();
  }

  get isDisposed() {
    return this.#core.isDisposed;
  }

  /** Frees the memory now, without waiting for the garbage collector. */
  dispose() {
    this.#core.dispose();
  }
}
