// The package as npm installs it from the tarball. PYROTICK is the installed command.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { chromium } from "playwright-core";
import { init, Particles } from "pyrotick";
import { build, createServer, preview } from "vite";
import webpack from "webpack";

const LOOPBACK = { host: "127.0.0.1", port: 0 };
const command = (...args) => execFileSync(process.env.PYROTICK, args, { encoding: "utf8" });
const read = (file) =>
  readFileSync(new URL(file, import.meta.resolve("pyrotick/package.json")), "utf8");
const { checksum } = JSON.parse(
  command("trace", "confetti", "--ticks", "30", "--every", "30", "--summary"),
);
command("convert", "confetti", "-o", "confetti.ptk");

/** It also runs in the page. */
function checksumOf(particles = window.show.particles) {
  particles.restart();
  particles.fire();
  for (let tick = 0; tick < 30; tick++) particles.step();
  return particles.checksum();
}

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--enable-unsafe-swiftshader", "--disable-quic"],
});
after(() => browser.close());

/** The test fails on any error in the page. */
async function open(t, url) {
  const page = await browser.newPage({ viewport: { width: 400, height: 300 } });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

/** Serves a folder as it is, and returns its address. */
async function serve(t, outDir, base = "/") {
  const server = await preview({ base, build: { outDir }, preview: LOOPBACK });
  t.after(() => server.close());
  return server.resolvedUrls.local[0];
}

async function assertPlaysAt(t, url) {
  const page = await open(t, url);
  await page.waitForFunction(() => {
    if (!window.show) return false;
    const canvas = document.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.some((byte) => byte > 0);
  });
  assert.equal(await page.evaluate(checksumOf), checksum);
}

/** React runs effects twice only in its build for development. */
async function assertAppWorksAt(t, url, mounts) {
  const page = await open(t, `${url}app.html`);
  await page.waitForFunction(() => window.app?.seen.shows.at(-1)?.particles.count > 0);
  await page.waitForSelector("html > canvas", { state: "attached" });
  const state = () => [app.seen.mounts, app.seen.ended, document.querySelectorAll("canvas").length];
  assert.deepEqual(await page.evaluate(state), [mounts, mounts - 1, 2]);
  await page.evaluate(() => app.root.unmount());
  assert.deepEqual(await page.evaluate(state), [mounts, mounts, 0]);
  assert.ok(await page.evaluate(() => app.seen.shows.every((show) => show.isAsleep)));
  const ptk = [...readFileSync("confetti.ptk")];
  assert.equal(await page.evaluate((ptk) => app.useTheOthers(ptk), ptk), 7);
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

test("every entry can be imported on a server", async () => {
  for (const entry of ["pyrotick", "pyrotick/lite"]) {
    await assert.rejects((await import(entry)).confetti(), /there is no page here/);
  }
  assert.ok((await import("pyrotick/element")).PyrotickEffect.observedAttributes.includes("on"));
  const battle = await (await import("pyrotick/combat")).loadBattle({ teams: ["all"] });
  assert.deepEqual(battle.names.teams, ["all"]);
});

test("it plays in Vite's build, in a folder of a site", async (t) => {
  const input = ["index.html", "app.html"];
  await build({ logLevel: "warn", base: "/shop/", build: { rollupOptions: { input } } });
  const url = await serve(t, "dist", "/shop/");
  await assertPlaysAt(t, url);
  await assertAppWorksAt(t, url, 1);
});

test("it plays in Vite's development server", async (t) => {
  // The build above has set this for the whole process.
  process.env.NODE_ENV = "development";
  const server = await createServer({ logLevel: "warn", server: LOOPBACK });
  t.after(() => server.close());
  await server.listen();
  await assertPlaysAt(t, server.resolvedUrls.local[0]);
  await assertAppWorksAt(t, server.resolvedUrls.local[0], 2);
});

test("it plays under webpack", async (t) => {
  const output = { path: resolve("webpack"), filename: "app.js", publicPath: "/" };
  const stats = await promisify(webpack)({ mode: "development", entry: "./app.js", output });
  assert.equal(stats.toString("errors-warnings"), "webpack compiled successfully");
  copyFileSync("app.html", "webpack/app.html");
  await assertAppWorksAt(t, await serve(t, "webpack"), 2);
});

test("it plays under esbuild", async (t) => {
  buildSync({ entryPoints: ["app.js"], bundle: true, outdir: "esbuild" });
  copyFileSync("app.html", "esbuild/app.html");
  await assertAppWorksAt(t, await serve(t, "esbuild"), 2);
});

test("a bundle of the lite entry's confetti has nothing else in it", () => {
  const contents = 'import { confetti } from "pyrotick/lite"; confetti();';
  const options = { bundle: true, minify: true, write: false, format: "esm" };
  const [bundle] = buildSync({ stdin: { contents, resolveDir: "." }, ...options }).outputFiles;
  const bytes = gzipSync(bundle.contents).length;
  assert.ok(bytes > 30_000 && bytes <= 60_000, `${bytes} bytes`);
});
