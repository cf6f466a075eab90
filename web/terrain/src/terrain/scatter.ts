/** Where the document's `scatter` entries stand, in world space. They are placed on demand, for the ground as it is. */
import {CODE, KarstError} from '../error.js';
import * as c from '../wasm/bindings.js';
import type {Address} from '../wasm/marshal.js';
import type {Runtime} from '../wasm/runtime.js';
import {arrayFor} from './batches.js';
import {TerrainGeometry} from './geometry.js';

/** The west and south sides are in and the others out, so neighbouring rectangles share nothing. */
export interface ScatterQuery {
    /** An entry's name; by default all of them. */
    name?: string;
    /** Each open by default. */
    west?: number;
    south?: number;
    east?: number;
    north?: number;
}

/** Instances of scatter, in world space. */
export interface Instances {
    count: number;
    /** Three numbers for each instance. */
    positions: Float64Array;
    /** Three for each: straight up, or the ground's normal when the entry is aligned to it. */
    ups: Float64Array;
    /** Degrees clockwise from above. */
    yaws: Float64Array;
    scales: Float64Array;
    /** Unique in its entry, and the same after any edit: `karst-terrain/objects` removes one by it. */
    ids: BigUint64Array;
    /** Indices in `scatterNames`. */
    entries: Uint8Array;
}

const {size: INSTANCE_SIZE, at: INSTANCE} = c.karst_instance;

function readInstances({view}: Runtime, address: Address, count: number, out: Partial<Instances>): Instances {
    const positions = arrayFor(out.positions, Float64Array, 3 * count);
    const ups = arrayFor(out.ups, Float64Array, 3 * count);
    const yaws = arrayFor(out.yaws, Float64Array, count);
    const scales = arrayFor(out.scales, Float64Array, count);
    const ids = arrayFor(out.ids, BigUint64Array, count);
    const entries = arrayFor(out.entries, Uint8Array, count);
    // In halves, as each bigint would be garbage.
    const idHalves = new Uint32Array(ids.buffer, ids.byteOffset, 2 * count);
    for (let i = 0, at = address; i < count; i++, at += INSTANCE_SIZE) {
        for (let axis = 0; axis < 3; axis++) {
            positions[3 * i + axis] = view.getFloat64(at + INSTANCE.position + 8 * axis, true);
            ups[3 * i + axis] = view.getFloat64(at + INSTANCE.up + 8 * axis, true);
        }
        yaws[i] = view.getFloat64(at + INSTANCE.yaw, true);
        scales[i] = view.getFloat64(at + INSTANCE.scale, true);
        idHalves[2 * i] = view.getUint32(at + INSTANCE.id, true);
        idHalves[2 * i + 1] = view.getUint32(at + INSTANCE.id + 4, true);
        entries[i] = view.getUint32(at + INSTANCE.entry, true);
    }
    return {count, positions, ups, yaws, scales, ids, entries};
}

export class TerrainScatter extends TerrainGeometry {
    #scatter: {address: Address; names: string[]} | undefined;

    get scatterNames(): readonly string[] {
        return [...this.#open().names];
    }

    /** It fills the arrays that `out` has, and the result views the part that it used. One that is too short is an error. */
    scatter(query: ScatterQuery = {}, out: Partial<Instances> = {}): Instances {
        const {name, west = -Infinity, south = -Infinity, east = Infinity, north = Infinity} = query;
        const {runtime} = this.loaded;
        const {address, names} = this.#open();
        if (name !== undefined && !names.includes(name)) {
            throw new KarstError(CODE.argument, `there is no scatter entry "${name}" among [${names.join(', ')}]`);
        }
        const entry = name === undefined ? c.KARST_ALL_ENTRIES : names.indexOf(name);
        const found = c.web_scatter_query(runtime, address, entry, {x: west, z: south}, {x: east, z: north});
        try {
            if (found.outOfMemory) {
                throw new KarstError(CODE.memory, 'out of memory; ask for a smaller rectangle');
            }
            return readInstances(runtime, found.items, found.count, out);
        } finally {
            runtime.core.free(found.items);
        }
    }

    #open(): {address: Address; names: string[]} {
        const {runtime, terrain, document} = this.loaded;
        if (!this.#scatter) {
            const address = c.web_scatter_create(runtime, terrain, document);
            const {entryCount} = c.karst_scatter_desc.read(
                runtime,
                c.karst_document_get_info(runtime, document).scatter,
            );
            const names = Array.from({length: entryCount}, (_, i) => {
                const {entry} = c.karst_scatter_get_info(runtime, address, i);
                return runtime.text(c.karst_scatter_entry.read(runtime, entry).name);
            });
            this.#scatter = {address, names};
        }
        return this.#scatter;
    }
}
