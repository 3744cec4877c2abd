// Files come in, by a drop or by the Open button.

import { decode, maxFileBytes, Viewer } from "../../generated/viewer.js";
import { askForFile, byId, messageOf, notify } from "../ui/dom.js";
import { openFiles, usePicture } from "./opening.js";
import { declareUtf8, reportUnlessCancelled } from "./saving.js";

/** @import { Store } from "../store.js" */

/** @typedef {string | Uint8Array<ArrayBuffer>} Contents An effect's text, or a replay or a compiled file. */

/** @param {File} file */
const isImage = (file) => /\.(png|jpe?g|tiff?)$/i.test(file.name);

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
  if (text.includes("\0"))
    throw new Error("is not text, a PNG, a JPEG or a TIFF, so it cannot be used");
  return declareUtf8(text);
}

/**
 * @param {Store} store
 * @param {File[]} list
 * @param {(FileSystemHandle | null | undefined)[]} handles Those that the browser gives, to write back through.
 * @param {boolean} isDrop
 */
async function open(store, list, handles = [], isDrop = false) {
  /** @type {[string, Contents][]} */
  const files = [];
  const pictures = new Map();
  const refusals = [];
  for (const file of list) {
    try {
      const bytes = await readBytes(file);
      if (isImage(file)) pictures.set(file.name, bytes);
      else files.push([file.name, toContents(file.name, bytes)]);
    } catch (error) {
      refusals.push(`${file.name}: ${messageOf(error)}`);
    }
  }
  const named = handles.flatMap((it) =>
    it?.kind === "file" ? [/** @type {[string, FileSystemFileHandle]} */ ([it.name, it])] : [],
  );
  openFiles(store, files, pictures, { handles: new Map(named), isDrop });
  if (refusals.length > 0) notify(refusals.join("\n"));
}

/**
 * Asks for a picture, for a key of the selected layer.
 * @param {Store} store
 * @param {string} key
 */
export function choosePicture(store, key) {
  askForFile(".png,.jpg,.jpeg,.tif,.tiff", async (file) => {
    usePicture(store, key, new Map([[file.name, await readBytes(file)]]));
  });
}

/** @param {Store} store */
export function listenToFiles(store) {
  const chooser = byId("files", HTMLInputElement);
  byId("open").addEventListener("click", async () => {
    if (!window.showOpenFilePicker) return chooser.click();
    const handles = await showOpenFilePicker({ multiple: true }).catch(reportUnlessCancelled);
    if (handles) open(store, await Promise.all(handles.map((it) => it.getFile())), handles);
  });
  chooser.addEventListener("change", () => {
    open(store, [...(chooser.files ?? [])]);
    // So that choosing the same file again is a change too.
    chooser.value = "";
  });

  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    // It comes before the text editor, which would paste a file's contents.
    const listener = async (/** @type {DragEvent} */ event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type !== "drop") return;
      const [files, items] = [[...event.dataTransfer.files], [...event.dataTransfer.items]];
      const handles = items.map((item) => item.getAsFileSystemHandle?.().catch(() => null));
      open(store, files, await Promise.all(handles), true);
    };
    addEventListener(type, listener, true);
  }
}
