// Files go out, as a download or back to where they came from.

import { decode, flipText, Viewer } from "../../generated/viewer.js";
import { fileName } from "../documents/document.js";
import { download, messageOf, notify } from "../ui/dom.js";
import { needsOf } from "./pictures.js";

/** @import { Doc } from "../documents/document.js" */
/** @import { Store } from "../store.js" */

/**
 * The page writes only UTF-8, whatever an XML file was saved in before.
 * @param {string} text
 */
export function declareUtf8(text) {
  return text.replace(/^(\s*<\?xml\s[^>]*?\bencoding\s*=\s*["'])(?!utf-8["'])[^"'>]*/i, "$1UTF-8");
}

/**
 * The text of a file that plays as `doc` does here.
 * @param {Doc} doc
 * @param {string} text
 */
function asShown(doc, text) {
  try {
    return declareUtf8(doc.isFlipped ? flipText(doc.name, text) : text);
  } catch {
    notify("The file is saved unflipped, as its text is not a whole .pex, .plist or .json.");
    return declareUtf8(text);
  }
}

/**
 * Saves a document's file, the shooter's replay or the arena's rules.
 * @param {Doc} doc
 * @param {Viewer} viewer
 */
export function downloadDocument(doc, viewer) {
  const text = doc.isArena ? Viewer.arenaRules() : doc.text;
  const contents =
    text === undefined ? (doc.bytes ?? viewer.replay()?.slice()) : asShown(doc, text);
  download(fileName(doc), contents ?? "");
  if (reminderOf(doc)) notify(reminderOf(doc));
}

/**
 * What to say of the files that a text needs, if any.
 * @param {Doc} doc
 */
function reminderOf(doc) {
  const needed = [...doc.pictures.keys()].filter(needsOf(doc).uses);
  return needed.length > 0
    ? `Keep ${needed.join(", ")} beside it, or use Export for one file with all inside.`
    : "";
}

/** @param {unknown} error What a browser's dialog for files has thrown. */
export function reportUnlessCancelled(error) {
  if (!(error instanceof DOMException && error.name === "AbortError")) notify(messageOf(error));
  return undefined;
}

/** @type {(store: Store, doc: Doc, handle: FileSystemFileHandle, text: string) => void} */
export function linkToFile(store, doc, handle, text) {
  doc.data.file = { handle, text };
  doc.countChange();
  store.library.save(doc);
  store.emit("change");
}

/**
 * Writes the text to the file that it was opened from, or asks for one. A browser that cannot downloads it.
 * @param {Store} store
 */
export async function saveDocument(store) {
  const { current: doc } = store;
  const { file } = doc.data;
  if (doc.text === undefined || !(file || window.showSaveFilePicker))
    return downloadDocument(doc, store.viewer);
  const text = asShown(doc, doc.text);
  const handle =
    file?.handle ??
    (await showSaveFilePicker({ suggestedName: fileName(doc) }).catch(reportUnlessCancelled));
  if (!handle) return;
  try {
    if ((await handle.requestPermission({ mode: "readwrite" })) !== "granted")
      throw new Error("the browser did not allow it.");
    const old = new Uint8Array(await (await handle.getFile()).arrayBuffer());
    const question = `${handle.name} has changed since this page read it. Write over those changes?`;
    if (file && declareUtf8(decode(old)) !== file.text && !confirm(question)) return;
    const stream = await handle.createWritable();
    // The page has one kind of line ending, and a file keeps its own.
    await stream.write(old.includes("\r".charCodeAt(0)) ? text.replaceAll("\n", "\r\n") : text);
    await stream.close();
  } catch (error) {
    return notify(`${handle.name} is not saved: ${messageOf(error)} Download saves a copy.`);
  }
  linkToFile(store, doc, handle, text);
  notify(`Saved ${handle.name}. ${reminderOf(doc)}`);
}
