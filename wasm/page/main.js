// Keeps the stage, the gallery, the editor and the address on the same entry.

import instantiate, { decode } from "../generated/viewer.js";
import { byId, make, notify, setText } from "./dom.js";
import { Editor } from "./editor.js";
import { builtInEntries, fileEntry, fileName, isEdited } from "./entry.js";
import { download, listenToFiles } from "./files.js";
import { Gallery } from "./gallery.js";
import { listenToGame } from "./game.js";
import { listenToKeys, listenToPointer } from "./input.js";
import { parseSeed, readLink, SEED_ADVICE, writeLink } from "./link.js";
import { Stage } from "./stage.js";

/** @typedef {import("./entry.js").Entry} Entry */

/** Browsers ignore a page that changes its address many times a second. */
const LINK_DELAY_MILLISECONDS = 300;

const { memory } = await instantiate({
  module_or_path: new URL("../generated/viewer_bg.wasm", import.meta.url),
}).catch((error) => {
  setText(byId("title"), "The engine did not load");
  setText(byId("description"), `It needs WebAssembly with SIMD. ${error}`);
  throw error;
});

const stage = new Stage(memory, updateLink);
const gallery = new Gallery(memory, choose);
const editor = new Editor(edit);
let [current] = builtInEntries().map((entry) => gallery.add(entry));
let linkTimer = 0;
/** Every image so far, for effects that are opened later. @type {import("./entry.js").Images} */
const shelf = new Map();

function updateLink() {
  clearTimeout(linkTimer);
  linkTimer = setTimeout(() => writeLink(current, stage.viewer.seed()), LINK_DELAY_MILLISECONDS);
}

/** @param {string | undefined} text */
function edit(text) {
  current.text = text;
  document.body.classList.toggle("game", text === undefined);
  const problem = stage.load(current);
  editor.show(fileName(current), text, problem);
  const warnings = problem ? [] : stage.viewer.warnings();
  byId("warnings").replaceChildren(...warnings.map((warning) => make("li", warning)));
  byId("flip").hidden = problem !== undefined || !stage.viewer.isImported();
  byId("flip").ariaPressed = String(current.isFlipped === true);
  byId("revert").hidden = !isEdited(current);
  updateLink();
}

/** @param {Entry} entry */
function choose(entry) {
  current = entry;
  document.title = `${entry.name} - Pyrotick`;
  gallery.mark(entry);
  byId("scroller").scrollTop = 0;
  edit(entry.text);
}

/**
 * A file gets a place of its own in the gallery, so it never overwrites an edit.
 * @param {string} name
 * @param {import("./files.js").Contents} contents
 * @param {Pick<Entry, "images" | "isFlipped">} extras
 */
function open(name, contents, extras = { images: new Map(shelf) }) {
  const same = gallery.entries.find((entry) => entry.name === name && entry.text === contents);
  const entry = same ?? gallery.add(fileEntry(name, contents));
  const images = new Map([...(entry.images ?? []), ...(extras.images ?? [])]);
  choose(Object.assign(entry, extras, { images }));
}

/**
 * Images that come alone are meant for the effect that is playing.
 * @param {import("./entry.js").Images} images
 * @param {boolean} areAlone
 */
function takeImages(images, areAlone) {
  for (const [name, bytes] of images) shelf.set(name, bytes);
  if (!areAlone || current.text === undefined) return;
  current.images = new Map([...(current.images ?? []), ...images]);
  edit(current.text);
  const unused = [...images.keys()].find((name) => !current.usedImages?.includes(name));
  if (unused) notify(`To draw with it, give a layer the line: texture = ${JSON.stringify(unused)}`);
}

function followLink() {
  const { name, seed, text, ...extras } = readLink();
  const parsed = parseSeed(seed ?? "0");
  if (parsed === undefined) notify(`The link's seed is not valid. ${SEED_ADVICE}`);
  stage.setSeed(parsed ?? 0n);
  if (text !== null) return open(name || "effect", decode(new TextEncoder().encode(text)), extras);
  const scene = gallery.entries.find((entry) => entry.isBuiltIn && entry.name === name);
  if (name !== null && !scene) notify(`The link's scene, ${name.slice(0, 60)}, is not built in.`);
  choose(scene ?? current);
}

async function share() {
  if (current.replay) return notify("A link cannot carry a replay. Download it instead.");
  const { fits, lost } = writeLink(current, stage.viewer.seed());
  if (!fits) return notify("This file is too long for a link. Download it instead.");
  const loss = lost.length > 0 ? ` It has no room for ${lost.join(", ")}: send that as well.` : "";
  try {
    await navigator.clipboard.writeText(location.href);
    notify(`Copied a link to this effect and seed.${loss}`);
  } catch {
    notify(`Copy the link from the address bar: it carries this effect and seed.${loss}`);
  }
}

choose(current);
followLink();
addEventListener("hashchange", followLink);
listenToFiles(open, takeImages);
listenToGame(stage);
listenToPointer(stage);
listenToKeys(stage, (count) => {
  const { entries } = gallery;
  choose(entries[(entries.indexOf(current) + count + entries.length) % entries.length]);
});
byId("share").addEventListener("click", share);
byId("flip").addEventListener("click", () => {
  current.isFlipped = !current.isFlipped;
  edit(current.text);
});
byId("revert").addEventListener("click", () => edit(current.original));
byId("download").addEventListener("click", () => {
  const contents = current.text ?? current.replay ?? stage.viewer.replay()?.slice();
  download(fileName(current), contents ?? "");
});
