// Files in, by drop or by the Open button, and files out.

import { decode, maxFileBytes, Viewer } from "../generated/viewer.js";
import { byId, make, notify } from "./dom.js";

/** @typedef {string | Uint8Array<ArrayBuffer>} Contents An effect's text, or a replay. */

/** @param {File} file */
const isImage = (file) => /\.(png|tiff?)$/i.test(file.name);

/** @param {File} file */
async function readBytes(file) {
  if (file.size > maxFileBytes()) {
    throw new Error(`is larger than the limit of ${maxFileBytes() / 2 ** 20} MiB for a file`);
  }
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error("cannot be read");
  });
  return new Uint8Array(buffer);
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {Contents}
 */
function toContents(name, bytes) {
  if (Viewer.isReplay(name, bytes)) return bytes;
  const text = decode(bytes);
  if (text.startsWith("bplist0")) {
    throw new Error("is a binary property list; make it XML with `plutil -convert xml1` first");
  }
  if (text.includes("\0")) throw new Error("is not text, a PNG or a TIFF, so it cannot be used");
  return text;
}

/**
 * @param {(name: string, contents: Contents) => void} onFile
 * @param {(images: import("./entry.js").Images, areAlone: boolean) => void} onImages
 *   It is called first, so that the effects which came with them find them.
 */
export function listenToFiles(onFile, onImages) {
  /** @param {FileList | null | undefined} list */
  const open = async (list) => {
    const files = [...(list ?? [])];
    /** @type {(file: File, use: (bytes: Uint8Array<ArrayBuffer>) => unknown) => Promise<unknown>} */
    const read = (file, use) =>
      readBytes(file)
        .then(use)
        .catch((error) => notify(`${file.name}: ${error.message}`));
    const images = new Map();
    for (const file of files.filter(isImage)) {
      await read(file, (bytes) => images.set(file.name, bytes));
    }
    if (images.size > 0) onImages(images, files.every(isImage));
    for (const file of files.filter((file) => !isImage(file))) {
      await read(file, (bytes) => onFile(file.name, toContents(file.name, bytes)));
    }
  };

  const chooser = byId("files", HTMLInputElement);
  byId("open").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    open(chooser.files);
    // So that choosing the same file again is a change too.
    chooser.value = "";
  });

  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") open(event.dataTransfer.files);
    });
  }
}

/**
 * @param {string} name
 * @param {Contents} contents
 */
export function download(name, contents) {
  // With a type for text, browsers add `.txt` to the name.
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(make("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
