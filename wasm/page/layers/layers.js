// The list of layers, with their figures and their bars.

import { html, nothing, render } from "lit-html";
import { labelOf } from "../effect/layers.js";
import { clamp } from "../keys/scale.js";
import { byId, setText } from "../ui/dom.js";
import { follow, onArrows, percent, within } from "../ui/drag.js";
import { icon, iconButton } from "../ui/widgets.js";
import { actionsOf } from "./arranging.js";
import { axisOf, TICK_RATE } from "./axis.js";
import { bar } from "./bar.js";

/** @import { Axis } from "./axis.js" */
/** @import { Store } from "../store.js" */
/** @import { Value } from "../toml/tree.js" */

/** Measuring the layers lists all their sprites once more, and nobody reads sixty figures a second. */
const FRAMES_PER_MEASURE = 6;

/** @type {(store: Store, layers: Value[], index: number, axis: Axis) => unknown} */
function row(store, layers, index, axis) {
  const [label, { hidden, solo, selected }] = [labelOf(layers, index), store];
  const isHidden = hidden.includes(index);
  const toggle = () =>
    store.select({ hidden: isHidden ? hidden.filter((it) => it !== index) : [...hidden, index] });
  const reorder = (/** @type {PointerEvent} */ press) => {
    const { height } = within(press, "li");
    let isMoved = false;
    follow(press, (_, down) => {
      const rows = Math.round(down / height);
      if (store.selected !== index && !isMoved) store.select({ selected: index });
      isMoved ||= rows !== 0;
      actionsOf(store).moveTo(clamp(index + rows, 0, layers.length - 1))?.();
    });
  };
  return html`<li aria-current=${index === selected} class=${store.isShown(index) ? "" : "unseen"}>
    <div class="layer">
      ${iconButton(isHidden ? "hidden" : "eye", `Hide ${label}`, toggle, { isPressed: isHidden })}
      ${iconButton("solo", `Solo ${label}`, () => store.select({ solo: solo === index ? undefined : index }), { isPressed: solo === index })}
      <button type="button" class="name" title=${label} aria-pressed=${index === selected}
        @click=${() => store.select({ selected: index })} @pointerdown=${reorder}
        @dblclick=${() => document.getElementById("layer-name")?.focus()}>
        ${layers[index].parent === undefined ? nothing : icon("child")}<span class="label">${label}</span>
      </button>
      <span class="live"></span><span class="drops"></span><span class="share"></span>
    </div>
    ${bar(store, index, layers[index], label, axis)}
  </li>`;
}

/** @param {Store} store */
function tools(store) {
  const [{ add, duplicate, moveTo, remove }, index] = [actionsOf(store), store.selected ?? 0];
  /** @type {(name: string, label: string, action?: () => void) => unknown} */
  const button = (name, label, action) =>
    iconButton(name, label, () => action?.(), { isDisabled: !action });
  return html`
    ${button("plus", "Add a layer", add)}
    ${button("copy", "Duplicate the layer", duplicate)}
    ${button("up", "Move the layer up, to draw it earlier", moveTo(index - 1))}
    ${button("down", "Move the layer down, to draw it later", moveTo(index + 1))}
    ${button("remove", "Delete the layer", remove)}
    <span class="live">live</span>
    <span class="drops">drops</span>
    <span class="share" title="Its share of the pixels that are drawn">draw</span>`;
}

/** @type {(store: Store, press: PointerEvent) => void} */
function scrub(store, press) {
  const [{ x, width }, { first, span }] = [within(press, ".track"), axisOf(store)];
  const seek = (right = 0) =>
    store.act((viewer) => viewer.seek(Math.round(first + span * clamp(x + right / width, 0, 1))));
  seek();
  follow(press, seek);
}

/** @type {(store: Store, event: KeyboardEvent) => void} */
function onKey(store, event) {
  if (event.defaultPrevented) return;
  if (event.key === "Delete") actionsOf(store).remove?.();
  const last = (store.outline?.layers.length ?? 0) - 1;
  onArrows((right, down) => {
    if (right) store.act((viewer) => viewer.seek(Math.max(viewer.tick() + right, 0)));
    else if (last >= 0) store.select({ selected: clamp((store.selected ?? -1) + down, 0, last) });
  })(event);
}

/** @type {(axis: Axis) => unknown} */
function ruler({ first, span }) {
  const [from, seconds] = [first / TICK_RATE, span / TICK_RATE];
  const step = [0.25, 0.5, 1, 2, 5].find((it) => seconds / it <= 6) ?? 10;
  const marks = Array.from({ length: 7 }, (_, at) => (Math.ceil(from / step) + at) * step);
  const shown = marks.filter((mark) => mark < from + 0.95 * seconds);
  return shown.map(
    (mark) =>
      html`<span class="mark" .style=${`left: ${percent((mark - from) / seconds)}`}>${mark} s</span>`,
  );
}

/** @param {Store} store */
function showFigures({ viewer, outcome }) {
  // With an error, it is another list of layers that plays.
  const figures = outcome.problem ? [] : [...viewer.layers()];
  const pixels = figures.reduce((sum, figure, at) => sum + (at % 3 === 2 ? figure : 0), 0);
  const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
  for (const [index, row] of [...byId("layers").querySelectorAll("li")].entries()) {
    const [live, drops, fill] = figures.slice(3 * index);
    const texts =
      live === undefined
        ? []
        : [live, drops].map((count) => (count < 10_000 ? String(count) : short.format(count)));
    if (live !== undefined) texts.push(`${Math.round((100 * fill) / (pixels || 1))}%`);
    for (const [at, cell] of [...row.querySelectorAll(".live, .drops, .share")].entries())
      setText(cell, texts[at] ?? "");
    row.querySelector(".drops")?.classList.toggle("some", drops > 0);
  }
}

/** @param {Store} store */
export function mountLayers(store) {
  let [frames, shownAxis, shownLayer] = [0, "", store.selected];
  const show = () => {
    const [layers, axis] = [store.outline?.layers ?? [], axisOf(store)];
    document.body.classList.toggle("layered", store.isEffect);
    shownAxis = JSON.stringify(axis);
    render(
      store.outline
        ? html`<div class="heading"><div class="layer">${tools(store)}</div>
              <div class="track" aria-hidden="true" @pointerdown=${(/** @type {PointerEvent} */ press) => scrub(store, press)}>${ruler(axis)}</div>
            </div>
            <ol>${layers.map((_, index) => row(store, layers, index, axis))}</ol>`
        : html`<p>The layers come back once the text is TOML again.</p>`,
      byId("layers"),
    );
    const [list, current] = ["ol", "[aria-current=true]"].map((selector) =>
      byId("layers").querySelector(selector),
    );
    if (shownLayer !== store.selected && list && current) {
      const [outer, inner] = [list, current].map((it) => it.getBoundingClientRect());
      list.scrollBy(
        0,
        Math.max(inner.bottom - outer.bottom, 0) + Math.min(inner.top - outer.top, 0),
      );
    }
    shownLayer = store.selected;
  };
  store.on("change", show);
  byId("layers").addEventListener("keydown", (event) => onKey(store, event));
  store.on("frame", () => {
    if (!store.outline) return;
    const { viewer } = store;
    const axis = axisOf(store);
    if (JSON.stringify(axis) !== shownAxis) show();
    byId("layers").style.setProperty("--played", percent((viewer.tick() - axis.first) / axis.span));
    if (viewer.isPaused() || frames++ % FRAMES_PER_MEASURE === 0) showFigures(store);
  });
}
