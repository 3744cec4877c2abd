// What the page has to say of the document: its error, its warnings, and the limits that it meets.

import { fileName } from "../documents/document.js";
import { byId, make, setText } from "../ui/dom.js";

/** @param {import("../store.js").Store} store */
export function mountStatus(store) {
  store.on("change", () => {
    const {
      current: doc,
      outcome: { problem, warnings },
    } = store;
    byId("warnings").replaceChildren(...warnings.map(({ text }) => make("li", text)));
    const place = problem?.line ? `:${problem.line}:${problem.column}` : "";
    const saved = doc.isArena ? "rules" : doc.data.kind === "compiled" ? "compiled file" : "replay";
    const advice =
      doc.text === undefined ? `Download saves the ${saved}.` : "Changes play at once.";
    setText(byId("verdict"), problem ? `${fileName(doc)}${place}: ${problem.message}` : advice);
    byId("verdict").classList.toggle("wrong", problem !== undefined);
  });

  const list = byId("troubles");
  store.on("start", () => list.replaceChildren());
  store.on(["action", "frame"], () => {
    const lines = store.viewer.troubles();
    // They stay while a short scene starts over, or they would be gone before they were read.
    if (lines.length === 0) return;
    while (list.children.length > lines.length) list.lastElementChild?.remove();
    for (const [index, line] of lines.entries())
      setText(list.children[index] ?? list.appendChild(make("li")), line);
  });

  store.on("storage", (cause) => {
    const warning = `This browser is not storing your work. Download what you want to keep. The cause: ${cause}`;
    setText(byId("storage-failure"), cause === undefined ? "" : warning);
  });
}
