/** All that draws one scatter entry, as plain data: karst_prototype in include/karst/prototype.h. */
import * as c from '../wasm/bindings.js';
import type {Address} from '../wasm/marshal.js';
import type {Runtime} from '../wasm/runtime.js';

/**
 * 8-bit RGBA images. Each mip level holds every layer in turn, from the top row down.
 * @experimental
 */
export interface ImageArray {
    readonly width: number;
    readonly height: number;
    readonly layerCount: number;
    readonly levels: Uint8Array[];
}

/**
 * Words in a row of `plant_vertex_table`, an RGBA32UI texture.
 * @experimental
 */
export const VERTEX_TABLE_ROW = 8192;

/**
 * The members that have no comment here are as in C.
 * @experimental
 */
export interface Prototype extends Omit<c.karst_prototype, 'vertices' | 'indices' | 'images' | 'impostors'> {
    /** The entry's. */
    readonly name: string;
    readonly colorVariation: number;
    readonly castShadows: boolean;
    /** Of each shape in turn, as karst_prototype_vertex: sixteen words each. Zeros fill the table's last row. */
    readonly vertices: Uint32Array;
    /** They count from a shape's first vertex. */
    readonly indices: Uint32Array;
    readonly images: ImageArray;
    readonly impostors: ImageArray;
}

function readImages(
    runtime: Runtime,
    {width, height, layerCount, levelCount, levels}: c.karst_image_array,
): ImageArray {
    const bytesOf = (level: number) => 4 * layerCount * Math.max(width >> level, 1) * Math.max(height >> level, 1);
    const read = (address: Address, level: number) => new Uint8Array(runtime.copyOut(address, bytesOf(level)));
    return {width, height, layerCount, levels: levels.slice(0, levelCount).map(read)};
}

export function readPrototype(runtime: Runtime, address: Address, entry: c.karst_scatter_entry): Prototype {
    const made = c.karst_prototype.read(runtime, address);
    const indexCount = made.indexCounts.reduce((sum, count) => sum + count, 0);
    const words = (made.shapeCount * made.vertexCount * c.karst_prototype_vertex.size) / 4;
    const vertices = new Uint32Array(Math.max(Math.ceil(words / VERTEX_TABLE_ROW), 1) * VERTEX_TABLE_ROW);
    vertices.set(new Uint32Array(runtime.bytes.buffer, made.vertices, words));
    return {
        ...made,
        name: runtime.text(entry.name),
        colorVariation: entry.colorVariation,
        castShadows: entry.castShadows,
        vertices,
        indices: new Uint32Array(runtime.copyOut(made.indices, 4 * indexCount)),
        images: readImages(runtime, made.images),
        impostors: readImages(runtime, made.impostors),
    };
}
