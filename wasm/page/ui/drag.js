// Moving things, by a pointer or by the arrow keys.

import { clamp } from "../keys/scale.js";

/** A press has to move this many CSS pixels to be a drag, so that a click changes nothing. */
const SLACK = 2;

/**
 * Follows a press until it ends, wherever it goes.
 * @param {PointerEvent} press
 * @param {(right: number, down: number) => void} onMove How far it is from its start, in CSS pixels. With Shift, it
 *   moves a fifth as fast.
 * @param {() => void} [onEnd]
 */
export function follow(press, onMove, onEnd) {
  if (press.button !== 0) return onEnd?.();
  press.stopPropagation();
  const listening = new AbortController();
  let [last, right, down, isDrag] = [press, 0, 0, false];
  const listen = (
    /** @type {"pointermove" | "pointerup" | "pointercancel"} */ type,
    /** @type {(event: PointerEvent) => void} */ listener,
  ) =>
    addEventListener(type, (event) => event.pointerId === press.pointerId && listener(event), {
      signal: listening.signal,
    });
  listen("pointermove", (event) => {
    const pace = event.shiftKey ? 0.2 : 1;
    right += (event.clientX - last.clientX) * pace;
    down += (event.clientY - last.clientY) * pace;
    last = event;
    isDrag ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) >= SLACK;
    if (isDrag) onMove(right, down);
  });
  const end = () => {
    listening.abort();
    document.body.classList.remove("dragging");
    onEnd?.();
  };
  listen("pointerup", end);
  listen("pointercancel", end);
  document.body.classList.add("dragging");
}

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * A listener for the arrow keys. With Shift, each press is ten steps.
 * @param {(right: number, down: number) => void} onStep
 */
export const onArrows = (onStep) => (/** @type {KeyboardEvent} */ event) => {
  const steps = ARROWS[event.key]?.map((step) => step * (event.shiftKey ? 10 : 1));
  if (!steps || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  onStep(steps[0], steps[1]);
};

/**
 * The size of the element that `selector` finds around an event's target, and where in it the event is, from 0 to 1.
 * @param {MouseEvent} event
 * @param {string} selector
 */
export function within({ target, clientX, clientY }, selector) {
  const element = /** @type {Element} */ (/** @type {Element} */ (target).closest(selector));
  const { left, top, width, height } = element.getBoundingClientRect();
  return { width, height, x: (clientX - left) / width, y: (clientY - top) / height };
}

/** @param {number} share */
export const percent = (share) => `${100 * clamp(share, 0, 1)}%`;
