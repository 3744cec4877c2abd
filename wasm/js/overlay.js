/** @type {HTMLCanvasElement | undefined} */
let shared;

/** A new canvas that covers the window once it is on the page, and lets clicks through. */
export function createOverlay() {
  const canvas = document.createElement("canvas");
  canvas.setAttribute("aria-hidden", "true");
  canvas.style.cssText =
    "position: fixed; inset: 0; width: 100%; height: 100%; pointer-events: none; z-index: 2147483647";
  return canvas;
}

/**
 * A canvas over the whole window, for `play`. Clicks pass through it, and its places are an event's
 * `clientX` and `clientY`. Every call gives the same one, so an effect played there replaces the last.
 * To show several at once, use `fire`.
 * @example
 * await play(overlay(), "confetti");
 * @returns {HTMLCanvasElement}
 */
export function overlay() {
  shared ??= createOverlay();
  if (!shared.isConnected) document.body.append(shared);
  return shared;
}

/** @param {unknown} canvas */
export function isOverlay(canvas) {
  return canvas === shared;
}
