/** The way from a draw list's pools to the host that keeps them on the GPU. */
import * as c from '../wasm/bindings.js';
import type {Address} from '../wasm/marshal.js';
import type {Runtime} from '../wasm/runtime.js';

/**
 * Words in a row, when a pool is held as a texture.
 * @experimental
 */
export const POOL_WIDTH: number = c.KARST_POOL_WIDTH;

/** In the order of karst_draw_pool. */
const POOLS = ['patchIndices', 'caveIndices', 'caveVertices', 'heights', 'blends'] as const;

/**
 * The first two are index buffers of 32 bits. Shaders read the others by word, as from an R32UI texture.
 * @experimental
 */
export type Pool = (typeof POOLS)[number];

/** @experimental */
export interface Upload {
    readonly pool: Pool;
    /** The first word, for a pool that is held as a buffer. */
    readonly first: number;
    /** The same words as a rectangle, for one that is held as a texture. */
    readonly x: number;
    readonly y: number;
    readonly width: number;
    readonly height: number;
    /** Good only during the call. */
    readonly words: Uint32Array;
}

/**
 * Neither method may use the terrain or the list.
 * @experimental
 */
export interface PoolHost {
    /** Makes a pool of so many rows of POOL_WIDTH words, or frees it for 0. No pool is resized while it is in use. */
    resize(pool: Pool, rows: number): void;
    write(upload: Upload): void;
}

/** The hosts of one runtime's lists, by the ids that C calls back with. */
export class PoolHosts {
    readonly hosts = new Map<number, PoolHost>();
    #lastId = 0;
    #failure: {thrown: unknown} | undefined;

    constructor(readonly runtime: Runtime) {}

    add(host: PoolHost): number {
        this.hosts.set(++this.#lastId, host);
        return this.#lastId;
    }

    /** For wasm/draw/pools.c. */
    readonly imports = {
        script_resize_pool: (id: number, pool: number, rows: number): void => {
            this.#call(id, pool, (host, name) => {
                host.resize(name, rows);
            });
        },
        script_write_pool: (id: number, address: Address): void => {
            const {pool, count, words, ...place} = c.karst_upload.read(this.runtime, address);
            this.#call(id, pool, (host, name) => {
                host.write({...place, pool: name, words: new Uint32Array(this.runtime.bytes.buffer, words, count)});
            });
        },
    };

    /** Throws what a host first threw. That is held back until C has returned, which would otherwise stop halfway. */
    rethrow(): void {
        const failure = this.#failure;
        this.#failure = undefined;
        if (failure) {
            throw failure.thrown;
        }
    }

    #call(id: number, pool: number, work: (host: PoolHost, name: Pool) => void): void {
        const [host, name] = [this.hosts.get(id), POOLS[pool]];
        try {
            if (host && name) {
                work(host, name);
            }
        } catch (thrown) {
            this.#failure ??= {thrown};
        }
    }
}
