/** A karst_model in one block of bytes, whose pointers are offsets from its start. */
import type {Vec3} from '../types.js';
import * as c from '../wasm/bindings.js';

export interface Rgba {
    width: number;
    height: number;
    pixels: Uint8Array;
}

export interface Vertex {
    position: Vec3;
    normal: Vec3;
    uv: [number, number];
    /** Linear, from 0 to 1. */
    color: [number, number, number];
}

export interface GlbPart {
    vertices: Vertex[];
    indices: number[];
    /** 0, or 1 in the simpler copy. */
    level: number;
    color: number[];
    alphaCutoff: number;
    translucency: number;
    image: Rgba | undefined;
    sampler: {wrapU: number; wrapV: number; nearest: boolean};
}

const [MODEL, PART, VERTEX, IMAGE] = [c.karst_model, c.karst_model_part, c.karst_model_vertex, c.karst_image];
const SAMPLER = c.karst_model_sampler;

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

/** `collision` has three corners for each triangle. */
export function packModel(parts: readonly GlbPart[], collision: readonly Vec3[]): Uint8Array {
    const images = [...new Set(parts.flatMap(({image}) => image ?? []))];
    const vertexCount = sum(parts.map(({vertices}) => vertices.length));
    const indexCount = sum(parts.map(({indices}) => indices.length));
    const samplersAt = MODEL.size + PART.size * parts.length;
    const verticesAt = samplersAt + SAMPLER.size * parts.length;
    const indicesAt = verticesAt + VERTEX.size * vertexCount;
    const collisionAt = indicesAt + 4 * indexCount;
    const imageAt = (i: number) =>
        collisionAt + 12 * collision.length + sum(images.slice(0, i).map(({pixels}) => pixels.length));

    const bytes = new Uint8Array(imageAt(images.length));
    const [words, floats] = [new Uint32Array(bytes.buffer), new Float32Array(bytes.buffer)];
    const shades = new Uint8ClampedArray(bytes.buffer);
    const putWords = <Key extends string>(start: number, at: Record<Key, number>, values: {[K in Key]?: number}) => {
        for (const [key, value] of Object.entries(values) as [Key, number][]) {
            words[(start + at[key]) / 4] = value;
        }
    };
    words[0] = MODEL.size; // Its struct_size.
    putWords(0, MODEL.at, {vertexCount, indexCount, partCount: parts.length});
    putWords(0, MODEL.at, {vertices: verticesAt, indices: indicesAt, parts: MODEL.size, samplers: samplersAt});
    putWords(0, MODEL.at, {collisionPositions: collisionAt, collisionTriangleCount: Math.floor(collision.length / 3)});
    collision.forEach(({x, y, z}, i) => {
        floats.set([x, y, z], collisionAt / 4 + 3 * i);
    });
    images.forEach(({pixels}, i) => {
        bytes.set(pixels, imageAt(i));
    });
    let [firstVertex, firstIndex] = [0, 0];
    parts.forEach(({vertices, indices, level, color, alphaCutoff, translucency, image, sampler}, i) => {
        const part = MODEL.size + PART.size * i;
        putWords(part, PART.at, {
            firstVertex,
            vertexCount: vertices.length,
            firstIndex,
            indexCount: indices.length,
            level,
        });
        putWords(samplersAt + SAMPLER.size * i, SAMPLER.at, {...sampler, nearest: Number(sampler.nearest)});
        floats.set(color, (part + PART.at.color) / 4);
        floats[(part + PART.at.alphaCutoff) / 4] = alphaCutoff;
        floats[(part + PART.at.translucency) / 4] = translucency;
        if (image) {
            const {width, height} = image;
            const pixels = imageAt(images.indexOf(image));
            putWords(part + PART.at.image, IMAGE.at, {width, height, channels: 4, type: c.KARST_PIXEL_U8, pixels});
        }
        for (const {position, normal, uv, color: shade} of vertices) {
            const vertex = verticesAt + VERTEX.size * firstVertex++;
            floats.set([position.x, position.y, position.z], (vertex + VERTEX.at.position) / 4);
            floats.set([normal.x, normal.y, normal.z], (vertex + VERTEX.at.normal) / 4);
            floats.set(uv, (vertex + VERTEX.at.uv) / 4);
            shades.set(
                shade.map((share) => 255 * share),
                vertex + VERTEX.at.color,
            );
            shades[vertex + VERTEX.at.openness] = 255;
        }
        words.set(indices, indicesAt / 4 + firstIndex);
        firstIndex += indices.length;
    });
    return bytes;
}
