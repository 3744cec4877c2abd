// The viewer's keys, and the help that lists those which work in the scene that shows.

import { byId, make } from "./dom.js";
import { burst } from "./pointer.js";
import { TICK_RATE } from "./stage.js";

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
 * Whether the browser, or the element that has the focus, has its own use for a key.
 * @param {KeyboardEvent} event
 */
export function isTaken({ target, key, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return true;
  if (!(target instanceof Element)) return false;
  if (target.matches("[type=range]")) return /^(Arrow|Page)/.test(key);
  return target.matches("input, textarea") || (target.matches("button") && key === " ");
}

/**
 * @param {import("./workspace.js").Workspace} workspace
 * @returns {Binding[]}
 */
function bindings(workspace) {
  const { stage } = workspace;
  const { viewer } = stage;
  const act = (/** @type {() => void} */ change) => () => stage.act(change);
  const isNotGame = () => !viewer.isGame();
  const isPattern = () => viewer.isPattern();
  const isEffect = () => workspace.current.text !== undefined && !isPattern();
  /** @type {[string, string, string, Binding["action"], Binding["when"]?][]} */
  const rows = [
    ["arrowright", "→", "next scene", () => workspace.skip(1), isNotGame],
    ["arrowleft", "←", "previous scene", () => workspace.skip(-1), isNotGame],
    ["pagedown", "PgDn", "next scene", () => workspace.skip(1)],
    ["pageup", "PgUp", "previous scene", () => workspace.skip(-1)],
    [" ", "Space", "pause", act(() => viewer.togglePause())],
    [".", ".", "step on", act(() => viewer.step())],
    [",", ",", "step back", act(() => viewer.rewind(1))],
    ["backspace", "Backspace", "rewind a second", act(() => viewer.rewind(TICK_RATE))],
    ["s", "S", "slow down time", act(() => viewer.slowDown())],
    ["r", "R", "restart", () => stage.restart()],
    ["n", "N", "new seed", () => stage.reseed(), () => workspace.current.data.kind !== "replay"],
    ["-", "-", "lower the rank", () => stage.changeRank(-1), isPattern],
    ["+", "+", "raise the rank", () => stage.changeRank(1), isPattern],
    ["b", "B", "fire a burst", () => burst(stage), isEffect],
    ["i", "I", "hide the HUD", () => stage.toggleHud()],
    ["h", "H", "this help", () => byId("help").togglePopover()],
  ];
  return rows.map(([key, label, meaning, action, when]) => ({ key, label, meaning, action, when }));
}

/** @param {import("./workspace.js").Workspace} workspace */
function listenToUndo(workspace) {
  // The browser's own history knows nothing of Revert, of other scenes or of earlier visits.
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.target === byId("seed")) return;
    // A layout with no Latin letters has these shortcuts where an English one does.
    const isLatin = /^[ -~]+$/.test(event.key);
    const letter = (isLatin ? event.key : event.code.replace("Key", "")).toLowerCase();
    if (letter !== "z" && !(letter === "y" && event.ctrlKey)) return;
    event.preventDefault();
    workspace.travel(letter === "y" || event.shiftKey ? "redo" : "undo");
  });
  byId("text").addEventListener("beforeinput", (event) => {
    if (!event.inputType.startsWith("history")) return;
    event.preventDefault();
    workspace.travel(event.inputType === "historyUndo" ? "undo" : "redo");
  });
}

/** @param {import("./workspace.js").Workspace} workspace */
export function listenToKeys(workspace) {
  const all = bindings(workspace);
  const working = () => all.filter(({ when }) => when?.() ?? true);
  const showHelp = () => {
    const rows = working().map(({ label, meaning }) => [label, meaning]);
    if (workspace.current.text !== undefined) rows.push(["Ctrl+Z", "undo, or redo with Shift"]);
    const guide = byId(workspace.current.isArena ? "arena-keys" : "game-keys");
    const gameKeys = workspace.stage.viewer.isGame() ? [...guide.children] : [];
    byId("keys").replaceChildren(
      ...gameKeys.map((element) => element.cloneNode(true)),
      ...rows.flatMap(([label, meaning]) => [make("dt", label), make("dd", meaning)]),
    );
  };
  showHelp();
  workspace.stage.addEventListener("load", showHelp);

  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || isTaken(event)) return;
    // On many keyboards the two share a key.
    const pressed = event.key.toLowerCase().replace("=", "+");
    const binding = working().find(({ key }) => key === pressed);
    if (!binding) return;
    event.preventDefault();
    if (!(event.repeat && TOGGLES.includes(pressed))) binding.action();
  });
  // Else Space would press the last button that was clicked again, in place of pausing.
  addEventListener("click", ({ target, detail }) => {
    if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
  });
  listenToUndo(workspace);
}
