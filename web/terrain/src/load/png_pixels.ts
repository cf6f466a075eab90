/**
 * PNG through fast-png, which is given only what libpng is asked to read: the pixels, and their own checksum. build.js
 * bundles this into one file, which the page and its Worker both import by its URL.
 */
import {convertIndexedToRgb, decode, type DecodedPng} from 'fast-png';
import {Unzlib} from 'fflate';
import {textAt, type Pixels} from './pixels.js';
import type {Chunk} from './png.js';

/** The colour type of a PNG with a palette, and its place in the header chunk. */
const [INDEXED, COLOR_TYPE_AT] = [3, 9];

/** With no chunk checksums. */
function joinChunks(signature: Uint8Array, chunks: Chunk[]): Uint8Array {
    const bytes = new Uint8Array(chunks.reduce((size, [, data]) => size + 12 + data.length, signature.length));
    bytes.set(signature);
    let at = signature.length;
    for (const [type, data] of chunks) {
        new DataView(bytes.buffer).setUint32(at, data.length);
        bytes.set(new TextEncoder().encode(type), at + 4);
        bytes.set(data, at + 8);
        at += 12 + data.length;
    }
    return bytes;
}

/** An index past the palette is black, and transparency for more colours than it has is ignored. */
function paletteChunks(chunks: Chunk[]): Chunk[] {
    const [palette, alphas] = ['PLTE', 'tRNS'].map((wanted) => chunks.find(([type]) => type === wanted)?.[1]);
    if (!palette) {
        throw new Error('it has no palette');
    }
    const whole = new Uint8Array(3 * 256).map((_, i) => palette[i] ?? 0);
    const hasAlphas = alphas && alphas.length > 0 && alphas.length <= palette.length / 3;
    return hasAlphas
        ? [
              ['PLTE', whole],
              ['tRNS', alphas],
          ]
        : [['PLTE', whole]];
}

/** fflate does not compare the Adler-32 at the end of a zlib stream. Some writers pad the stream after it. */
function checkPixels(pieces: Uint8Array[]): void {
    let [low, high] = [1, 0];
    const stream = new Unzlib((inflated) => {
        for (const byte of inflated) {
            low = (low + byte) % 65521;
            high = (high + low) % 65521;
        }
    });
    pieces.forEach((piece, i) => {
        stream.push(piece, i === pieces.length - 1);
    });
    const tail = pieces.slice(-64).map((piece) => textAt(piece.subarray(-64), 0, 64));
    if (!tail.join('').includes(String.fromCharCode(high >> 8, high & 255, low >> 8, low & 255))) {
        throw new Error('incorrect data check');
    }
}

function stretchToBytes({width, height, depth, data}: DecodedPng): Uint8Array {
    const rowSize = Math.ceil((width * depth) / 8);
    const largest = (1 << depth) - 1;
    return new Uint8Array(width * height).map((_, i) => {
        const bit = (i % width) * depth;
        const byte = data[Math.floor(i / width) * rowSize + (bit >> 3)] ?? 0;
        return (((byte >> (8 - depth - (bit & 7))) & largest) * 255) / largest;
    });
}

export function unpackPng(signature: Uint8Array, chunks: Chunk[]): Pixels {
    const pixels = chunks.filter(([type]) => type === 'IDAT');
    const isIndexed = chunks[0]?.[1][COLOR_TYPE_AT] === INDEXED;
    checkPixels(pixels.map(([, data]) => data));
    const kept = [...chunks.slice(0, 1), ...(isIndexed ? paletteChunks(chunks) : []), ...pixels];
    const png = decode(joinChunks(signature, [...kept, ['IEND', new Uint8Array()]]));
    const {width, height} = png;
    return isIndexed
        ? {width, height, channels: png.palette?.[0]?.length ?? 3, data: convertIndexedToRgb(png)}
        : {width, height, channels: png.channels, data: png.depth < 8 ? stretchToBytes(png) : png.data};
}
