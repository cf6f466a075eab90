/** Changing the ground, in local space. Each edit is checked and queued, and nothing changes until commit(). */
import {CODE, KarstError} from '../error.js';
import type {Files} from '../load/source.js';
import {wholeRegion, type Change, type Layer, type Region, type Vec3} from '../types.js';
import * as c from '../wasm/bindings.js';
import type {Address} from '../wasm/marshal.js';
import {bytesOf} from '../wasm/runtime.js';
import {putBrush, type Brush} from './brush.js';
import {TerrainCaves} from './caves.js';

const TOOLS = new Map(Object.entries(c.karst_tool));
const DAB = c.karst_dab_desc.at;

/** One round touch of a sculpting tool. `dig` and `build` take away and add a ball of rock, with no softness or strength. */
export interface Dab {
    tool: keyof typeof c.karst_tool;
    position: Readonly<Vec3>;
    /** Metres; default 8. */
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

export class TerrainEdits extends TerrainCaves {
    readonly #listeners = new Set<(change: Change) => void>();

    /** Metres, row by row from the south. */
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

    dab({tool, position, radius = 8, softness = 1, strength = 1, layer = 0}: Dab): void {
        const {runtime, terrain} = this.loaded;
        const toolValue = TOOLS.get(tool);
        if (toolValue === undefined) {
            const tools = [...TOOLS.keys()].join(', ');
            throw new KarstError(CODE.argument, `there is no tool "${tool}"; use one of ${tools}`);
        }
        const index = this.layerIndex(layer);
        const {core, view, scratch: dab} = runtime; // Filled in place, as a stroke has thousands.
        core.karst_dab_desc_init(dab, c.karst_dab_desc.size);
        view.setUint32(dab + DAB.tool, toolValue, true);
        runtime.putVec3(dab + DAB.position, position);
        view.setFloat64(dab + DAB.radius, radius, true);
        view.setFloat64(dab + DAB.softness, softness, true);
        view.setFloat64(dab + DAB.strength, strength, true);
        view.setUint32(dab + DAB.layer, index, true);
        runtime.check(core.karst_terrain_dab(terrain, dab, runtime.error));
    }

    /** Returns the new brush's id. `files` holds the image of a stamp. */
    addBrush(brush: Brush, files: Files = {}): number {
        return putBrush(this.loaded, this.info, 0n, brush, files);
    }

    /** Replaces the brush with this id, or adds it. Those of the document are 1, 2, 3 and so on. */
    setBrush(id: number, brush: Brush, files: Files = {}): void {
        putBrush(this.loaded, this.info, brushId(id), brush, files);
    }

    moveBrush(id: number, position: Readonly<Vec3>): void {
        const {runtime, terrain} = this.loaded;
        c.karst_terrain_move_brush(runtime, terrain, brushId(id), position);
    }

    removeBrush(id: number): void {
        const {runtime, terrain} = this.loaded;
        c.karst_terrain_remove_brush(runtime, terrain, brushId(id));
    }

    /** Of the committed brushes, ascending. */
    brushIds(): number[] {
        const {runtime, terrain} = this.loaded;
        const ids = [];
        for (let id = 0n; (id = runtime.core.karst_terrain_next_brush(terrain, id));) {
            ids.push(Number(id));
        }
        return ids;
    }

    /** Applies the queued edits in order. On failure the ground is as it was, and they stay queued. */
    commit(): void {
        const {runtime, terrain} = this.loaded;
        this.announce(runtime.core.karst_terrain_commit(terrain, runtime.error));
    }

    /** @internal Takes what a call returned, and tells the listeners of the changes that it made. */
    announce(status: number): void {
        const {runtime} = this.loaded;
        const changes = runtime.changes.splice(0);
        this.forgetInfo();
        runtime.check(status);
        // A listener that throws must not leave the meshes of the later ones stale.
        const failures: unknown[] = [];
        for (const {revision, heights, normals, weights, holes, chunks, cleared, caves} of changes) {
            const change = {revision: Number(revision), heights, normals, weights, holes, chunks, cleared, caves};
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
        runtime.core.karst_terrain_discard(terrain);
    }

    /**
     * `listener` is told of each change at the end of a commit. Returns a function that removes it. If it throws, the
     * others are still told, and then commit() throws the same.
     */
    onChange(listener: (change: Change) => void): () => void {
        this.#listeners.add(listener);
        return () => void this.#listeners.delete(listener);
    }

    /** The queued edits, for decodeEdits() on another machine or for karst_terrain_decode_edits(). */
    encodeEdits(): Uint8Array {
        return this.#encode(this.loaded.runtime.core.karst_terrain_encode_edits);
    }

    /** Edits that bring any terrain from the same document to this one's brushes and sculpting. */
    encodeState(): Uint8Array {
        return this.#encode(this.loaded.runtime.core.karst_terrain_encode_state);
    }

    /** The committed sculpting, as the `.sculpt` file that loading looks for beside the document. */
    encodeSculpt(): Uint8Array {
        return this.#encode(this.loaded.runtime.core.karst_sculpt_encode);
    }

    /** Queues all the edits in `data`, or none. */
    decodeEdits(data: ArrayBufferView | ArrayBuffer): void {
        const {runtime, terrain} = this.loaded;
        const bytes = bytesOf(data);
        c.karst_terrain_decode_edits(runtime, terrain, bytes, bytes.length);
    }

    /** As karst_terrain_hash(): the same on every machine whose ground is. */
    hash(): bigint {
        const {runtime, terrain} = this.loaded;
        return c.karst_terrain_hash(runtime, terrain);
    }

    #encode(encode: (terrain: Address, bytes: Address, capacity: number) => number): Uint8Array {
        const {runtime, terrain} = this.loaded;
        const size = encode(terrain, 0, 0);
        return new Uint8Array(runtime.collect(size, (bytes) => encode(terrain, bytes, size)));
    }
}
