// The document's text, in CodeMirror. Its history is the store's.

import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { xml } from "@codemirror/lang-xml";
import { bracketMatching } from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import { Compartment, EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { syntaxOf } from "../documents/document.js";
import { difference } from "../documents/history.js";
import { byId } from "../ui/dom.js";
import { BULLETML } from "./bulletml.js";
import { errorInPlace, showProblems } from "./problems.js";
import { THEME } from "./theme.js";
import { TOML } from "./toml.js";

const OTHER_XML = xml();
/** @type {import("@codemirror/state").Extension} */
const PLAIN = [];

/** @param {string} text */
function languageOf(text) {
  const syntax = syntaxOf(text);
  if (syntax === "xml") return /<(plist|particleEmitterConfig)\b/.test(text) ? OTHER_XML : BULLETML;
  return syntax === "toml" ? TOML : PLAIN;
}

/** @param {import("../store.js").Store} store */
export function mountText(store) {
  const language = new Compartment();
  // In a shadow tree its styles need no <style>, which the page's security policy forbids.
  const root = byId("sheet").attachShadow({ mode: "open" });
  let isShowing = false;
  const view = new EditorView({
    root,
    parent: root,
    dispatchTransactions(transactions) {
      view.update(transactions);
      if (!isShowing && transactions.some((it) => it.docChanged))
        store.type(view.state.doc.toString());
    },
  });
  const extensions = [
    THEME,
    errorInPlace,
    language.of([]),
    lineNumbers(),
    highlightActiveLine(),
    bracketMatching(),
    autocompletion({ icons: false }),
    keymap.of([...defaultKeymap, ...searchKeymap]),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ id: "text", "aria-label": "The file's text" }),
    // Any other character stays as it is, so that the two texts have the same offsets.
    EditorState.lineSeparator.of("\n"),
    EditorView.clipboardInputFilter.of((text) => text.replace(/\r\n?/g, "\n")),
  ];

  /** @type {unknown} */
  let shown;
  store.on("change", () => {
    const { text = "" } = store.current;
    if (shown !== store.current) view.setState(EditorState.create({ doc: text, extensions }));
    shown = store.current;
    const { at, removed, inserted } = difference(view.state.doc.toString(), text);
    const effects =
      language.get(view.state) === languageOf(text) ? [] : language.reconfigure(languageOf(text));
    isShowing = true;
    view.dispatch({ changes: { from: at, to: at + removed.length, insert: inserted }, effects });
    isShowing = false;
    showProblems(view, store.outcome);
  });
  store.on("caret", (anchor) => view.dispatch({ selection: { anchor }, scrollIntoView: true }));
}
