// The buttons of the header, and of the bar above the controls and the text.

import { Doc, fileName } from "../documents/document.js";
import { tomlOf } from "../export/job.js";
import { downloadDocument, saveDocument } from "../files/saving.js";
import { byId, messageOf, notify } from "../ui/dom.js";

/** @import { Store } from "../store.js" */

/**
 * The file that it came from keeps its card.
 * @param {Store} store
 */
function makeEditable(store) {
  const { current: doc, library } = store;
  try {
    store.choose(library.add(Doc.opened(fileName(doc).replace(/\.\w+$/, ".toml"), tomlOf(doc))));
  } catch (error) {
    notify(messageOf(error));
  }
}

/**
 * A built-in scene keeps its name, so a copy of it gets the new one.
 * @param {Store} store
 */
function rename(store) {
  const { current: doc, library } = store;
  const old = fileName(doc);
  const typed = prompt("The name of this document, and of its files", old)?.trim();
  if (!typed || typed === old) return;
  const name = /\.\w+$/.test(typed) ? typed : typed + old.slice(old.lastIndexOf("."));
  if (doc.data.isBuiltIn) store.choose(library.add(doc.copy(name)));
  else store.edit(() => library.rename(doc, name));
}

/** @param {Store} store */
function showButtons({ current: doc, viewer }) {
  const { history, isBuiltIn, file, kind } = doc.data;
  const hasText = doc.text !== undefined;
  const shown = {
    flip: viewer.canFlip() || doc.isFlipped,
    convert: viewer.isImported(),
    revert: doc.isEdited,
    remove: !isBuiltIn,
    undo: hasText,
    redo: hasText,
    save: hasText && (file !== undefined || "showSaveFilePicker" in window),
    export: kind !== "game",
  };
  for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
  for (const [direction, steps] of Object.entries(history))
    byId(direction, HTMLButtonElement).disabled = steps.length === 0;
  byId("flip").ariaPressed = String(doc.isFlipped);
  byId("save").classList.toggle("unsaved", file !== undefined && file.text !== doc.text);
  byId("save").title = file
    ? `Save to ${file.handle.name}`
    : "Save as a file, which later saves then write to";
  Object.assign(byId("file-name"), { textContent: fileName(doc), disabled: kind === "game" });
  document.title = `${doc.name} - Pyrotick`;
  document.body.classList.toggle("compiled", kind === "compiled");
}

/** @type {(store: Store, address: import("../files/address.js").Address) => void} */
export function mountToolbar(store, address) {
  const buttons = {
    share: () => address.share(),
    "play-game": () => {
      const game = store.library.docs.find((doc) => doc.data.kind === "game" && !doc.isArena);
      if (game && game !== store.current) store.choose(game);
      document.body.classList.remove("windowed");
    },
    undo: () => store.travel("undo"),
    redo: () => store.travel("redo"),
    flip: () => store.edit((doc) => doc.change({ isFlipped: !doc.isFlipped })),
    "file-name": () => rename(store),
    convert: () => makeEditable(store),
    revert: () => store.edit((doc) => doc.revert()),
    remove: () => {
      const question = `Remove ${store.current.name} from this browser? This cannot be undone.`;
      if (confirm(question)) store.removeCurrent();
    },
    save: () => saveDocument(store),
    download: () => downloadDocument(store.current, store.viewer),
  };
  for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
  const tabs = [...byId("tabs").querySelectorAll("button")];
  for (const tab of tabs) {
    tab.addEventListener("click", () => {
      document.body.dataset.panel = tab.value;
      for (const other of tabs) other.ariaPressed = String(other === tab);
    });
  }
  store.on("change", () => showButtons(store));
}
