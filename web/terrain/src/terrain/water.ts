/** The sea, lakes and rivers, with the answers of include/karst/water.h. Given an `out` to fill, no query makes garbage. */
import {vec3, wholeRegion, type Conventions, type Floats, type Region, type Vec3} from '../types.js';
import * as c from '../wasm/bindings.js';
import type {Address} from '../wasm/marshal.js';
import type {Runtime} from '../wasm/runtime.js';
import {queryWater, type WaterResults} from './batches.js';
import {TerrainCaves} from './caves.js';
import {conventionBits} from './conventions.js';
import {getHit, putPlace, putRay, type Hit} from './queries.js';

const KINDS = ['sea', 'lake', 'river'] as const;
const WATER = c.karst_water.at;

export interface Water {
    kind: (typeof KINDS)[number];
    /** The height of its surface. */
    level: number;
    depth: number;
    /** Metres a second. */
    flow: {x: number; z: number};
}

/** Makes a Water to pass as `out`, so that many queries make no garbage. */
export function createWater(): Water {
    return {kind: 'sea', level: 0, depth: 0, flow: {x: 0, z: 0}};
}

export interface WaterMeshOptions extends Conventions {
    /** By default the whole terrain. */
    cells?: Readonly<Region>;
    /** The ground under it is drawn from every 2^level-th sample; default 0. */
    level?: number;
}

/** The lakes and rivers over a region, in local space. */
export interface WaterMesh {
    /** Add it to the positions. */
    origin: Vec3;
    /** Ten numbers each, as karst_water_vertex: x, y, z, coarser height, flow x and z, slope, depth, draped, kind. */
    vertices: Float32Array;
    indices: Uint32Array;
}

function getWater({view}: Runtime, water: Address, out = createWater()): Water {
    out.kind = KINDS[view.getUint32(water + WATER.kind, true) - 1] ?? 'sea';
    out.level = view.getFloat64(water + WATER.level, true);
    out.depth = view.getFloat64(water + WATER.depth, true);
    out.flow.x = view.getFloat64(water + WATER.flow, true);
    out.flow.z = view.getFloat64(water + WATER.flow + 8, true);
    return out;
}

export class TerrainWater extends TerrainCaves {
    /** null where it is dry. */
    waterAt(x: number, z: number, out?: Water): Water | null {
        const {runtime, terrain} = this.loaded;
        const answer = putPlace(runtime, x, z);
        return runtime.core.karst_water_at_batch(terrain, runtime.scratch, 1, answer)
            ? getWater(runtime, answer, out)
            : null;
    }

    /** `points` holds an x and a z for each query. Returns how many are wet. */
    waterAtBatch(points: Floats, out: WaterResults): number {
        const {runtime, terrain} = this.loaded;
        return queryWater(runtime, terrain, points, out);
    }

    /** As waterAt(), but in the air that a point is in, which may be a cave's. */
    waterAtPoint(point: Readonly<Vec3>, out?: Water): Water | null {
        const {runtime, terrain} = this.loaded;
        const answer = runtime.scratch + c.karst_vec3.size;
        return runtime.core.karst_water_at_point(terrain, runtime.putVec3(runtime.scratch, point), answer)
            ? getWater(runtime, answer, out)
            : null;
    }

    /** Whether a point lies between the surface of some water and its bed. */
    underWater(point: Readonly<Vec3>): boolean {
        const {runtime, terrain} = this.loaded;
        return runtime.core.karst_under_water(terrain, runtime.putVec3(runtime.scratch, point)) !== 0;
    }

    /** As raycast(), but the ray also stops at the surface of water. waterAt() its point says whether it did. */
    raycastWater(origin: Readonly<Vec3>, direction: Readonly<Vec3>, maxDistance = Infinity, out?: Hit): Hit | null {
        const {runtime, terrain} = this.loaded;
        const hit = putRay(runtime, origin, direction, maxDistance);
        return runtime.core.karst_raycast_water(terrain, runtime.scratch, hit, 0) ? getHit(runtime, hit, out) : null;
    }

    /** A copy, fitted to one level of the ground. Make it again after a change. */
    waterMesh(options: WaterMeshOptions = {}): WaterMesh {
        const {runtime, terrain} = this.loaded;
        const cells = wholeRegion(options.cells ?? {x: 0, z: 0, width: this.info.samplesX, depth: this.info.samplesZ});
        if (!c.karst_has_inland_water(runtime, terrain, cells)) {
            return {origin: vec3(), vertices: new Float32Array(), indices: new Uint32Array()};
        }
        const description = {cells, level: options.level ?? 0, conventions: conventionBits(options)};
        const address = c.karst_water_mesh_create(runtime, terrain, description);
        const {origin, vertices, vertexCount, indices, triangleCount} = c.karst_water_mesh.read(runtime, address);
        const mesh = {
            origin: vec3(origin.x, origin.y, origin.z),
            vertices: new Float32Array(runtime.copyOut(vertices, c.karst_water_vertex.size * vertexCount)),
            indices: new Uint32Array(runtime.copyOut(indices, 12 * triangleCount)),
        };
        c.karst_water_mesh_destroy(runtime, address);
        return mesh;
    }
}
