// Functions that run inside the page, in any browser.

/** The text in the editor, of which the page holds only the lines that are in view. */
export function readText() {
  const content = document.querySelector("#sheet").shadowRoot.querySelector("#text");
  return content.cmTile.root.view.state.doc.toString();
}

/** Whether the database has a document of that name, with that text if one is given. */
export async function isStored([name, text]) {
  const result = (request) =>
    new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
  const database = await result(indexedDB.open("pyrotick"));
  const docs = await result(database.transaction("documents").objectStore("documents").getAll());
  database.close();
  return docs.some((doc) => doc.name === name && (text === undefined || doc.state.text === text));
}
