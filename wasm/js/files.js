// Files that come from an address, and those that they name.

import { download } from "./engine.js";

/** @param {URL} url */
export const nameOf = (url) => url.pathname.replace(/.*\//, "");

/**
 * The address that a source is, if it is a URL or the name of a file.
 * @param {unknown} source
 */
export function toUrl(source) {
  if (source instanceof URL) return source;
  if (typeof source !== "string" || !/^[^\n=#"]+\.(toml|ptk)([?#]\S*)?$/i.test(source))
    return undefined;
  return new URL(source, globalThis.document?.baseURI ?? globalThis.location?.href);
}

/** @param {URL} url */
export async function fetchFile(url) {
  return new Uint8Array(await (await download(url)).arrayBuffer());
}

/**
 * Has the browser decode a picture, and take the numbers in it as they are, as the desktop does.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function decode(bytes) {
  return createImageBitmap(new Blob([bytes]), { colorSpaceConversion: "none" });
}

/** @param {string} url With base64 after its comma. */
export function unpack(url) {
  return Uint8Array.from(atob(url.replace(/^.*?,/s, "")), (letter) => letter.charCodeAt(0));
}

/**
 * Adds to `files` all that a file names, and that those name. The reader will tell of any that cannot be had.
 * @param {Record<string, unknown>} files
 * @param {URL | undefined} base Where the file came from. Without that, only `data:` URLs are read.
 * @param {() => { missing(): string[], free(): void }} read Reads the file, with the `files` so far.
 */
export async function fetchMissing(files, base, read) {
  const tried = new Set();
  /** @param {string} name */
  const add = async (name) => {
    tried.add(name);
    const isEmbedded = name.startsWith("data:");
    if (!isEmbedded && !base) return;
    const path = name.split(/[/\\]/).map(encodeURIComponent).join("/");
    const bytes = isEmbedded ? unpack(name) : await fetchFile(new URL(path, base));
    files[name] =
      isEmbedded || /\.(png|webp|jpe?g|gif|avif)$/i.test(name) ? await decode(bytes) : bytes;
  };
  for (;;) {
    const asked = read();
    const names = asked.missing().filter((name) => !tried.has(name));
    asked.free();
    if (names.length === 0) return;
    await Promise.allSettled(names.map(add));
  }
}
