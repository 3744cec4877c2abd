// Keeps the stage, the gallery, the editor and the address on the same entry.

import instantiate, { decode } from "../generated/viewer.js";
import { byId, notify, setText } from "./dom.js";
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

function updateLink() {
  clearTimeout(linkTimer);
  linkTimer = setTimeout(() => writeLink(current, stage.viewer.seed()), LINK_DELAY_MILLISECONDS);
}

/** @param {string | undefined} text */
function edit(text) {
  current.text = text;
  document.body.classList.toggle("game", text === undefined);
  editor.show(fileName(current), text, stage.load(current));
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
 */
function open(name, contents) {
  const same = gallery.entries.find((entry) => entry.name === name && entry.text === contents);
  choose(same ?? gallery.add(fileEntry(name, contents)));
}

function followLink() {
  const { name, seed, text } = readLink();
  const parsed = parseSeed(seed ?? "0");
  if (parsed === undefined) notify(`The link's seed is not valid. ${SEED_ADVICE}`);
  stage.setSeed(parsed ?? 0n);
  if (text !== null) return open(name || "effect", decode(new TextEncoder().encode(text)));
  const scene = gallery.entries.find((entry) => entry.isBuiltIn && entry.name === name);
  if (name !== null && !scene) notify(`The link's scene, ${name.slice(0, 60)}, is not built in.`);
  choose(scene ?? current);
}

async function share() {
  if (current.replay) return notify("A link cannot carry a replay. Download it instead.");
  if (!writeLink(current, stage.viewer.seed())) {
    return notify("This file is too long for a link. Download it instead.");
  }
  try {
    await navigator.clipboard.writeText(location.href);
    notify("Copied a link to this effect and seed.");
  } catch {
    notify("Copy the link from the address bar: it carries this effect and seed.");
  }
}

choose(current);
followLink();
addEventListener("hashchange", followLink);
listenToFiles(open);
listenToGame(stage);
listenToPointer(stage);
listenToKeys(stage, (count) => {
  const { entries } = gallery;
  choose(entries[(entries.indexOf(current) + count + entries.length) % entries.length]);
});
byId("share").addEventListener("click", share);
byId("revert").addEventListener("click", () => edit(current.original));
byId("download").addEventListener("click", () => {
  const contents = current.text ?? current.replay ?? stage.viewer.replay()?.slice();
  download(fileName(current), contents ?? "");
});
