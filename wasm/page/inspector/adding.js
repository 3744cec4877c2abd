// Adds a key so that the effect goes on playing. The engine says what else that takes.

import { Doc } from "../documents/document.js";
import { addKey, setParent } from "../effect/layers.js";
import { keyAt, outlineOf, setKey } from "../effect/outline.js";
import { offsetOf, play, spareViewer } from "../engine/play.js";
import { choosePicture } from "../files/files.js";
import { starterOf } from "../keys/starters.js";
import { keyNamed } from "../keys/table.js";
import { notify } from "../ui/dom.js";
import { PICTURE_KEYS } from "./controls/texture.js";

/** @import { Owner } from "../effect/outline.js" */
/** @import { Store } from "../store.js" */

/** No key needs a longer chain of others. */
const MAX_MENDS = 4;

/** @type {(text: string, owner: Owner) => string[]} */
function namesIn(text, owner) {
  const { keys, layers } = outlineOf(text);
  return Object.keys(owner === undefined ? keys : layers[owner]);
}

/**
 * The text with that key at its starting value, unless a person has to choose that.
 * @type {(text: string, owner: Owner, name: string) => string | undefined}
 */
function withKey(text, owner, name) {
  const [{ layers, frame }, key] = [
    outlineOf(text),
    keyNamed(owner === undefined ? "effect" : "layer", name),
  ];
  if (name === "parent")
    return layers.length > 1 ? setParent(text, owner ?? 0, owner ? owner - 1 : 1) : undefined;
  return key && !PICTURE_KEYS.includes(name)
    ? addKey(text, owner, name, starterOf(key, frame))
    : undefined;
}

/**
 * The text with the key and all that it needs, and without any that it leaves with nothing to do. Or else why not.
 * @type {(store: Store, name: string) => { text?: string, refusal?: string }}
 */
function attempt({ current, selected, outcome }, name) {
  const before = namesIn(current.text ?? "", selected);
  let [text, refusal] = [
    withKey(current.text ?? "", selected, name),
    "`parent` needs another layer",
  ];
  for (let mends = 0; text !== undefined && mends <= MAX_MENDS; mends++) {
    const { problem } = play(
      spareViewer(),
      Doc.opened(current.name, text, { pictures: current.pictures }),
    );
    // An error that was there before is no reason to refuse.
    if (!problem || outcome.problem) return { text };
    refusal = problem.message;
    const culprit = keyAt(text, selected, offsetOf(text, problem) ?? -1) ?? "";
    const missing = /does nothing without `(\w+)/.exec(refusal)?.[1] ?? "";
    text = before.includes(culprit)
      ? setKey(text, selected, culprit, undefined)
      : withKey(text, selected, missing);
  }
  return { refusal };
}

/** @type {(store: Store, name: string) => void} */
export function add(store, name) {
  if (PICTURE_KEYS.includes(name)) return choosePicture(store, name);
  const { text, refusal } = attempt(store, name);
  if (text === undefined) return notify(`${name} is not added: ${refusal?.replaceAll("`", "")}.`);
  const [before, after] = [store.current.text ?? "", text].map((it) => namesIn(it, store.selected));
  store.rewrite(name, () => text);
  const helpers = after.filter((it) => it !== name && !before.includes(it));
  const replaced = before.filter((it) => !after.includes(it));
  const news = [
    ...(helpers.length > 0 ? [`comes with ${helpers.join(" and ")}`] : []),
    ...(replaced.length > 0 ? [`takes the place of ${replaced.join(" and ")}`] : []),
  ];
  if (news.length > 0) notify(`${name} ${news.join(", and ")}.`);
}
