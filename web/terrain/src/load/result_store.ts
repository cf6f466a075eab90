/**
 * Slow results, such as eroded ground, kept in IndexedDB from one visit to the next. The core names each by all that
 * went into it, and asks for it in the middle of a call. So they are stored as Blobs, which a Worker can read without
 * waiting, and only the one that is asked for is read. Whatever goes wrong here, the core just works the result out.
 */
import type {ResultCache} from './job.js';

/** A hash of the WebAssembly, which build.js puts in. One build never trusts the results of another. */
declare const KARST_BUILD: string;
/** Only Workers have it. */
declare const FileReaderSync: new () => {readAsArrayBuffer(blob: Blob): ArrayBuffer};

const DATABASE = 'karst-results';
const MOST_BYTES = 256 << 20;
/** What a small result counts for, so that their number is bounded too. */
const LEAST_BYTES = 256 << 10;
/** A store that takes longer is done without. Writing gets as long again for each 32 MiB. */
const PATIENCE_MILLISECONDS = 2000;

interface StoredResult {
    key: string;
    blob: Blob;
    checksum: number;
}

/** Apart from the result, so that a use does not write that again. */
interface Use {
    key: string;
    bytes: number;
    time: number;
}

/** FNV-1a, of the key as well. */
function checksumOf(key: string, bytes: Uint8Array): number {
    let sum = 0x811c9dc5;
    for (const part of [new TextEncoder().encode(key), bytes]) {
        for (let i = 0; i < part.length; i++) {
            sum = Math.imul(sum ^ (part[i] as number), 0x01000193);
        }
    }
    return sum;
}

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => {
            resolve(request.result);
        };
        request.onerror = reject;
    });
}

/** Gives nothing when the work fails, or takes too long. */
function attempt<T>(work: () => Promise<T>, milliseconds: number): Promise<T | undefined> {
    const late = new Promise<undefined>((resolve) => setTimeout(resolve, milliseconds));
    return Promise.race([work().catch(() => undefined), late]);
}

class ResultStore implements ResultCache {
    readonly #database: IDBDatabase;
    readonly #stored: Map<string, StoredResult>;
    readonly #made: StoredResult[] = [];
    readonly #uses: Use[] = [];

    constructor(database: IDBDatabase, stored: StoredResult[]) {
        this.#database = database;
        this.#stored = new Map(stored.map((result) => [result.key, result]));
    }

    get(name: string): Uint8Array | undefined {
        const key = `${KARST_BUILD} ${name}`;
        const stored = this.#stored.get(key);
        try {
            const bytes = stored && new Uint8Array(new FileReaderSync().readAsArrayBuffer(stored.blob));
            if (bytes && checksumOf(key, bytes) === stored.checksum) {
                this.#uses.push({key, bytes: bytes.length, time: Date.now()});
                return bytes;
            }
        } catch {
            // The browser has lost its file.
        }
        return undefined;
    }

    set(name: string, bytes: Uint8Array): void {
        const key = `${KARST_BUILD} ${name}`;
        this.#made.push({key, blob: new Blob([bytes as Uint8Array<ArrayBuffer>]), checksum: checksumOf(key, bytes)});
        this.#uses.push({key, bytes: bytes.length, time: Date.now()});
    }

    async close(): Promise<void> {
        const size = this.#made.reduce((sum, {blob}) => sum + blob.size, 0);
        if (this.#uses.length > 0) {
            await attempt(() => this.#save(), PATIENCE_MILLISECONDS * (1 + size / (32 << 20)));
        }
        this.#database.close();
    }

    /** In one transaction, which also removes those used longest ago. */
    async #save(): Promise<void> {
        const transaction = this.#database.transaction(['results', 'uses'], 'readwrite');
        const ended = new Promise((resolve) => (transaction.oncomplete = transaction.onabort = resolve));
        const [results, uses] = [transaction.objectStore('results'), transaction.objectStore('uses')];
        this.#made.splice(0).forEach((result) => results.put(result));
        this.#uses.forEach((use) => uses.put(use));
        let total = 0;
        for (const {key, bytes} of (await resultOf(uses.getAll() as IDBRequest<Use[]>)).sort(
            (a, b) => b.time - a.time,
        )) {
            total += Math.max(bytes, LEAST_BYTES);
            if (total > MOST_BYTES) {
                results.delete(key);
                uses.delete(key);
            }
        }
        await ended;
    }
}

/** For a Worker. Gives nothing where the browser keeps nothing. */
export function openResultStore(): Promise<ResultCache | undefined> {
    return attempt(async () => {
        const request = indexedDB.open(DATABASE);
        request.onupgradeneeded = () => {
            ['results', 'uses'].forEach((name) => request.result.createObjectStore(name, {keyPath: 'key'}));
        };
        const database = await resultOf(request);
        database.onversionchange = database.close.bind(database);
        const results = database.transaction('results').objectStore('results');
        return new ResultStore(database, await resultOf(results.getAll() as IDBRequest<StoredResult[]>));
    }, PATIENCE_MILLISECONDS);
}
