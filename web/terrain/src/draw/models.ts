/** The built-in trees, plants and rocks as plain data: karst_model in include/karst/model.h. */
import type {Terrain} from '../terrain/terrain.js';
import * as c from '../wasm/bindings.js';
import type {Address} from '../wasm/marshal.js';
import type {Runtime} from '../wasm/runtime.js';
import {loadDrawLibrary} from './draw_list.js';

/**
 * Triangles of one material, of which both sides are drawn.
 * @experimental
 */
export interface ModelPart extends Pick<c.karst_model_part, 'level' | 'color' | 'alphaCutoff' | 'translucency'> {
    /** Metres from the point that stands on the ground, in Karst's left-handed axes. */
    readonly positions: Float32Array;
    readonly normals: Float32Array;
    /** V runs down the image. */
    readonly uvs: Float32Array;
    /** Four bytes a vertex: a linear colour, and the share of the sky that it sees. */
    readonly colors: Uint8Array;
    readonly indices: Uint32Array;
    /** sRGB with alpha, from the top row down. */
    readonly image: {width: number; height: number; pixels: Uint8Array} | undefined;
}

const VERTEX = c.karst_model_vertex;

function readPart(runtime: Runtime, model: c.karst_model, address: Address): ModelPart {
    const part = c.karst_model_part.read(runtime, address);
    const {level, color, alphaCutoff, translucency, vertexCount, image} = part;
    const member = (offset: number, size: number) => {
        const bytes = new Uint8Array(size * vertexCount);
        for (let i = 0; i < vertexCount; i++) {
            const from = model.vertices + (part.firstVertex + i) * VERTEX.size + offset;
            bytes.set(runtime.bytes.subarray(from, from + size), i * size);
        }
        return bytes.buffer;
    };
    const {width, height} = image;
    return {
        ...{level, color, alphaCutoff, translucency},
        positions: new Float32Array(member(VERTEX.at.position, 12)),
        normals: new Float32Array(member(VERTEX.at.normal, 12)),
        uvs: new Float32Array(member(VERTEX.at.uv, 8)),
        colors: new Uint8Array(member(VERTEX.at.color, 4)),
        indices: new Uint32Array(runtime.copyOut(model.indices + 4 * part.firstIndex, 4 * part.indexCount)),
        image: image.pixels
            ? {width, height, pixels: new Uint8Array(runtime.copyOut(image.pixels, 4 * width * height))}
            : undefined,
    };
}

/**
 * Grows one of the four shapes of a built-in model, such as "pine". Any terrain serves; it only lends its memory.
 * @experimental
 */
export async function generateModel(terrain: Terrain, name: string, shape = 0): Promise<ModelPart[]> {
    await loadDrawLibrary(terrain.loaded.runtime);
    const {runtime} = terrain.loaded;
    const address = c.karst_model_generate(runtime, name, shape, 0);
    const model = c.karst_model.read(runtime, address);
    const parts = Array.from({length: model.partCount}, (_, i) =>
        readPart(runtime, model, model.parts + i * c.karst_model_part.size),
    );
    c.karst_model_release(runtime, address, 0);
    return parts;
}
