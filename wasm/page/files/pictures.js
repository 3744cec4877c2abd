// Which document a picture is meant for. A browser tells nothing of folders, so names decide.

import { play, spareViewer, warningsOf } from "../engine/play.js";

/** @typedef {import("../documents/document.js").Doc} Doc */
/** @typedef {import("../documents/document.js").Files} Files */

/** How the engine ends the warning for a texture that it has to do without. */
const WITHOUT_TEXTURE = "so a soft disc is drawn";

/**
 * Tries a document, and returns what it would do with a picture of any name.
 * @param {Doc} doc
 */
export function needsOf(doc) {
  const viewer = spareViewer();
  const { problem, requested } = play(viewer, doc);
  const paths = requested.map((path) => path.toLowerCase());
  const names = new Set(paths.flatMap((path) => [path, path.replace(/.*[/\\]/s, "")]));
  const own = new Set([...doc.pictures.keys()].map((name) => name.toLowerCase()));
  // A Particle Designer file names a picture even when it has one inside.
  const isShort = warningsOf(viewer).some(({ message }) => message.endsWith(WITHOUT_TEXTURE));
  const uses = (/** @type {string} */ name) => names.has(name.toLowerCase());
  return {
    uses,
    /** A text with a problem may be about to name any picture. */
    mayUse: (/** @type {string} */ name) => problem !== undefined || uses(name),
    lacks: (/** @type {string} */ name) => isShort && uses(name) && !own.has(name.toLowerCase()),
  };
}

/**
 * @param {Files} pictures
 * @param {(name: string) => boolean} isWanted
 * @returns {Files}
 */
export function select(pictures, isWanted) {
  return new Map([...pictures].filter(([name]) => isWanted(name)));
}

/**
 * Deals out pictures that came with no effect. Each goes to every document that lacks it, or else
 * to the one that shows. `unused` has those that no text names.
 * @param {Files} pictures
 * @param {Doc[]} docs
 * @param {Doc} current
 */
export function deal(pictures, docs, current) {
  const own = docs.filter((doc) => doc.text !== undefined && (doc.isEdited || !doc.data.isBuiltIn));
  const shares = new Map(own.map((doc) => [doc, select(pictures, needsOf(doc).lacks)]));
  const left = select(pictures, (name) => ![...shares.values()].some((share) => share.has(name)));
  if (current.text !== undefined) {
    shares.set(current, new Map([...(shares.get(current) ?? []), ...left]));
  }
  const { uses } = needsOf(current);
  return {
    shares: [...shares].filter(([, share]) => share.size > 0),
    unused: select(left, (name) => !uses(name)),
  };
}
