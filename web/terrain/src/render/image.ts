/** A model's image as bytes of RGBA. */
import {CODE, KarstError} from '../error.js';
import {codecUrls} from '../load/codec_urls.js';
import {decodeAhead, decodeAtOnce, fetchPngUnpacker} from '../load/images.js';
import * as c from '../wasm/bindings.js';
import type {Rgba} from './model.js';

export async function readImage(bytes: Uint8Array): Promise<Rgba> {
    const maxSide = c.KARST_MAX_TEXTURE_SIDE;
    await fetchPngUnpacker(codecUrls());
    const image =
        (await decodeAhead(bytes, {codecs: codecUrls(), maxSide, isTexture: true})) ?? decodeAtOnce(bytes, maxSide);
    if (image instanceof KarstError) {
        throw image;
    }
    const {width, height, channels, data} = image;
    if (Math.max(width, height) > maxSide) {
        throw new KarstError(CODE.model, `its image has over ${maxSide} pixels a side; make it smaller`);
    }
    const toByte = data instanceof Uint16Array ? 1 / 256 : data instanceof Float32Array ? 255 : 1;
    const pixels = new Uint8Array(4 * width * height).map((_, i) => {
        const isAlpha = i % 4 === 3;
        const channel = isAlpha ? channels - 1 : channels < 3 ? 0 : i % 4;
        return isAlpha && channels % 2 === 1 ? 255 : (data[(i >> 2) * channels + channel] ?? 0) * toByte;
    });
    return {width, height, pixels};
}
