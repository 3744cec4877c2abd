// The path is from the bundle in js/. Where the module is embedded, tools/package.js replaces this file.

/** @returns {URL | Response} */
export default () => new URL("../generated/confetti_bg.wasm", import.meta.url);
