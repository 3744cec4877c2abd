// Files in, by drop or by the Open button, and files out.

import { decode, flipText, maxFileBytes, Viewer } from "../generated/viewer.js";
import { fileName } from "./documents/document.js";
import { byId, make, notify } from "./dom.js";

/** @typedef {string | Uint8Array<ArrayBuffer>} Contents An effect's text, or a replay or a compiled file. */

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
  if (Viewer.isCompiled(name, bytes) || Viewer.isReplay(name, bytes)) return bytes;
  const text = decode(bytes);
  if (text.startsWith("bplist0")) {
    throw new Error("is a binary property list; make it XML with `plutil -convert xml1` first");
  }
  if (text.includes("\0")) throw new Error("is not text, a PNG or a TIFF, so it cannot be used");
  return declareUtf8(text);
}

/**
 * The page writes only UTF-8, whatever an XML file was saved in before.
 * @param {string} text
 */
function declareUtf8(text) {
  return text.replace(/^(\s*<\?xml\s[^>]*?\bencoding\s*=\s*["'])(?!utf-8["'])[^"'>]*/i, "$1UTF-8");
}

/**
 * @param {(files: [string, Contents][], pictures: import("./documents/document.js").Files) => void} onOpen
 */
export function listenToFiles(onOpen) {
  /** @param {FileList | null | undefined} list */
  const open = async (list) => {
    /** @type {[string, Contents][]} */
    const files = [];
    const pictures = new Map();
    const refusals = [];
    for (const file of [...(list ?? [])]) {
      try {
        const bytes = await readBytes(file);
        if (isImage(file)) pictures.set(file.name, bytes);
        else files.push([file.name, toContents(file.name, bytes)]);
      } catch (error) {
        refusals.push(`${file.name}: ${/** @type {Error} */ (error).message}`);
      }
    }
    onOpen(files, pictures);
    if (refusals.length > 0) notify(refusals.join("\n"));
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
 * The text of a file that plays as `doc` does here.
 * @param {import("./documents/document.js").Doc} doc
 * @param {string} text
 */
function asShown(doc, text) {
  try {
    return declareUtf8(doc.isFlipped ? flipText(doc.name, text) : text);
  } catch {
    notify("The file is saved unflipped, as its text is not a whole .pex or .plist.");
    return declareUtf8(text);
  }
}

/**
 * Saves a document's file, the shooter's replay or the arena's rules.
 * @param {import("./documents/document.js").Doc} doc
 * @param {Viewer} viewer
 */
export function downloadDocument(doc, viewer) {
  const text = doc.isArena ? Viewer.arenaRules() : doc.text;
  const contents =
    text === undefined ? (doc.bytes ?? viewer.replay()?.slice()) : asShown(doc, text);
  // With a type for text, browsers add `.txt` to the name.
  const href = URL.createObjectURL(
    new Blob([contents ?? ""], { type: "application/octet-stream" }),
  );
  Object.assign(make("a"), { href, download: fileName(doc) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
