// The mouse and fingers on the picture.

import { clamp } from "../keys/scale.js";
import { byId } from "../ui/dom.js";
import { canZoom, pan, zoomBy } from "./view.js";

/** @import { Store } from "../store.js" */

/** A press that moves farther than this many CSS pixels is a drag. */
const TAP_RADIUS = 6;

/** @param {Store} store */
export function burst({ viewer }) {
  if (viewer.isPaused()) return;
  viewer.setButton("burst", true);
  viewer.setButton("burst", false);
}

/**
 * @param {Store} store
 * @param {Map<number, PointerEvent>} movers
 * @param {PointerEvent} now
 */
function moveView(store, movers, now) {
  const before = movers.get(now.pointerId) ?? now;
  const other = [...movers.values()].find(({ pointerId }) => pointerId !== now.pointerId);
  movers.set(now.pointerId, now);
  pan(
    store,
    (now.clientX - before.clientX) / movers.size,
    (now.clientY - before.clientY) / movers.size,
  );
  if (!other) return;
  const gap = (/** @type {PointerEvent} */ it) =>
    Math.max(1, Math.hypot(it.clientX - other.clientX, it.clientY - other.clientY));
  const middle = {
    clientX: (now.clientX + other.clientX) / 2,
    clientY: (now.clientY + other.clientY) / 2,
  };
  zoomBy(store, gap(now) / gap(before), middle);
}

/** @param {Store} store */
export function listenToPointer(store) {
  const [{ viewer }, canvas] = [store, byId("picture", HTMLCanvasElement)];
  /** @type {{ start: PointerEvent, last: PointerEvent, isDrag: boolean } | undefined} */
  let press;
  /** The pointers that move the view, each as it was last seen. @type {Map<number, PointerEvent>} */
  const movers = new Map();

  /** @param {PointerEvent} event */
  const point = ({ clientX, clientY }) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    // A ship goes by how far the pointer moves, so that may leave the picture.
    const share = (/** @type {number} */ part) => (viewer.isGame() ? part : clamp(part, 0, 1));
    const [x, y] = [share((clientX - left) / width), share((clientY - top) / height)];
    viewer.pointAt(x * canvas.width, y * canvas.height, canvas.width, canvas.height);
  };
  /** @param {PointerEvent} event */
  const release = (event) => {
    movers.delete(event.pointerId);
    if (press?.start.pointerId !== event.pointerId) return;
    if (!press.isDrag && event.type === "pointerup") burst(store);
    viewer.setButton("grab", false);
    press = undefined;
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (canZoom(store) && (press || event.button === 1 || event.shiftKey)) {
      // Two fingers pan and pinch, so the first no longer steers.
      if (press) movers.set(press.start.pointerId, press.last);
      movers.set(event.pointerId, event);
      canvas.setPointerCapture(event.pointerId);
      viewer.setButton("grab", false);
      press = undefined;
    }
    if (press || movers.size > 0) return;
    press = { start: event, last: event, isDrag: viewer.isGame() };
    canvas.setPointerCapture(event.pointerId);
    point(event);
    store.act(() => viewer.setButton("grab", viewer.isGame()));
  });
  canvas.addEventListener("pointermove", (event) => {
    if (movers.has(event.pointerId)) return moveView(store, movers, event);
    if (press && press.start.pointerId !== event.pointerId) return;
    point(event);
    if (!press) return;
    press.last = event;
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
  const onWheel = (/** @type {WheelEvent} */ event) => {
    // Where the page scrolls, a plain wheel is for that.
    const scrolls = document.documentElement.scrollHeight > innerHeight;
    if (!canZoom(store) || (scrolls && !event.ctrlKey)) return;
    event.preventDefault();
    // A pinch on a touchpad comes as a wheel with Ctrl, in small steps.
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : 30) * (event.ctrlKey ? 4 : 1);
    zoomBy(store, 2 ** (-clamp(pixels, -200, 200) / 400), event);
  };
  byId("screen").addEventListener("wheel", onWheel, { passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}
