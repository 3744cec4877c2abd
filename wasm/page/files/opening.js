// Files and links become documents. Each gets a card of its own, so it never overwrites an edit.

import { Doc, sameBytes } from "../documents/document.js";
import { withoutNumber } from "../documents/library.js";
import { addKey, labelOf } from "../effect/layers.js";
import { notify } from "../ui/dom.js";
import { parseRank, parseSeed, readLink, SEED_ADVICE } from "./link.js";
import { deal, needsOf, select } from "./pictures.js";
import { linkToFile } from "./saving.js";

/** @typedef {import("../documents/document.js").Files} Files */
/** @typedef {import("./files.js").Contents} Contents */
/** @typedef {import("../store.js").Store} Store */

/** Pictures that no text named when they came, for an effect that follows them. @type {Files} */
const unclaimed = new Map();

/**
 * The documents that have that name and those contents already.
 * @param {Store} store
 * @param {string} name
 * @param {Contents} contents
 */
function matching({ library }, name, contents) {
  return library.docs
    .filter((doc) => withoutNumber(doc.name) === withoutNumber(name))
    .filter((doc) =>
      typeof contents === "string" ? doc.text === contents : sameBytes(doc.bytes, contents),
    );
}

/**
 * Those of `pictures` that `doc` does not have.
 * @param {Doc} doc
 * @param {Files} pictures
 */
function newTo(doc, pictures) {
  return select(pictures, (name) => !sameBytes(doc.pictures.get(name), pictures.get(name)));
}

/**
 * Those of `files` that some rules name: the ones that show, or any among `files`. They go with
 * their rules as pictures do, and get no cards of their own.
 * @param {Store} store
 * @param {[name: string, contents: Contents][]} files
 * @returns {Files}
 */
function namedByRules({ current }, files) {
  const texts = files.flatMap(([name, text]) => (typeof text === "string" ? [{ name, text }] : []));
  const offered = new Map(texts.map(({ name, text }) => [name, new TextEncoder().encode(text)]));
  const others = files.length > 1 ? texts : [];
  const shown = current.text === undefined ? [] : [{ name: current.name, text: current.text }];
  const pictures = new Map([...current.pictures, ...offered]);
  const needs = [...others, ...shown].map(({ name, text }) =>
    needsOf(Doc.opened(name, text, { pictures })),
  );
  return select(offered, (name) => needs.some(({ uses }) => uses(name)));
}

/**
 * @param {Store} store
 * @param {[name: string, contents: Contents][]} files
 * @param {Files} images Those that were chosen or dropped with them.
 * @param {{ handles: Map<string, FileSystemFileHandle>, isDrop: boolean }} how They came.
 */
export function openFiles(store, files, images, { handles, isDrop }) {
  const named = namedByRules(store, files);
  const pictures = new Map([...images, ...named]);
  const left = new Map(pictures);
  for (const [name, contents] of files.filter(([name]) => !named.has(name))) {
    const [known] = matching(store, name, contents);
    const { mayUse, lacks } = needsOf(known ?? Doc.opened(name, contents));
    const own = new Map([...select(unclaimed, lacks), ...select(pictures, mayUse)]);
    for (const picture of own.keys()) left.delete(picture);
    const added = known && newTo(known, own);
    if (added?.size) store.edit((doc) => doc.addPictures(added), known);
    store.choose(known ?? store.library.add(Doc.opened(name, contents, { pictures: own })));
    const handle = handles.get(name);
    if (handle && typeof contents === "string") linkToFile(store, store.current, handle, contents);
  }
  if (left.size > 0) openPictures(store, left, isDrop && files.length === 0);
}

/**
 * @param {Store} store
 * @param {Files} pictures
 * @param {boolean} isAimed Whether they were dropped on the page by themselves.
 */
function openPictures(store, pictures, isAimed) {
  const { current, library } = store;
  const { shares, unused } = deal(pictures, library.docs, current);
  if (
    isAimed &&
    pictures.size === 1 &&
    unused.size === 1 &&
    store.outline &&
    store.selected !== undefined
  ) {
    for (const [name, bytes] of unused) unclaimed.set(name, bytes);
    return usePicture(store, "texture", unused);
  }
  const news = [];
  for (const [doc, share] of shares) {
    store.edit(() => doc.addPictures(share), doc);
    if (doc !== current) news.push(`${doc.name} now has ${[...share.keys()].join(", ")}.`);
  }
  // Rules stop at the first file that they lack, so they may have asked for more by now.
  const { uses } = needsOf(current);
  const spare = select(unused, (name) => !uses(name));
  for (const [name, bytes] of spare) unclaimed.set(name, bytes);
  const [name] = spare.keys();
  if (name !== undefined) {
    const line = `To draw with it, drop it on a layer, or write: texture = ${JSON.stringify(name)}`;
    news.push(current.text === undefined ? `Now open the effect that draws with ${name}.` : line);
  }
  if (news.length > 0) notify(news.join(" "));
}

/**
 * Makes a picture the value of a key of the selected layer.
 * @param {Store} store
 * @param {string} key
 * @param {Files} picture
 */
export function usePicture(store, key, picture) {
  const [[name], { selected }] = [picture.keys(), store];
  store.edit((doc) => doc.addPictures(picture, addKey(doc.text ?? "", selected, key, name)));
  notify(`${name} is now the ${key} of ${labelOf(store.outline?.layers ?? [], selected ?? 0)}.`);
}

/**
 * Shows what the page's address asks for.
 * @param {Store} store
 */
export function followLink(store) {
  const { name, text, pictures, isFlipped, ...fields } = readLink();
  const { library } = store;
  const [seed, rank] = [parseSeed(fields.seed ?? "0"), parseRank(fields.rank)];
  if (seed === undefined) notify(`The link's seed is not valid. ${SEED_ADVICE}`);
  if (fields.rank !== null && rank === undefined) {
    notify("The link's rank is not valid. A rank is a number from 0 to 1.");
  }
  store.configure({ seed: seed ?? 0n, rank });

  if (text !== undefined) {
    const known = matching(store, name || "effect", text).find(
      (doc) => doc.isFlipped === isFlipped && newTo(doc, pictures).size === 0,
    );
    const open = () => library.add(Doc.opened(name || "effect", text, { pictures, isFlipped }));
    return store.choose(known ?? open());
  }
  const scene = library.docs.find((doc) => doc.data.isBuiltIn && doc.name === name);
  if (name !== null && !scene) notify(`The link's scene, ${name.slice(0, 60)}, is not built in.`);
  if (scene?.isEdited) notify(`This is ${name} with your edits. Revert shows what the link means.`);
  store.choose(scene ?? store.current);
}
