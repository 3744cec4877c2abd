// From a document to a running scene.

import { Pictures, Viewer } from "../generated/viewer.js";

/** @typedef {import("./documents/document.js").Doc} Doc */
/** @typedef {{ message: string, line?: number, column?: number }} Problem */

/** An effect that shows nothing, for a document that has never been right. */
const BLANK = 'rate = 1\ncolor = "#0000"';

/** @type {Viewer | undefined} */
let spare;

/** A viewer that is never on the stage, for trying documents and drawing their stills. */
export function spareViewer() {
  spare ??= new Viewer();
  return spare;
}

/**
 * Plays `doc` with that text, or says why the viewer plays on as it did.
 * @param {Viewer} viewer
 * @param {Doc} doc
 * @param {string | undefined} text
 * @param {boolean} isEdit
 * @returns {{ problem: Problem | undefined, requested: string[] }}
 */
function load(viewer, doc, text, isEdit = false) {
  const pictures = new Pictures();
  for (const [name, bytes] of doc.pictures) pictures.addFile(name, bytes);
  const bytes = text === undefined ? doc.bytes : new TextEncoder().encode(text);
  const refusal =
    doc.data.kind === "game"
      ? viewer.loadBuiltIn(doc.name)
      : viewer.loadFile(doc.name, bytes ?? new Uint8Array(), pictures, doc.isFlipped, isEdit);
  const requested = pictures.requested();
  pictures.free();
  const problem = refusal && {
    message: refusal.message,
    line: refusal.line,
    column: refusal.column,
  };
  refusal?.free();
  return { problem, requested };
}

/**
 * Plays `doc`. If its text has a problem, it plays the last text that had none, or else nothing.
 * `requested` has the names of the files that either text asks for.
 * @param {Viewer} viewer
 * @param {Doc} doc
 * @param {boolean} isPlaying Whether the viewer has its last good text already, and may play on.
 * @param {boolean} isEdit Whether it has any version of `doc`, whose particles may live on.
 */
export function play(viewer, doc, isPlaying = false, isEdit = false) {
  const { problem, requested } = load(viewer, doc, doc.text, isEdit);
  if (!problem) doc.data.lastGoodText = doc.text;
  if (!problem || isPlaying) return { problem, requested, isBlank: false };
  const { lastGoodText } = doc.data;
  const earlier = lastGoodText === undefined ? undefined : load(viewer, doc, lastGoodText);
  const isBlank = earlier === undefined || earlier.problem !== undefined;
  if (isBlank) load(viewer, doc, BLANK);
  return { problem, requested: [...requested, ...(earlier?.requested ?? [])], isBlank };
}
