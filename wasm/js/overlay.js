/** @type {HTMLCanvasElement | undefined} */
let canvas;

/**
 * A canvas over the whole window, for `play`. Clicks pass through it, and its places are an event's
 * `clientX` and `clientY`. Every call gives the same one, so an effect played there replaces the last.
 * @example
 * await play(overlay(), "confetti");
 * @returns {HTMLCanvasElement}
 */
export function overlay() {
  if (!canvas) {
    canvas = document.createElement("canvas");
    canvas.setAttribute("aria-hidden", "true");
    canvas.style.cssText =
      "position: fixed; inset: 0; width: 100%; height: 100%; pointer-events: none; z-index: 2147483647";
  }
  if (!canvas.isConnected) document.body.append(canvas);
  return canvas;
}
