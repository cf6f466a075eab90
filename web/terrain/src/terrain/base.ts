/** A terrain's life, its facts and its place in the world. */
import {CODE, KarstError} from '../error.js';
import {load, type Loaded, type LoadOptions} from '../load/load.js';
import {vec3, type Box, type Layer, type Range, type Transform, type Vec3} from '../types.js';
import * as c from '../wasm/bindings.js';
import type {Address} from '../wasm/marshal.js';

/** Facts about a terrain, in local space. */
export interface TerrainInfo {
    readonly name: string;
    readonly samplesX: number;
    readonly samplesZ: number;
    /** Metres between the outer samples. */
    readonly width: number;
    readonly depth: number;
    /** Metres between samples. */
    readonly spacingX: number;
    readonly spacingZ: number;
    /** The lowest and the highest sample. */
    readonly heights: Readonly<Range>;
    /** The weight grid: one texel a cell, or a painted map's own size. */
    readonly texelsX: number;
    readonly texelsZ: number;
    /** The names of the layers, in the order of their indices. */
    readonly layers: readonly string[];
    /** The layer that takes whatever weight no other has. */
    readonly fallbackLayer: number;
    readonly chunksX: number;
    readonly chunksZ: number;
    /** Cells along a chunk's side. */
    readonly chunkSize: number;
    readonly lodLevels: number;
    /** How many cells are holes. */
    readonly holeCount: number;
    /** Starts at 1, and grows with each change. */
    readonly revision: number;
}

/** The names never change, so they are taken from the `last` one, if there is one. */
function readInfo({runtime, terrain, document}: Loaded, last: TerrainInfo | undefined): TerrainInfo {
    const info = c.karst_terrain_get_info(runtime, terrain);
    return {
        name: last?.name ?? runtime.text(c.karst_document_get_info(runtime, document).name),
        samplesX: info.samplesX,
        samplesZ: info.samplesZ,
        width: info.width,
        depth: info.depth,
        spacingX: info.spacingX,
        spacingZ: info.spacingZ,
        heights: info.heights,
        texelsX: info.texelsX,
        texelsZ: info.texelsZ,
        layers:
            last?.layers ??
            Object.freeze(Array.from({length: info.layerCount}, (_, i) => c.karst_layer_name(runtime, terrain, i))),
        fallbackLayer: info.fallbackLayer,
        chunksX: info.chunksX,
        chunksZ: info.chunksZ,
        chunkSize: info.chunking.size,
        lodLevels: info.chunking.lodLevels,
        holeCount: Number(info.holeCount),
        revision: Number(info.revision),
    };
}

/** Frozen, so that an assignment to it fails, where it would seem to move the terrain. */
function frozenCopy({position, scale, yaw}: Transform): Transform {
    const copy = ({x, y, z}: Readonly<Vec3>) => Object.freeze(vec3(x, y, z));
    return Object.freeze({position: copy(position), scale: copy(scale), yaw});
}

export class TerrainBase {
    #loaded: Loaded | undefined;
    #loading = false;
    #info: TerrainInfo | undefined;
    #lastInfo: TerrainInfo | undefined;
    #transform = frozenCopy({position: vec3(), scale: vec3(1, 1, 1), yaw: 0});
    readonly #life = new AbortController();
    /** @internal */
    readonly lookListeners = new Set<(pointers: readonly string[]) => unknown>();

    /** Once for each terrain, or again after a failure. `source` is as for loadTerrain(). */
    async load(source: string | URL | object, options: LoadOptions = {}): Promise<this> {
        this.#life.signal.throwIfAborted();
        if (this.#loaded || this.#loading) {
            throw new KarstError(CODE.argument, 'a terrain loads one document; make a new one for another');
        }
        if (typeof source !== 'string' && (typeof source !== 'object' || (source as unknown) === null)) {
            throw new KarstError(CODE.argument, 'loading needs an address, a URL, a path or a document');
        }
        this.#loading = true;
        try {
            const signal = options.signal ? AbortSignal.any([options.signal, this.#life.signal]) : this.#life.signal;
            const loaded = await load(source, options, signal);
            signal.throwIfAborted();
            this.#loaded = loaded;
            return this;
        } finally {
            this.#loading = false;
        }
    }

    get isLoaded(): boolean {
        return this.#loaded !== undefined;
    }

    /** Gives up the terrain's memory, stops its loading, and disposes of whatever draws it. */
    dispose(): void {
        this.#life.abort(new KarstError(CODE.disposed, 'the terrain has been disposed of; load it again'));
        this.#loaded?.worker?.stop();
        this.#loaded = this.#info = undefined;
    }

    /**
     * `listener` is told when watchTerrain() has replaced textures or shaders, by the JSON pointers that name them in the
     * document. It makes the material again, and may be async: the next listener waits for it, and is
     * skipped if it throws. Returns a function that removes it.
     */
    onLookChange(listener: (pointers: readonly string[]) => unknown): () => void {
        this.lookListeners.add(listener);
        return () => void this.lookListeners.delete(listener);
    }

    /** @internal Aborted at disposal, while the terrain can still be used. */
    get life(): AbortSignal {
        return this.#life.signal;
    }

    /** @internal */
    get loaded(): Loaded {
        if (!this.#loaded) {
            this.#life.signal.throwIfAborted();
            throw new KarstError(CODE.notLoaded, 'the terrain has not loaded yet; await its load() first');
        }
        return this.#loaded;
    }

    /** It is a new object after each change, so do not keep it. */
    get info(): TerrainInfo {
        return (this.#info ??= this.#lastInfo = readInfo(this.loaded, this.#lastInfo));
    }

    /** @internal */
    protected forgetInfo(): void {
        this.#info = undefined;
    }

    /** Returns a layer's index. An unknown layer is IGX-1611. */
    layerIndex(layer: Layer): number {
        const {layers} = this.info;
        const index = typeof layer === 'string' ? layers.indexOf(layer) : layer;
        if (layers[index] === undefined) {
            throw new KarstError(CODE.layer, `there is no layer ${layer}; the terrain has ${layers.join(', ')}`);
        }
        return index;
    }

    get transform(): Transform {
        return this.#transform;
    }

    /** Changes the parts that are given, at once. Queries are in world space, under this transform. */
    setTransform(parts: Partial<Transform>): void {
        const {runtime, terrain} = this.loaded;
        const transform = {...this.#transform, ...parts};
        c.karst_terrain_set_transform(runtime, terrain, transform);
        this.#transform = frozenCopy(transform);
        this.forgetInfo();
    }

    /** Converts a point from local space to world space. */
    localToWorld(point: Readonly<Vec3>, out = vec3()): Vec3 {
        const {runtime, terrain} = this.loaded;
        runtime.core.karst_point_to_world(
            runtime.scratch,
            terrain,
            runtime.putVec3(runtime.scratch + c.karst_vec3.size, point),
        );
        return runtime.getVec3(runtime.scratch, out);
    }

    /** Converts a point from world space to local space, as for a brush at a hit. */
    worldToLocal(point: Readonly<Vec3>, out = vec3()): Vec3 {
        const {runtime, terrain} = this.loaded;
        runtime.core.karst_point_to_local(
            runtime.scratch,
            terrain,
            runtime.putVec3(runtime.scratch + c.karst_vec3.size, point),
        );
        return runtime.getVec3(runtime.scratch, out);
    }

    /** Converts a place in world space to fractional sample indices. Past the edge they are not clamped. */
    worldToSample(x: number, z: number, out = {x: 0, z: 0}): {x: number; z: number} {
        const {runtime, terrain} = this.loaded;
        runtime.core.karst_point_to_sample(runtime.scratch, terrain, x, z);
        out.x = runtime.view.getFloat64(runtime.scratch, true);
        out.z = runtime.view.getFloat64(runtime.scratch + 8, true);
        return out;
    }

    /** The point of the ground at fractional sample indices. */
    sampleToWorld(sampleX: number, sampleZ: number, out = vec3()): Vec3 {
        const {runtime, terrain} = this.loaded;
        runtime.core.karst_sample_to_world(runtime.scratch, terrain, sampleX, sampleZ);
        return runtime.getVec3(runtime.scratch, out);
    }

    /** The world box around the ground, without skirts. */
    bounds(): Box {
        const {runtime, terrain} = this.loaded;
        runtime.core.karst_terrain_bounds(runtime.scratch, terrain);
        return this.boxAt(runtime.scratch);
    }

    /** @internal */
    protected boxAt(address: Address): Box {
        const {runtime} = this.loaded;
        const {min, max} = c.karst_box.at;
        return {min: runtime.getVec3(address + min, vec3()), max: runtime.getVec3(address + max, vec3())};
    }
}
