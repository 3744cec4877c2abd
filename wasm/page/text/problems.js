// Errors and warnings, at their places in the text.

import { setDiagnostics } from "@codemirror/lint";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import { offsetOf } from "../engine/play.js";
import { make } from "../ui/dom.js";

/** @import { DecorationSet } from "@codemirror/view" */

class Message extends WidgetType {
  /** @param {string} text */
  constructor(text) {
    super();
    this.text = text;
  }

  /** @param {Message} other */
  eq(other) {
    return other.text === this.text;
  }

  toDOM() {
    return Object.assign(make("div", this.text), { id: "problem" });
  }
}

/** @type {import("@codemirror/state").StateEffectType<DecorationSet>} */
const setError = StateEffect.define();

/** An error is spelt out under its line, as a finger cannot hover. */
export const errorInPlace = StateField.define({
  create: () => Decoration.none,
  update: (shown, { effects, changes }) =>
    effects.find((it) => it.is(setError))?.value ?? shown.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * @param {EditorView} view
 * @param {import("../store.js").Store["outcome"]} outcome
 */
export function showProblems(view, { problem, warnings }) {
  const { state } = view;
  const text = state.doc.toString();
  const diagnostics = (problem ? [problem] : warnings).flatMap((it) => {
    const from = offsetOf(text, it);
    if (from === undefined) return [];
    const to = from + (/^["<]?[\w.$#-]+"?|^./.exec(text.slice(from, from + 200))?.[0].length ?? 0);
    return {
      from,
      to,
      message: it.message,
      severity: /** @type {"error" | "warning"} */ (problem ? "error" : "warning"),
    };
  });
  const errors = (problem ? diagnostics : []).flatMap(({ from, message }) => {
    const line = state.doc.lineAt(from);
    return [
      Decoration.line({ class: "wrong" }).range(line.from),
      Decoration.widget({ widget: new Message(message), block: true, side: 1 }).range(line.to),
    ];
  });
  const scroll =
    errors.length > 0 && !view.hasFocus
      ? [EditorView.scrollIntoView(errors[0].from, { yMargin: 80 })]
      : [];
  view.dispatch(setDiagnostics(state, diagnostics), {
    effects: [setError.of(Decoration.set(errors)), ...scroll],
  });
}
