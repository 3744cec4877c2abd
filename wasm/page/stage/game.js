// The game's keys and its buttons for a finger. Dragging is the pointer's, as for any scene.

import { byId } from "../ui/dom.js";
import { isTaken } from "../ui/focus.js";

/** By `code`, which neither Shift nor the layout changes. */
const KEYS = new Map([
  ["ArrowLeft", "left"],
  ["ArrowRight", "right"],
  ["ArrowUp", "up"],
  ["ArrowDown", "down"],
  ["KeyZ", "fire"],
  // It has the letter Z on a QWERTZ keyboard.
  ["KeyY", "fire"],
  ["KeyX", "bomb"],
  ["ShiftLeft", "slow"],
  ["ShiftRight", "slow"],
]);

/**
 * Call it before `listenToKeys`, so that the game gets the arrows first.
 * @param {import("../store.js").Store} store
 */
export function listenToGame(store) {
  const { viewer } = store;
  addEventListener("keydown", (event) => {
    const button = KEYS.get(event.code);
    if (!button || !viewer.isGame()) return;
    // The slider keeps the focus after a rewind, but its arrows only while the game is paused.
    const isFromSlider = event.target === byId("rewind") && event.key.startsWith("Arrow");
    if (isTaken(event) && !(isFromSlider && !viewer.isPaused())) return;
    event.preventDefault();
    // The arrow that leads here from the scene before may still be held.
    if (!event.repeat) store.act(() => viewer.setButton(button, true));
  });
  addEventListener("keyup", ({ code }) => {
    const button = KEYS.get(code);
    if (button) viewer.setButton(button, false);
  });
  // Another window gets the release of a key that is held as the focus leaves.
  addEventListener("blur", () => viewer.setButton("all", false));

  for (const name of ["slow", "bomb"]) {
    const button = byId(name);
    button.addEventListener("pointerdown", () => viewer.setButton(name, true));
    button.addEventListener("pointerleave", () => viewer.setButton(name, false));
    button.addEventListener("pointerup", () => viewer.setButton(name, false));
    button.addEventListener("contextmenu", (event) => event.preventDefault());
  }
  byId("leave-game").addEventListener("click", () => document.body.classList.add("windowed"));
}
