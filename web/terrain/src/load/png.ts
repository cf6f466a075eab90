/** A PNG's chunks, and the checks that need no decoder. */
import {CODE, KarstError, messageOf} from '../error.js';
import {damaged, textAt, type Pixels} from './pixels.js';

/** Offsets in a PNG file, whose first chunk is its header. */
export const HEADER = {start: 8, width: 16, height: 20, depth: 24, colorType: 25, interlace: 28, end: 33} as const;

export type Chunk = [type: string, data: Uint8Array];

/** unpackPng() of png_pixels.ts. */
export type PngUnpacker = (signature: Uint8Array, chunks: Chunk[]) => Pixels;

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

/** The values as stored, with a palette looked up and fewer than 8 bits stretched to 8. */
export function decodePng(bytes: Uint8Array, maxSide: number, unpack: PngUnpacker): Pixels {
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
        return unpack(bytes.subarray(0, HEADER.start), chunksOf(bytes));
    } catch (thrown) {
        throw damaged('PNG', messageOf(thrown));
    }
}
