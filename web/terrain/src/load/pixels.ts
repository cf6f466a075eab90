/** What the image decoders share. */
import {CODE, KarstError} from '../error.js';

/** As karst_image_decode() gives them. `data` is empty when the image is too large to be unpacked. */
export interface Pixels {
    width: number;
    height: number;
    channels: number;
    data: Uint8Array | Uint8ClampedArray | Uint16Array | Float32Array;
    /** What a TIFF's tags ask of its samples, which the core then does. */
    tiffTags?: {orientation: number; whiteIsZero: boolean; premultiplied: boolean};
}

export function damaged(format: string, cause: string): KarstError {
    return new KarstError(
        CODE.image,
        `the ${format} image is damaged or truncated (${cause}); save or download it again`,
    );
}

export function textAt(bytes: Uint8Array, start: number, length: number): string {
    return String.fromCharCode(...bytes.subarray(start, start + length));
}

/** Keeps the first `kept` of each pixel's `stored` values, in place. */
export function keepChannels<Data extends Pixels['data']>(data: Data, stored: number, kept: number): Data {
    let to = 0;
    for (let from = 0; from < data.length; from += stored) {
        for (let channel = 0; channel < kept; channel++) {
            data[to++] = data[from + channel] ?? 0;
        }
    }
    return data.subarray(0, to) as Data;
}
