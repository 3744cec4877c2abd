// The viewer's keys, and the help that lists those which work in the scene that shows.

import { saveDocument } from "../files/saving.js";
import { TICK_RATE } from "../layers/axis.js";
import { burst } from "../stage/pointer.js";
import { toggleHud } from "../stage/transport.js";
import { canZoom, pan, zoomBy } from "../stage/view.js";
import { WHOLE_FRAME } from "../store.js";
import { byId, make } from "../ui/dom.js";
import { onArrows } from "../ui/drag.js";
import { hasOwnUndo, isTaken } from "../ui/focus.js";

/**
 * @typedef {object} Binding
 * @property {string} key As `KeyboardEvent.key` has it, in lower case.
 * @property {string} label
 * @property {string} meaning
 * @property {() => void} action
 * @property {() => boolean} [when] It works only while this is so.
 */

/** Holding one of these is one press. */
const TOGGLES = [" ", "i", "h"];

/**
 * @param {import("../store.js").Store} store
 * @returns {Binding[]}
 */
function bindings(store) {
  const { viewer } = store;
  const act = (/** @type {() => void} */ change) => () => store.act(change);
  const isNotGame = () => !viewer.isGame();
  const isPattern = () => viewer.isPattern();
  const [hasRank, zooms] = [() => viewer.hasRank(), () => canZoom(store)];
  const isEffect = () => store.current.text !== undefined && !isPattern();
  /** @type {[string, string, string, Binding["action"], Binding["when"]?][]} */
  const rows = [
    ["arrowright", "→", "next scene", () => store.skip(1), isNotGame],
    ["arrowleft", "←", "previous scene", () => store.skip(-1), isNotGame],
    ["pagedown", "PgDn", "next scene", () => store.skip(1)],
    ["pageup", "PgUp", "previous scene", () => store.skip(-1)],
    [" ", "Space", "pause", act(() => viewer.togglePause())],
    [".", ".", "step on", act(() => viewer.step())],
    [",", ",", "step back", act(() => viewer.rewind(1))],
    ["backspace", "Backspace", "rewind a second", act(() => viewer.rewind(TICK_RATE))],
    ["s", "S", "slow down time", act(() => viewer.slowDown())],
    ["r", "R", "restart", act(() => viewer.restart())],
    ["n", "N", "new seed", () => store.reseed(), () => store.current.data.kind !== "replay"],
    ["-", "-", "lower the rank", () => store.changeRank(() => viewer.changeRank(-1)), hasRank],
    ["+", "+", "raise the rank", () => store.changeRank(() => viewer.changeRank(1)), hasRank],
    ["b", "B", "fire a burst", () => burst(store), isEffect],
    ["[", "[", "zoom out", () => zoomBy(store, Math.SQRT1_2), zooms],
    ["]", "]", "zoom in", () => zoomBy(store, Math.SQRT2), zooms],
    ["0", "0", "show the whole frame", () => store.setView(WHOLE_FRAME), zooms],
    ["/", "/", "find a key", () => document.getElementById("find-key")?.focus(), isEffect],
    ["i", "I", "hide the HUD", toggleHud],
    ["h", "H", "this help", () => byId("help").togglePopover()],
  ];
  return rows.map(([key, label, meaning, action, when]) => ({ key, label, meaning, action, when }));
}

/** @param {import("../store.js").Store} store */
function listenToCommands(store) {
  // The browser's own history knows nothing of Revert, of other scenes or of earlier visits.
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || hasOwnUndo(event)) return;
    // A layout with no Latin letters has these shortcuts where an English one does.
    const isLatin = /^[ -~]+$/.test(event.key);
    const letter = (isLatin ? event.key : event.code.replace("Key", "")).toLowerCase();
    if (letter !== "z" && letter !== "s" && !(letter === "y" && event.ctrlKey)) return;
    event.preventDefault();
    if (letter === "s") saveDocument(store);
    else store.travel(letter === "y" || event.shiftKey ? "redo" : "undo");
  });
  byId("sheet").addEventListener("beforeinput", (event) => {
    if (!event.inputType.startsWith("history") || hasOwnUndo(event)) return;
    event.preventDefault();
    store.travel(event.inputType === "historyUndo" ? "undo" : "redo");
  });
}

/** @param {import("../store.js").Store} store */
export function listenToKeys(store) {
  const all = bindings(store);
  const working = () => all.filter(({ when }) => when?.() ?? true);
  const showHelp = () => {
    const rows = working().map(({ label, meaning }) => [label, meaning]);
    if (store.isEffect) rows.push(["drag, click", "move the emitter, fire a burst"]);
    if (canZoom(store)) rows.push(["Shift+arrows", "pan, as does a drag with Shift"]);
    if (store.current.text !== undefined)
      rows.push(["Ctrl+Z", "undo, or redo with Shift"], ["Ctrl+S", "save"]);
    const guide = byId(store.current.isArena ? "arena-keys" : "game-keys");
    const gameKeys = store.viewer.isGame() ? [...guide.children] : [];
    byId("keys").replaceChildren(
      ...gameKeys.map((element) => element.cloneNode(true)),
      ...rows.flatMap(([label, meaning]) => [make("dt", label), make("dd", meaning)]),
    );
  };
  showHelp();
  byId("help").addEventListener("beforetoggle", showHelp);
  store.on("choice", showHelp);

  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || isTaken(event)) return;
    if (event.shiftKey && canZoom(store))
      onArrows((right, down) => pan(store, -4 * right, -4 * down))(event);
    if (event.defaultPrevented) return;
    // On many keyboards the two share a key.
    const pressed = event.key.toLowerCase().replace("=", "+");
    const binding = working().find(({ key }) => key === pressed);
    if (!binding) return;
    event.preventDefault();
    if (!(event.repeat && TOGGLES.includes(pressed))) binding.action();
  });
  // Else Space would press the last button that was clicked again, in place of pausing.
  addEventListener("click", ({ target, detail }) => {
    const button = target instanceof Element && target.closest("button");
    if (
      detail === 0 ||
      !button ||
      ![button, document.body].some((it) => it === document.activeElement) ||
      button.matches(".handle, dialog *")
    )
      return;
    const part = button.closest("#layers, #inspector");
    if (part instanceof HTMLElement) part.focus({ preventScroll: true });
    else button.blur();
  });
  listenToCommands(store);
}
