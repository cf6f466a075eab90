/** Copies of the ground for physics and for other engines, in local space. Make them again after a change. */
import {CODE, KarstError} from '../error.js';
import {conventionBits, vec3, type Box, type Conventions, type Range, type Region, type Vec3} from '../types.js';
import {TerrainEdits} from './edits.js';

export interface ColliderOptions extends Conventions {
    /** At least 2 by 2; by default the whole terrain. */
    samples?: Readonly<Region>;
    /** Takes every n-th sample; default 1. */
    stride?: number;
}

/** As karst_heightfield. */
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

export interface ChunkOptions extends Conventions {
    /** Taken from the positions; default 0. */
    origin?: Readonly<Vec3>;
    /** Skirts hang lower where `skirtDepth` would leave a crack between two levels. */
    sealSkirts?: boolean;
}

const WHOLE: Region = {x: 0, z: 0, width: 0, depth: 0};

export class TerrainGeometry extends TerrainEdits {
    /** Metres, row by row from the south; by default all of them. Past the edge, the edge repeats. */
    readHeights(
        samples: Readonly<Region> = {...WHOLE, width: this.info.samplesX, depth: this.info.samplesZ},
    ): Float32Array {
        const {runtime, terrain} = this.loaded;
        const region = runtime.putRegion(runtime.scratch, samples);
        const size = 4 * Math.max(samples.width, 0) * Math.max(samples.depth, 0);
        return runtime.borrow(size, (heights) => {
            runtime.core.karst_read_heights(terrain, region, 1, heights);
            return new Float32Array(runtime.copyOut(heights, size));
        });
    }

    heightfield(options: ColliderOptions = {}): Heightfield {
        const {runtime, terrain} = this.loaded;
        const {core, error} = runtime;
        const samples = runtime.putRegion(runtime.scratch, options.samples ?? WHOLE);
        runtime.check(
            core.web_collider_heightfield(terrain, samples, options.stride ?? 1, conventionBits(options), error),
        );
        const report = runtime.takeReport();
        const [address, samplesX, samplesZ] = [report.number(), report.number(), report.number()];
        const cellCount = (samplesX - 1) * (samplesZ - 1);
        const heightfield = {
            samplesX,
            samplesZ,
            spacingX: report.number(),
            spacingZ: report.number(),
            center: report.vec3(),
            range: {low: report.number(), high: report.number()},
            splitsFromFirstSample: report.flag(),
            heights: new Float32Array(runtime.copyOut(report.number(), 4 * samplesX * samplesZ)),
            holes: new Uint8Array(runtime.copyOut(report.number(), cellCount)),
            layers: new Uint8Array(runtime.copyOut(report.number(), cellCount)),
        };
        runtime.core.karst_heightfield_destroy(address);
        return heightfield;
    }

    /** The region's triangles, with its caves and less its holes. */
    colliderMesh(options: ColliderOptions = {}): ColliderMesh {
        return this.#makeMesh(options, false);
    }

    /** The caves alone: what heightfields and chunk meshes leave open. The stride is ignored. */
    caveMesh(options: ColliderOptions = {}): ColliderMesh {
        return this.#makeMesh(options, true);
    }

    /** A chunk's grid at every 2^level-th sample, and its skirts. Chunks count from the south-west corner. */
    chunkMesh(x: number, z: number, level = 0, options: ChunkOptions = {}): Mesh {
        const {runtime, terrain} = this.loaded;
        const {core, error} = runtime;
        core.web_chunk_size(terrain, x, z, level);
        const report = runtime.takeReport();
        const [vertexCount, indexCount] = [report.number(), report.number()];
        if (vertexCount === 0 || ![x, z, level].every(Number.isInteger)) {
            throw new KarstError(CODE.argument, `the terrain has no chunk ${x}, ${z} at level ${level}`);
        }
        const origin = runtime.putVec3(runtime.scratch, options.origin ?? vec3());
        const [conventions, seal] = [conventionBits(options), Number(options.sealSkirts ?? false)];
        return runtime.borrow(32 * vertexCount + 4 * indexCount, (arrays) => {
            runtime.check(core.web_chunk_write(terrain, x, z, level, conventions, origin, seal, arrays, error));
            return {
                origin: runtime.getVec3(origin, vec3()),
                positions: new Float32Array(runtime.copyOut(arrays, 12 * vertexCount)),
                normals: new Float32Array(runtime.copyOut(arrays + 12 * vertexCount, 12 * vertexCount)),
                uvs: new Float32Array(runtime.copyOut(arrays + 24 * vertexCount, 8 * vertexCount)),
                indices: new Uint32Array(runtime.copyOut(arrays + 32 * vertexCount, 4 * indexCount)),
            };
        });
    }

    /** The box around a chunk at any level, with its skirts and caves. */
    chunkBounds(x: number, z: number): Box {
        const {runtime, terrain} = this.loaded;
        runtime.core.karst_chunk_bounds(runtime.scratch, terrain, x, z);
        return this.boxAt(runtime.scratch);
    }

    #makeMesh(options: ColliderOptions, cavesAlone: boolean): ColliderMesh {
        const {runtime, terrain} = this.loaded;
        const {core, error} = runtime;
        const samples = runtime.putRegion(runtime.scratch, options.samples ?? WHOLE);
        runtime.check(
            core.web_collider_mesh(
                terrain,
                samples,
                options.stride ?? 1,
                conventionBits(options),
                Number(cavesAlone),
                error,
            ),
        );
        const report = runtime.takeReport();
        const [address, vertexCount, triangleCount] = [report.number(), report.number(), report.number()];
        const mesh = {
            origin: report.vec3(),
            positions: new Float32Array(runtime.copyOut(report.number(), 12 * vertexCount)),
            normals: new Float32Array(runtime.copyOut(report.number(), 12 * vertexCount)),
            uvs: new Float32Array(runtime.copyOut(report.number(), 8 * vertexCount)),
            indices: new Uint32Array(runtime.copyOut(report.number(), 12 * triangleCount)),
            layers: new Uint8Array(runtime.copyOut(report.number(), triangleCount)),
        };
        runtime.core.karst_mesh_destroy(address);
        return mesh;
    }
}
