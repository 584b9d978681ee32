// The browser's own database, which outlasts a closed tab. Its names and records are a stored format.

/**
 * @typedef {{ id: string, stamp: string }} Stamped Each write gives a record a new stamp.
 */

const STORES = ["files", "games"];

export const newStamp = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @type {<Result>(request: IDBRequest<Result>) => Promise<Result>} */
const resultOf = (request) =>
  new Promise((done, failed) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => failed(request.error);
  });

/** @type {Promise<IDBDatabase> | null} */
let opened = null;

async function open() {
  const request = indexedDB.open("dicerules");
  request.onupgradeneeded = () => {
    for (const name of STORES) request.result.createObjectStore(name, { keyPath: "id" });
  };
  const database = await resultOf(request);
  database.onclose = database.onversionchange = () => {
    database.close();
    opened = null;
  };
  return database;
}

function database() {
  opened ??= open();
  return opened;
}

export const isRefused = () =>
  database().then(
    () => false,
    () => true,
  );

/** @template {Stamped} Value */
export class Store {
  /** @param {"files" | "games"} name */
  constructor(name) {
    this.name = name;
  }

  /** @returns {Promise<Value[]>} */
  async all() {
    return resultOf((await database()).transaction(this.name).objectStore(this.name).getAll());
  }

  /**
   * Makes all of the writes, or none if another tab got in first. It fails if there is no room.
   * @param {{ id: string, over?: string, value: Value | null }[]} writes `over` is the stamp that
   *   the record must still have, or none for a new one. A null value deletes it.
   * @returns {Promise<boolean>}
   */
  async write(writes) {
    const transaction = (await database()).transaction(this.name, "readwrite");
    const store = transaction.objectStore(this.name);
    const found = await Promise.all(writes.map(({ id }) => resultOf(store.get(id))));
    if (writes.some(({ over }, place) => found[place]?.stamp !== over)) return false;
    for (const { id, value } of writes) {
      if (value) store.put(value);
      else store.delete(id);
    }
    return new Promise((done, failed) => {
      transaction.oncomplete = () => done(true);
      transaction.onabort = () => failed(transaction.error);
    });
  }
}
