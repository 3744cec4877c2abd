// A curve of colours, as a band whose keys are dragged.

import { html, nothing } from "lit-html";
import { follow, within } from "../../ui/drag.js";
import { channelsOf, cssOf, hexOf, picker } from "./color.js";
import { Keys, presets } from "./curve-keys.js";

/** @import { Grasped } from "./curve-keys.js" */
/** @import { Control, Field } from "../field.js" */

const PRESETS = {
  "fade out": ["#ffffff", "#ffffff00"],
  "in and out": ["#ffffff00", "#ffffff", "#ffffff00"],
  flame: ["#ffe9a8", "#ff8a2ac0", "#d8300c80", "#50080000"],
  frost: ["#ffffff", "#8fd8ff", "#3858ff00"],
};

/** @type {(field: Field) => Control} */
export function gradient(field) {
  const [{ label }, keys] = [field, new Keys(field)];
  const colorAt = (/** @type {number} */ time) => {
    const { first, second, share } = keys.around(time);
    const [from, to] = [first, second].map(channelsOf);
    return hexOf(from.map((channel, at) => channel + (to[at] - channel) * share));
  };
  /** @type {(press: PointerEvent, grasped: Grasped) => void} */
  const drag = (press, { index, all }) => {
    const [{ width }, [time, color]] = [within(press, ".band"), all[index]];
    follow(press, (right) => keys.move(index, [time + right / width, color], 2 / width, all));
  };
  const onPress = (/** @type {PointerEvent} */ press) => {
    const { x } = within(press, ".band");
    const added = press.button === 0 && keys.add([x, colorAt(x)]);
    if (added) drag(press, added);
  };
  /** @type {(key: Keys["all"][number], index: number) => unknown} */
  const handle = ([time, color], index) => {
    const looks = { now: time, min: 0, max: 1, style: `background: ${cssOf(color).slice(0, 7)}` };
    return keys.handle(index, looks, drag, (right, down) =>
      keys.move(index, [time + (right - down) / 100, color]),
    );
  };

  // CSS would mix the keys with premultiplied alpha, and with no easing.
  const stops = Array.from({ length: 33 }, (_, step) => colorAt(step / 32));
  const { picked } = keys;
  const open = picked !== undefined && {
    label: `${label} key`,
    value: keys.all[picked][1],
    set: (/** @type {string} */ color) => keys.move(picked, [keys.all[picked][0], color]),
  };
  return {
    body: html`<div class="band" title="Click to add a key" .style=${`--paint: linear-gradient(90deg, ${stops})`} @pointerdown=${onPress}>
        ${keys.all.map(handle)}
      </div>
      ${keys.tools(colorAt) ?? presets(field, PRESETS)}${open ? picker(open) : nothing}`,
  };
}
