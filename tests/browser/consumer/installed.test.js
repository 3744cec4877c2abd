// The package as npm installs it from the tarball. PYROTICK is the installed command.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { init, Particles } from "pyrotick";
import { build, createServer, preview } from "vite";

const command = (...args) => execFileSync(process.env.PYROTICK, args, { encoding: "utf8" });
const read = (file) =>
  readFileSync(new URL(file, import.meta.resolve("pyrotick/package.json")), "utf8");
const { checksum } = JSON.parse(
  command("trace", "confetti", "--ticks", "30", "--every", "30", "--summary"),
);

/** It also runs in the page. */
function checksumOf(particles = window.show.particles) {
  particles.restart();
  particles.fire();
  for (let tick = 0; tick < 30; tick++) particles.step();
  return particles.checksum();
}

async function assertPlaysAt(t, url) {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-gpu", "--disable-quic"],
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.on("pageerror", (error) => t.diagnostic(error.message));
  await page.goto(url);
  await page.waitForFunction(() => {
    if (!window.show) return false;
    const canvas = document.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.some((byte) => byte > 0);
  });
  assert.equal(await page.evaluate(checksumOf), checksum);
}

test("it has its licences, its types, a README and its metadata", () => {
  const manifest = JSON.parse(read("package.json"));
  assert.equal(`pyrotick ${manifest.version}`, command("--version").trim());
  assert.equal(manifest.license, "MIT OR Apache-2.0");
  assert.ok(manifest.description && manifest.keywords.length && manifest.engines.node);
  assert.deepEqual(
    Object.keys(manifest).filter((key) => /dependencies|scripts/i.test(key)),
    [],
  );
  assert.match(read("LICENSE-MIT"), /Permission is hereby granted/);
  assert.match(read("LICENSE-APACHE"), /Apache License/);
  assert.match(read(manifest.exports["."].types), /\bplay\b/);
  assert.match(read("README.md"), /from "pyrotick"/);
  assert.doesNotMatch(read("README.md"), /\]\((?!#|https:)/, "a link needs the repository");
  assert.match(read(import.meta.resolve("pyrotick/engine.wasm")), /^\0asm/);
});

test("it runs in Node", async () => {
  await init();
  assert.equal(checksumOf(new Particles("confetti")), checksum);
});

test("it plays in Vite's build, in a folder of a site", async (t) => {
  const config = { logLevel: "warn", base: "/shop/", preview: { host: "127.0.0.1", port: 0 } };
  await build(config);
  const server = await preview(config);
  t.after(() => server.close());
  await assertPlaysAt(t, server.resolvedUrls.local[0]);
});

test("it plays in Vite's development server", async (t) => {
  const server = await createServer({ logLevel: "warn", server: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  await server.listen();
  await assertPlaysAt(t, server.resolvedUrls.local[0]);
});
