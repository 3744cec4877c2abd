// Pan and zoom, and the bar above the picture.

import { html, render } from "lit-html";
import { clamp } from "../keys/scale.js";
import { WHOLE_FRAME } from "../store.js";
import { askForFile, byId } from "../ui/dom.js";
import { dropDown, iconButton } from "../ui/widgets.js";

/** @import { Store } from "../store.js" */

const BACKGROUNDS = [
  ["", "Own background"],
  ["#000", "Black"],
  ["#777", "Grey"],
  ["#fff", "White"],
  ["#6fb4ec", "Sky"],
  ["checks", "Checks"],
];

const LEDS = [
  ["", "LEDs: as in the file"],
  ["none", "No LEDs"],
  ...["8x8", "16x16", "32x32", "64x32"].map((size) => [size, `Matrix ${size.replace("x", " × ")}`]),
  ...[30, 60, 144].map((count) => [`${count}x1`, `Strip of ${count}`]),
];

/** That of the picture. Asking for it in the middle of a drag would have the page laid out once more. */
let cssWidth = 0;

/**
 * The point of the scene at the picture's top left corner, and the CSS pixels to one of its own.
 * @param {Store} store
 */
export function cameraOf({ viewer }) {
  const canvas = byId("picture", HTMLCanvasElement);
  const [left, top, zoom] = viewer.camera(canvas.width, canvas.height);
  return { left, top, zoom: (zoom * cssWidth) / canvas.width };
}

/** A game is played whole. @param {Store} store */
export const canZoom = ({ current }) => !current.isGame;

/**
 * Moves the scene by so many CSS pixels.
 * @type {(store: Store, right: number, down: number) => void}
 */
export function pan(store, right, down) {
  const { zoom } = cameraOf(store);
  const shift = [right, down].map((pixels, axis) =>
    clamp(store.view.shift[axis] - pixels / zoom, -16_000, 16_000),
  );
  if (canZoom(store)) store.setView({ shift });
}

/**
 * @param {Store} store
 * @param {number} factor
 * @param {{ clientX: number, clientY: number }} [pivot] What stays in its place, if not the middle.
 */
export function zoomBy(store, factor, pivot) {
  if (!canZoom(store)) return;
  const { x, y, width, height } = byId("picture").getBoundingClientRect();
  const [right, down] = pivot
    ? [pivot.clientX - x - width / 2, pivot.clientY - y - height / 2]
    : [0, 0];
  const zoom = clamp(store.view.zoom * factor, 1 / 8, 16);
  const growth = zoom / store.view.zoom;
  store.setView({ zoom });
  pan(store, right * (1 - growth), down * (1 - growth));
}

/** @param {Store} store */
export function mountViewBar(store) {
  const chooseBackground = (/** @type {string} */ background) => {
    store.setView(background === "ask" ? {} : { background });
    if (background !== "ask") return;
    askForFile("image/*", async (file) =>
      store.setView({ background: "screenshot", screenshot: await createImageBitmap(file) }),
    );
  };
  const show = () => {
    const { background, screenshot, leds, hasHandles } = store.view;
    const backgrounds = [
      ...BACKGROUNDS,
      ...(screenshot ? [["screenshot", "Your screenshot"]] : []),
      ["ask", "Open a screenshot…"],
    ];
    const zoom = `${Math.round(100 * cameraOf(store).zoom)}%`;
    render(
      html`
        ${iconButton("minus", "Zoom out", () => zoomBy(store, Math.SQRT1_2))}
        <button type="button" id="zoom" aria-label="Show the whole frame" title="Show the whole frame"
          @click=${() => store.setView(WHOLE_FRAME)}>${zoom}</button>
        ${iconButton("plus", "Zoom in", () => zoomBy(store, Math.SQRT2))}
        ${dropDown("Behind the effect", backgrounds, background, chooseBackground)}
        ${dropDown("LED preview", LEDS, leds, (leds) => store.setView({ leds, ...WHOLE_FRAME }))}
        ${iconButton("handles", "Handles", () => store.setView({ hasHandles: !hasHandles }), { isPressed: hasHandles })}`,
      byId("view"),
    );
  };
  store.on(["view", "start"], show);
  const onResize = () => {
    cssWidth = byId("picture").clientWidth;
    store.emit("view");
  };
  new ResizeObserver(onResize).observe(byId("picture"));
}
