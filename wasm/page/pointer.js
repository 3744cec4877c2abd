// The mouse and fingers on the picture.

/** @typedef {import("./stage.js").Stage} Stage */

/** A press that moves farther than this many CSS pixels is a drag. */
const TAP_RADIUS = 6;

/** @param {Stage} stage */
export function burst({ viewer }) {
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
    stage.act(() => viewer.setButton("grab", viewer.isGame()));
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
