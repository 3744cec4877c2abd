// Completion and help in the text. They wait for timers, so time is real here.

import assert from "node:assert/strict";
import { test } from "node:test";
import { appears, link, open, shownText, write } from "./page.js";
import { eventually } from "./rig.js";

const OPTIONS = { realTime: true, reducedMotion: "reduce" };
const RULES = 'teams = ["a"]\n[bullet.bolt]\nteam = "a"\n';

test("it completes the keys and the words that fit the place", async (t) => {
  const page = await open(t, link({ text: "rate = 1" }), OPTIONS);
  for (const [before, typed, completed] of [
    ["rate = 1\n", "turbu", "turbulence = "],
    ["[[layer]]\ncolliders = [{ floor = 1 }, { floor = 2, ", "fri", "friction = "],
    ["[[layer]]\n[layer.trail] # {\n", "po", "points = "],
    ["rate = 1\nblend = ", '"mul', '"multiply"'],
    [RULES, "hit_ef", "hit_effect = "],
    ["<bulletml><action><fire>", "<bulletR", "<bulletRef"],
    ["<bulletml><action><wait>", "$rak", "$rank"],
  ]) {
    await write(page, before);
    await page.keyboard.type(typed);
    const label = completed.replace(/^<| = $/g, "");
    await appears(
      page,
      ".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) [aria-selected]",
      label,
    );
    await page.click(".cm-tooltip-autocomplete [aria-selected]");
    assert.equal(await shownText(page), before + completed);
  }
});

test("a key or an element has its help under the pointer, and a warning its place", async (t) => {
  const page = await open(t, link({ text: "rate = 1" }), OPTIONS);
  for (const [text, word, help] of [
    [
      "trail = { time = 1 }",
      "time",
      "How far back the trail reaches. Range: 0.001 to 3600 seconds.",
    ],
    [`${RULES}speed = 9`, "speed", /px\/s/],
    [
      '<bulletml><action label="top"><vanish/></action></bulletml>',
      "vanish",
      "Removes the bullet.",
    ],
  ]) {
    await write(page, text);
    await eventually(async () => {
      await page.mouse.move(0, 0);
      const { left, top } = await page.$eval(
        "#text",
        ({ cmTile }, at) => cmTile.root.view.coordsAtPos(at),
        text.lastIndexOf(word) + 2,
      );
      await page.mouse.move(left, top + 6);
      return page
        .locator(".cm-tooltip .help", { hasText: help })
        .waitFor({ timeout: 2000 })
        .then(
          () => true,
          () => false,
        );
    }, `${word} has help`);
  }
  await write(page, 'description = "😀"\nrate = 1\nsize_ease = "in"');
  assert.match(await page.textContent(".cm-lintRange-warning"), /size_ease|"in"/);
});
