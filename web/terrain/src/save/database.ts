/** The IndexedDB database of one saved game. Each table is also held in memory, as C cannot wait for a read. */
import {CODE, KarstError, messageOf} from '../error.js';

const TABLES = ['records', 'values'] as const;
type TableName = (typeof TABLES)[number];

/** Long enough for a page that is being reloaded to let go of its lock. */
const LOCK_MILLISECONDS = 2000;

export class Table<T> {
    /** For each key that the database may not have as it is here, the number of its last change. */
    readonly #changes = new Map<string, number>();
    #changeCount = 0;

    constructor(readonly rows: Map<string, T>) {}

    /** `undefined` removes the row. */
    set(key: string, value: T | undefined): void {
        if (value === undefined) {
            this.rows.delete(key);
        } else {
            this.rows.set(key, value);
        }
        this.#changes.set(key, ++this.#changeCount);
    }

    /** For another database, which has none of its rows. */
    unwrittenCopy(): Table<T> {
        const copy = new Table<T>(new Map());
        for (const [key, value] of this.rows) {
            copy.set(key, value);
        }
        return copy;
    }

    /** Changes count as written only once their transaction is complete, so the next one makes up for a failure. */
    write(store: IDBObjectStore): void {
        for (const key of this.#changes.keys()) {
            if (this.rows.has(key)) {
                store.put(this.rows.get(key), key);
            } else {
                store.delete(key);
            }
        }
        const written = this.#changeCount;
        store.transaction.addEventListener('complete', () => {
            this.#changes.forEach((change, key) => change <= written && this.#changes.delete(key));
        });
    }
}

export interface Tables {
    records: Table<Uint8Array>;
    values: Table<unknown>;
}

function resultOf<T>(request: IDBRequest<T>, file: string): Promise<T> {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => {
            resolve(request.result);
        };
        request.onerror = () => {
            reject(new KarstError(CODE.read, `cannot open the saved game: ${messageOf(request.error)}`, {file}));
        };
    });
}

const databaseName = (name: string): string => `karst:${name}`;

/** Returns the function that lets go. A second tab would write over the first one's saves, so it is refused. */
export function lockDatabase(name: string): Promise<() => void> {
    return new Promise((resolve, reject) => {
        const hold = () =>
            new Promise<void>((release) => {
                resolve(release);
            });
        const signal = AbortSignal.timeout(LOCK_MILLISECONDS);
        navigator.locks.request(databaseName(name), {signal}, hold).catch((thrown: unknown) => {
            reject(
                signal.aborted
                    ? new KarstError(CODE.saveInUse, 'the saved game is open in another tab; close that', {file: name})
                    : new KarstError(CODE.read, `cannot open the saved game: ${messageOf(thrown)}`, {file: name}),
            );
        });
    });
}

export function openDatabase(name: string): Promise<IDBDatabase> {
    const request = indexedDB.open(databaseName(name), 1);
    request.onupgradeneeded = () => TABLES.map((table) => request.result.createObjectStore(table));
    return resultOf(request, name);
}

export async function deleteDatabase(name: string): Promise<void> {
    await resultOf(indexedDB.deleteDatabase(databaseName(name)), name);
}

/** The rows come in the order of their keys. */
export async function readTable<T>(database: IDBDatabase, table: TableName, name: string): Promise<Table<T>> {
    const store = database.transaction(table).objectStore(table);
    const [keys, values] = await Promise.all([resultOf(store.getAllKeys(), name), resultOf(store.getAll(), name)]);
    return new Table(new Map(keys.map((key, i) => [key as string, values[i] as T])));
}

/** In one transaction, which starts before this returns. */
export async function writeTables(database: IDBDatabase, tables: Tables, name: string): Promise<void> {
    const transaction = database.transaction(TABLES, 'readwrite', {durability: 'strict'});
    const ended = new Promise((resolve) => (transaction.oncomplete = transaction.onabort = resolve));
    for (const table of TABLES) {
        tables[table].write(transaction.objectStore(table));
    }
    transaction.commit();
    if (((await ended) as Event).type === 'abort') {
        const reason = `cannot save the game: ${messageOf(transaction.error)}. The last save stands`;
        throw new KarstError(CODE.write, reason, {file: name});
    }
}
