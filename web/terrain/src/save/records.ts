/** A table as the store of wasm/save/store.c. A record's key is 16 hexadecimal digits, so that keys sort as numbers. */
import type {Address} from '../wasm/marshal.js';
import type {Runtime} from '../wasm/runtime.js';
import type {Table} from './database.js';

const rowOf = (key: bigint): string => key.toString(16).padStart(16, '0');

export class Records {
    /** Ascending. */
    #keys: string[];
    /** Those of the save under way. */
    readonly #written = new Map<string, Uint8Array | undefined>();

    constructor(readonly table: Table<Uint8Array>) {
        this.#keys = [...table.rows.keys()];
    }

    nextKey(first: bigint): bigint {
        const sought = rowOf(first);
        let low = 0;
        for (let high = this.#keys.length; low < high;) {
            const middle = (low + high) >>> 1;
            [low, high] = (this.#keys[middle] as string) < sought ? [middle + 1, high] : [low, middle];
        }
        return low < this.#keys.length ? BigInt(`0x${this.#keys[low] as string}`) : -1n;
    }

    write(key: bigint, bytes: Uint8Array): void {
        this.#written.set(rowOf(key), bytes.length > 0 ? bytes : undefined);
    }

    finish(keep: boolean): void {
        const {table} = this;
        const written = keep ? [...this.#written] : [];
        const added = written.map(([key]) => key).filter((key) => !table.rows.has(key));
        for (const [key, bytes] of written) {
            table.set(key, bytes);
        }
        this.#keys = [...this.#keys, ...added].filter((key) => table.rows.has(key)).sort();
        this.#written.clear();
    }
}

/** The records that each terrain's store reads. */
export const recordsOf = new WeakMap<Runtime, Records>();

export function storeImports(runtime: Runtime): WebAssembly.ModuleImports {
    const records = () => recordsOf.get(runtime) as Records;
    return {
        script_next_key: (first: bigint) => records().nextKey(first),
        script_read_record(key: bigint, address: Address) {
            const bytes = records().table.rows.get(rowOf(key));
            if (bytes && address) {
                runtime.bytes.set(bytes, address);
            }
            return bytes?.length ?? 0;
        },
        script_write_record(key: bigint, address: Address, size: number) {
            records().write(key, runtime.bytes.slice(address, address + size));
        },
        script_finish_save(keep: number) {
            records().finish(keep !== 0);
        },
    };
}
