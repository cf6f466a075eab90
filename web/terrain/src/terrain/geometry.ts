/** Copies of the ground for physics and for other engines, in local space. Make them again after a change. */
import {CODE, KarstError} from '../error.js';
import {
    vec3,
    wholeRegion,
    type Box,
    type Conventions,
    type Range,
    type Region,
    type Quaternion,
    type Vec3,
} from '../types.js';
import * as c from '../wasm/bindings.js';
import type {Address} from '../wasm/marshal.js';
import type {Runtime} from '../wasm/runtime.js';
import {arrayFor} from './batches.js';
import {conventionBits} from './conventions.js';
import {TerrainEdits} from './edits.js';

export interface ColliderOptions extends Conventions {
    /** At least 2 by 2; by default the whole terrain. */
    samples?: Readonly<Region>;
    /** Takes every n-th sample; default 1. */
    stride?: number;
}

/** An evenly spaced grid in local space, for a physics engine. */
export interface Heightfield {
    samplesX: number;
    samplesZ: number;
    spacingX: number;
    spacingZ: number;
    /** Of the box around it, which is where most engines put a heightfield's origin. */
    center: Vec3;
    range: Range;
    /** Whether Karst splits a cell from its first sample to its last, or along the other diagonal. */
    splitsFromFirstSample: boolean;
    heights: Float32Array;
    /** One a cell: 255 for a hole, and otherwise 0. */
    holes: Uint8Array;
    /** One a cell: the strongest layer. */
    layers: Uint8Array;
}

/** An indexed triangle list in local space. */
export interface Mesh {
    /** Add it to the positions, which stay small to keep their precision. */
    origin: Vec3;
    positions: Float32Array;
    normals: Float32Array;
    /** From 0 at the terrain's south-west corner to 1 at its north-east. */
    uvs: Float32Array;
    indices: Uint32Array;
}

export interface ColliderMesh extends Mesh {
    /** One a triangle: the strongest layer. */
    layers: Uint8Array;
}

export type PhysicsEngine = 'bullet' | 'jolt' | 'rapier' | 'godot' | 'physx';

/** The arguments of one engine's heightfield shape, and where to put it, as karst_collider_field. */
export interface ColliderField {
    /** Along the shape's own axes, which `rotation` may turn. */
    samplesX: number;
    samplesZ: number;
    /** In the engine's order and units, with its own value for a hole. Empty for PhysX. */
    heights: Float32Array;
    /** For PhysX alone: the bytes of its PxHeightFieldSamples. */
    physxSamples: Uint8Array;
    /** One a cell, in the order of the samples: the strongest layer. */
    layers: Uint8Array;
    scale: Vec3;
    position: Vec3;
    rotation: Quaternion;
    range: Range;
    /** For Bullet. */
    flipQuadEdges: boolean;
}

/** Static shapes that together are exactly the ground, its caves and its holes. */
export interface Collider {
    fields: ColliderField[];
    /** What the engine's heightfields cannot hold, if there is any. */
    mesh: ColliderMesh | null;
}

export interface ChunkOptions extends Conventions {
    /** It is subtracted from the positions, to keep them precise on a large terrain; default 0. */
    origin?: Readonly<Vec3>;
    /** Default true: skirts hang lower where `skirtDepth` would leave a crack between two levels. */
    sealSkirts?: boolean;
}

const WHOLE: Region = {x: 0, z: 0, width: 0, depth: 0};

export function describeCollider(options: ColliderOptions): c.karst_collider_desc_given {
    const samples = wholeRegion(options.samples ?? WHOLE);
    return {samples, stride: options.stride ?? 1, conventions: conventionBits(options)};
}

/** An unknown name is left for C to refuse. */
export function engineNumber(engine: PhysicsEngine): number {
    return Object.hasOwn(c.karst_physics_engine, engine) ? c.karst_physics_engine[engine] : -1;
}

type MeshInMemory = Pick<c.karst_mesh, keyof Mesh | 'vertexCount'>;

function copyMesh({bytes}: Runtime, mesh: MeshInMemory, indexCount: number, out: Partial<Mesh> = {}): Mesh {
    const {origin, vertexCount} = mesh;
    const arrays = {
        positions: arrayFor(out.positions, Float32Array, 3 * vertexCount),
        normals: arrayFor(out.normals, Float32Array, 3 * vertexCount),
        uvs: arrayFor(out.uvs, Float32Array, 2 * vertexCount),
        indices: arrayFor(out.indices, Uint32Array, indexCount),
    };
    for (const [name, array] of Object.entries(arrays)) {
        const address = mesh[name as keyof typeof arrays];
        array.set(
            new (name === 'indices' ? Uint32Array : Float32Array)(bytes.buffer as ArrayBuffer, address, array.length),
        );
    }
    return {origin: vec3(origin.x, origin.y, origin.z), ...arrays};
}

function copyColliderMesh(runtime: Runtime, address: Address): ColliderMesh {
    const mesh = c.karst_mesh.read(runtime, address);
    const layers = new Uint8Array(runtime.copyOut(mesh.layers, mesh.triangleCount));
    return {...copyMesh(runtime, mesh, 3 * mesh.triangleCount), layers};
}

export function copyColliderField(runtime: Runtime, address: Address): ColliderField {
    const field = c.karst_collider_field.read(runtime, address);
    const samples = (from: Address): ArrayBuffer =>
        runtime.copyOut(from, from ? 4 * field.samplesX * field.samplesZ : 0);
    const [x = 0, y = 0, z = 0, w = 1] = field.rotation;
    return {
        ...field,
        heights: new Float32Array(samples(field.heights)),
        physxSamples: new Uint8Array(samples(field.physxSamples)),
        layers: new Uint8Array(runtime.copyOut(field.layers, (field.samplesX - 1) * (field.samplesZ - 1))),
        rotation: {x, y, z, w},
    };
}

export class TerrainGeometry extends TerrainEdits {
    /** Metres, row by row from the south; by default all of them. Past the edge, the edge repeats. */
    readHeights(
        samples: Readonly<Region> = {...WHOLE, width: this.info.samplesX, depth: this.info.samplesZ},
    ): Float32Array {
        const {runtime, terrain} = this.loaded;
        const region = wholeRegion(samples);
        const size = 4 * Math.max(samples.width, 0) * Math.max(samples.depth, 0);
        return new Float32Array(
            runtime.collect(size, (heights) => {
                c.karst_read_heights(runtime, terrain, region, 1, heights);
            }),
        );
    }

    /** The shapes that this physics engine wants. Of the conventions, only `rightHanded` applies. */
    collider(engine: PhysicsEngine, options: ColliderOptions = {}): Collider {
        const {runtime, terrain} = this.loaded;
        const address = c.karst_collider_create(runtime, terrain, engineNumber(engine), describeCollider(options));
        const {fieldCount, fields, mesh} = c.karst_collider.read(runtime, address);
        const addresses = [...new Uint32Array(runtime.copyOut(fields, 4 * fieldCount))];
        const collider = {
            fields: addresses.map((field) => copyColliderField(runtime, field)),
            mesh: mesh ? copyColliderMesh(runtime, mesh) : null,
        };
        c.karst_collider_destroy(runtime, address);
        return collider;
    }

    /** A plain grid whose rows run towards +Z, for an engine that `collider` does not know. */
    heightfield(options: ColliderOptions = {}): Heightfield {
        const {runtime, terrain} = this.loaded;
        const address = c.karst_collider_heightfield(runtime, terrain, describeCollider(options));
        const field = c.karst_heightfield.read(runtime, address);
        const cellCount = (field.samplesX - 1) * (field.samplesZ - 1);
        const heightfield = {
            ...field,
            heights: new Float32Array(runtime.copyOut(field.heights, 4 * field.samplesX * field.samplesZ)),
            holes: new Uint8Array(runtime.copyOut(field.holes, cellCount)),
            layers: new Uint8Array(runtime.copyOut(field.layers, cellCount)),
        };
        c.karst_heightfield_destroy(runtime, address);
        return heightfield;
    }

    /** The region's triangles, with its caves and less its holes. */
    colliderMesh(options: ColliderOptions = {}): ColliderMesh {
        return this.#makeMesh(c.karst_collider_mesh, options);
    }

    /** The caves alone: what heightfields and chunk meshes leave open. The stride is ignored. */
    caveMesh(options: ColliderOptions = {}): ColliderMesh {
        return this.#makeMesh(c.karst_cave_mesh, options);
    }

    /**
     * A chunk's grid at every 2^level-th sample, and its skirts. Chunks count from the south-west corner. It fills the
     * arrays that `out` has, and the result views the part that it used. Those of chunkMesh(0, 0) have room for any.
     */
    chunkMesh(x: number, z: number, level = 0, options: ChunkOptions = {}, out?: Partial<Mesh>): Mesh {
        const {runtime, terrain} = this.loaded;
        const chunk = {x, z, level};
        const capacity = c.karst_chunk_mesh_size(runtime, terrain, chunk);
        const {vertexCount, indexCount} = capacity;
        if (vertexCount === 0 || ![x, z, level].every(Number.isInteger)) {
            throw new KarstError(CODE.argument, `the terrain has no chunk ${x}, ${z} at level ${level}`);
        }
        const origin = options.origin ?? vec3();
        return runtime.withTemporaries(() => {
            const [positions, normals] = [runtime.temporary(12 * vertexCount), runtime.temporary(12 * vertexCount)];
            const [uvs, indices] = [runtime.temporary(8 * vertexCount), runtime.temporary(4 * indexCount)];
            const layout = {conventions: conventionBits(options), origin, sealSkirts: options.sealSkirts};
            c.karst_chunk_mesh_write(runtime, terrain, chunk, {capacity, positions, normals, uvs, indices, ...layout});
            return copyMesh(runtime, {origin, positions, normals, uvs, indices, vertexCount}, indexCount, out);
        });
    }

    /** The box around a chunk at any level, with its skirts and caves. */
    chunkBounds(x: number, z: number): Box {
        const {runtime, terrain} = this.loaded;
        runtime.core.karst_chunk_bounds(runtime.scratch, terrain, x, z);
        return this.boxAt(runtime.scratch);
    }

    #makeMesh(make: typeof c.karst_collider_mesh, options: ColliderOptions): ColliderMesh {
        const {runtime, terrain} = this.loaded;
        const address = make(runtime, terrain, describeCollider(options));
        const mesh = copyColliderMesh(runtime, address);
        c.karst_mesh_destroy(runtime, address);
        return mesh;
    }
}
