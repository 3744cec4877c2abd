// The help that shows over a word, and beside a completion.

import { hoverTooltip } from "@codemirror/view";
import { render } from "lit-html";
import { make } from "../ui/dom.js";
import { withCode } from "../ui/widgets.js";

/** @param {string} help */
export function helpText(help) {
  const element = make("div", "", "help");
  render(withCode(help), element);
  return element;
}

/** @param {(text: string, word: { from: number, to: number }) => string | undefined} helpOf */
export function helpOnHover(helpOf) {
  return hoverTooltip(({ state }, offset) => {
    const word = state.wordAt(offset);
    const help = word && helpOf(state.doc.toString(), word);
    return word && help
      ? { pos: word.from, end: word.to, above: true, create: () => ({ dom: helpText(help) }) }
      : null;
  });
}
