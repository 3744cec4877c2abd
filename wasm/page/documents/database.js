// Documents in the browser's IndexedDB, which every tab of the page shares.

import { openDB } from "idb";
import { Doc } from "./document.js";
import { includes } from "./version.js";

/** @typedef {import("./document.js").Data} Data */
/** @typedef {import("./document.js").Files} Files */

/** A file's key is the id of its document, and then its own. */
const STORES = ["documents", "files"];

/** @type {ReturnType<typeof openDB> | undefined} */
let connection;

/**
 * Runs `work` in one transaction, so that all of it is stored or none.
 * @template T
 * @param {(documents: any, files: any) => Promise<T>} work
 * @param {"readonly" | "readwrite"} mode
 */
async function transact(work, mode) {
  try {
    connection ??= openDB("pyrotick", 1, {
      upgrade(database) {
        database.createObjectStore("documents", { keyPath: "id" });
        database.createObjectStore("files");
      },
    });
    const transaction = (await connection).transaction(STORES, mode);
    const working = work(transaction.objectStore(STORES[0]), transaction.objectStore(STORES[1]));
    return (await Promise.all([working, transaction.done]))[0];
  } catch (error) {
    // A browser may close a connection at any time, so the next try makes a new one.
    connection?.then((database) => database.close()).catch(() => {});
    connection = undefined;
    throw error;
  }
}

/** @param {string} id */
const filesOf = (id) => IDBKeyRange.bound([id], [id, []]);

/**
 * Every stored document, or only the one with that id.
 * @param {string} [id]
 * @returns {Promise<Doc[]>}
 */
export function read(id) {
  return transact(async (documents, files) => {
    const withFiles = async (/** @type {Data} */ data) => {
      const range = filesOf(data.id);
      const [keys, contents] = await Promise.all([files.getAllKeys(range), files.getAll(range)]);
      return new Doc(data, new Map(Array.from(keys, ([, fileId], at) => [fileId, contents[at]])));
    };
    return Promise.all((await documents.getAll(id)).map(withFiles));
  }, "readonly");
}

/**
 * Stores a document, unless the stored one has changes that it lacks. Returns whether it did.
 * @param {Data} data
 * @param {Files} wanted Its files.
 */
export function write(data, wanted) {
  return transact(async (documents, files) => {
    const stored = await documents.get(data.id);
    if (stored && !includes(data.version, stored.version)) return false;
    const keys = await files.getAllKeys(filesOf(data.id));
    const present = new Set(Array.from(keys, ([, id]) => id));
    for (const [id, bytes] of wanted) if (!present.has(id)) await files.put(bytes, [data.id, id]);
    await documents.put(data);
    for (const id of present) if (!wanted.has(id)) await files.delete([data.id, id]);
    return true;
  }, "readwrite");
}

/** @param {string} id */
export function remove(id) {
  return transact(
    (documents, files) => Promise.all([documents.delete(id), files.delete(filesOf(id))]),
    "readwrite",
  );
}
