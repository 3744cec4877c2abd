/** The length of an `Instance` of src/draw/instances.rs. */
export const INSTANCE_FLOATS = 16;

/**
 * The sprites that show on a canvas, until the next call into the engine. They come with the hash and the size of
 * their atlas, and with the blend and the length of each run.
 * @param {import("./painter.js").View} view
 * @param {{ width: number, height: number }} canvas
 */
export function listInstances({ engine, scene, left, top, zoom }, canvas) {
  // The smallest sprites are drawn up to two pixels larger than they are.
  const [margin, across, down] = [2, canvas.width + 2, canvas.height + 2].map((px) => px / zoom);
  const [address, hash, width, height, ...runs] = scene.list(
    left - margin,
    top - margin,
    left + across,
    top + down,
  );
  const count = runs.reduce((sum, number, at) => sum + (at % 2) * number, 0);
  const instances = new Float32Array(engine.buffer, address, count * INSTANCE_FLOATS);
  return { instances, hash, width, height, runs };
}
