/** PNG through fast-png, which is given only what libpng is asked to read: the pixels, and their own checksum. */
import {convertIndexedToRgb, decode, type DecodedPng} from 'fast-png';
import {Unzlib} from 'fflate';
import {CODE, KarstError, messageOf} from '../error.js';
import {damaged, textAt, type Pixels} from './pixels.js';

/** Offsets in a PNG file, whose first chunk is its header. */
export const HEADER = {start: 8, width: 16, height: 20, depth: 24, colorType: 25, interlace: 28, end: 33} as const;
const INDEXED = 3;

type Chunk = [type: string, data: Uint8Array];

/** Up to the last chunk of pixels. Whatever follows that is not looked at. */
export function chunksOf(bytes: Uint8Array): Chunk[] {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const chunks: Chunk[] = [];
    for (let at = HEADER.start; at + 8 <= bytes.length; at += 12 + view.getUint32(at)) {
        const type = textAt(bytes, at + 4, 4);
        if (type !== 'IDAT' && chunks.at(-1)?.[0] === 'IDAT') {
            break;
        }
        chunks.push([type, bytes.subarray(at + 8, at + 8 + view.getUint32(at))]);
    }
    return chunks;
}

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

/** The values as stored, with a palette looked up and fewer than 8 bits stretched to 8. */
export function decodePng(bytes: Uint8Array, maxSide: number): Pixels {
    if (bytes.length < HEADER.end) {
        throw damaged('PNG', 'it ends early');
    }
    const view = new DataView(bytes.buffer, bytes.byteOffset);
    const [width, height] = [view.getUint32(HEADER.width), view.getUint32(HEADER.height)];
    if (Math.max(width, height) > maxSide) {
        return {width, height, channels: 1, data: new Uint8Array()};
    }
    if (bytes[HEADER.interlace] === 1 && [1, 2, 4].includes(bytes[HEADER.depth] ?? 0)) {
        throw new KarstError(
            CODE.unsupported,
            'the PNG is interlaced and has fewer than 8 bits; save it without interlacing',
        );
    }
    try {
        const chunks = chunksOf(bytes);
        const pixels = chunks.filter(([type]) => type === 'IDAT');
        const isIndexed = bytes[HEADER.colorType] === INDEXED;
        checkPixels(pixels.map(([, data]) => data));
        const kept = [...chunks.slice(0, 1), ...(isIndexed ? paletteChunks(chunks) : []), ...pixels];
        const png = decode(joinChunks(bytes.subarray(0, HEADER.start), [...kept, ['IEND', new Uint8Array()]]));
        return isIndexed
            ? {width, height, channels: png.palette?.[0]?.length ?? 3, data: convertIndexedToRgb(png)}
            : {width, height, channels: png.channels, data: png.depth < 8 ? stretchToBytes(png) : png.data};
    } catch (thrown) {
        throw damaged('PNG', messageOf(thrown));
    }
}
