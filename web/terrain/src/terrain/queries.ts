/**
 * Questions about the ground, in world space, with the answers of include/karst/query.h, ray.h and sweep.h. Given an
 * `out` to fill, none makes garbage. Numbers cross into WebAssembly through memory, as engines box those in a call.
 */
import {vec3, type Floats, type Range, type Vec3} from '../types.js';
import * as c from '../wasm/bindings.js';
import type {Address} from '../wasm/marshal.js';
import type {Runtime} from '../wasm/runtime.js';
import {TerrainBase} from './base.js';
import {
    CAPSULE_OFFSET,
    castRays,
    get,
    queryPoints,
    requireRoom,
    STORED,
    testLines,
    type RayResults,
} from './batches.js';

export interface Hit {
    /** Metres along the direction. */
    distance: number;
    point: Vec3;
    normal: Vec3;
    /** It started in solid ground, or entered it from the side or from below. */
    inside: boolean;
}

/** Makes a hit to pass as `out`, so that many casts make no garbage. */
export function createHit(): Hit {
    return {distance: 0, point: vec3(), normal: vec3(), inside: false};
}

/** The points within `radius` of the segment from centre - `halfAxis` to centre + `halfAxis`; without one, a sphere. */
export interface SweptShape {
    radius: number;
    halfAxis?: Readonly<Vec3>;
}

const ORIGIN = vec3();
const [RAY, HIT, CAPSULE] = [c.karst_ray.at, c.karst_hit.at, c.karst_capsule.at];

/** Puts a place, by default at the start of the scratch memory, and returns the address after it, for the answer. */
export function putPlace({view, scratch}: Runtime, x: number, z: number, address = scratch): Address {
    view.setFloat64(address, x, true);
    view.setFloat64(address + 8, z, true);
    return address + 16;
}

/** The same for a ray. */
export function putRay(
    runtime: Runtime,
    origin: Readonly<Vec3>,
    direction: Readonly<Vec3>,
    maxDistance: number,
): Address {
    runtime.putVec3(runtime.scratch, origin);
    runtime.putVec3(runtime.scratch + RAY.direction, direction);
    runtime.view.setFloat64(runtime.scratch + RAY.maxDistance, maxDistance, true);
    return runtime.scratch + c.karst_ray.size;
}

/** Puts a karst_capsule, and returns the address after it. */
export function putShape(runtime: Runtime, address: Address, {radius, halfAxis = ORIGIN}: SweptShape): Address {
    runtime.putVec3(address, halfAxis);
    runtime.view.setFloat64(address + CAPSULE.radius, radius, true);
    return address + c.karst_capsule.size;
}

export function getHit(runtime: Runtime, hit: Address, out = createHit()): Hit {
    out.distance = runtime.view.getFloat64(hit + HIT.distance, true);
    out.inside = runtime.view.getUint8(hit + HIT.inside) !== 0;
    runtime.getVec3(hit + HIT.point, out.point);
    runtime.getVec3(hit + HIT.normal, out.normal);
    return out;
}

export class TerrainQueries extends TerrainBase {
    /**
     * The height of the ground. Beyond the edge it is that of the edge, and for a coordinate that is not finite, NaN.
     */
    heightAt(x: number, z: number): number {
        const {runtime, terrain} = this.loaded;
        const answer = putPlace(runtime, x, z);
        runtime.core.karst_height_at_batch(terrain, runtime.scratch, 1, answer);
        return runtime.view.getFloat64(answer, true);
    }

    /** The smooth unit normal. */
    normalAt(x: number, z: number): Vec3;
    normalAt<T extends Vec3>(x: number, z: number, out: T): T;
    normalAt(x: number, z: number, out = vec3()): Vec3 {
        const {runtime, terrain} = this.loaded;
        const answer = putPlace(runtime, x, z);
        runtime.core.karst_normal_at_batch(terrain, runtime.scratch, 1, answer);
        return runtime.getVec3(answer, out);
    }

    /** Degrees between that normal and straight up. */
    slopeAt(x: number, z: number): number {
        const {runtime, terrain} = this.loaded;
        const answer = putPlace(runtime, x, z);
        runtime.core.karst_slope_at_batch(terrain, runtime.scratch, 1, answer);
        return runtime.view.getFloat64(answer, true);
    }

    /** Whether the cell there is a hole. */
    holeAt(x: number, z: number): boolean {
        const {runtime, terrain} = this.loaded;
        const answer = putPlace(runtime, x, z);
        runtime.core.karst_hole_at_batch(terrain, runtime.scratch, 1, answer);
        return runtime.view.getUint8(answer) !== 0;
    }

    /** The index in `info.layers` of the layer with the most weight. */
    layerAt(x: number, z: number): number {
        const {runtime, terrain} = this.loaded;
        const answer = putPlace(runtime, x, z);
        runtime.core.karst_layer_at_batch(terrain, runtime.scratch, 1, answer);
        return runtime.view.getUint32(answer, true);
    }

    /** A weight from 0 to 1 for each layer. */
    weightsAt(x: number, z: number, out: Floats = new Float32Array(this.info.layers.length)): Floats {
        const {runtime, terrain} = this.loaded;
        const count = this.info.layers.length;
        requireRoom(out, count);
        const answer = putPlace(runtime, x, z);
        runtime.core.karst_weights_at_batch(terrain, runtime.scratch, 1, answer);
        get(runtime.view, answer, STORED.float, out, 0, count);
        return out;
    }

    /** The lowest and highest ground in the rectangle between two corners: exact, also between samples. */
    heightRange(x0: number, z0: number, x1: number, z1: number, out: Range = {low: 0, high: 0}): Range {
        const {runtime, terrain} = this.loaded;
        const {view, scratch} = runtime;
        const opposite = putPlace(runtime, x0, z0);
        const range = putPlace(runtime, x1, z1, opposite);
        runtime.core.karst_height_range(range, terrain, scratch, opposite);
        out.low = view.getFloat64(range + c.karst_range.at.low, true);
        out.high = view.getFloat64(range + c.karst_range.at.high, true);
        return out;
    }

    /** The first solid point along a ray, whose direction may have any length; null for a miss. */
    raycast(origin: Readonly<Vec3>, direction: Readonly<Vec3>, maxDistance = Infinity, out?: Hit): Hit | null {
        const {runtime, terrain} = this.loaded;
        const hit = putRay(runtime, origin, direction, maxDistance);
        return runtime.core.karst_raycast(terrain, runtime.scratch, hit) ? getHit(runtime, hit, out) : null;
    }

    /** Moves a shape's centre along a ray until the shape touches the ground, at the hit's `point`. */
    sweep(
        shape: SweptShape,
        origin: Readonly<Vec3>,
        direction: Readonly<Vec3>,
        maxDistance = Infinity,
        out?: Hit,
    ): Hit | null {
        const {runtime, terrain} = this.loaded;
        const capsule = putRay(runtime, origin, direction, maxDistance);
        const hit = putShape(runtime, capsule, shape);
        return runtime.core.karst_sweep_capsule(terrain, runtime.scratch, capsule, hit)
            ? getHit(runtime, hit, out)
            : null;
    }

    /** True when no ground touches the segment. */
    lineOfSight(from: Readonly<Vec3>, to: Readonly<Vec3>): boolean {
        const {runtime, terrain} = this.loaded;
        const start = runtime.putVec3(runtime.scratch, from);
        return runtime.core.karst_line_of_sight(terrain, start, runtime.putVec3(start + c.karst_vec3.size, to)) !== 0;
    }

    /** In each batch, `points` holds an x and a z for each query, and `out` is returned. */
    heightAtBatch<T extends Floats>(points: Floats, out: T): T {
        const {runtime, terrain} = this.loaded;
        return queryPoints(runtime, terrain, runtime.core.karst_height_at_batch, points, STORED.double, 1, out);
    }

    /** Three numbers for each point. */
    normalAtBatch<T extends Floats>(points: Floats, out: T): T {
        const {runtime, terrain} = this.loaded;
        return queryPoints(runtime, terrain, runtime.core.karst_normal_at_batch, points, STORED.double, 3, out);
    }

    slopeAtBatch<T extends Floats>(points: Floats, out: T): T {
        const {runtime, terrain} = this.loaded;
        return queryPoints(runtime, terrain, runtime.core.karst_slope_at_batch, points, STORED.double, 1, out);
    }

    holeAtBatch(points: Floats, out: Uint8Array): Uint8Array {
        const {runtime, terrain} = this.loaded;
        return queryPoints(runtime, terrain, runtime.core.karst_hole_at_batch, points, STORED.flag, 1, out);
    }

    layerAtBatch(points: Floats, out: Uint8Array): Uint8Array {
        const {runtime, terrain} = this.loaded;
        return queryPoints(runtime, terrain, runtime.core.karst_layer_at_batch, points, STORED.index, 1, out);
    }

    /** A number for each layer of each point. */
    weightsAtBatch<T extends Floats>(points: Floats, out: T): T {
        const {runtime, terrain} = this.loaded;
        const each = this.info.layers.length;
        return queryPoints(runtime, terrain, runtime.core.karst_weights_at_batch, points, STORED.float, each, out);
    }

    /** `rays` holds seven numbers for each: origin, direction and greatest distance. Returns the number of hits. */
    raycastBatch(rays: Floats, out: RayResults): number {
        const {runtime, terrain} = this.loaded;
        return castRays(runtime, terrain, runtime.core.karst_raycast_batch, rays, out);
    }

    /** Sweeps one shape along each of some rays, which are as for raycastBatch(). Returns the number of hits. */
    sweepBatch(shape: SweptShape, rays: Floats, out: RayResults): number {
        const {runtime, terrain} = this.loaded;
        putShape(runtime, runtime.scratch + CAPSULE_OFFSET, shape);
        return castRays(runtime, terrain, this.#sweepEach, rays, out);
    }

    readonly #sweepEach = (terrain: Address, rays: Address, count: number, hits: Address): number => {
        const {core, scratch} = this.loaded.runtime;
        let hitCount = 0;
        for (let i = 0; i < count; i++) {
            const path = rays + i * c.karst_ray.size;
            const hit = hits + i * c.karst_hit.size;
            hitCount += core.karst_sweep_capsule(terrain, path, scratch + CAPSULE_OFFSET, hit);
        }
        return hitCount;
    };

    /** `from` and `to` hold three numbers for each line. Returns the number of clear lines. */
    lineOfSightBatch(from: Floats, to: Floats, clear: Uint8Array): number {
        const {runtime, terrain} = this.loaded;
        return testLines(runtime, terrain, runtime.core.karst_line_of_sight_batch, from, to, clear);
    }
}
