// Which of the keys that a layer lacks are offered, and which a search finds.

/** @import { Key } from "../keys/table.js" */

const EVERYDAY = [
  "frame origin background prewarm",
  "rate burst life area launch direction speed gravity drag turbulence colliders",
  "shape blend size size_over_life color color_over_life trail stretch spin speed_over_life texture",
].flatMap((names) => names.split(" "));

/** Beside these, so are those. */
const COMPANIONS = {
  rate: ["duration"],
  burst: ["every", "even"],
  texture: ["frames", "pivot"],
  frames: ["flipbook"],
  size_over_life: ["size_ease"],
  parent: ["on", "inherit_color"],
};

/** What other editors call the keys that have these words in their names. */
const SYNONYMS = {
  life: "lifetime lifespan",
  rate: "emission amount",
  burst: "emission amount count",
  direction: "angle spread",
  rotation: "angle",
  size: "scale",
  origin: "position",
  offset: "position",
  area: "position emitter spawn",
  turbulence: "noise",
  speed: "velocity",
  drag: "damping friction",
  color: "colour tint alpha",
  opacity: "alpha fade transparency",
  texture: "sprite image",
};

/** @type {(key: Key, table: object) => boolean} */
export function isUsual({ name }, table) {
  const isCompanion = Object.entries(COMPANIONS).some(
    ([key, others]) => key in table && others.includes(name),
  );
  return isCompanion || EVERYDAY.includes(name);
}

/** @param {string} search */
export const wordsOf = (search) =>
  search
    .toLowerCase()
    .split(/[\s_]+/)
    .filter(Boolean);

/** @type {(key: Key, group: string, words: string[]) => boolean} */
export function isFound({ name, help }, group, words) {
  const first = name.split("_")[0];
  const synonyms = Object.entries(SYNONYMS).flatMap(([word, others]) =>
    word === first ? others : [],
  );
  const text = [group, name, help, ...synonyms].join(" ").toLowerCase();
  return words.every((word) => text.includes(word));
}
