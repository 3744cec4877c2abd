// A user's TypeScript against the built package. Each expected error shows that a type is not `any`.

import {
  builtIn,
  confetti,
  type EffectObject,
  type Emitter,
  fire,
  init,
  type LayerObject,
  overlay,
  Particles,
  play,
  type Show,
} from "pyrotick";
import { loadBattle, play as run } from "pyrotick/combat";
import "pyrotick/element";
import * as lite from "pyrotick/lite";

const canvas = document.createElement("canvas");
const show: Show = await play(canvas, { burst: 40, speed: [20, 90] }, { fit: "cover", seed: 7n });
show.burst(10, 20);
show.fire(10, 20) satisfies Emitter | undefined;
overlay() satisfies HTMLCanvasElement;
// @ts-expect-error
overlay() satisfies string;
// @ts-expect-error
show.burst("10", 20);
// @ts-expect-error
await play(canvas, "snow", { fit: "stretch" });
// @ts-expect-error
await play(canvas, 5);

await init();
const particles = new Particles("snow");
const emitter: Emitter | undefined = particles.fire();
emitter?.moveTo(particles.origin.x, 0);
// @ts-expect-error
particles.fire().stop();
particles.sprites().data satisfies Float32Array;
// @ts-expect-error
particles.sprites().data satisfies string;
particles.sprites().offsets.color satisfies number;
// @ts-expect-error
particles.sprites().batches[0].blend = "ad";
// @ts-expect-error
particles.checksum() satisfies number;

// An effect as an object. The wrong ones are checked as literals, and the valid ones however they are kept.
// @ts-expect-error
new Particles({ brust: 1 });
// @ts-expect-error
new Particles({ burst: 1, lifetme: 2 });
// @ts-expect-error
new Particles({ burst: "many" });
// @ts-expect-error
new Particles({ layer: [{ rate: 5 }, { brust: 1 }] });
// @ts-expect-error
new Particles({ trail: { time: 1, widht: 2 } });
// @ts-expect-error
new Particles({ trail: { width: 2 } });
// @ts-expect-error
new Particles({ layer: [{ prewarm: 1 }] });
const widened = {
  layer: [
    {
      name: "a",
      shape: "star",
      speed: [1, 2],
      colliders: [{ line: [0, 1, 2, 3] }, { box: [0, 1, 2, 3], bounce: 0.2 }],
    },
    {
      parent: "a",
      color_over_life: [
        [0, "#fff"],
        [1, "#0000"],
      ],
      area: { disc: 4 },
    },
  ],
};
new Particles(widened);
new Particles({
  speed: [1, 2],
  layer: undefined,
  burst: 5n,
  life: Number.POSITIVE_INFINITY,
} as const);
const dictionary: Record<string, unknown> = JSON.parse("{}");
new Particles(dictionary);
new Particles({ layer: [dictionary], ...dictionary });
new Particles({ layer: { trail: dictionary } satisfies LayerObject } satisfies EffectObject);

await confetti({ from: canvas, colors: ["red", "gold"], count: 80, angle: -90 });
fire(builtIn("snow", { wind: [40, 0], layer: { 0: { size: 3 } } }), { duration: 2 }).stop();
await fire("coins", { to: canvas, onEvent: (event) => event.x satisfies number });
await lite.confetti({ text: ["🎉"], signal: AbortSignal.timeout(9) });
(await lite.play(new OffscreenCanvas(9, 9), "snow.ptk")) satisfies lite.Show;
// @ts-expect-error
confetti({ colours: "red" });
// @ts-expect-error
builtIn("snow", { wnid: [40, 0] });
// @ts-expect-error
lite.fire({ burst: 1 });

const battle = await loadBattle({
  teams: ["heroes", "foes"],
  bullet: { orb: { team: "foes", weave: { amplitude: 9 } } },
  actor: { boss: { team: "foes", guns: [{ bullet: "orb", ring: 9, every: 1 }] } },
  effect: { boom: { burst: 9 } },
});
// @ts-expect-error
loadBattle({ teams: ["all"], bullet: { orb: { team: "all", sped: 9 } } });
// @ts-expect-error
loadBattle({ teams: ["all"], actor: { boss: { health: 9 } } });
battle.spawn("boss", 1, 2)?.health satisfies number | undefined;
// @ts-expect-error
battle.spawn("boss", 1, 2)?.health satisfies string | undefined;
battle.on("kill", (event) => event.actor?.kind satisfies string | undefined);
// @ts-expect-error
battle.on("kil", () => {});
// @ts-expect-error
battle.forEachBullet((bullet) => bullet.x satisfies string);
// @ts-expect-error
battle.checksum() satisfies number;
run(canvas, battle, { renderer: "2d" }).toField(1, 2).x satisfies number;
