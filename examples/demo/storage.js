// What is kept in this browser. IndexedDB takes a model's bytes as they are.
const STORE = 'saved';

const startingWith = (prefix) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

export const read = (key) => transact('readonly', (store) => store.get(key));
export const readAll = (prefix) => transact('readonly', (it) => it.getAll(startingWith(prefix)));
export const keys = (prefix) => transact('readonly', (it) => it.getAllKeys(startingWith(prefix)));
export const write = (key, value) => transact('readwrite', (store) => store.put(value, key));
export const erase = (key) => transact('readwrite', (store) => store.delete(key));

async function transact(mode, act) {
  const database = await new Promise((resolve, reject) => {
    const opening = indexedDB.open('zeroshot-har-demo');
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, mode);
    const request = act(transaction.objectStore(STORE));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
}
