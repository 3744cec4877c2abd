// Renders one job away from the page, which cancels it by ending this worker.

import { zipSync } from "fflate";
import { initSync } from "../../generated/viewer.js";
import { messageOf } from "../ui/dom.js";
import { withFile } from "./job.js";

/** @param {import("./job.js").Report} report */
const answer = (report) => postMessage(report);

/** @param {import("./job.js").Job} job */
function render(job) {
  let told = 0;
  const report = (/** @type {number} */ share) => {
    if (share - told < 0.01) return;
    told = share;
    answer({ share });
  };
  const run = withFile(job, (file) => file.render(job.format, { report }));
  const files = Array.from({ length: run.files() }, (_, index) => run.file(index));
  const stem = job.stem.replace(/[/\\]/g, "-");
  const named = files.map((file, index) => [`${stem}-${String(index).padStart(4, "0")}.png`, file]);
  // A PNG is compressed already.
  const bytes =
    job.format === "frames" ? zipSync(Object.fromEntries(named), { level: 0 }) : files[0];
  answer({ bytes: bytes.slice(), troubles: run.troubles() });
}

addEventListener("message", ({ data: { engine, job } }) => {
  try {
    initSync({ module: engine });
    render(job);
  } catch (error) {
    const isFull = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    answer({
      failure: isFull
        ? "There is not the memory for that. Make it shorter or smaller."
        : messageOf(error),
    });
  }
});
