/** Where the document's `scatter` entries stand, in world space. They are placed on demand, for the ground as it is. */
import {CODE, KarstError} from '../error.js';
import type {Address} from '../wasm/core.js';
import {INSTANCE} from '../wasm/layout.js';
import type {Runtime} from '../wasm/runtime.js';
import {get, STORED} from './batches.js';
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

export interface Instances {
    count: number;
    /** Three numbers for each instance. */
    positions: Float64Array;
    /** Three for each: straight up, or the ground's normal when the entry is aligned to it. */
    ups: Float64Array;
    /** Degrees clockwise from above. */
    yaws: Float64Array;
    scales: Float64Array;
    /** Unique in its entry, and the same after any edit: for remembering a felled tree. */
    ids: BigUint64Array;
    /** Indices in `scatterNames`. */
    entries: Uint8Array;
}

const ALL_ENTRIES = -1;

function readInstances({view}: Runtime, address: Address, count: number): Instances {
    const all = {
        count,
        positions: new Float64Array(3 * count),
        ups: new Float64Array(3 * count),
        yaws: new Float64Array(count),
        scales: new Float64Array(count),
        ids: new BigUint64Array(count),
        entries: new Uint8Array(count),
    };
    for (let i = 0, at = address; i < count; i++, at += INSTANCE.size) {
        get(view, at, STORED.double, all.positions, 3 * i, 3);
        get(view, at + INSTANCE.up, STORED.double, all.ups, 3 * i, 3);
        all.yaws[i] = view.getFloat64(at + INSTANCE.yaw, true);
        all.scales[i] = view.getFloat64(at + INSTANCE.scale, true);
        all.ids[i] = view.getBigUint64(at + INSTANCE.id, true);
        all.entries[i] = view.getUint32(at + INSTANCE.entry, true);
    }
    return all;
}

export class TerrainScatter extends TerrainGeometry {
    #scatter: {address: Address; names: string[]} | undefined;

    get scatterNames(): readonly string[] {
        return [...this.#open().names];
    }

    scatter({
        name,
        west = -Infinity,
        south = -Infinity,
        east = Infinity,
        north = Infinity,
    }: ScatterQuery = {}): Instances {
        const {runtime, scatterCalls} = this.loaded;
        const {address, names} = this.#open();
        if (name !== undefined && !names.includes(name)) {
            throw new KarstError(CODE.argument, `there is no scatter entry "${name}" among [${names.join(', ')}]`);
        }
        const entry = name === undefined ? ALL_ENTRIES : names.indexOf(name);
        if (!scatterCalls) {
            return readInstances(runtime, 0, 0);
        }
        runtime.check(
            scatterCalls.web_scatter_query(
                address,
                runtime.core.web_host(),
                entry,
                west,
                south,
                east,
                north,
                runtime.error,
            ),
        );
        const report = runtime.takeReport();
        const array = report.number();
        try {
            return readInstances(runtime, array, report.number());
        } finally {
            runtime.core.free(array);
        }
    }

    #open(): {address: Address; names: string[]} {
        const {runtime, terrain, document, scatterCalls} = this.loaded;
        if (scatterCalls && !this.#scatter) {
            runtime.check(scatterCalls.web_scatter_create(terrain, document, runtime.error));
            const address = runtime.takeReport().number();
            this.#scatter = {address, names: runtime.takeReports().map((entry) => runtime.text(entry.number()))};
        }
        return this.#scatter ?? {address: 0, names: []};
    }
}
