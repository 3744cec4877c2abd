// Pictures that the engine draws, on canvases.

import { putPixels } from "../../js/surface.js";
import { Doc } from "../documents/document.js";
import { writePairs } from "../toml/edit.js";
import { make } from "../ui/dom.js";
import { play, spareViewer } from "./play.js";

/** @type {WebAssembly.Memory} */
let memory;

/** @param {WebAssembly.Memory} loaded The engine's. */
export function useMemory(loaded) {
  memory = loaded;
}

/**
 * Fills a canvas with what a viewer shows.
 * @param {import("../../generated/viewer.js").Viewer} viewer
 * @param {HTMLCanvasElement} canvas
 */
export function paint(viewer, canvas) {
  const context = canvas.getContext("2d");
  if (context) putPixels(context, memory, viewer.draw(canvas.width, canvas.height));
}

/**
 * A new canvas of that size, with one particle at rest on nothing.
 * @param {object} keys Those of its layer, and its frame.
 * @param {number[]} size
 * @param {import("../documents/document.js").Files} [pictures]
 */
export function drawParticle(keys, [width, height], pictures) {
  const text = writePairs({ background: "#0000", burst: 1, speed: 0, ...keys }).join("\n");
  const [viewer, canvas] = [spareViewer(), Object.assign(make("canvas"), { width, height })];
  play(viewer, Doc.opened("", text, { pictures }));
  viewer.step();
  paint(viewer, canvas);
  return canvas;
}
