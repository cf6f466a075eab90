/** Changing the ground. Each edit is checked and queued, and nothing changes until commit(). */
import {CODE, KarstError} from '../error.js';
import {fetchLibrary} from '../load/files.js';
import type {Files} from '../load/source.js';
import {wholeRegion, type Change, type Layer, type Region, type Vec3} from '../types.js';
import * as c from '../wasm/bindings.js';
import {u32, type Address} from '../wasm/marshal.js';
import {bytesOf} from '../wasm/runtime.js';
import type {TerrainBase, TerrainInfo} from './base.js';
import {putBrush, type Brush} from './brush.js';
import {TerrainWater} from './water.js';

const TOOLS = new Map(Object.entries(c.karst_tool));
const DAB = c.karst_dab_desc.at;

/** One round touch of a sculpting tool. `dig` and `build` take away and add a ball of rock, with no softness or strength. */
export interface Dab {
    tool: keyof typeof c.karst_tool;
    /** In world space, as a hit's `point` is. */
    position: Readonly<Vec3>;
    /** Metres in world space; default 8. */
    radius?: number;
    /** The share of the radius over which it fades; default 1. */
    softness?: number;
    /** At the centre: metres to raise or lower, and for other tools 0 to 1. Default 1. */
    strength?: number;
    /** To paint. */
    layer?: Layer;
}

function requireCover(region: Readonly<Region>, values: ArrayLike<number>): void {
    if (!(values.length >= region.width * region.depth)) {
        const reason = `a region of ${region.width} by ${region.depth} needs as many values, not ${values.length}`;
        throw new KarstError(CODE.region, reason);
    }
}

function brushId(id: number): bigint {
    if (!Number.isSafeInteger(id) || id < 1) {
        throw new KarstError(CODE.argument, `a brush's id is a whole number from 1, not ${id}`);
    }
    return BigInt(id);
}

/** Returns a karst_dab_desc in the runtime's scratch memory. It is filled in place, as a stroke has thousands. */
export function putDab(
    terrain: TerrainBase,
    {tool, position, radius = 8, softness = 1, strength = 1, layer = 0}: Dab,
): Address {
    const {runtime} = terrain.loaded;
    const toolValue = TOOLS.get(tool);
    if (toolValue === undefined) {
        const tools = [...TOOLS.keys()].join(', ');
        throw new KarstError(CODE.argument, `there is no tool "${tool}"; use one of ${tools}`);
    }
    const index = terrain.layerIndex(layer);
    const {core, view, scratch: dab} = runtime;
    core.karst_dab_desc_init(dab, c.karst_dab_desc.size);
    view.setUint32(dab + DAB.tool, toolValue, true);
    runtime.putVec3(dab + DAB.position, position);
    view.setFloat64(dab + DAB.radius, radius, true);
    view.setFloat64(dab + DAB.softness, softness, true);
    view.setFloat64(dab + DAB.strength, strength, true);
    view.setUint32(dab + DAB.layer, index, true);
    return dab;
}

function cellsAround({heights, weights, holes, cleared, caves}: c.karst_change, info: TerrainInfo): Region {
    const span = (start: 'x' | 'z', length: 'width' | 'depth', cells: number, texels: number): [number, number] => {
        // The cell before a sample has it as a corner too.
        const ends = [heights, weights, holes, cleared, caves].flatMap((region) => {
            const scale = region === weights ? cells / texels : 1;
            const first = region[start] - Number(region === heights);
            return region.width > 0 ? [first * scale, (region[start] + region[length]) * scale] : [];
        });
        const low = Math.max(Math.floor(Math.min(...ends)), 0);
        return ends.length > 0 ? [low, Math.min(Math.ceil(Math.max(...ends)), cells) - low] : [0, 0];
    };
    const [x, width] = span('x', 'width', info.samplesX - 1, info.texelsX);
    const [z, depth] = span('z', 'depth', info.samplesZ - 1, info.texelsZ);
    return {x, z, width, depth};
}

export class TerrainEdits extends TerrainWater {
    readonly #listeners = new Set<(change: Change) => void>();
    /** How many edits at the front of C's queue have been committed, and wait for a download. */
    #waitingCount = 0;
    /** @internal The last error of a commit that failed after commit() had returned. */
    protected lateFailure: KarstError | undefined;
    /** @internal While a commit waits for the code for rivers. It never rejects. */
    protected fetchingWater: Promise<void> | undefined;

    /** Queues heights in local metres, row by row from the south. Like every edit, it shows only after commit(). */
    setHeights(samples: Readonly<Region>, heights: ArrayLike<number>): void {
        const {runtime, terrain} = this.loaded;
        requireCover(samples, heights);
        c.karst_terrain_set_heights(runtime, terrain, wholeRegion(samples), new Float32Array(heights));
    }

    /** Gives a layer these weights, 0 to 255, and scales the other layers to share what is left. */
    setWeights(layer: Layer, texels: Readonly<Region>, weights: ArrayLike<number>): void {
        const {runtime, terrain} = this.loaded;
        const index = this.layerIndex(layer);
        requireCover(texels, weights);
        c.karst_terrain_set_weights(runtime, terrain, index, wholeRegion(texels), new Uint8ClampedArray(weights));
    }

    /** Opens the cells whose value is not 0, and closes the others. */
    setHoles(cells: Readonly<Region>, holes: ArrayLike<number>): void {
        const {runtime, terrain} = this.loaded;
        requireCover(cells, holes);
        const values = Uint8Array.from(holes, (hole) => (hole ? 1 : 0));
        c.karst_terrain_set_holes(runtime, terrain, wholeRegion(cells), values);
    }

    /** Queues a dab, in world space. For one that can be undone, use a History. */
    dab(dab: Dab): void {
        const {runtime, terrain} = this.loaded;
        runtime.check(runtime.core.karst_terrain_dab(terrain, putDab(this, dab), runtime.error));
    }

    /** Queues a brush, in local space, and returns its id. `files` holds the image of a stamp. */
    addBrush(brush: Brush, files: Files = {}): number {
        return putBrush(this.loaded, this.info, 0n, brush, files);
    }

    /** Replaces the brush with this id, or adds it. Those of the document are 1, 2, 3 and so on. */
    setBrush(id: number, brush: Brush, files: Files = {}): void {
        putBrush(this.loaded, this.info, brushId(id), brush, files);
    }

    /** Queues a new position for a brush, in local space. */
    moveBrush(id: number, position: Readonly<Vec3>): void {
        const {runtime, terrain} = this.loaded;
        c.karst_terrain_move_brush(runtime, terrain, brushId(id), position);
    }

    removeBrush(id: number): void {
        const {runtime, terrain} = this.loaded;
        c.karst_terrain_remove_brush(runtime, terrain, brushId(id));
    }

    /** The ids of the committed brushes, in ascending order. */
    brushIds(): number[] {
        const {runtime, terrain} = this.loaded;
        const ids = [];
        for (let id = 0n; (id = runtime.core.karst_terrain_next_brush(terrain, id));) {
            ids.push(Number(id));
        }
        return ids;
    }

    /**
     * Applies the queued edits in order. On failure the ground is as it was, and they stay queued. A baked world may
     * first have to fetch the tiles under them, and a terrain with no water the code for its first river. They then land
     * later, which committed() waits for.
     */
    commit(): void {
        const {runtime, terrain} = this.loaded;
        this.#commitFirst(runtime.core.web_queue_count(terrain));
    }

    /** Whether a commit waits for a download. */
    get isCommitting(): boolean {
        return this.#waitingCount > 0;
    }

    /** @internal Tries the commits that wait again. A failure is a warning, as nobody may be there to catch it. */
    resumeCommit(): void {
        try {
            this.#commitFirst(this.#waitingCount);
        } catch (thrown) {
            if (!(thrown instanceof KarstError)) {
                throw thrown;
            }
            this.lateFailure = thrown;
            this.loaded.runtime.warn(thrown);
        }
    }

    async #fetchWater(): Promise<void> {
        const {runtime, source} = this.loaded;
        try {
            await fetchLibrary(runtime, source.parts.water);
            if (this.isLoaded) {
                this.resumeCommit();
            }
        } catch (thrown) {
            this.#waitingCount = 0;
            runtime.warn(
                (this.lateFailure = thrown instanceof KarstError ? thrown : new KarstError(CODE.start, String(thrown))),
            );
        } finally {
            this.fetchingWater = undefined;
        }
    }

    #commitFirst(count: number): void {
        if (count === 0) {
            return;
        }
        const {runtime, terrain} = this.loaded;
        const queued = runtime.core.web_queue_count(terrain);
        const status = runtime.core.web_queue_commit_first(terrain, count, runtime.error);
        if (status === c.KARST_PENDING) {
            this.#waitingCount = count;
            this.fetchingWater ??= runtime.hasWater ? undefined : this.#fetchWater();
            return;
        }
        // An edit whose own ground cannot be read is dropped, and those that waited with it go on.
        const gone = queued - runtime.core.web_queue_count(terrain);
        this.#waitingCount = this.isCommitting && gone > 0 ? count - gone : 0;
        this.announce(true, () => {
            runtime.check(status);
        });
    }

    /** @internal Makes or finishes a call that changes the ground, and tells the listeners of those changes. */
    announce(isEdit: boolean, call: () => void): void {
        const {runtime} = this.loaded;
        this.forgetInfo();
        call();
        const changes = runtime.changes.splice(0);
        if (changes.length === 0 || this.#listeners.size === 0) {
            return;
        }
        // A listener that throws must not leave the meshes of the later ones stale.
        const failures: unknown[] = [];
        const {info} = this;
        for (const made of changes) {
            const {revision, heights, normals, weights, holes, chunks, cleared, caves} = made;
            const regions = {cells: cellsAround(made, info), heights, normals, weights, holes, chunks, cleared, caves};
            const change = {revision: Number(revision), isEdit, ...regions};
            for (const listener of [...this.#listeners]) {
                try {
                    listener(change);
                } catch (thrown) {
                    failures.push(thrown);
                }
            }
        }
        if (failures.length > 0) {
            throw failures[0];
        }
    }

    /** Forgets the queued edits. */
    discard(): void {
        const {runtime, terrain} = this.loaded;
        runtime.core.web_queue_discard_from(terrain, this.#waitingCount);
    }

    /**
     * `listener` is told of each change at the end of a commit or of a world's update. Returns a function that removes
     * it. If it throws, the others are still told, and then commit() throws the same.
     */
    onChange(listener: (change: Change) => void): () => void {
        this.#listeners.add(listener);
        return () => void this.#listeners.delete(listener);
    }

    /** The queued edits, for decodeEdits() on another machine or for karst_terrain_decode_edits(). */
    encodeEdits(): Uint8Array {
        const {core} = this.loaded.runtime;
        return this.#encode((terrain, bytes, size) =>
            core.web_queue_encode_from(terrain, this.#waitingCount, bytes, size),
        );
    }

    /**
     * The records of all that was changed at run time over some cells. Given to
     * decodeEdits() on a terrain of the same document, they replace whatever was changed there. The region is widened to
     * whole squares of 32 cells, and brings the brushes that reach it.
     */
    encodeRegion(cells: Readonly<Region>): Uint8Array {
        const {runtime} = this.loaded;
        const region = wholeRegion(cells);
        return this.#encode((terrain, bytes, size) => {
            c.karst_terrain_encode_region(runtime, terrain, region, bytes, size, runtime.scratch);
            return u32.read(runtime, runtime.scratch);
        });
    }

    /**
     * The records of all that was changed at run time anywhere, for decodeEdits() on a terrain of the same document.
     */
    encodeState(): Uint8Array {
        return this.encodeRegion({x: 0, z: 0, width: this.info.samplesX - 1, depth: this.info.samplesZ - 1});
    }

    /** The committed sculpting, as the `.sculpt` file that loading looks for beside the document. */
    encodeSculpt(): Uint8Array {
        return this.#encode(this.loaded.runtime.core.karst_sculpt_encode);
    }

    /** Queues all the edits or records in `data`, or none. */
    decodeEdits(data: ArrayBufferView | ArrayBuffer): void {
        const {runtime, terrain} = this.loaded;
        const bytes = bytesOf(data);
        c.karst_terrain_decode_edits(runtime, terrain, bytes, bytes.length);
    }

    /** The same on every machine that has the same document and commits, whether it is held whole or streamed. */
    hash(): bigint {
        const {runtime, terrain} = this.loaded;
        return c.karst_terrain_hash(runtime, terrain);
    }

    /** Of the ground and caves in memory over some cells: to check a part, or to find where two terrains differ. */
    hashRegion(cells: Readonly<Region>): bigint {
        const {runtime, terrain} = this.loaded;
        return c.karst_terrain_hash_region(runtime, terrain, wholeRegion(cells));
    }

    #encode(encode: (terrain: Address, bytes: Address, capacity: number) => number): Uint8Array {
        const {runtime, terrain} = this.loaded;
        const size = encode(terrain, 0, 0);
        return new Uint8Array(runtime.collect(size, (bytes) => encode(terrain, bytes, size)));
    }
}
