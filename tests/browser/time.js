// The clock of a page under test, in any browser.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

/** Runs in the page: frames and timers come only when a test lets time pass, so none is timed. */
export function holdTime() {
  const [waiting, timers] = [new Map(), new Map()];
  const realFrame = requestAnimationFrame;
  let [now, lastId] = [0, 0];
  window.requestAnimationFrame = (callback) => {
    waiting.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  window.setTimeout = (callback, delay = 0) => {
    timers.set(++lastId, { callback, due: now + delay });
    return lastId;
  };
  window.clearTimeout = (id) => timers.delete(id);
  window.runFrames = async (count, milliseconds) => {
    // Two real frames let the browser report sizes and media queries.
    await new Promise((resolve) => realFrame(() => realFrame(resolve)));
    for (let frame = 0; frame < count; frame++) {
      now += milliseconds;
      const callbacks = [...waiting.values()];
      waiting.clear();
      for (const callback of callbacks) callback(now);
      for (const [id, { callback, due }] of [...timers]) {
        if (due <= now && timers.delete(id)) callback();
      }
    }
    return waiting.size;
  };
}

/** Runs in the page: the seeds that it picks are the same in every run. */
export function seedRandom() {
  let state = 1;
  Math.random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** Waits for what the browser does in its own time, such as reading a file. */
export async function eventually(isSo, description = isSo) {
  const deadline = Date.now() + 30_000;
  while (!(await isSo())) {
    assert.ok(Date.now() < deadline, `waited in vain until ${description}`);
    await sleep(20);
  }
}

/** Runs frames, three ticks apart unless told. Returns how many loops want another. */
export function frames(page, count = 1, milliseconds = 50) {
  return page.evaluate((args) => window.runFrames(...args), [count, milliseconds]);
}
