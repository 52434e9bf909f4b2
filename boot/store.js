// Keeps the work on each case in IndexedDB. In Chromium every local HTML file can read that, so the work is
// encrypted under a secret that only its capture gives.
//
// A record is never changed. A tab adds a new one and deletes those that it has read, so two tabs lose nothing.
"use strict";

{
  /** The name holds the format's version. */
  const DATABASE = "mustsee.work.v1";

  /** @type {Promise<IDBDatabase> | undefined} */
  let database;

  /**
   * Runs `work` in one transaction, and waits until that is on disk.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(records: IDBObjectStore) => T} work
   * @returns {Promise<T>}
   */
  async function transact(mode, work) {
    database ??= new Promise((resolve, reject) => {
      const request = indexedDB.open(DATABASE);
      request.onupgradeneeded = () => request.result.createObjectStore("records", { keyPath: "id" });
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
    const transaction = (await database).transaction("records", mode);
    const result = work(transaction.objectStore("records"));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(result);
      transaction.onabort = () => reject(transaction.error);
    });
  }

  /** @returns {Promise<StoredRecord[]>} */
  async function all() {
    return (await transact("readonly", (records) => records.getAll())).result;
  }

  /** @param {string} secret */
  async function keyOf(secret) {
    const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(DATABASE + secret));
    return crypto.subtle.importKey("raw", digest, "AES-GCM", false, ["encrypt", "decrypt"]);
  }

  window.mustseeListWork = async () =>
    JSON.stringify((await all()).map(({ id, label, at }) => ({ id, label, at })));

  // A later release may give a bundle another fingerprint, so the secret is tried on every record.
  window.mustseeReadWork = async (fingerprint, secret) => {
    const key = await keyOf(secret);
    const read = async (/** @type {StoredRecord} */ { id, label, iv, sealed }) => {
      const text = await crypto.subtle.decrypt({ name: "AES-GCM", iv }, key, sealed).catch(() => null);
      return text ? [[id, label.fingerprint, new TextDecoder().decode(text)]] : [];
    };
    const records = (await all()).sort((a, b) => a.at - b.at);
    const opened = (await Promise.all(records.map(read))).flat();
    // Loose files with the same objects share a fingerprint, and have a secret each.
    if (opened.length === 0 && records.some(({ label }) => label.fingerprint === fingerprint))
      throw new Error("it is damaged, or belongs to a copy of these files that was saved in another way.");
    return JSON.stringify(opened);
  };

  window.mustseeWriteWork = async (change, text) => {
    /** @type {{ add: [StoredRecord["label"], string][], remove: string[] }} */
    const { add, remove } = JSON.parse(change);
    const seal = async (/** @type {[StoredRecord["label"], string]} */ [label, secret]) => {
      const iv = crypto.getRandomValues(new Uint8Array(12));
      const bytes = new TextEncoder().encode(text);
      const sealed = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, await keyOf(secret), bytes);
      return { id: crypto.randomUUID(), label, at: Date.now(), iv, sealed };
    };
    const added = await Promise.all(add.map(seal));
    await transact("readwrite", (records) => {
      added.forEach((record) => records.add(record));
      remove.forEach((id) => records.delete(id));
    });
    return JSON.stringify(added.map(({ id }) => id));
  };
}
