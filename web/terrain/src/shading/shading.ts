/** A document's material for an engine of your own: include/karst/shading.h. */
import {CODE, KarstError} from '../error.js';
import {compile} from '../platform/fetching.js';
import {fetchDrawnFiles} from '../render/files.js';
import type {Terrain} from '../terrain/terrain.js';
import {vec3, type Vec3} from '../types.js';
import * as c from '../wasm/bindings.js';
import {loadLibrary} from '../wasm/library.js';
import type {Address} from '../wasm/marshal.js';
import type {Runtime} from '../wasm/runtime.js';
import {loadShaderLibrary, type ShaderLanguage, type ShaderLibrary} from './libraries.js';

const DIMENSIONS = ['2d', '2d-array', '3d'] as const;
const FORMATS = ['rgba8unorm', 'rgba8unorm-srgb', 'rgba32float'] as const;

/** @experimental */
export interface ShadingTexture {
    /** In the shaders. */
    name: string;
    dimension: (typeof DIMENSIONS)[number];
    /** Floats are never filtered. The others want trilinear filtering, with an anisotropy of 16. */
    format: (typeof FORMATS)[number];
    width: number;
    height: number;
    depth: number;
    /** Otherwise it is clamped to its edge. */
    repeats: boolean;
    /** update() changes its one level in place. */
    followsView: boolean;
    /** The mip levels from the largest, each with all its slices. */
    levels: (Uint8Array | Float32Array)[];
}

/** What update() reads of a draw list. */
interface DrawnView {
    view: {rightHanded: boolean; eye: Vec3; pictureHeight: number; time: number};
    frame: {uniforms: ArrayLike<number>; focalPixels: number};
}

/**
 * What only surface files read, in Karst's left-handed axes.
 * @experimental
 */
export interface ShadingView {
    deltaTime: number;
    pictureWidth: number;
    /** The way that sunlight travels. */
    lightDirection: Vec3;
    lightColor: Vec3;
    ambientColor: Vec3;
    /** Column by column. */
    view: Float32Array;
    projection: Float32Array;
}

const VIEW = c.karst_shading_view.at;

function readTexture(runtime: Runtime, texture: c.karst_shading_texture): ShadingTexture {
    const {width, height, depth, repeats, followsView} = texture;
    const format = FORMATS[texture.format] ?? 'rgba8unorm';
    const texels = runtime.copyOut(texture.texels, texture.size);
    let offset = 0;
    const levels = Array.from({length: texture.levelCount}, (_, level) => {
        const length = 4 * depth * Math.max(width >> level, 1) * Math.max(height >> level, 1);
        offset += length;
        return new (format === 'rgba32float' ? Float32Array : Uint8Array)(texels, offset - length, length);
    });
    const dimension = DIMENSIONS[texture.dimension] ?? '2d';
    return {name: runtime.text(texture.name), dimension, format, width, height, depth, repeats, followsView, levels};
}

/** @experimental */
export class Shading {
    readonly textures: ShadingTexture[] = [];
    /** For `karst_uniforms`, an array of vectors of four integers. update() and setUniform() change it in place. */
    readonly uniforms: Int32Array;
    /** For the draw list's view. */
    readonly displacement: number;
    readonly vertexSpacing: number;
    /** Change it in place. */
    readonly view: ShadingView = {
        deltaTime: 0,
        pictureWidth: 1920,
        lightDirection: {x: 0, y: -1, z: 0},
        lightColor: {x: 1, y: 1, z: 1},
        ambientColor: vec3(),
        view: new Float32Array(16),
        projection: new Float32Array(16),
    };
    #shading: Address;
    readonly #surfaceWgsl: string;
    readonly #uniformsAt: Address;
    #table: Int32Array = new Int32Array(0);
    #tableAt: Address = 0;

    /** @internal */
    constructor(readonly terrain: Terrain) {
        const {runtime, document} = terrain.loaded;
        const {material} = c.karst_document_get_info(runtime, document);
        this.#shading = c.karst_shading_create(runtime, material, terrain.info.layers.length, runtime.core.web_host());
        const info = c.karst_shading_get_info(runtime, this.#shading);
        this.uniforms = new Int32Array(4 * info.uniformCount);
        this.#uniformsAt = info.uniforms;
        this.#surfaceWgsl = runtime.text(info.surfaceWgsl);
        this.displacement = info.displacement;
        this.vertexSpacing = info.vertexSpacing;
        for (let at; (at = runtime.core.karst_shading_get_texture(this.#shading, this.textures.length));) {
            const given = c.karst_shading_texture.read(runtime, at);
            const texture = readTexture(runtime, given);
            this.textures.push(texture);
            if (texture.followsView && texture.levels[0]) {
                this.#table = new Int32Array(texture.levels[0].buffer);
                this.#tableAt = given.texels;
            }
        }
    }

    /** The ground's functions, with the document's surface file in them. */
    loadShaders(language: ShaderLanguage): Promise<ShaderLibrary> {
        return loadShaderLibrary('ground', language, this.#surfaceWgsl);
    }

    /** After the draw list's own update(). It makes no garbage. */
    update({view, frame}: DrawnView): void {
        const runtime = this.#runtime();
        const {scratch: at, view: memory} = runtime;
        const ground = at + c.karst_shading_view.size;
        for (let i = 0; i < c.karst_terrain_uniforms.size / 4; i++) {
            memory.setInt32(ground + 4 * i, frame.uniforms[i] as number, true);
        }
        runtime.core.karst_shading_view_init(at, c.karst_shading_view.size);
        runtime.putVec3(at + VIEW.eye, view.eye);
        memory.setFloat64(at + VIEW.eye + 16, view.rightHanded ? -view.eye.z : view.eye.z, true);
        memory.setFloat64(at + VIEW.focalPixels, frame.focalPixels, true);
        memory.setFloat64(at + VIEW.time, view.time, true);
        memory.setFloat64(at + VIEW.deltaTime, this.view.deltaTime, true);
        memory.setUint32(at + VIEW.width, this.view.pictureWidth, true);
        memory.setUint32(at + VIEW.height, view.pictureHeight, true);
        runtime.putVec3(at + VIEW.lightDirection, this.view.lightDirection);
        runtime.putVec3(at + VIEW.lightColor, this.view.lightColor);
        runtime.putVec3(at + VIEW.ambientColor, this.view.ambientColor);
        for (let i = 0; i < 16; i++) {
            memory.setFloat32(at + VIEW.view + 4 * i, this.view.view[i] as number, true);
            memory.setFloat32(at + VIEW.projection + 4 * i, this.view.projection[i] as number, true);
        }
        runtime.check(runtime.core.karst_shading_update(this.#shading, ground, at, runtime.error));
        copyWords(runtime, this.#uniformsAt, this.uniforms);
        copyWords(runtime, this.#tableAt, this.#table);
    }

    /** Changes one of the surface file's uniforms. A colour is in sRGB. */
    setUniform(name: string, value: number | ArrayLike<number>): void {
        const runtime = this.#runtime();
        const numbers = typeof value === 'number' ? [value] : value;
        c.karst_shading_set_uniform(runtime, this.#shading, {name, count: numbers.length, numbers});
        copyWords(runtime, this.#uniformsAt, this.uniforms);
    }

    dispose(): void {
        if (this.#shading && this.terrain.isLoaded) {
            c.karst_shading_destroy(this.terrain.loaded.runtime, this.#shading);
        }
        this.#shading = 0;
    }

    #runtime(): Runtime {
        if (!this.#shading) {
            throw new KarstError(CODE.disposed, 'the shading has been disposed of');
        }
        return this.terrain.loaded.runtime;
    }
}

function copyWords({view}: Runtime, from: Address, words: Int32Array): void {
    for (let i = 0; i < words.length; i++) {
        words[i] = view.getInt32(from + 4 * i, true);
    }
}

/**
 * Fetches the document's textures and shader files, if they are not there yet.
 * @experimental
 */
export async function createShading(terrain: Terrain): Promise<Shading> {
    const {runtime} = terrain.loaded;
    await Promise.all([
        compile(new URL('../wasm/shading.wasm', import.meta.url)).then((module) => loadLibrary(runtime, module)),
        fetchDrawnFiles(terrain),
    ]);
    return new Shading(terrain);
}
