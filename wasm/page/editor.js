// The text beside the picture, with its colours and its error.

import { fileName, isXml } from "./documents/document.js";
import { byId, make, setText } from "./dom.js";

/** Colouring more than this on each keystroke would make typing slow. */
const MAX_COLORED_LENGTH = 50_000;

/** @param {RegExp[]} patterns */
const anyOf = (patterns) => new RegExp(patterns.map((pattern) => pattern.source).join("|"), "gs");

const XML_TOKEN = anyOf([
  /(?<comment><!--.*?(?:-->|$))/,
  /(?<string>"[^"]*"?)/,
  /(?<section><[/?!]?[\w:]*|[/?]?>)/,
  /(?<number>\$\w+|\d[\d.]*)/,
  /(?<key>[\w:]+)/,
  /\s+|./,
]);

const TOML_TOKEN = anyOf([
  /(?<comment>#.*)/,
  /(?<string>"(?:[^"\\]|\\.)*"?|'[^']*'?)/,
  /(?<section>^\s*\[\[?[a-z][\w.]*\]\]?)/,
  /(?<number>[-+]?(?:\d[\w.]*|inf\b|true\b|false\b))/,
  /(?<key>[\w-]+)/,
  /[^#"'\w+-]+|./,
]);

/**
 * @param {string} text
 * @param {RegExp} tokens
 */
function colorLine(text, tokens) {
  const line = make("div", "", "line");
  for (const { 0: token, groups = {} } of text.matchAll(tokens)) {
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined);
    const span = line.appendChild(make("span", token, kind));
    const color = /^"(#(?:[\da-f]{3,4}){1,2})"$/i.exec(token);
    if (color) {
      span.classList.add("swatch");
      span.style.setProperty("--swatch", color[1]);
    }
  }
  return line;
}

export class Editor {
  #field = byId("text", HTMLTextAreaElement);

  /** @param {(text: string) => void} onEdit */
  constructor(onEdit) {
    this.#field.addEventListener("input", () => onEdit(this.#field.value));
  }

  /**
   * @param {import("./documents/document.js").Doc} doc
   * @param {{ problem?: import("./play.js").Problem, warnings: string[], canFlip: boolean }} result
   *   What came of playing it.
   */
  show(doc, { problem, warnings, canFlip }) {
    this.#showText(doc, problem);
    byId("warnings").replaceChildren(...warnings.map((warning) => make("li", warning)));
    byId("flip").hidden = !canFlip && !doc.isFlipped;
    byId("flip").ariaPressed = String(doc.isFlipped);
    byId("revert").hidden = !doc.isEdited;
    byId("remove").hidden = doc.data.isBuiltIn;
    for (const [direction, steps] of Object.entries(doc.data.history)) {
      const looks = { hidden: doc.text === undefined, disabled: steps.length === 0 };
      Object.assign(byId(direction), looks);
    }
  }

  /** @param {number} offset */
  moveCaret(offset) {
    this.#field.setSelectionRange(offset, offset);
    const line = byId("lines").children[this.#field.value.slice(0, offset).split("\n").length - 1];
    if (document.activeElement === this.#field) line?.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {import("./documents/document.js").Doc} doc
   * @param {import("./play.js").Problem | undefined} problem
   */
  #showText(doc, problem) {
    const [name, text, field] = [fileName(doc), doc.text, this.#field];
    field.disabled = text === undefined;
    // Setting it moves the caret.
    if (field.value !== (text ?? "")) field.value = text ?? "";
    field.ariaInvalid = String(problem !== undefined);
    setText(byId("file-name"), name);

    const isPlain = field.value.length > MAX_COLORED_LENGTH;
    const tokens = isXml(field.value) ? XML_TOKEN : TOML_TOKEN;
    const lines = isPlain ? [] : field.value.split("\n").map((line) => colorLine(line, tokens));
    byId("sheet").classList.toggle("plain", isPlain);
    byId("lines").replaceChildren(...lines);

    const wrong = problem?.line ? lines[problem.line - 1] : undefined;
    if (problem && wrong) {
      wrong.classList.add("wrong");
      wrong.append(Object.assign(make("div", problem.message), { id: "problem" }));
      if (document.activeElement !== field) byId("scroller").scrollTop = wrong.offsetTop - 60;
    }
    const place = problem?.line ? `:${problem.line}:${problem.column}` : "";
    const saved = doc.isArena ? "rules" : doc.data.kind === "compiled" ? "compiled file" : "replay";
    const advice = field.disabled ? `Download saves the ${saved}.` : "Changes play as you type.";
    setText(byId("verdict"), problem ? `${name}${place}: ${problem.message}` : advice);
    byId("verdict").classList.toggle("wrong", problem !== undefined);
  }
}
