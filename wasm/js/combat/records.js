// Events and bullets as objects that are filled anew for each, so that a list of any length makes no garbage.
// The offsets are those of `FlatEvent` and `FlatBullet` in the engine.

export const ONE = 65536;
export const DEGREES = 360 / 2 ** 32;

/** The name of a team, or of several. @typedef {string | readonly string[]} Teams */
/** An actor or a bullet, or its `id`. @typedef {number | { readonly id: number }} Handle */

/**
 * The names in some rules, by their numbers.
 * @typedef {Record<"teams" | "actors" | "bullets" | "patterns" | "effects" | "events" | "causes", string[]>} Names
 */

/** An actor or a bullet, as it was at some moment. */
export class Subject {
  /** Its handle, which is never 0. */
  id = 0;
  /** The name of its kind. */
  kind = "";
  /** The game's own number on it. */
  data = 0;
  x = Number.NaN;
  y = Number.NaN;
}

/**
 * @template {Subject} T
 * @param {T} subject
 * @param {Int32Array} words
 * @param {number} at
 * @param {string[]} kinds
 */
function readSubject(subject, words, at, kinds) {
  if (words[at] === 0) return undefined;
  subject.id = words[at] >>> 0;
  subject.kind = kinds[words[at + 1]];
  subject.data = words[at + 2] >>> 0;
  subject.x = words[at + 3] / ONE;
  subject.y = words[at + 4] / ONE;
  return subject;
}

/** A bullet. The same object stands for the next one, so copy what you keep. */
export class Bullet extends Subject {
  /** Its velocity, in px/s. */
  vx = Number.NaN;
  vy = Number.NaN;
  /** The way that it faces, from 0 to 360 degrees. */
  direction = Number.NaN;
  /** The handle of the actor that fired it, or 0. */
  owner = 0;
  /** What a hit of it does, before any bonus. */
  damage = 0;
  /** Its size over its kind's. */
  scale = Number.NaN;
  /** How far a beam reaches. */
  length = Number.NaN;
  ageTicks = 0;
}

/**
 * @typedef {"hit" | "kill" | "graze" | "pickup" | "bullet-expired" | "actor-expired" | "buried" | "power-ended"
 *   | "bullet-at-wall" | "actor-at-wall" | "burst"} EventType
 */

/** What has happened in a step. The same object stands for the next one, so copy what you keep. */
export class BattleEvent {
  /** A `kill` follows the `hit` that was fatal. @type {EventType} */
  type = "hit";
  /** What a hit or a kill came of. @type {"shot" | "ram" | "game" | "blast" | ""} */
  cause = "";
  /** The damage, the power that has ended, or 1 for a bounce. */
  amount = 0;
  /** The handle of the actor that did the damage or owns the bullet, or 0. */
  by = 0;
  x = Number.NaN;
  y = Number.NaN;
  /** Whom it happened to, or who took a pickup. @type {Subject | undefined} */
  actor;
  /** The actor that rammed it, or the pickup. @type {Subject | undefined} */
  other;
  /** @type {Subject | undefined} */
  bullet;
  /** The bullet's velocity, in px/s. */
  vx = Number.NaN;
  vy = Number.NaN;
  /** The tile of a wall. */
  column = 0;
  row = 0;
  /** The way out of that. */
  normalX = Number.NaN;
  normalY = Number.NaN;
}

/**
 * How one sort of record is read.
 * @template T
 * @typedef {{ length: number, create(names: Names): (words: Int32Array, at: number) => T }} Layout
 */

/** @type {Layout<Bullet>} */
export const BULLETS = {
  length: 13,
  create(names) {
    const bullet = new Bullet();
    return (words, at) => {
      readSubject(bullet, words, at, names.bullets);
      bullet.vx = words[at + 5] / ONE;
      bullet.vy = words[at + 6] / ONE;
      bullet.direction = (words[at + 7] >>> 0) * DEGREES;
      bullet.owner = words[at + 8] >>> 0;
      bullet.damage = words[at + 9] >>> 0;
      bullet.scale = words[at + 10] / ONE;
      bullet.length = words[at + 11] / ONE;
      bullet.ageTicks = words[at + 12];
      return bullet;
    };
  },
};

/** @type {Layout<BattleEvent>} */
export const EVENTS = {
  length: 27,
  create(names) {
    const [event, actor, other, bullet] = [
      new BattleEvent(),
      new Subject(),
      new Subject(),
      new Subject(),
    ];
    return (words, at) => {
      event.type = /** @type {EventType} */ (names.events[words[at]]);
      event.cause = /** @type {BattleEvent["cause"]} */ (names.causes[words[at + 1]]);
      event.amount = words[at + 2] >>> 0;
      event.by = words[at + 3] >>> 0;
      event.x = words[at + 4] / ONE;
      event.y = words[at + 5] / ONE;
      event.actor = readSubject(actor, words, at + 6, names.actors);
      event.other = readSubject(other, words, at + 11, names.actors);
      event.bullet = readSubject(bullet, words, at + 16, names.bullets);
      event.vx = words[at + 21] / ONE;
      event.vy = words[at + 22] / ONE;
      event.column = words[at + 23];
      event.row = words[at + 24];
      event.normalX = words[at + 25] / ONE;
      event.normalY = words[at + 26] / ONE;
      return event;
    };
  },
};

/** @template T */
export class Lister {
  #layout;
  #names;
  /**
   * A visitor may list again, so each list is copied out of the engine, into one of these that is free.
   * @type {{ words: Int32Array, read: (words: Int32Array, at: number) => T }[]}
   */
  #free = [];

  /**
   * @param {Layout<T>} layout
   * @param {Names} names
   */
  constructor(layout, names) {
    this.#layout = layout;
    this.#names = names;
  }

  /**
   * @param {Int32Array} list The number of records, and then those.
   * @param {(record: T) => void} visit
   */
  forEach(list, visit) {
    const { length } = this.#layout;
    const end = list[0] * length;
    const copy = this.#free.pop() ?? {
      words: new Int32Array(0),
      read: this.#layout.create(this.#names),
    };
    if (copy.words.length < end) copy.words = new Int32Array(2 * end);
    copy.words.set(list.subarray(1, 1 + end));
    for (let at = 0; at < end; at += length) visit(copy.read(copy.words, at));
    this.#free.push(copy);
  }
}
