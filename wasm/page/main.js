// Starts the page: one store, and the parts that read it.

import { useMemory } from "./engine/stills.js";
import { mountExport } from "./export/dialog.js";
import { Address } from "./files/address.js";
import { listenToFiles } from "./files/files.js";
import { followLink } from "./files/opening.js";
import { Gallery } from "./gallery/gallery.js";
import { mountInspector } from "./inspector/inspector.js";
import { mountLayers } from "./layers/layers.js";
import { listenToGame } from "./stage/game.js";
import { mountHandles } from "./stage/handles/overlay.js";
import { listenToPointer } from "./stage/pointer.js";
import { Stage } from "./stage/stage.js";
import { mountTransport } from "./stage/transport.js";
import { mountViewBar } from "./stage/view.js";
import { Store } from "./store.js";
import { mountText } from "./text/editor.js";
import { listenToKeys } from "./toolbar/shortcuts.js";
import { mountStatus } from "./toolbar/status.js";
import { mountTemplates } from "./toolbar/templates.js";
import { mountToolbar } from "./toolbar/toolbar.js";

/**
 * @param {WebAssembly.Module} engine
 * @param {WebAssembly.Memory} memory That of its instance, which has loaded.
 */
export async function start(engine, memory) {
  useMemory(memory);
  const [before, store] = [Address.beforeReload(), new Store()];
  const address = new Address(store);
  new Stage(store);
  new Gallery(store);
  const parts = [
    mountTransport,
    mountViewBar,
    mountHandles,
    mountLayers,
    mountInspector,
    mountText,
    mountStatus,
    mountTemplates,
  ];
  for (const mount of parts) mount(store);
  mountToolbar(store, address);
  mountExport(store, engine);
  await store.library.restore();

  const follow = () => {
    address.accept();
    followLink(store);
  };
  const shown = store.library.docs.find((doc) => doc.data.id === before?.id);
  if (before && shown) {
    store.configure(before);
    store.choose(shown);
  } else {
    follow();
  }
  addEventListener("hashchange", follow);
  for (const listen of [listenToFiles, listenToGame, listenToPointer, listenToKeys]) listen(store);
}
