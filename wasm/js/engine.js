// A WebAssembly module, of which a page has one instance. Nothing is loaded until it is asked for.

/** @typedef {string | URL | Response | BufferSource | WebAssembly.Module} Module */

/**
 * What wasm-bindgen has written for a module.
 * @typedef {(source: { module_or_path: any }) => Promise<{ memory: WebAssembly.Memory }>} Instantiate
 */

/**
 * Fetches a file, and fails if the server has none.
 * @param {URL} url
 * @returns {Promise<Response>}
 */
export async function download(url) {
  // Node cannot fetch a file, and an `import` of its modules would upset bundlers.
  const node = /** @type {any} */ (globalThis).process;
  if (url.protocol === "file:" && node) {
    return new Response(node.getBuiltinModule("fs").readFileSync(url));
  }
  const response = await fetch(url).catch((cause) => {
    throw new Error(`${url}: cannot be fetched: ${cause.message}`, { cause });
  });
  if (!response.ok) throw new Error(`${url}: cannot be fetched: status ${response.status}`);
  return response;
}

export class Engine {
  #instantiate;
  #locate;
  /** @type {Promise<void> | undefined} */
  #loading;
  /** @type {WebAssembly.Memory | undefined} */
  #memory;

  /**
   * @param {Instantiate} instantiate
   * @param {() => URL | Response} locate
   * @param {{ startPicture(width: number, height: number): number, pictureMarks(): number }} [easel] Its rasterizer.
   */
  constructor(instantiate, locate, easel) {
    this.#instantiate = instantiate;
    this.#locate = locate;
    this.easel = easel;
  }

  /**
   * Loads it, once. After a failure it can be tried again.
   * @param {Module} [module]
   */
  init(module) {
    this.#loading ??= this.#load(module).catch((error) => {
      this.#loading = undefined;
      throw error;
    });
    return this.#loading;
  }

  /** @param {Module} [module] */
  async #load(module = this.#locate()) {
    const source = module instanceof URL ? await download(module) : module;
    // Only a response of this type can be compiled as it comes.
    const isOther =
      source instanceof Response &&
      source.ok &&
      source.headers.get("content-type") !== "application/wasm";
    const module_or_path = isOther ? await source.arrayBuffer() : source;
    this.#memory = (await this.#instantiate({ module_or_path })).memory;
  }

  /** Throws until it is loaded. */
  check() {
    if (!this.#memory) throw new Error("Pyrotick is not loaded yet; `await init()` first");
    return this.#memory;
  }

  /** Its memory, as it is until the next call into it. */
  get buffer() {
    return this.check().buffer;
  }
}
