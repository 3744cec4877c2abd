// Mouse, touch and keys.

import { byId, make } from "./dom.js";
import { TICK_RATE } from "./stage.js";

/** @typedef {import("./stage.js").Stage} Stage */

/** A press that moves farther than this many CSS pixels is a drag. */
const TAP_RADIUS = 6;

/** @param {Stage} stage */
function burst({ viewer }) {
  if (viewer.isPaused()) return;
  viewer.setButton("burst", true);
  viewer.setButton("burst", false);
}

/** @param {Stage} stage */
export function listenToPointer(stage) {
  const { canvas, viewer } = stage;
  /** @type {{ start: PointerEvent, isDrag: boolean } | undefined} */
  let press;

  /** @param {PointerEvent} event */
  const point = ({ clientX, clientY }) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    // A ship goes by how far the pointer moves, so that may leave the picture.
    const share = (/** @type {number} */ part) =>
      viewer.isGame() ? part : Math.min(Math.max(part, 0), 1);
    const [x, y] = [share((clientX - left) / width), share((clientY - top) / height)];
    viewer.pointAt(x * canvas.width, y * canvas.height, canvas.width, canvas.height);
  };
  /** @param {PointerEvent} event */
  const release = (event) => {
    if (press?.start.pointerId !== event.pointerId) return;
    if (!press.isDrag && event.type === "pointerup") burst(stage);
    viewer.setButton("grab", false);
    press = undefined;
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (press) return;
    press = { start: event, isDrag: viewer.isGame() };
    canvas.setPointerCapture(event.pointerId);
    point(event);
    viewer.setButton("grab", press.isDrag);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (press && press.start.pointerId !== event.pointerId) return;
    point(event);
    if (!press) return;
    const { clientX, clientY } = press.start;
    press.isDrag ||= Math.hypot(event.clientX - clientX, event.clientY - clientY) > TAP_RADIUS;
    viewer.setButton("grab", press.isDrag);
  });
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);
  // A finger leaves as it lifts, before a tick has seen where it tapped.
  canvas.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType === "mouse") viewer.pointAway();
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}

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
 * @param {Stage} stage
 * @param {(count: number) => void} skip Goes that many scenes on.
 */
export function listenToKeys(stage, skip) {
  /** @type {[key: string, label: string, meaning: string, action: () => void][]} */
  const keys = [
    ["arrowright", "→", "next scene", () => skip(1)],
    ["arrowleft", "←", "previous scene", () => skip(-1)],
    ["pagedown", "PgDn", "next, also in the game", () => skip(1)],
    ["pageup", "PgUp", "previous", () => skip(-1)],
    [" ", "Space", "pause", () => stage.act((viewer) => viewer.togglePause())],
    [".", ".", "step on", () => stage.act((viewer) => viewer.step())],
    [",", ",", "step back", () => stage.act((viewer) => viewer.rewind(1))],
    ["backspace", "Backspace", "rewind a second", () => stage.act((v) => v.rewind(TICK_RATE))],
    ["s", "S", "slow down", () => stage.act((viewer) => viewer.slowDown())],
    ["r", "R", "restart", () => stage.restart()],
    ["n", "N", "new seed", () => stage.reseed()],
    ["-", "-", "lower a pattern's rank", () => stage.act((viewer) => viewer.changeRank(-1))],
    ["+", "+", "raise it", () => stage.act((viewer) => viewer.changeRank(1))],
    ["b", "B", "fire a burst", () => burst(stage)],
    ["i", "I", "hide the HUD", () => stage.toggleHud()],
    ["h", "H", "this help", () => byId("help").togglePopover()],
  ];
  for (const [, label, meaning] of keys) {
    byId("keys").append(make("dt", label), make("dd", meaning));
  }
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || isTaken(event)) return;
    // On many keyboards the two share a key.
    const pressed = event.key.toLowerCase().replace("=", "+");
    const binding = keys.find(([key]) => key === pressed);
    if (!binding) return;
    event.preventDefault();
    binding[3]();
  });
  // Else Space would press the last button that was clicked again, in place of pausing.
  addEventListener("click", ({ target, detail }) => {
    if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
  });
}
