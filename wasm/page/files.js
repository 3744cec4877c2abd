// Files in, by drop or by the Open button, and files out.

import { decode, maxFileBytes, Viewer } from "../generated/viewer.js";
import { byId, make, notify } from "./dom.js";

/** @typedef {string | Uint8Array<ArrayBuffer>} Contents An effect's text, or a replay. */

/**
 * @param {File} file
 * @returns {Promise<Contents>}
 */
async function read(file) {
  if (file.size > maxFileBytes()) {
    throw new Error(`is larger than the limit of ${maxFileBytes() / 2 ** 20} MiB for a file`);
  }
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error("cannot be read");
  });
  const bytes = new Uint8Array(buffer);
  if (Viewer.isReplay(file.name, bytes)) return bytes;
  const text = decode(bytes);
  if (text.includes("\0")) throw new Error("is not text, so it cannot be an effect file");
  return text;
}

/** @param {(name: string, contents: Contents) => void} onFile */
export function listenToFiles(onFile) {
  /** @param {FileList | null | undefined} files */
  const open = async (files) => {
    for (const file of [...(files ?? [])]) {
      await read(file).then(
        (contents) => onFile(file.name, contents),
        (error) => notify(`${file.name}: ${error.message}`),
      );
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
