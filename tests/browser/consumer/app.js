// Every entry at once, in React's StrictMode, which runs each effect twice.

import { fire, play } from "pyrotick";
import { loadBattle } from "pyrotick/combat";
import "pyrotick/element";
import * as lite from "pyrotick/lite";
import { createElement, StrictMode, useEffect, useRef } from "react";
import { createRoot } from "react-dom/client";

const seen = { mounts: 0, ended: 0, shows: [] };

function App() {
  const canvas = useRef();
  useEffect(() => {
    seen.mounts++;
    const leaving = new AbortController();
    fire("snow", { signal: leaving.signal }).then(() => seen.ended++);
    const playing = play(canvas.current, "fountain");
    playing.then((show) => seen.shows.push(show));
    return () => {
      leaving.abort();
      playing.then((show) => show.dispose());
    };
  }, []);
  return [
    createElement("canvas", { key: 1, ref: canvas }),
    createElement("pyrotick-effect", { key: 2, effect: "rain", count: 50 }),
  ];
}

async function useTheOthers(ptk) {
  await lite.confetti({ signal: AbortSignal.timeout(300) });
  const canvas = new OffscreenCanvas(9, 9);
  const show = await lite.play(canvas, Uint8Array.from(ptk), { renderer: "2d", spare: 0 });
  const battle = await loadBattle({ teams: ["all"], actor: { dot: { team: "all", health: 7 } } });
  show.pause();
  window.show = show;
  return battle.spawn("dot", 1, 2).health;
}

const root = createRoot(document.body.appendChild(document.createElement("main")));
root.render(createElement(StrictMode, {}, createElement(App)));
window.app = { seen, root, useTheOthers };
