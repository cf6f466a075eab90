/**
 * Decoding images to the pixels that they give natively. What shapes the ground never passes through the browser's own
 * decoders, which turn, round and recolour. TGA, BMP and Radiance are left to the native code.
 */
import {CODE, KarstError, messageOf} from '../error.js';
import {decodeJpeg, decodeWebp} from './codecs.js';
import {damaged, keepChannels, textAt, type Pixels} from './pixels.js';
import {chunksOf, decodePng, HEADER, type PngUnpacker} from './png.js';

/** Where the decoders are that are fetched only when needed. A Worker is told, as bundlers do not look inside it. */
export type CodecUrls = Readonly<Record<'bitmaps' | 'jpeg' | 'png' | 'tiff' | 'webp', string>>;

export interface DecodeOptions {
    codecs: CodecUrls;
    maxSide: number;
    /** It is only drawn, so the browser may decode it where that gives nearly the same pixels. */
    isTexture: boolean;
}

export function formatOf(bytes: Uint8Array): 'png' | 'jpeg' | 'webp' | 'tiff' | undefined {
    const start = textAt(bytes, 0, 12);
    return start.startsWith('\x89PNG\r\n\x1a\n')
        ? 'png'
        : start.startsWith('\xff\xd8\xff')
          ? 'jpeg'
          : start.startsWith('RIFF') && start.endsWith('WEBP')
            ? 'webp'
            : ['II*', 'II+', 'MM\0*', 'MM\0+'].some((mark) => start.startsWith(mark))
              ? 'tiff'
              : undefined;
}

/** Renames a JPEG's EXIF segments, by which a browser would turn it. */
function withoutExif(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
    const [exifMarker, commentMarker, startOfScan] = [0xe1, 0xfe, 0xda];
    const copy = new Uint8Array(bytes);
    for (
        let at = 2;
        copy[at] === 0xff && copy[at + 1] !== startOfScan;
        at += 2 + 256 * (copy[at + 2] ?? 0) + (copy[at + 3] ?? 0)
    ) {
        if (copy[at + 1] === exifMarker) {
            copy[at + 1] = commentMarker;
        }
    }
    return copy;
}

/** A canvas loses the colour under low alpha and keeps only 8 bits, so it gets only opaque images of 8 bits. */
function formForBrowser(bytes: Uint8Array): Uint8Array<ArrayBuffer> | undefined {
    const format = formatOf(bytes);
    const suits =
        format === 'png'
            ? bytes[HEADER.depth] === 8 &&
              [0, 2].includes(bytes[HEADER.colorType] ?? -1) &&
              !chunksOf(bytes).some(([type]) => type === 'eXIf' || type === 'tRNS')
            : format === 'webp' && textAt(bytes, 12, 4) === 'VP8 ';
    return format === 'jpeg' ? withoutExif(bytes) : suits ? new Uint8Array(bytes) : undefined;
}

/** It works off the page's thread. Gives nothing when it cannot, and leaves the verdict to the exact decoders. */
async function decodeInBrowser(bytes: Uint8Array): Promise<Pixels | undefined> {
    const form = typeof OffscreenCanvas === 'undefined' ? undefined : formForBrowser(bytes);
    const bitmap =
        form && (await createImageBitmap(new Blob([form]), {colorSpaceConversion: 'none'}).catch(() => undefined));
    const context =
        bitmap && new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d', {willReadFrequently: true});
    if (!bitmap || !context) {
        return undefined;
    }
    const {width, height} = bitmap;
    context.drawImage(bitmap, 0, 0);
    bitmap.close();
    return {width, height, channels: 3, data: keepChannels(context.getImageData(0, 0, width, height).data, 4, 3)};
}

function importDecoder(format: string, url: string): Promise<unknown> {
    return import(/* @vite-ignore */ /* webpackIgnore: true */ url).catch((thrown: unknown) => {
        throw new KarstError(CODE.start, `cannot load the ${format} decoder (${messageOf(thrown)})`);
    });
}

/** A page has it from the start, as a stamp is decoded at once. A Worker fetches it when it meets a PNG. */
let unpackPng: PngUnpacker | undefined;

/** Lets decodeAtOnce() read PNG on this thread. */
export async function fetchPngUnpacker(codecs: CodecUrls): Promise<void> {
    unpackPng ??= ((await importDecoder('PNG', codecs.png)) as typeof import('./png_pixels.js')).unpackPng;
}

async function decodeTiff(bytes: Uint8Array, {codecs, maxSide}: DecodeOptions): Promise<Pixels> {
    const module = (await importDecoder('TIFF', codecs.tiff)) as typeof import('./tiff.js');
    const pixels = await module.decodeTiff(bytes, maxSide).catch((thrown: unknown) => {
        throw damaged('TIFF', messageOf(thrown));
    });
    if (!pixels) {
        throw new KarstError(
            CODE.unsupported,
            'karst-terrain reads a TIFF only in grey, RGB or a palette, without lossy or fax compression; save it so, or as PNG',
        );
    }
    return pixels;
}

/** For a call that cannot wait. */
export function decodeAtOnce(bytes: Uint8Array, maxSide: number): Pixels {
    if (formatOf(bytes) !== 'png' || !unpackPng) {
        throw new KarstError(CODE.unsupported, 'this kind of image cannot be read here; save it as PNG');
    }
    return decodePng(bytes, maxSide, unpackPng);
}

/**
 * Gives nothing for what decodeAtOnce() or the core should read. Fails by returning the error, which only matters if
 * the file is taken for an image.
 */
export async function decodeAhead(bytes: Uint8Array, options: DecodeOptions): Promise<Pixels | KarstError | undefined> {
    const {codecs, maxSide, isTexture} = options;
    const decoders = {
        png: () => undefined,
        jpeg: () => decodeJpeg(bytes, maxSide, codecs.jpeg),
        webp: () => decodeWebp(bytes, codecs.webp),
        tiff: () => decodeTiff(bytes, options),
    };
    const format = formatOf(bytes);
    try {
        return format && ((isTexture ? await decodeInBrowser(bytes) : undefined) ?? (await decoders[format]()));
    } catch (thrown) {
        if (!(thrown instanceof KarstError)) {
            throw thrown;
        }
        return thrown;
    }
}
