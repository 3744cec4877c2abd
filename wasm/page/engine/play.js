// From a document to a running scene.

import { Pictures, Viewer } from "../../generated/viewer.js";

/** @typedef {import("../documents/document.js").Doc} Doc */
/** @typedef {import("../documents/document.js").Files} Files */
/** @typedef {{ message: string, line?: number, column?: number, text: string }} Problem */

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
 * The caller frees it.
 * @param {Files} files
 */
export function forEngine(files) {
  const pictures = new Pictures();
  for (const [name, bytes] of files) pictures.addFile(name, bytes);
  return pictures;
}

/**
 * @param {import("../../generated/viewer.js").Problem} problem It is freed.
 * @returns {Problem}
 */
function copied(problem) {
  const { message, line, column, text } = problem;
  problem.free();
  return { message, line, column, text };
}

/** @param {Viewer} viewer */
export const warningsOf = (viewer) => viewer.warnings().map(copied);

/**
 * Where a problem is in the text that it was found in, if it has a place.
 * @param {string} text
 * @param {Problem} problem
 */
export function offsetOf(text, { line, column = 1 }) {
  if (line === undefined) return undefined;
  const lines = text.split("\n", line);
  // The engine counts whole characters, and JavaScript the halves of some.
  const before = [...(lines.pop() ?? "")].slice(0, column - 1).join("");
  return [...lines, before].join("\n").length;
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
  const pictures = forEngine(doc.pictures);
  const bytes = text === undefined ? doc.bytes : new TextEncoder().encode(text);
  const refusal =
    doc.data.kind === "game"
      ? viewer.loadBuiltIn(doc.name)
      : viewer.loadFile(doc.name, bytes ?? new Uint8Array(), pictures, doc.isFlipped, isEdit);
  const requested = pictures.requested();
  pictures.free();
  return { problem: refusal && copied(refusal), requested };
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
  const earlier = lastGoodText === undefined ? undefined : load(viewer, doc, lastGoodText, isEdit);
  const isBlank = earlier === undefined || earlier.problem !== undefined;
  if (isBlank) load(viewer, doc, BLANK);
  return { problem, requested: [...requested, ...(earlier?.requested ?? [])], isBlank };
}
