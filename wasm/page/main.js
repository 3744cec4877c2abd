// Starts the page, and gives each of its buttons and keys its job.

import { Address } from "./address.js";
import { byId } from "./dom.js";
import { downloadDocument, listenToFiles } from "./files.js";
import { listenToGame } from "./game.js";
import { listenToKeys } from "./keys.js";
import { followLink, openFiles } from "./opening.js";
import { listenToPointer } from "./pointer.js";
import { Workspace } from "./workspace.js";

/** @param {WebAssembly.Memory} memory The engine's, which has loaded. */
export async function start(memory) {
  const before = Address.beforeReload();
  const workspace = new Workspace(memory);
  const { address, library, stage } = workspace;
  await library.restore();

  const shown = library.docs.find((doc) => doc.data.id === before?.id);
  if (before && shown) {
    stage.configure(before);
    workspace.choose(shown);
  } else {
    address.accept();
    followLink(workspace);
  }
  addEventListener("hashchange", () => {
    address.accept();
    followLink(workspace);
  });

  listenToFiles((files, pictures) => openFiles(workspace, files, pictures));
  listenToGame(stage);
  listenToPointer(stage);
  listenToKeys(workspace);
  const buttons = {
    share: () => address.share(),
    "play-game": () => {
      const game = library.docs.find((doc) => doc.data.kind === "game" && !doc.isArena);
      if (game && game !== workspace.current) workspace.choose(game);
      document.body.classList.remove("windowed");
    },
    undo: () => workspace.travel("undo"),
    redo: () => workspace.travel("redo"),
    flip: () => workspace.edit((doc) => doc.change({ isFlipped: !doc.isFlipped })),
    revert: () => workspace.edit((doc) => doc.revert()),
    remove: () => {
      const question = `Remove ${workspace.current.name} from this browser? This cannot be undone.`;
      if (confirm(question)) workspace.removeCurrent();
    },
    download: () => downloadDocument(workspace.current, stage.viewer),
  };
  for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
}
