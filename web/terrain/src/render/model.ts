/** A karst_model in one block of bytes, whose pointers are offsets from its start. */
import type {Vec3} from '../types.js';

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

export interface Part {
    vertices: Vertex[];
    indices: number[];
    color: number[];
    alphaCutoff: number;
    translucency: number;
    image: Rgba | undefined;
}

/** In words of 4 bytes. wasm/core/loading.c asserts them. */
const WORDS = {model: 7, part: 15, vertex: 9} as const;

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

export function packModel(parts: readonly Part[]): Uint8Array {
    const images = [...new Set(parts.flatMap(({image}) => image ?? []))];
    const vertexCount = sum(parts.map(({vertices}) => vertices.length));
    const indexCount = sum(parts.map(({indices}) => indices.length));
    const verticesAt = WORDS.model + WORDS.part * parts.length;
    const indicesAt = verticesAt + WORDS.vertex * vertexCount;
    const imageAt = (i: number) =>
        4 * (indicesAt + indexCount) + sum(images.slice(0, i).map(({pixels}) => pixels.length));

    const bytes = new Uint8Array(imageAt(images.length));
    const [words, floats] = [new Uint32Array(bytes.buffer), new Float32Array(bytes.buffer)];
    const shades = new Uint8ClampedArray(bytes.buffer);
    words.set([4 * WORDS.model, vertexCount, indexCount, parts.length, 4 * verticesAt, 4 * indicesAt, 4 * WORDS.model]);
    images.forEach(({pixels}, i) => {
        bytes.set(pixels, imageAt(i));
    });
    let [vertex, index] = [0, 0];
    parts.forEach(({vertices, indices, color, alphaCutoff, translucency, image}, i) => {
        const partAt = WORDS.model + WORDS.part * i;
        words.set([vertex, vertices.length, index, indices.length], partAt);
        floats.set([...color, alphaCutoff, translucency], partAt + 5);
        if (image) {
            words.set([image.width, image.height, 4, 0, imageAt(images.indexOf(image))], partAt + 10);
        }
        for (const {position, normal, uv, color: shade} of vertices) {
            const at = verticesAt + WORDS.vertex * vertex++;
            floats.set([position.x, position.y, position.z, normal.x, normal.y, normal.z, ...uv], at);
            shades.set([...shade.map((share) => 255 * share), 255], 4 * (at + 8));
        }
        words.set(indices, indicesAt + index);
        index += indices.length;
    });
    return bytes;
}
