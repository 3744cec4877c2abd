// Undo and redo. A history is plain data, so it is stored with its document.

/**
 * All of a document that can be changed, and changed back.
 * @typedef {object} State
 * @property {string} text
 * @property {boolean} isFlipped Whether a Particle Designer file is turned upside down.
 * @property {[name: string, fileId: string][]} pictures
 */

/** @typedef {Omit<State, "text">} Settings */

/**
 * One change: the text `removed` at an offset gave way to `inserted`.
 * @typedef {object} Step
 * @property {number} at
 * @property {string} removed
 * @property {string} inserted
 * @property {Settings} before
 * @property {Settings} after
 * @property {boolean} isOpen Whether more typing may still join it.
 */

/** @typedef {{ undo: Step[], redo: Step[] }} History */

/** The oldest steps are forgotten beyond either of these, as each edit stores them all. */
const MAX_STEPS = 500;
const MAX_CHARACTERS = 2_000_000;

/**
 * @param {string} before
 * @param {string} after
 */
export function difference(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [at, tail] = [0, 0];
  while (at < shorter && before[at] === after[at]) at++;
  while (at + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const [removed, inserted] = [before, after].map((text) => text.slice(at, text.length - tail));
  return { at, removed, inserted };
}

/**
 * Makes `next` a part of `last` if it carries on typing a line, or deleting backwards.
 * @param {Step} last
 * @param {Step} next
 */
function join(last, next) {
  const end = last.at + last.inserted.length;
  if (next.removed === "" && next.at === end && last.inserted !== "" && next.inserted !== "\n") {
    last.inserted += next.inserted;
  } else if (next.inserted + last.inserted === "" && next.at + next.removed.length === last.at) {
    Object.assign(last, { at: next.at, removed: next.removed + last.removed });
  } else {
    return false;
  }
  return true;
}

/**
 * Notes the change from one state to another.
 * @param {History} history
 * @param {State} from
 * @param {State} to
 * @param {boolean} isTyped
 */
export function record(history, { text: old, ...before }, { text, ...after }, isTyped) {
  const change = difference(old, text);
  const step = { ...change, before, after, isOpen: isTyped && change.inserted.length <= 1 };
  const { undo } = history;
  const last = history.redo.length === 0 ? undo.at(-1) : undefined;
  if (!(last?.isOpen && step.isOpen && join(last, step))) undo.push(step);
  history.redo = [];

  const length = () => undo.reduce((sum, it) => sum + it.removed.length + it.inserted.length, 0);
  while (undo.length > MAX_STEPS || (undo.length > 1 && length() > MAX_CHARACTERS)) undo.shift();
}

/**
 * Takes one step back or on from `text`. Returns the state there and where its text has changed,
 * or nothing at the end of the history.
 * @param {History} history
 * @param {keyof History} direction
 * @param {string} text
 * @returns {{ state: State, caret: number | undefined } | undefined}
 */
export function travel(history, direction, text) {
  const step = history[direction].pop();
  if (!step) return undefined;
  const isUndo = direction === "undo";
  history[isUndo ? "redo" : "undo"].push({ ...step, isOpen: false });
  const [gone, back] = isUndo ? [step.inserted, step.removed] : [step.removed, step.inserted];
  const changed = text.slice(0, step.at) + back + text.slice(step.at + gone.length);
  return {
    state: { ...(isUndo ? step.before : step.after), text: changed },
    caret: gone === back ? undefined : step.at + back.length,
  };
}

/**
 * Takes the last step back for good, and returns the state before it.
 * @param {History} history
 * @param {State} state
 */
export function forgetLast(history, state) {
  const step = travel(history, "undo", state.text);
  history.redo = [];
  return step?.state ?? state;
}
