// Colours, completion and help for BulletML.

import { xml, xmlLanguage } from "@codemirror/lang-xml";
import { helpOnHover, helpText } from "./help.js";

const STEPS = "fire fireRef wait repeat changeDirection changeSpeed accel vanish action actionRef";
const CHANGES = "absolute relative sequence";

/** Each element, with its help, the elements that it may hold, and its attribute with any values. */
const ELEMENTS = [
  [
    "bulletml",
    "The whole pattern. Each `action` whose label starts with `top` runs from the start.",
    "action fire bullet",
    "type none vertical horizontal",
  ],
  ["action", "Steps that run one after another.", STEPS, "label"],
  ["actionRef", "Runs the `action` with that label.", "param", "label"],
  ["fire", "Fires one bullet.", "direction speed bullet bulletRef", "label"],
  ["fireRef", "Does the `fire` with that label.", "param", "label"],
  [
    "bullet",
    "What is fired, and the actions that it then runs.",
    "direction speed action actionRef",
    "label",
  ],
  ["bulletRef", "The `bullet` with that label.", "param", "label"],
  ["wait", "Waits for so many ticks."],
  ["repeat", "Runs an action several times.", "times action actionRef"],
  ["times", "How often a `repeat` runs."],
  ["vanish", "Removes the bullet."],
  ["changeDirection", "Turns the bullet over a `term`.", "direction term"],
  ["changeSpeed", "Changes the bullet's speed over a `term`.", "speed term"],
  [
    "accel",
    "Changes a drift that is added to the bullet's motion, over a `term`.",
    "horizontal vertical term",
  ],
  [
    "direction",
    "Degrees clockwise: from the target, from up, from the shooter's heading, or from the last shot.",
    "",
    `type aim ${CHANGES}`,
  ],
  [
    "speed",
    "Pixels a tick: as it is, added to the shooter's, or added to the last shot's.",
    "",
    `type ${CHANGES}`,
  ],
  ["horizontal", "The drift to the right, in pixels a tick.", "", `type ${CHANGES}`],
  ["vertical", "The drift downwards, in pixels a tick.", "", `type ${CHANGES}`],
  ["term", "How many ticks a change takes."],
  ["param", "A number that what is referred to reads as `$1`, `$2` and so on."],
];

const VARIABLES = [
  ["$rank", "The difficulty, from 0 to 1."],
  ["$rand", "A new random number from 0 to 1."],
];

const HELP = new Map([...ELEMENTS, ...VARIABLES].map(([name, help]) => [name, help]));

/** @type {import("@codemirror/autocomplete").CompletionSource} */
function completeVariable(context) {
  const word = context.matchBefore(/\$\w*/);
  return (
    word && {
      from: word.from,
      options: VARIABLES.map(([label, help]) => ({ label, info: () => helpText(help) })),
    }
  );
}

const elements = ELEMENTS.map(([name, help, children = "", attribute]) => {
  const [attributeName, ...values] = attribute?.split(" ") ?? [];
  return {
    name,
    top: name === "bulletml",
    children: children.split(" ").filter(Boolean),
    attributes: attributeName ? [{ name: attributeName, values }] : [],
    completion: { info: () => helpText(help) },
  };
});

export const BULLETML = [
  xml({ elements }),
  xmlLanguage.data.of({ autocomplete: completeVariable }),
  helpOnHover((text, { from, to }) => {
    const before = text[from - 1];
    return "</$".includes(before)
      ? HELP.get(text.slice(before === "$" ? from - 1 : from, to))
      : undefined;
  }),
];
