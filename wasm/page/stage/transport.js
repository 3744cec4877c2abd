// The controls of time, the seed and the rank.

import { parseSeed, SEED_ADVICE } from "../files/link.js";
import { axisOf, TICK_RATE } from "../layers/axis.js";
import { byId, notify, setText } from "../ui/dom.js";

export function toggleHud() {
  byId("toggle-hud").ariaPressed = String(byId("hud").hidden);
  byId("hud").hidden = !byId("hud").hidden;
}

/** @param {import("../store.js").Store} store */
export function mountTransport(store) {
  const { viewer } = store;
  const [slider, rank, seed] = ["rewind", "rank", "seed"].map((id) => byId(id, HTMLInputElement));
  const buttons = {
    pause: () => store.act(() => viewer.togglePause()),
    step: () => store.act(() => viewer.step()),
    restart: () => store.act(() => viewer.restart()),
    reseed: () => store.reseed(),
    "toggle-hud": toggleHud,
  };
  for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
  slider.addEventListener("input", () => store.act(() => viewer.seek(slider.valueAsNumber)));
  rank.addEventListener("input", () => store.changeRank(() => viewer.setRank(rank.valueAsNumber)));

  const showSeed = () => {
    if (parseSeed(seed.value) !== viewer.seed()) seed.value = String(viewer.seed());
    seed.ariaInvalid = "false";
    // A replay has a seed of its own.
    seed.disabled = byId("reseed", HTMLButtonElement).disabled =
      store.current.data.kind === "replay";
  };
  seed.addEventListener("input", () => {
    const typed = parseSeed(seed.value);
    seed.ariaInvalid = String(typed === undefined);
    if (typed !== undefined) store.reseed(typed);
  });
  // That gives the keys back to the scene.
  seed.addEventListener("keydown", ({ key }) => key === "Enter" && seed.blur());
  seed.addEventListener("change", () => {
    if (parseSeed(seed.value) === undefined) notify(SEED_ADVICE);
    showSeed();
  });
  store.on("start", showSeed);

  store.on(["action", "frame", "change"], () => {
    const [{ first, span }, tick] = [axisOf(store), viewer.tick()];
    const time = `${(tick / TICK_RATE).toFixed(2)} s`;
    Object.assign(slider, { min: first, max: first + span, value: tick, ariaValueText: time });
    slider.style.setProperty("--played", `${(100 * (tick - first)) / span}%`);
    rank.valueAsNumber = viewer.rank();
    byId("pause").ariaLabel = viewer.isPaused() ? "Play" : "Pause";
    setText(byId("time"), time);
  });
}
