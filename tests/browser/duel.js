// The same game as duel.rs, for any browser.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const RULES = new URL("../../wasm/examples/bullet-hell/rules.toml", import.meta.url);
export const SEED = 2026;

/** The buttons of 800 ticks, which take the boss through all its phases. */
export const BUTTONS = Array.from(
  { length: 800 },
  (_, tick) => (((tick >> 4) ** 2 * 7 + 3) % 17) & 15,
);

export function inRust(buttons) {
  const options = { input: Buffer.from(buttons), encoding: "utf8" };
  return execFileSync(process.env.DUEL, [fileURLToPath(RULES), SEED], options)
    .trim()
    .split("\n");
}

/** It runs in the page. Every 50 ticks it guesses the next wrongly, and rolls that back. */
export async function inPage([seed, allButtons]) {
  const { loadBattle } = await import("/package/js/combat.js");
  const battle = await loadBattle("/examples/bullet-hell/rules.toml", { seed });
  battle.setTiles({ cells: [1, 0, 0, 1, 0, 1], columns: 6, size: 100, top: 400 });
  const [ship, boss] = [battle.spawn("ship", 300, 700), battle.spawn("bud", 300, 170)];
  for (const actor of [ship, boss]) actor.setHealth(9999);
  const events = new Set();
  const play = (buttons) => {
    const [left, right, up, down] = [0, 1, 2, 3].map((bit) => (buttons >> bit) & 1);
    ship.setVelocity(212.3 * (right - left), 212.3 * (down - up));
    if (buttons === 15) battle.cancelBullets({ teams: "foes", circle: [300, 600, 150] });
    if (battle.tick % 200 === 199)
      boss.setKind(["bud", "bloom", "sun"][((battle.tick + 1) / 200) % 3]);
    battle.step();
    battle.forEachEvent(({ type }) => events.add(type));
    return battle.checksum();
  };
  const checksums = allButtons.map((buttons, tick) => {
    if (tick % 50 === 0) {
      const snapshot = battle.save();
      for (let guess = 0; guess < 5; guess++) play(buttons ^ 5);
      battle.restore(snapshot);
    }
    return play(buttons);
  });
  return { checksums, events: [...events] };
}
