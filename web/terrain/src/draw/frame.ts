/**
 * What to draw: karst_draw_frame in include/karst/draw.h, copied out of WebAssembly's memory, which an edit may move.
 * An array is replaced only when it is too short, and may be longer than what it holds.
 */
import {vec3} from '../types.js';
import * as c from '../wasm/bindings.js';
import type {Address} from '../wasm/marshal.js';
import type {Runtime} from '../wasm/runtime.js';

/**
 * One instanced draw call, with indices from the pool `patchIndices` and no vertex buffer.
 * @experimental
 */
export interface PatchBatch {
    /** Twelve words a patch: three attributes of four, which are KarstPatch in the shaders. */
    data: Uint32Array;
    /** Those in sight, from near to far. */
    count: number;
    /** The same, and then those that only cast shadows. */
    shadowCount: number;
    firstIndex: number;
    indexCount: number;
}

/**
 * One instanced draw call of a prototype: one of its meshes, or its impostors. Neither has a vertex buffer.
 * @experimental
 */
export interface InstanceBatch {
    readonly entry: number;
    /** 0 or 1 for a mesh, and 2 for impostors, each of which is one quad. */
    readonly level: number;
    /** Of the prototype, for a mesh. */
    readonly firstIndex: number;
    readonly indexCount: number;
    /**
     * Eight numbers an instance: its position less `origin`, its scale, X and Z of its up axis, its yaw in radians, and
     * its shape plus a random fraction.
     */
    data: Float32Array;
    count: number;
    /** 0 for an entry that casts no shadows. */
    shadowCount: number;
    /** Changes when `data` must be uploaded again. */
    version: number;
    /** For `karst_plant_uniforms` in the shaders. They change with the frame. */
    readonly uniforms: Int32Array;
}

/**
 * One draw call of the lakes and rivers in sight.
 * @experimental
 */
export interface WaterBatch {
    /** Ten numbers a vertex, as karst_water_vertex. Positions are morphed already, and less `origin`. */
    vertices: Float32Array;
    indices: Uint32Array;
    vertexCount: number;
    indexCount: number;
    /** Changes when the mesh does. */
    version: number;
    /** A host that has the mesh of this version need upload only `changes`. It is 0 when all has changed. */
    previousVersion: number;
    /** Four numbers each: the first vertex and their count, and the same for indices. */
    changes: Uint32Array;
    changeCount: number;
}

const [FRAME, PATCHES, INSTANCES] = [c.karst_draw_frame, c.karst_patch_batch, c.karst_instance_batch];

/** Copies into `array`, or into a longer one, which it returns. */
function copied<T extends Int32Array | Uint32Array | Float32Array>(
    array: T,
    runtime: Runtime,
    from: Address,
    size: number,
): T {
    const Type = array.constructor as new (length: number) => T;
    const to = array.byteLength < size ? new Type(2 ** Math.ceil(Math.log2(size / 4))) : array;
    new Uint8Array(to.buffer).set(runtime.bytes.subarray(from, from + size));
    return to;
}

const noPatches = (): PatchBatch => ({
    data: new Uint32Array(c.karst_patch.size / 4),
    count: 0,
    shadowCount: 0,
    firstIndex: 0,
    indexCount: 0,
});

/**
 * Positions are in Karst's own axes, even for a right-handed view.
 * @experimental
 */
export class DrawFrame {
    /** The bytes of KarstTerrain in the shaders, laid out as std140. */
    uniforms = new Uint32Array(c.karst_terrain_uniforms.size / 4);
    readonly ground = noPatches();
    /** Ground in which caves replace some cells. It takes the same shaders. */
    readonly cutGround = noPatches();
    /** Under the terrain's edge. */
    readonly walls = noPatches();
    /** For each draw call, its first index in the pool `caveIndices`, and how many it has. */
    caves = new Uint32Array(2);
    caveCount = 0;
    caveShadowCount = 0;
    /** The same batches in every frame, many of them empty. */
    readonly instances: InstanceBatch[] = [];
    readonly water: WaterBatch = {
        vertices: new Float32Array(10),
        indices: new Uint32Array(3),
        vertexCount: 0,
        indexCount: 0,
        version: 0,
        previousVersion: 0,
        changes: new Uint32Array(4),
        changeCount: 0,
    };
    /** Of instances and water, in world space. It follows the eye in long steps. */
    readonly origin = vec3();
    /** `origin` less the eye. */
    readonly originOffset = new Float32Array(3);
    /** The bound that was kept: above the one asked for only when a limit was met. */
    pixelError = 0;
    triangles = 0;
    /** The pixels that one metre covers at a distance of one metre. */
    focalPixels = 0;

    /** @internal */
    read(runtime: Runtime, address: Address): void {
        const word = (at: Address) => runtime.view.getUint32(at, true);
        const {at} = FRAME;
        copied(this.uniforms, runtime, address + at.uniforms, this.uniforms.byteLength);
        [this.ground, this.cutGround, this.walls].forEach((batch, kind) => {
            const from = word(address + at.patches) + kind * PATCHES.size;
            batch.count = word(from + PATCHES.at.count);
            batch.shadowCount = word(from + PATCHES.at.shadowCount);
            batch.firstIndex = word(from + PATCHES.at.firstIndex);
            batch.indexCount = word(from + PATCHES.at.indexCount);
            const size = batch.shadowCount * c.karst_patch.size;
            batch.data = copied(batch.data, runtime, word(from + PATCHES.at.patches), size);
        });
        this.caveCount = word(address + at.caveCount);
        this.caveShadowCount = word(address + at.caveShadowCount);
        const caveBytes = this.caveShadowCount * c.karst_cave_draw.size;
        this.caves = copied(this.caves, runtime, word(address + at.caves), caveBytes);
        this.#readInstances(runtime, word(address + at.instances), word(address + at.instanceBatchCount));
        if (this.water.version !== word(address + at.water + c.karst_water_batch.at.version)) {
            this.#readWater(runtime, c.karst_water_batch.read(runtime, address + at.water));
        }
        runtime.getVec3(address + at.origin, this.origin);
        copied(this.originOffset, runtime, address + at.originOffset, this.originOffset.byteLength);
        this.pixelError = runtime.view.getFloat64(address + at.pixelError, true);
        this.focalPixels = runtime.view.getFloat64(address + at.focalPixels, true);
        this.triangles = word(address + at.triangles);
    }

    #readWater(runtime: Runtime, {vertices, indices, changes, ...counts}: c.karst_water_batch): void {
        const {water} = this;
        const {size} = c.karst_water_vertex;
        const [vertexBytes, indexBytes] = [counts.vertexCount * size, 4 * counts.indexCount];
        const fits = water.vertices.byteLength >= vertexBytes && water.indices.byteLength >= indexBytes;
        const isPartial = fits && counts.previousVersion !== 0 && counts.previousVersion === water.version;
        Object.assign(water, counts);
        if (!isPartial) {
            water.previousVersion = water.changeCount = 0;
            water.vertices = copied(water.vertices, runtime, vertices, vertexBytes);
            water.indices = copied(water.indices, runtime, indices, indexBytes);
            return;
        }
        water.changes = copied(water.changes, runtime, changes, 16 * water.changeCount);
        const copyPart = (to: ArrayBufferView, from: Address, itemSize: number, change: number) => {
            const [first = 0, count = 0] = water.changes.subarray(change);
            const start = from + first * itemSize;
            new Uint8Array(to.buffer).set(runtime.bytes.subarray(start, start + count * itemSize), first * itemSize);
        };
        for (let i = 0; i < water.changeCount; i++) {
            copyPart(water.vertices, vertices, size, 4 * i);
            copyPart(water.indices, indices, 4, 4 * i + 2);
        }
    }

    /** After a failure C lists no batches, and those here are emptied. */
    #readInstances(runtime: Runtime, first: Address, count: number): void {
        const {view} = runtime;
        const {at, size} = INSTANCES;
        while (this.instances.length < count) {
            const {entry, level, firstIndex, indexCount} = INSTANCES.read(
                runtime,
                first + this.instances.length * size,
            );
            this.instances.push({
                ...{entry, level, firstIndex, indexCount, count: 0, shadowCount: 0, version: 0},
                data: new Float32Array(c.karst_drawn_instance.size / 4),
                uniforms: new Int32Array(c.karst_instance_uniforms.size / 4),
            });
        }
        this.instances.forEach((batch, i) => {
            const from = first + i * size;
            if (i >= count) {
                batch.count = batch.shadowCount = 0;
                return;
            }
            batch.count = view.getUint32(from + at.count, true);
            batch.shadowCount = view.getUint32(from + at.shadowCount, true);
            if (batch.count + batch.shadowCount > 0) {
                copied(batch.uniforms, runtime, view.getUint32(from + at.uniforms, true), batch.uniforms.byteLength);
            }
            if (batch.version !== view.getUint32(from + at.version, true)) {
                batch.version = view.getUint32(from + at.version, true);
                const bytes = Math.max(batch.count, batch.shadowCount) * c.karst_drawn_instance.size;
                batch.data = copied(batch.data, runtime, view.getUint32(from + at.instances, true), bytes);
            }
        });
    }
}
