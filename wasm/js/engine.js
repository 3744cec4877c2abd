// The one WebAssembly instance that all effects share. Nothing is loaded until it is asked for.

import instantiate, * as wasm from "../generated/particles.js";

/** @type {Promise<void> | undefined} */
let loading;
/** @type {WebAssembly.Memory | undefined} */
let loaded;

/** @param {URL} url */
function read(url) {
  // Node cannot fetch a file, and an `import` of its modules would upset bundlers.
  const node = /** @type {any} */ (globalThis).process;
  return url.protocol === "file:" && node ? node.getBuiltinModule("fs").readFileSync(url) : url;
}

/**
 * Loads the engine, once. `play` does this by itself. After a failure it can be tried again.
 * @param {string | URL | Response | BufferSource | WebAssembly.Module} [module]
 *   The `.wasm` file, if it is not in its place in the package.
 * @returns {Promise<void>}
 */
export async function init(module) {
  loading ??= instantiate({
    module_or_path: module ?? read(new URL("../generated/particles_bg.wasm", import.meta.url)),
  }).then(
    (instance) => {
      loaded = instance.memory;
    },
    (error) => {
      loading = undefined;
      throw error;
    },
  );
  await loading;
}

/** The engine's memory. It throws until the engine is loaded. */
export function memory() {
  if (!loaded) throw new Error("Pyrotick is not loaded yet; `await init()` first");
  return loaded;
}

/**
 * The names of the built-in effects.
 * @returns {string[]}
 */
export function effectNames() {
  memory();
  return wasm.effectNames();
}
