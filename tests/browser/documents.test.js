// Work on the page is kept: through reloads, changes of scene, other tabs and failing storage.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { sceneNames } from "./desktop.js";
import {
  appears,
  card,
  caret,
  choose,
  DOT,
  focusText,
  link,
  load,
  markedCards,
  open,
  openTab,
  picture,
  shownText,
  stored,
  warnings,
  write,
} from "./page.js";
import { eventually, frames, isRed, spot, visit } from "./rig.js";

const RAIN = link({ scene: "rain" });

/** Reloads, and returns the kinds of the dialogs that the browser showed first. */
async function reload(page) {
  const dialogs = [];
  const accept = (dialog) => dialogs.push(dialog.type()) && dialog.accept();
  page.on("dialog", accept);
  await load(page);
  page.off("dialog", accept);
  return dialogs;
}

/** Keeps the database busy until the page closes or calls `release`, so that nothing is stored. */
function stallDatabase(page) {
  return page.evaluate(async () => {
    const result = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await result(indexedDB.open("pyrotick"));
    const store = database.transaction("documents", "readwrite").objectStore("documents");
    let isHeld = true;
    window.release = () => {
      isHeld = false;
    };
    await result(store.count());
    (async () => {
      while (isHeld) await result(store.count());
    })();
  });
}

test("an edited scene is kept behind another, on its one card", async (t) => {
  const page = await open(t, RAIN);
  await write(page, DOT);
  await frames(page, 1, 1000);
  assert.match(page.url(), /text=rate/);
  assert.deepEqual(await reload(page), []);
  assert.deepEqual(await page.locator("#gallery span").allTextContents(), sceneNames());
  await page.click(card("snow"));
  await reload(page);
  assert.equal(await page.textContent("#title"), "snow");
  assert.deepEqual(await markedCards(page), ["rain: edited"]);
  await page.click(card("rain"));
  assert.equal(await shownText(page), DOT);
  await page.click("#revert");
  assert.deepEqual(await markedCards(page), []);
});

test("keystrokes that the database has not seen yet survive a reload", async (t) => {
  const page = await open(t, RAIN);
  await write(page, DOT);
  await stored(page, "rain", DOT);
  await frames(page, 1, 1000);
  await stallDatabase(page);
  await page.keyboard.type("# last words");
  assert.deepEqual(await reload(page), []);
  assert.equal(await shownText(page), `${DOT}# last words`);
  assert.deepEqual(await markedCards(page), ["rain: edited"]);
  assert.equal(await page.evaluate(() => localStorage.length), 0, "the journal is emptied");
});

test("a file that is too large for a link is kept with its edits, until it is removed", async (t) => {
  const page = await open(t);
  const pex = readFileSync(new URL("../fixtures/v1/whirl.pex", import.meta.url), "utf8");
  const large = `${pex}<!-- ${"padding ".repeat(20_000)} -->`;
  await choose(page, { "large.pex": large });
  await appears(page, "#title", "large.pex");
  await focusText(page);
  await page.keyboard.press("Control+End");
  await page.keyboard.press("Enter");
  await frames(page, 1, 1000);
  await reload(page);
  assert.ok((await shownText(page)) === `${large}\n`);

  await choose(page, { "large.pex": large });
  await appears(page, "#title", "large (2).pex");
  assert.deepEqual(await markedCards(page), ["large (2).pex: opened", "large.pex: edited"]);
  page.once("dialog", (dialog) => dialog.accept());
  await page.click("#remove");
  await write(page, DOT);
  await stored(page, "large.pex", DOT);
  assert.deepEqual(await markedCards(await openTab(page)), ["large.pex: edited"]);
});

test("a link never replaces an edit, and opens one card however often it is followed", async (t) => {
  const page = await open(t, RAIN);
  await write(page, DOT);
  await stored(page, "rain", DOT);
  for (let visit = 0; visit < 2; visit++) {
    const tab = await openTab(page, link({ scene: "rain", text: "rate = 5" }));
    assert.equal(await shownText(tab), "rate = 5");
    assert.deepEqual(await markedCards(tab), ["rain (2): opened", "rain: edited"]);
    await stored(tab, "rain (2)");
  }
  assert.match(await (await openTab(page, RAIN)).textContent("#notice"), /rain with your edits/);
});

test("undo reaches past Revert, another scene and a reload", async (t) => {
  const page = await open(t, RAIN);
  const original = await shownText(page);
  await write(page, DOT);
  await page.keyboard.type("# one\n# two");
  const typed = `${DOT}# one\n# two`;
  await page.click("#revert");
  assert.equal(await shownText(page), original);
  await page.keyboard.press("Control+z");
  assert.equal(await shownText(page), typed);

  await page.click(card("snow"));
  const snow = await shownText(page);
  await page.keyboard.press("Control+z");
  assert.equal(await shownText(page), snow, "each document has a history of its own");
  await page.click(card("rain"));
  await focusText(page);
  await page.keyboard.press("Control+z");
  assert.equal(await shownText(page), `${DOT}# one`);
  assert.equal(await caret(page), DOT.length + 5);

  await reload(page);
  for (const [keys, expected] of [
    ["Control+Shift+z", typed],
    ["Control+z", `${DOT}# one`],
    ["Control+z", DOT],
    ["Control+z", original],
    ["Control+y", DOT],
  ]) {
    await page.keyboard.press(keys);
    assert.equal(await shownText(page), expected, keys);
  }
});

test("a scene with a typo comes back with its own last good picture and title", async (t) => {
  const page = await open(t, RAIN);
  await write(page, DOT);
  await page.keyboard.insertText("gravty = 1");
  const isOwn = async () => {
    await frames(page, 3);
    assert.equal(await page.textContent("#title"), "rain");
    assert.match(await page.textContent("#verdict"), /unknown key `gravty`/);
    assert.ok(spot(await picture(page), isRed).count > 100);
  };
  await page.click(card("shooter"));
  await page.click(card("rain"));
  await isOwn();
  await reload(page);
  await isOwn();

  await choose(page, { "broken.toml": "gravty = 1" });
  await appears(page, "#title", "broken.toml");
  await frames(page, 30);
  const { data } = await picture(page);
  assert.equal(new Set(new Uint32Array(Uint8Array.from(data).buffer)).size, 1, "it has none");
});

test("a tab follows the edits of another, and adds its own to them", async (t) => {
  const first = await open(t, RAIN);
  const second = await openTab(first, RAIN);
  await write(first, DOT);
  await eventually(async () => (await shownText(second)) === DOT);
  await write(second, `${DOT}# more`);
  await eventually(async () => (await shownText(first)) === `${DOT}# more`);
  assert.deepEqual(await markedCards(first), ["rain: edited"]);
});

test("when two tabs edit one document at once, both versions are kept", async (t) => {
  const first = await open(t, RAIN);
  const second = await openTab(first, RAIN);
  await stallDatabase(first);
  await write(first, "rate = 1");
  await write(second, "rate = 2");
  await first.evaluate(() => window.release());
  await appears(second, "#notice", "Your version is kept as rain (2).");
  await stored(second, "rain (2)", "rate = 2");
  assert.deepEqual([await shownText(first), await shownText(second)], ["rate = 1", "rate = 2"]);
  const third = await openTab(first, RAIN);
  assert.deepEqual(await markedCards(third), ["rain (2): edited", "rain: edited"]);
  assert.equal(await shownText(third), "rate = 1");
});

test("a full disk is shown, and leaving warns until the work is stored", async (t) => {
  const page = await open(t, RAIN);
  const fillDisk = () => {
    window.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("The disk is full.", "QuotaExceededError");
    };
  };
  await page.evaluate(fillDisk);
  await write(page, "rate = 1");
  await appears(page, "#storage-failure", /not storing your work.*The disk is full/);
  await page.evaluate(() => Object.assign(IDBObjectStore.prototype, { put: window.put }) && 0);
  await write(page, "rate = 2");
  await page.waitForSelector("#storage-failure", { state: "hidden" });
  assert.deepEqual(await reload(page), []);

  await page.evaluate(fillDisk);
  await page.click("#revert");
  await appears(page, "#storage-failure", "The disk is full");
  assert.deepEqual(await reload(page), ["beforeunload"]);
});

test("where all storage is forbidden the page works, and leaving an edit warns", async (t) => {
  const forbid = () => {
    for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
      const get = () => {
        throw new DOMException("Access is denied.", "SecurityError");
      };
      Object.defineProperty(window, name, { get });
    }
  };
  const page = await open(t, RAIN, { prepare: (page) => page.addInitScript(forbid) });
  await appears(page, "#storage-failure", "Access is denied");
  await page.click(card("rain"));
  assert.deepEqual(await reload(page), []);
  await write(page, DOT);
  await frames(page, 3);
  assert.ok(spot(await picture(page), isRed).count > 100);
  assert.deepEqual(await reload(page), ["beforeunload"]);
});

test("documents that the second release stored open whole, with their history", async (t) => {
  const fixture = new URL("../fixtures/release-2/page.json", import.meta.url);
  const { documents, files, journal } = JSON.parse(readFileSync(fixture));
  // The database is made as that release made it, on a page that has no script.
  const page = await visit(t, "/", { reducedMotion: "reduce" });
  await page.evaluate(
    async ([documents, files, journal]) => {
      const request = indexedDB.open("pyrotick", 1);
      request.addEventListener("upgradeneeded", () => {
        const ofDocuments = request.result.createObjectStore("documents", { keyPath: "id" });
        for (const data of documents) ofDocuments.put(data);
        const ofFiles = request.result.createObjectStore("files");
        for (const [key, bytes] of files) ofFiles.put(new Uint8Array(bytes), key);
      });
      await new Promise((resolve) => request.addEventListener("success", resolve));
      request.result.close();
      Object.assign(localStorage, journal);
    },
    [documents, files, journal],
  );
  await load(page, "/site/");
  const names = ["late.toml", "dot.ptk", "whirl.pex", "flag.toml"];
  assert.deepEqual(await markedCards(page), [
    "late.toml: opened",
    "dot.ptk: opened",
    "whirl.pex: edited",
    "flag.toml: edited",
    "rain: edited",
  ]);
  for (const name of [...names.filter((name) => name !== "whirl.pex"), "rain"]) {
    await page.click(card(name));
    await eventually(async () => spot(await picture(page), isRed).count > 100);
    assert.deepEqual(await warnings(page), [], name);
  }
  await page.click(card("whirl.pex"));
  assert.equal(await page.getAttribute("#flip", "aria-pressed"), "true");
  await page.click(card("flag.toml"));
  assert.match(await shownText(page), /size = 90/);
  await page.click("#undo");
  assert.match(await shownText(page), /size = 80/);
});
