// Colours, completion and help for effects and rules.

import { StreamLanguage } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { isRules } from "../../generated/viewer.js";
import { alternatives } from "../keys/table.js";
import { helpOnHover, helpText } from "./help.js";
import { keysAt, placeAfter } from "./place.js";

/** @type {(text: string, path: string[]) => ReturnType<typeof keysAt>} */
const keysIn = (text, path) => keysAt(path, isRules(text) ? "rules" : "effect");

/** @type {(text: string, path: string[]) => import("../keys/table.js").Key | undefined} */
const keyOf = (text, path) =>
  keysIn(text, path.slice(0, -1)).find(({ name }) => name === path.at(-1));

/** @type {import("@codemirror/autocomplete").CompletionSource} */
function complete(context) {
  const [word, text] = [context.matchBefore(/"?[\w-]*/), context.state.doc.toString()];
  const place = word && (word.text || context.explicit) && placeAfter(text.slice(0, word.from));
  if (!word || !place) return null;
  if (!place.isValue) {
    const options = keysIn(text, place.path).map(({ name, help, form }) => ({
      label: name,
      apply:
        place.isHeader || form.kind === "part" || /^\s*[=.]/.test(text.slice(context.pos))
          ? name
          : `${name} = `,
      info: () => helpText(help),
    }));
    return { from: word.from, options, validFor: /^\w*$/ };
  }
  const key = keyOf(text, place.path);
  const values = (key ? alternatives(key.form.item ?? key.form) : []).flatMap(
    ({ kind, words = [] }) =>
      kind === "flag"
        ? ["true", "false"]
        : kind === "infinity"
          ? ["inf"]
          : words.map((it) => `"${it}"`),
  );
  const isClosed = word.text.startsWith('"') && text[context.pos] === '"';
  return {
    from: word.from,
    options: values.map((label) => ({ label, apply: isClosed ? label.slice(0, -1) : label })),
  };
}

const language = StreamLanguage.define(toml);

export const TOML = [
  language,
  language.data.of({ autocomplete: complete }),
  helpOnHover((text, { to }) => {
    const place = placeAfter(text.slice(0, to));
    return place && keyOf(text, place.path)?.help;
  }),
];
