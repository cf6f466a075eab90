/** Saved games in IndexedDB, with the rules of include/karst/save.h. */
import {CODE, KarstError} from '../error.js';
import {fetchLibrary} from '../load/files.js';
import {compile} from '../platform/fetching.js';
import type {Terrain} from '../terrain/terrain.js';
import * as c from '../wasm/bindings.js';
import {loadLibrary} from '../wasm/library.js';
import {pause} from '../wasm/runtime.js';
import {deleteDatabase, lockDatabase, openDatabase, readTable, writeTables, type Tables} from './database.js';
import {Records, recordsOf, storeImports} from './records.js';

/** It is open until its terrain is disposed of, which does not save. `Values` has the game's own, by name. */
export class Save<Values = Record<string, unknown>> {
    readonly #terrain: Terrain;
    readonly #database: IDBDatabase;
    readonly #tables: Tables;

    /** @internal */
    constructor(
        readonly name: string,
        terrain: Terrain,
        database: IDBDatabase,
        tables: Tables,
    ) {
        this.#terrain = terrain;
        this.#database = database;
        this.#tables = tables;
    }

    /** A copy of one of the game's own values, as it was last set. */
    get<Key extends keyof Values & string>(key: Key): Values[Key] | undefined {
        return structuredClone(this.#tables.values.rows.get(key)) as Values[Key] | undefined;
    }

    /** Copies a value for the next write(), as structuredClone() does. `undefined` removes it. */
    set<Key extends keyof Values & string>(key: Key, value: Values[Key] | undefined): void {
        this.#tables.values.set(key, structuredClone(value));
    }

    /**
     * Writes the values and the committed edits that have changed, in one transaction. When it rejects, with KST-0202,
     * the last save stands, and the changes wait for the next.
     */
    async write(): Promise<void> {
        while (this.#terrain.isCommitting) {
            await this.#terrain.committed();
        }
        const {runtime, terrain} = this.#terrain.loaded;
        c.karst_save_write(runtime, terrain);
        await writeTables(this.#database, this.#tables, this.name);
    }
}

async function attach(terrain: Terrain, records: Records, name: string): Promise<void> {
    const {runtime, terrain: ground, source} = terrain.loaded;
    if (recordsOf.has(runtime)) {
        throw new KarstError(CODE.argument, 'the terrain has a saved game already; load it again for another');
    }
    recordsOf.set(runtime, records);
    const lastingName = runtime.copyIn(new TextEncoder().encode(`${name}\0`));
    let status: number = c.KARST_PENDING;
    try {
        // A player's river first asks for the code of water, and a baked world for the tiles under the edits.
        while ((status = runtime.core.web_store_attach(ground, lastingName, runtime.error)) === c.KARST_PENDING) {
            await (runtime.hasWater ? pause() : fetchLibrary(runtime, source.parts.water));
            terrain.world?.update();
        }
    } finally {
        if (status !== c.KARST_OK) {
            recordsOf.delete(runtime);
        }
    }
    terrain.announce(true, () => {
        runtime.check(status);
    });
}

async function backUp({records, values}: Tables, name: string): Promise<void> {
    await deleteSave(name);
    const database = await openDatabase(name);
    await writeTables(database, {records: records.unwrittenCopy(), values: values.unwrittenCopy()}, name).finally(
        () => {
            database.close();
        },
    );
}

/**
 * Lays a saved game over a terrain that has not been edited, or starts a new one. One that another tab has open is
 * KST-1302, and one that is damaged or for another size is KST-1301. The page must be a secure context.
 */
export async function openSave<Values = Record<string, unknown>>(
    terrain: Terrain,
    name: string,
): Promise<Save<Values>> {
    const {runtime, terrain: ground} = terrain.loaded;
    await loadLibrary(runtime, await compile(new URL('../wasm/save.wasm', import.meta.url)), storeImports(runtime));
    const unlock = await lockDatabase(name);
    let database: IDBDatabase | undefined;
    const close = () => {
        database?.close();
        unlock();
    };
    try {
        database = await openDatabase(name);
        const tables = {
            records: await readTable<Uint8Array>(database, 'records', name),
            values: await readTable(database, 'values', name),
        };
        await attach(terrain, new Records(tables.records), name);
        if (runtime.core.web_store_needs_backup(ground)) {
            await backUp(tables, `${name}.bak`);
        }
        terrain.life.throwIfAborted();
        terrain.life.addEventListener('abort', close);
        return new Save(name, terrain, database, tables);
    } catch (thrown) {
        close();
        throw thrown;
    }
}

/** For a new game. One that is open is KST-1302: dispose of its terrain first. */
export async function deleteSave(name: string): Promise<void> {
    const unlock = await lockDatabase(name);
    await deleteDatabase(name).finally(unlock);
}
