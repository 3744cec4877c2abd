import { checkFinite, whole, within } from "./checks.js";
import { scenes } from "./draw/painter.js";
import { createEmitter, toHex } from "./emitter.js";
import { engine, parseColor, prepare, spriteAddress, startPicture } from "./reader.js";
import { putPixels } from "./surface.js";
import { World } from "./world.js";

/** @import { Simulation } from "../generated/particles.js" */

/**
 * @typedef {object} SourceOptions
 * @property {number | bigint} [seed] The seed of all randomness: 0 unless given.
 * @property {string} [name] What errors call the effect: `effect.toml` unless given.
 * @property {number} [spare] Room in each layer for bursts, unless the effect sets its own.
 * @property {import("./textures.js").Textures} [textures] The images that the effect names.
 */

/** @typedef {import("./style.js").StyleOptions & SourceOptions} ParticlesOptions */
/** @typedef {import("./emitter.js").Emitter} Emitter */
/** @typedef {import("./draw/renderer.js").Camera} Camera */

/**
 * What has happened to a particle of a layer with `report = true`.
 * @typedef {object} ParticleEvent
 * @property {"collision" | "arrival" | "death"} kind
 * @property {number} layer The index of its layer.
 * @property {number} x
 * @property {number} y
 * @property {number} vx Its velocity, in px/s.
 * @property {number} vy
 */

/**
 * Sprites in a row that have one look.
 * @typedef {object} Batch
 * @property {number} first The index of the first sprite.
 * @property {number} count
 * @property {string} shape As an effect file names it. A square is a `rectangle`.
 * @property {number} aspect Height over width.
 * @property {number} [thickness] That of a `ring` that was given one.
 * @property {string} [texture] What the effect calls their picture, if they have one.
 * @property {"alpha" | "add" | "premultiplied" | "multiply" | "screen"} blend As an effect file names it.
 */

/**
 * Where each part of a sprite starts among its numbers.
 * @typedef {object} Offsets
 * @property {number} position The x and y of its centre, in pixels.
 * @property {number} size Its full width, in pixels.
 * @property {number} color Red, green, blue and straight alpha, from 0 to 1.
 * @property {number} across The x and y of its own x axis: 1, 0 if it is upright.
 * @property {number} down The x and y of its own y axis: 0, 1 if it is upright.
 * @property {number} frame Its flipbook's frame.
 */

/**
 * @typedef {object} Sprites
 * @property {Float32Array} data The numbers of each sprite, back to front. It is a view of the
 *   engine's memory, and expires with the next call into Pyrotick, on any effect.
 * @property {Readonly<Offsets>} offsets
 * @property {number} stride The numbers from one sprite to the next. Later versions may add some.
 * @property {number} count
 * @property {Batch[]} batches
 */

const EVENT_KINDS = /** @type {const} */ (["collision", "arrival", "death"]);
const STRIDE = 12;
const OFFSETS = Object.freeze({ position: 0, size: 2, color: 3, across: 7, down: 9, frame: 11 });

/** @type {World | undefined} */
let emptyWorld;

/** @param {Simulation} simulation */
function describe(simulation) {
  const [width, height, x, y] = simulation.layout();
  const background = toHex(simulation.background());
  return {
    frame: { width, height },
    origin: { x, y },
    background,
    warnings: simulation.warnings(),
  };
}

/** An effect that you step by hand, at 60 ticks a second. It needs no DOM. */
export class Particles {
  /** @type {Simulation | undefined} */
  #simulation;
  #seed = 0n;
  #options;
  /** @type {World | undefined} */
  #world;

  /**
   * Prepares an effect, after `await init()`. Nothing plays until you `fire` it.
   * @param {import("./effect.js").Effect} effect
   * @param {ParticlesOptions} [options]
   * @throws {Error} The effect is not valid. The message is that of the `pyrotick` command.
   */
  constructor(effect, { seed = 0, ...options } = {}) {
    engine.check();
    whole("seed", seed, 64);
    const simulation = prepare(effect, options);
    this.#simulation = simulation;
    scenes.set(this, () => ({ engine, scene: this.#live }));
    this.#options = options;
    this.restart(seed);
    const { frame, origin, background, warnings } = describe(simulation);
    /** The size of the picture that the effect is made for. @readonly */
    this.frame = frame;
    /** Where in that picture it is meant to be fired. @readonly */
    this.origin = origin;
    /** The colour that it is meant to be shown on, as `#rrggbb` or `#rrggbbaa`. @readonly */
    this.background = background;
    /** What the effect does without, such as a texture. @type {readonly string[]} @readonly */
    this.warnings = warnings;
  }

  /** What its particles meet. Several effects can be given the same one. */
  get world() {
    this.#world ??= new World();
    return this.#world;
  }

  set world(world) {
    if (!(world instanceof World)) throw new TypeError("`world` must be that of other particles");
    this.#world = world;
  }

  /**
   * Most effects never ask for a world, and one of their own would outlive `dispose`.
   * @template T
   * @param {(level: any) => T} step
   */
  #inWorld(step) {
    emptyWorld ??= new World();
    return (this.#world ?? emptyWorld).lend(step);
  }

  /**
   * Carries on with another effect, and keeps the emitters and the living particles. If that is not
   * valid, this throws and nothing changes.
   * @param {import("./effect.js").Effect} effect
   * @param {Omit<ParticlesOptions, "seed">} [options] Those that it has, unless given.
   */
  retune(effect, options) {
    const all = { ...this.#options, ...options };
    this.#goOnWith(this.#live && prepare(effect, all));
    this.#options = all;
  }

  /** Whether it never stops coming from a line as wide as its frame, as snow and rain do. @returns {boolean} */
  get isWeather() {
    return this.#live.isWeather();
  }

  /**
   * Spreads its areas, bounds and ground over a frame of another size, as weather needs, and drops its other
   * colliders. Its particles keep their size, their speed and their density, and the living ones stay.
   * @param {number} width
   * @param {number} height
   */
  spreadOver(width, height) {
    within("width", width, 1, 8192);
    this.#goOnWith(this.#live.stretched(width, within("height", height, 1, 8192)));
  }

  /** @param {Simulation} simulation */
  #goOnWith(simulation) {
    try {
      simulation.goOnFrom(this.#live);
    } catch (error) {
      simulation.free();
      throw error;
    }
    this.#live.free();
    this.#simulation = simulation;
    Object.assign(this, describe(simulation));
  }

  get #live() {
    if (!this.#simulation) throw new Error("these particles have been disposed of");
    return this.#simulation;
  }

  /**
   * Starts a copy of the effect, at its origin unless told where.
   * @returns {Emitter | undefined} Nothing while all of the effect's `emitters` are in use.
   */
  fire(x = this.origin.x, y = this.origin.y) {
    checkFinite({ x, y });
    const handle = this.#live.fire(x, y);
    if (handle === undefined) return undefined;
    return createEmitter(
      (...call) => this.#simulation?.steer(handle, ...call) ?? false,
      parseColor,
    );
  }

  /** Makes `count` particles of every layer at once, as far as there is room. */
  burst(x = this.origin.x, y = this.origin.y, count = 60) {
    checkFinite({ x, y });
    whole("count", count, 32);
    this.#live.burst(x, y, Number(count));
  }

  /** Ends every emitter, and lets the particles live on. */
  stopAll() {
    this.#live.stopAll();
  }

  /**
   * Goes back to tick 0 with nothing playing.
   * @param {number | bigint} [seed] The one that it last started with, unless given.
   */
  restart(seed = this.#seed) {
    this.#seed = BigInt(whole("seed", seed, 64));
    this.#live.restart(this.#seed);
  }

  /**
   * Replaces the gravity of every layer, in px/s².
   * @param {number} x
   * @param {number} y
   */
  setGravity(x, y) {
    checkFinite({ x, y });
    this.#live.setGravity(x, y);
  }

  /**
   * Replaces the wind of every layer, in px/s.
   * @param {number} x
   * @param {number} y
   */
  setWind(x, y) {
    checkFinite({ x, y });
    this.#live.setWind(x, y);
  }

  /** Runs one tick. */
  step() {
    this.#inWorld((level) => this.#live.step(level));
  }

  /**
   * Runs the ticks that are due, 15 at most, and returns how many. Sprites then show a moment
   * between the last two, so motion is smooth at any frame rate.
   * @param {number} seconds
   * @returns {number}
   */
  advance(seconds) {
    checkFinite({ seconds });
    return this.#inWorld((level) => this.#live.advanceIn(seconds, level));
  }

  /**
   * The events of the last `step` or `advance`, in the layers that `report` them.
   * @returns {ParticleEvent[]}
   */
  events() {
    const numbers = this.#live.events();
    return Array.from({ length: numbers.length / 6 }, (_, index) => {
      const [kind, layer, x, y, vx, vy] = numbers.subarray(6 * index);
      return { kind: EVENT_KINDS[kind], layer, x, y, vx, vy };
    });
  }

  /** How many more there were than the effect's `events` has room for. @returns {number} */
  get lostEvents() {
    return this.#live.lostEvents();
  }

  /**
   * The sprites, with no copy. See `Sprites.data` for when they expire.
   * @returns {Sprites}
   */
  sprites() {
    let count = 0;
    const batches = this.#live.writeSprites().map((run) => {
      const { shape, aspect, thickness, texture } = run;
      const blend = /** @type {Batch["blend"]} */ (run.blend);
      const batch = {
        first: count,
        count: run.count,
        shape,
        aspect,
        blend,
        ...(thickness && { thickness }),
        ...(texture && { texture }),
      };
      count += batch.count;
      run.free();
      return batch;
    });
    const data = new Float32Array(engine.buffer, spriteAddress(), count * STRIDE);
    return { data, offsets: OFFSETS, stride: STRIDE, count, batches };
  }

  /**
   * Replaces all the pixels of a canvas with the particles on a transparent background. A `Renderer` is cheaper.
   * @param {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} context
   * @param {Camera} [camera]
   */
  draw(context, { left = 0, top = 0, zoom = 1 } = {}) {
    checkFinite({ left, top, zoom });
    const { width, height } = context.canvas;
    const address = startPicture(width, height);
    this.#live.draw(left, top, zoom);
    putPixels(context, engine, address);
  }

  /** How many particles are alive. @returns {number} */
  get count() {
    return this.#live.count();
  }

  /** How many can be alive. @returns {number} */
  get capacity() {
    return this.#live.capacity();
  }

  /** How many a full pool has cost. @returns {number} */
  get dropped() {
    return this.#live.dropped();
  }

  /** How many ticks have run. @returns {number} */
  get tick() {
    return this.#live.tick();
  }

  /** Whether nothing is emitting and nothing is alive. @returns {boolean} */
  get isFinished() {
    return this.#live.isFinished();
  }

  /** A hash of the state, the same on every platform, as `pyrotick trace` prints it. */
  checksum() {
    return this.#live.checksum().toString(16).padStart(16, "0");
  }

  /** Frees the memory now, without waiting for the garbage collector. */
  dispose() {
    this.#simulation?.free();
    this.#simulation = undefined;
  }
}
