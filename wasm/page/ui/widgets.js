// Pieces of markup that several parts share. Whatever is put into a template stays text.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";

/** @param {string} name */
export const icon = (name) =>
  html`<svg aria-hidden="true"><use href=${`page/icons.svg#${name}`}></use></svg>`;

/**
 * @param {string} name Its icon.
 * @param {string} label
 * @param {() => void} action
 * @param {{ isDisabled?: boolean, isPressed?: boolean }} state
 */
export const iconButton = (name, label, action, { isDisabled = false, isPressed } = {}) =>
  html`<button type="button" class="icon" aria-label=${label} title=${label} aria-pressed=${isPressed ?? nothing}
    ?disabled=${isDisabled} @click=${action}>${icon(name)}</button>`;

/**
 * @param {string} label
 * @param {string[][]} options The value of each, and its text if that differs.
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function dropDown(label, options, chosen, choose) {
  const onChange = (/** @type {{ target: HTMLSelectElement }} */ { target }) =>
    choose(target.value);
  const option = (/** @type {string[]} */ [value, text = value]) =>
    html`<option value=${value} .selected=${live(value === chosen)}>${text}</option>`;
  return html`<select aria-label=${label} title=${label} @change=${onChange}>${options.map(option)}</select>`;
}

/**
 * A line of the table of keys, which has code between backticks.
 * @param {string} text
 */
export const withCode = (text) =>
  text.split("`").map((part, at) => (at % 2 ? html`<code>${part}</code>` : part));
