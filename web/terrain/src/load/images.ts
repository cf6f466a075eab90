/** Decoding images. What shapes the ground is exact, and never passes through a canvas, unless it is a JPEG or WebP. */
import {convertIndexedToRgb, decode, hasPngSignature, type DecodedPng} from 'fast-png';
import {CODE, KarstError, messageOf} from '../error.js';

export interface ImageLayout {
    width: number;
    height: number;
    channels: number;
    /** 16 bits a channel, not 8. */
    wide: boolean;
}

export interface Pixels extends ImageLayout {
    data: ArrayBufferView;
}

/** Offsets in a PNG file, whose first chunk is its header. */
const HEADER = {width: 16, height: 20, depth: 24, colorType: 25, interlace: 28, end: 33} as const;

function damaged(format: string, cause: string): KarstError {
    return new KarstError(
        CODE.image,
        `the ${format} image is damaged or truncated (${cause}); save or download it again`,
    );
}

export function isPng(bytes: Uint8Array): boolean {
    return hasPngSignature(bytes);
}

export function pngSize(bytes: Uint8Array): {width: number; height: number} {
    if (bytes.length < HEADER.end) {
        throw damaged('PNG', 'it ends early');
    }
    const view = new DataView(bytes.buffer, bytes.byteOffset);
    return {width: view.getUint32(HEADER.width), height: view.getUint32(HEADER.height)};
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

/** As karst_image_decode(): the values as stored, with a palette looked up and fewer than 8 bits stretched to 8. */
export function decodePng(bytes: Uint8Array): Pixels {
    if (bytes[HEADER.interlace] === 1 && [1, 2, 4].includes(bytes[HEADER.depth] ?? 0)) {
        throw new KarstError(
            CODE.unsupported,
            'the PNG is interlaced and has fewer than 8 bits; save it without interlacing',
        );
    }
    try {
        const png = decode(bytes, {checkCrc: true});
        const {width, height, depth, palette} = png;
        if (bytes[HEADER.colorType] === 3) {
            return {width, height, channels: palette?.[0]?.length ?? 3, wide: false, data: convertIndexedToRgb(png)};
        }
        const data = depth < 8 ? stretchToBytes(png) : png.data;
        return {width, height, channels: png.channels, wide: depth === 16, data};
    } catch (thrown) {
        throw damaged('PNG', messageOf(thrown));
    }
}

/** A browser decodes off the page's thread, but a canvas loses the colour under low alpha, and keeps only 8 bits. */
export function suitsBrowser(bytes: Uint8Array, isTexture: boolean): boolean {
    if (typeof OffscreenCanvas === 'undefined') {
        return false;
    }
    if (isPng(bytes)) {
        return isTexture && bytes[HEADER.depth] === 8 && [0, 2].includes(bytes[HEADER.colorType] ?? -1);
    }
    const start = String.fromCharCode(...bytes.subarray(0, 12));
    return start.startsWith('\xff\xd8\xff') || (start.startsWith('RIFF') && start.endsWith('WEBP'));
}

/** Fails by returning the error, which only matters if the file is taken for an image. */
export async function decodeInBrowser(bytes: Uint8Array): Promise<Pixels | KarstError> {
    try {
        const bitmap = await createImageBitmap(new Blob([bytes.slice()]), {colorSpaceConversion: 'none'});
        const {width, height} = bitmap;
        const context = new OffscreenCanvas(width, height).getContext('2d', {willReadFrequently: true});
        if (!context) {
            throw new Error('no canvas');
        }
        context.drawImage(bitmap, 0, 0);
        bitmap.close();
        const {data} = context.getImageData(0, 0, width, height);
        return {
            width,
            height,
            wide: false,
            ...(isOpaque(data) ? {channels: 3, data: dropAlpha(data)} : {channels: 4, data}),
        };
    } catch (thrown) {
        return damaged(isPng(bytes) ? 'PNG' : 'JPEG or WebP', messageOf(thrown));
    }
}

function isOpaque(rgba: Uint8ClampedArray): boolean {
    let at = 3;
    while (rgba[at] === 255) {
        at += 4;
    }
    return at >= rgba.length;
}

/** Alpha that the file never had would paint a control map's fourth layer. */
function dropAlpha(rgba: Uint8ClampedArray): Uint8ClampedArray {
    let to = 0;
    for (let from = 0; from < rgba.length; from += 4) {
        rgba[to++] = rgba[from] ?? 0;
        rgba[to++] = rgba[from + 1] ?? 0;
        rgba[to++] = rgba[from + 2] ?? 0;
    }
    return rgba.subarray(0, to);
}
