/** Typed arrays in and out of the scratch memory, a piece at a time, so that a batch of any size allocates nothing. */
import {CODE, KarstError} from '../error.js';
import type {Floats} from '../types.js';
import * as c from '../wasm/bindings.js';
import type {Address} from '../wasm/marshal.js';
import {SCRATCH_SIZE, type Runtime} from '../wasm/runtime.js';

/** Where raycastBatch() and sweepBatch() write. Only `distances` is needed. */
export interface RayResults {
    /** One a ray: Infinity for a miss. */
    distances: Floats;
    /** Three a ray; 0 for a miss. */
    points?: Floats;
    normals?: Floats;
    /** One a ray: 1 or 0. */
    inside?: Uint8Array;
}

/** Where waterAtBatch() writes. Only `depths` is needed, and all are 0 where it is dry. */
export interface WaterResults {
    depths: Floats;
    levels?: Floats;
    /** Two a place: metres a second along x and z. */
    flows?: Floats;
    /** 1 for the sea, 2 for a lake and 3 for a river. */
    kinds?: Uint8Array;
}

type Numbers = Floats | Uint8Array;
type PointQuery = (terrain: Address, points: Address, count: number, results: Address) => void;
type RayQuery = (subject: Address, rays: Address, count: number, hits: Address) => number;
type LineQuery = (subject: Address, from: Address, to: Address, count: number, clear: Address) => number;

/** How C stores each number of a result. */
export const STORED = {double: 8, float: 4, index: -4, flag: 1} as const;
type Stored = (typeof STORED)[keyof typeof STORED];

const HIT = c.karst_hit.at;
const HIT_SIZE = c.karst_hit.size;
/** C casts this many rays together, and fewer more slowly. */
const WAVE = 64;
const RAY_NUMBERS = c.karst_ray.size / 8;
/** Where a batch of rays leaves room for a karst_capsule in the scratch memory. */
export const CAPSULE_OFFSET = SCRATCH_SIZE - c.karst_capsule.size;
/** In one piece of a batch. */
export const MOST_RAYS = Math.floor(CAPSULE_OFFSET / (c.karst_ray.size + HIT_SIZE) / WAVE) * WAVE;

function countOf(input: Floats, each: number): number {
    if (input.length % each !== 0) {
        throw new KarstError(CODE.argument, `the input needs ${each} numbers for each query, and has ${input.length}`);
    }
    return input.length / each;
}

export function requireRoom(out: {length: number} | undefined, length: number): void {
    if (out && out.length < length) {
        throw new KarstError(CODE.argument, `the result needs room for ${length} numbers, and has ${out.length}`);
    }
}

/** The first `length` numbers of the caller's array, or without one, a new array. */
export function arrayFor<T extends Numbers | Uint32Array | BigUint64Array>(
    given: T | undefined,
    Type: new (length: number) => T,
    length: number,
): T {
    requireRoom(given, length);
    return given ? (given.subarray(0, length) as T) : new Type(length);
}

/** Four numbers at a time is nearly as fast as set(), whose subarray would be garbage. */
function put({doubles}: Runtime, address: Address, numbers: Floats, first: number, count: number): void {
    const shift = ((address >>> 3) - first) | 0;
    const end = (first + count) | 0;
    let i = first | 0;
    for (; i + 4 <= end; i = (i + 4) | 0) {
        const to = (i + shift) | 0;
        doubles[to] = numbers[i] as number;
        doubles[to + 1] = numbers[i + 1] as number;
        doubles[to + 2] = numbers[i + 2] as number;
        doubles[to + 3] = numbers[i + 3] as number;
    }
    for (; i < end; i++) {
        doubles[i + shift] = numbers[i] as number;
    }
}

export function get(view: DataView, at: Address, stored: Stored, out: Numbers, first: number, count: number): void {
    for (let i = 0; i < count; i++) {
        if (stored === STORED.double) {
            out[first + i] = view.getFloat64(at + 8 * i, true);
        } else if (stored === STORED.float) {
            out[first + i] = view.getFloat32(at + 4 * i, true);
        } else {
            out[first + i] = stored === STORED.index ? view.getUint32(at + 4 * i, true) : view.getUint8(at + i);
        }
    }
}

/** `each` is the numbers in one result, and `axes` those in one point. */
export function queryPoints<T extends Numbers>(
    runtime: Runtime,
    terrain: Address,
    query: PointQuery,
    points: Floats,
    stored: Stored,
    each: number,
    out: T,
    axes = 2,
): T {
    const {view, scratch} = runtime;
    const total = countOf(points, axes);
    requireRoom(out, total * each);
    const piece = Math.floor(SCRATCH_SIZE / (8 * axes + Math.abs(stored) * each));
    const results = scratch + 8 * axes * piece;
    for (let first = 0; first < total; first += piece) {
        const count = Math.min(piece, total - first);
        put(runtime, scratch, points, axes * first, axes * count);
        query(terrain, scratch, count, results);
        get(view, results, stored, out, each * first, each * count);
    }
    return out;
}

export function castRays(runtime: Runtime, subject: Address, query: RayQuery, rays: Floats, out: RayResults): number {
    const {view, scratch} = runtime;
    const {distances, points, normals, inside} = out;
    const total = countOf(rays, RAY_NUMBERS);
    requireRoom(distances, total);
    requireRoom(points, 3 * total);
    requireRoom(normals, 3 * total);
    requireRoom(inside, total);
    const piece = MOST_RAYS;
    const hits = scratch + c.karst_ray.size * piece;
    let hitCount = 0;
    for (let first = 0; first < total; first += piece) {
        const count = Math.min(piece, total - first);
        put(runtime, scratch, rays, RAY_NUMBERS * first, RAY_NUMBERS * count);
        hitCount += query(subject, scratch, count, hits);
        for (let i = first, hit = hits; i < first + count; i++, hit += HIT_SIZE) {
            distances[i] = view.getUint8(hit + HIT.hit) ? view.getFloat64(hit + HIT.distance, true) : Infinity;
            if (points) {
                get(view, hit + HIT.point, STORED.double, points, 3 * i, 3);
            }
            if (normals) {
                get(view, hit + HIT.normal, STORED.double, normals, 3 * i, 3);
            }
            if (inside) {
                inside[i] = view.getUint8(hit + HIT.inside);
            }
        }
    }
    return hitCount;
}

export function queryWater(runtime: Runtime, terrain: Address, points: Floats, out: WaterResults): number {
    const {core, view, scratch} = runtime;
    const {depths, levels, flows, kinds} = out;
    const {at, size} = c.karst_water;
    const total = countOf(points, 2);
    requireRoom(depths, total);
    requireRoom(levels, total);
    requireRoom(flows, 2 * total);
    requireRoom(kinds, total);
    const piece = Math.floor(SCRATCH_SIZE / (16 + size));
    const waters = scratch + 16 * piece;
    let wetCount = 0;
    for (let first = 0; first < total; first += piece) {
        const count = Math.min(piece, total - first);
        put(runtime, scratch, points, 2 * first, 2 * count);
        wetCount += core.karst_water_at_batch(terrain, scratch, count, waters);
        for (let i = first, water = waters; i < first + count; i++, water += size) {
            get(view, water + at.depth, STORED.double, depths, i, 1);
            if (levels) {
                get(view, water + at.level, STORED.double, levels, i, 1);
            }
            if (flows) {
                get(view, water + at.flow, STORED.double, flows, 2 * i, 2);
            }
            if (kinds) {
                get(view, water + at.kind, STORED.index, kinds, i, 1);
            }
        }
    }
    return wetCount;
}

export function testLines(
    runtime: Runtime,
    subject: Address,
    query: LineQuery,
    from: Floats,
    to: Floats,
    clear: Uint8Array,
): number {
    const {view, scratch} = runtime;
    const total = countOf(from, 3);
    if (to.length !== from.length) {
        throw new KarstError(CODE.argument, `\`from\` has ${from.length} numbers, and \`to\` has ${to.length}`);
    }
    requireRoom(clear, total);
    const piece = Math.floor(SCRATCH_SIZE / 49);
    const ends = scratch + 24 * piece;
    const results = ends + 24 * piece;
    let clearCount = 0;
    for (let first = 0; first < total; first += piece) {
        const count = Math.min(piece, total - first);
        put(runtime, scratch, from, 3 * first, 3 * count);
        put(runtime, ends, to, 3 * first, 3 * count);
        clearCount += query(subject, scratch, ends, count, results);
        get(view, results, STORED.flag, clear, first, count);
    }
    return clearCount;
}
