/** A brush at run time is written as in the terrain's document, with that version's defaults, and read by its reader. */
import {KarstError} from '../error.js';
import {giveFiles, readDocument} from '../load/files.js';
import type {Loaded} from '../load/load.js';
import type {Files} from '../load/source.js';
import type {Vec3} from '../types.js';
import * as c from '../wasm/bindings.js';
import {u64} from '../wasm/marshal.js';
import type {TerrainInfo} from './base.js';

type Pair = readonly [number, number];
type Triple = readonly [number, number, number];
type BrushPoint = Triple | Readonly<Vec3>;

/** One of a document's `brushes`, in local space. The JSON Schema describes each key. A point may be a vector too. */
export interface Brush {
    mode?:
        'raise' | 'lower' | 'set' | 'paint' | 'displace' | 'smooth' | 'hole' | 'stamp' | 'carve' | 'fill' | 'paint3d';
    position?: BrushPoint;
    /** Three numbers for the 3D modes of docs/caves.md. */
    halfSize?: Pair | Triple;
    topHalfWidth?: number;
    blend?: number;
    rotation?: number;
    tilt?: Pair;
    innerRadius?: number;
    outerRadius?: number;
    falloff?: number;
    sharpness?: number;
    strength?: number;
    blur?: number;
    priority?: number;
    path?: readonly (Pair | BrushPoint | {position: Pair | BrushPoint; width?: number; bank?: number})[];
    closed?: boolean;
    curve?: 'smooth' | 'straight';
    follow?: {maxGrade?: number; downhill?: boolean; smoothing?: number; offset?: number; ground?: 'base' | 'brushed'};
    noise?: {
        type?: 'fbm' | 'ridged' | 'billow' | 'terraced';
        strength?: number;
        wavelength?: number;
        octaves?: number;
        edge?: number;
        warp?: number;
        seed?: number;
    };
    paint?: {layer: string; strength?: number; outerRadius?: number};
    stamp?: {
        source: string;
        height?: number;
        blend?: 'add' | 'raise' | 'lower' | 'set';
        resolution?: Pair;
        firstRow?: 'north' | 'south';
        /** Only where the terrain's document is of version 1. */
        flipRows?: boolean;
    };
    /** Or the names of the entries to clear. */
    clearScatter?: boolean | readonly string[];
    /** Makes a path a river, whose surface is `depth` metres above it. */
    water?: {depth: number};
    tags?: readonly string[];
}

function vectorsAsArrays(_key: string, value: unknown): unknown {
    const {x, y, z} = (value ?? {}) as Partial<Vec3>;
    return x === undefined || y === undefined || z === undefined ? value : [x, y, z];
}

/** Queues the brush, and returns its id. An `id` of 0 takes a new one. */
export function putBrush(
    {runtime, terrain, document: ownDocument}: Loaded,
    info: TerrainInfo,
    id: bigint,
    brush: Brush,
    files: Files,
): number {
    const holder = {
        format: 'karst.terrain',
        formatVersion: c.karst_document_get_info(runtime, ownDocument).formatVersion,
        size: {width: info.width, depth: info.depth},
        resolution: [info.samplesX, info.samplesZ],
        layers: info.layers.map((name) => ({name})),
        brushes: [brush],
    };
    const {listeners} = runtime;
    let document = 0;
    try {
        runtime.listeners = {onWarning: () => undefined}; // The terrain warns of the same things.
        const text = JSON.stringify(holder, vectorsAsArrays);
        document = readDocument(runtime, '', new TextEncoder().encode(text), true);
        giveFiles(runtime, document, files);
        runtime.listeners = listeners;
        const described = runtime.core.web_document_brush(document);
        if (id) {
            runtime.check(runtime.core.karst_terrain_set_brush(terrain, id, described, runtime.error));
            return Number(id);
        }
        return runtime.withTemporaries(() => {
            const newId = runtime.temporary(u64.size);
            runtime.check(runtime.core.karst_terrain_add_brush(terrain, described, newId, runtime.error));
            return Number(u64.read(runtime, newId));
        });
    } catch (thrown) {
        throw thrown instanceof KarstError
            ? new KarstError(thrown.code, thrown.reason, {pointer: thrown.pointer.replace(/^\/brushes\/0/, '')})
            : thrown;
    } finally {
        runtime.listeners = listeners;
        runtime.core.karst_document_destroy(document);
    }
}
