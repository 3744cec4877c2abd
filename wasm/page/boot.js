// Downloads the engine and the rest of the page, and says how that is going or why it failed.

import { byId, messageOf, setText } from "./ui/dom.js";

const ENGINE = "generated/viewer_bg.wasm";

/** How every WebAssembly module starts: its signature, and version 1. */
const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

/** A module that only declares the type of a function that takes a vector. */
const SIMD_PROBE = Uint8Array.of(...HEADER, 1, 5, 1, 0x60, 1, 0x7b, 0);

async function download() {
  const response = await fetch(new URL(`../${ENGINE}`, import.meta.url)).catch(() => {
    throw new Error(`${ENGINE} could not be downloaded. Check the connection.`);
  });
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${ENGINE}.`);
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      received += chunk.length;
      setText(byId("loading-progress"), `${Math.round(received / 1000)} KB`);
      output.enqueue(chunk);
    },
  });
  const bytes = await new Response(response.body?.pipeThrough(counter)).arrayBuffer().catch(() => {
    throw new Error(`The download of ${ENGINE} broke off. Check the connection.`);
  });
  if (HEADER.some((byte, at) => new Uint8Array(bytes)[at] !== byte)) {
    throw new Error(`The server sent something other than WebAssembly for ${ENGINE}.`);
  }
  return bytes;
}

async function compile() {
  if (!globalThis.WebAssembly) throw new Error("This browser has WebAssembly turned off.");
  if (!WebAssembly.validate(SIMD_PROBE)) {
    throw new Error("This browser's WebAssembly has no SIMD, which the engine needs.");
  }
  return WebAssembly.compile(await download()).catch((error) => {
    throw new Error(`${ENGINE} is damaged, or too new for this browser: ${error.message}`);
  });
}

try {
  const scripts = Promise.all([import("../generated/viewer.js"), import("./main.js")]);
  const [module, [{ default: instantiate }, { start }]] = await Promise.all([compile(), scripts]);
  await start(module, (await instantiate({ module_or_path: module })).memory);
  for (const part of document.querySelectorAll("[inert]")) part.removeAttribute("inert");
  byId("loading").remove();
} catch (error) {
  byId("loading").classList.add("failed");
  setText(byId("loading-title"), "The engine did not load");
  setText(byId("loading-cause"), messageOf(error));
  byId("retry").addEventListener("click", () => location.reload());
}
