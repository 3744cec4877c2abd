// The undo history of a document, which needs no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Doc } from "../../wasm/page/documents/document.js";

const snapshot = (doc) => [doc.text, doc.isFlipped, doc.pictures];

test("any run of changes is undone to the start, and redone to the end", () => {
  let seed = 1;
  const below = (count) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % count;
  };
  for (let run = 0; run < 200; run++) {
    const doc = Doc.opened("a", "aab\n✨😀");
    const start = snapshot(doc);
    const type = () => {
      const at = below(2) ? doc.text.length - below(2) : below(doc.text.length + 1);
      const typed = ["", "a", "b", "\n", "😀", "ab"][below(6)];
      doc.change({ text: doc.text.slice(0, at) + typed + doc.text.slice(at + below(2)) }, true);
    };
    const others = [
      () => doc.change({ isFlipped: !doc.isFlipped }),
      () => doc.addPictures(new Map([["a.png", Uint8Array.of(below(256))]])),
      () => doc.revert(),
      () => doc.travel("undo"),
      () => doc.travel("redo"),
    ];
    for (let step = 0; step < 40; step++) (others[below(15)] ?? type)();
    while (doc.travel("redo"));
    const end = snapshot(doc);
    while (doc.travel("undo"));
    assert.deepEqual(snapshot(doc), start);
    while (doc.travel("redo"));
    assert.deepEqual(snapshot(doc), end);
  }
});

test("it keeps 500 steps, and only the pictures that those need", () => {
  const doc = Doc.opened("a", "");
  for (let step = 0; step < 600; step++) doc.addPictures(new Map([["a.png", Uint8Array.of(1)]]));
  assert.deepEqual([doc.data.history.undo.length, doc.files.size], [500, 501]);
});
