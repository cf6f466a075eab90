/** Keeps a terrain's edits in IndexedDB. A game this small stores all its records as one value. */
import type {Terrain} from 'karst-terrain';

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => {
            resolve(request.result);
        };
        request.onerror = () => {
            reject(request.error ?? new Error('the saved game cannot be read'));
        };
    });
}

/** Applies the last save to the terrain, and returns the function that saves it again. */
export async function openSave(terrain: Terrain): Promise<() => Promise<void>> {
    // A second tab would write over this one's saves, so it waits here until this one is closed.
    await new Promise(
        (granted) =>
            void navigator.locks.request(
                'camp',
                () =>
                    new Promise(() => {
                        granted(true);
                    }),
            ),
    );
    const opening = indexedDB.open('camp');
    opening.onupgradeneeded = () => opening.result.createObjectStore('saves');
    const database = await resultOf(opening);

    const records: unknown = await resultOf(database.transaction('saves').objectStore('saves').get('island'));
    if (records instanceof Uint8Array) {
        terrain.decodeEdits(records);
        terrain.commit();
    }
    return () =>
        new Promise((resolve, reject) => {
            const transaction = database.transaction('saves', 'readwrite');
            transaction.objectStore('saves').put(terrain.encodeState(), 'island');
            transaction.oncomplete = () => {
                resolve();
            };
            transaction.onabort = () => {
                reject(transaction.error ?? new Error('the game was not saved'));
            };
            transaction.commit();
        });
}
