// How the text looks. It is in a shadow tree, which the page's style sheets do not reach.

import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { Decoration, EditorView, MatchDecorator, ViewPlugin } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colors = HighlightStyle.define([
  { tag: [tags.propertyName, tags.attributeName], color: "var(--text)" },
  { tag: [tags.number, tags.content], color: "var(--ember)" },
  { tag: tags.string, color: "#8fdcc2" },
  { tag: [tags.atom, tags.tagName], color: "#ff8f8a" },
  { tag: tags.comment, color: "#8f87a1" },
]);

const swatches = new MatchDecorator({
  regexp: /"(#(?:[\da-f]{3,4}){1,2})"/gi,
  decoration: ([, color]) =>
    Decoration.mark({ class: "swatch", attributes: { style: `--swatch: ${color}` } }),
});

const underlineColors = ViewPlugin.define(
  (view) => ({
    marks: swatches.createDeco(view),
    update(update) {
      this.marks = swatches.updateDeco(update, this.marks);
    },
  }),
  { decorations: ({ marks }) => marks },
);

const SANS = "13px / 1.45 system-ui, sans-serif";

const layout = EditorView.theme(
  {
    "&": { height: "100%", color: "var(--quiet)" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": {
      font: "inherit",
      scrollbarColor: "var(--edge) transparent",
      scrollbarWidth: "thin",
    },
    ".cm-content": { padding: "12px 0 4em", caretColor: "var(--ember)" },
    ".cm-gutters": { border: "0", background: "none", color: "#7a728c", fontSize: "11px" },
    ".cm-lineNumbers .cm-gutterElement": { minWidth: "34px" },
    ".cm-activeLine": { background: "#ffffff06" },
    ".cm-line::selection, .cm-line ::selection": { background: "#ffb34740" },
    ".cm-tooltip": {
      border: "1px solid #403a50",
      borderRadius: "8px",
      background: "var(--raised)",
      color: "var(--text)",
    },
    ".cm-tooltip.cm-tooltip-autocomplete > ul": { font: "inherit" },
    ".cm-tooltip-autocomplete ul li[aria-selected]": {
      background: "#ffb34730",
      color: "var(--ember)",
    },
    ".cm-panels": { background: "var(--raised)" },
    // CodeMirror's own underlines are data URLs, which the page's security policy forbids.
    ".cm-lintRange": {
      backgroundImage: "none !important",
      textDecoration: "underline wavy var(--trouble)",
    },
    ".cm-lintRange-warning": { textDecorationColor: "var(--ember)" },
    ".cm-diagnostic": { maxWidth: "46ch", font: SANS },
    ".help": { maxWidth: "40ch", padding: "4px 8px", font: SANS, whiteSpace: "normal" },
    ".help code": { color: "var(--ember)", fontFamily: "var(--mono)" },
    ".swatch": { textDecoration: "underline 3px var(--swatch)", textUnderlineOffset: "4px" },
    ".cm-line.wrong": { background: "#ff5e6226", boxShadow: "inset 3px 0 var(--trouble)" },
    "#problem": {
      padding: "6px 12px",
      borderLeft: "3px solid var(--trouble)",
      background: "#3b1a22",
      color: "#ffdadc",
      font: SANS,
    },
  },
  { dark: true },
);

export const THEME = [layout, syntaxHighlighting(colors), underlineColors];
