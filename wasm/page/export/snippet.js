// An effect as HTML to paste into a page.

import { make } from "../ui/dom.js";

/**
 * @param {string} toml
 * @param {boolean} isEndless One that ends is fired by a button.
 */
export function snippetOf(toml, isEndless) {
  // A document with no window runs none of this, and its serializer keeps the text from becoming markup.
  const element = document.implementation.createHTMLDocument().createElement("pyrotick-effect");
  element.setAttribute(isEndless ? "inline" : "on", isEndless ? "" : "click");
  element.setAttribute("effect", `\n${toml}`);
  if (!isEndless) element.append(make("button", "Play"));
  return `<script src="node_modules/pyrotick/script/pyrotick.js"></script>\n${element.outerHTML}\n`;
}
