// A whole game. rules.toml says what the bullets and the actors are, and this says what the game is.

import { loadBattle, play } from "pyrotick/combat";

const PHASES = ["bud", "bloom", "sun"];
const PHASE_HEALTH = 250;
const SPEED = 300;

const element = (/** @type {string} */ id) => /** @type {any} */ (document.querySelector(id));
const battle = await loadBattle(new URL("rules.toml", import.meta.url));
const spawn = (/** @type {string} */ kind, x = 0, y = 0) =>
  /** @type {import("pyrotick/combat").Actor} */ (battle.spawn(kind, x, y));

function newGame() {
  battle.restart(Date.now());
  const [ship, boss] = [spawn("ship", 300, 700), spawn(PHASES[0], 300, 170)];
  boss.setHealth(PHASES.length * PHASE_HEALTH);
  return { ship, boss, score: 0, bombs: 2, isOver: false };
}

let game = newGame();
/** The keys that are held. @type {Set<string>} */
const held = new Set();
/** Where the pointer wants the ship, while it is held. @type {{ x: number, y: number } | undefined} */
let pointer;

function steer() {
  const axis = (/** @type {string} */ less, /** @type {string} */ more) =>
    +held.has(more) - +held.has(less);
  const [x, y] = pointer
    ? [pointer.x - game.ship.x, pointer.y - game.ship.y].map((way) => way / 8)
    : [axis("ArrowLeft", "ArrowRight"), axis("ArrowUp", "ArrowDown")];
  const speed = (held.has("Shift") ? SPEED / 2.5 : SPEED) / Math.max(Math.hypot(x, y), 1);
  game.ship.setVelocity(x * speed, y * speed);
}

function onTick() {
  const { ship, boss, score, bombs } = game;
  steer();
  boss.moveTo(300 + 170 * Math.sin(battle.tick / 110), 170 + 40 * Math.sin(battle.tick / 47));
  const health = boss.isAlive ? boss.health : 0;
  const phase = PHASES[PHASES.length - Math.ceil(health / PHASE_HEALTH)];
  if (phase && phase !== boss.kind) {
    boss.setKind(phase);
    clearScreen(boss);
  }
  element("#boss").value = health / (PHASES.length * PHASE_HEALTH);
  element("#status").textContent =
    `${"♥".repeat(ship.isAlive ? ship.health : 0)} ${"✸".repeat(bombs)} ${score}`;
}

/** @param {{ x: number, y: number }} place */
function clearScreen({ x, y }) {
  battle.fireEffect("boom", x, y);
  game.score += battle.cancelBullets({ teams: "foes" });
}

battle.on("graze", () => {
  game.score += 20;
});
battle.on("hit", (event) => {
  if (event.actor?.id === game.ship.id)
    battle.cancelBullets({ teams: "foes", circle: [event.x, event.y, 160] });
  else game.score += 10;
});
battle.on("kill", (event) => {
  const isWon = event.actor?.id === game.boss.id;
  if (isWon) clearScreen(event);
  game.isOver = true;
  element("#message").textContent =
    `${isWon ? "You have won" : "Game over"}\nPress Enter or tap to play again`;
});

const loop = play(element("canvas"), battle, { onTick });
loop.pause();
element("#message").textContent =
  "Fly with the arrows, or drag\nShift is slow, and X is a bomb\nPress Enter or tap to play";

function start() {
  if (game.isOver) game = newGame();
  element("#message").textContent = "";
  loop.resume();
}

addEventListener("keydown", ({ key, code, repeat }) => {
  held.add(key);
  if (key === "Enter") start();
  if (code === "KeyX" && !repeat && game.bombs > 0 && battle.tick > 0 && !game.isOver) {
    game.bombs--;
    clearScreen(game.ship);
  }
});
addEventListener("keyup", ({ key }) => held.delete(key));
addEventListener("blur", () => held.clear());
for (const type of ["pointerdown", "pointermove", "pointerup", "pointerleave"]) {
  element("canvas").addEventListener(type, (/** @type {PointerEvent} */ event) => {
    if (type === "pointerdown") start();
    // The ship stays above a finger, where it can be seen.
    const lift = event.pointerType === "touch" ? 60 : 0;
    pointer =
      event.buttons && type !== "pointerleave"
        ? loop.toField(event.offsetX, event.offsetY - lift)
        : undefined;
  });
}
