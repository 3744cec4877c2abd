// A user's TypeScript against the built package. Each expected error shows that a type is not `any`.

import { type Emitter, init, overlay, Particles, play, type Show } from "pyrotick";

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
