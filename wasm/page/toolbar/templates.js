// What a new document can start from.

import { html, render } from "lit-html";
import { Doc } from "../documents/document.js";
import { byId } from "../ui/dom.js";

/** The name of each, what it is for, the name of its file, and its text. */
const TEMPLATES = [
  [
    "Stream",
    "Fire, smoke or a fountain",
    "stream.toml",
    `version = 1
origin = [400, 480]

[[layer]]
rate = 120
life = [1, 1.6]
area = { disc = 12 }
direction = [-105, -75]
speed = [140, 240]
shape = "glow"
blend = "add"
size = [24, 40]
size_over_life = [1, 0.3]
color_over_life = ["#ffffff", "#4da3ff00"]
`,
  ],
  [
    "Burst",
    "A hit or an explosion",
    "burst.toml",
    `version = 1

[[layer]]
burst = 60
life = [0.5, 1]
speed = [120, 420]
drag = 2
shape = "glow"
blend = "add"
size = [14, 26]
size_over_life = [1, 0]
color_over_life = ["#fff3c4", "#ff5e2a00"]
`,
  ],
  [
    "Weather",
    "Whatever fills the sky",
    "weather.toml",
    `version = 1
origin = [400, -10]
background = "#101828"
prewarm = 10

[[layer]]
rate = 60
life = 20
area = { line = [900, 0] }
direction = [80, 100]
speed = [90, 140]
depth = [1, 2]
bounds = [-60, -20, 860, 620]
sway = { width = 12 }
shape = "disc"
size = [4, 8]
`,
  ],
  [
    "LEDs",
    "A matrix or a strip",
    "leds.toml",
    `version = 1
frame = [16, 16]
origin = [8, 15]
leds = { afterglow = 0.3 }

[[layer]]
rate = 12
life = 1.6
direction = [-108, -72]
speed = [22, 28]
gravity = [0, 30]
blend = "add"
size = 1.4
color = "random"
`,
  ],
  [
    "Pattern",
    "Bullets, in BulletML",
    "pattern.xml",
    `<bulletml>
  <action label="top">
    <repeat>
      <times>600</times>
      <action>
        <fire>
          <direction type="sequence">23</direction>
          <speed>1.5 + $rank</speed>
          <bullet/>
        </fire>
        <wait>1</wait>
      </action>
    </repeat>
  </action>
</bulletml>
`,
  ],
];

/** @param {import("../store.js").Store} store */
export function mountTemplates(store) {
  const button = (/** @type {string[]} */ [title, purpose, name, text]) => {
    const start = () => {
      byId("templates").hidePopover();
      store.choose(store.library.add(Doc.opened(name, text)));
    };
    return html`<button type="button" @click=${start}><b>${title}</b> ${purpose}</button>`;
  };
  render(TEMPLATES.map(button), byId("templates"));
}
