import type {CodecUrls} from './images.js';

/** Each is written out, so that a bundler copies the file. build.js puts them here. */
export function codecUrls(): CodecUrls {
    return {
        bitmaps: new URL('./bitmaps.wasm', import.meta.url).href,
        jpeg: new URL('./jpeg.wasm', import.meta.url).href,
        png: new URL('./png_unpacker.js', import.meta.url).href,
        sculpt: new URL('./sculpt.wasm', import.meta.url).href,
        volumes: new URL('./volumes.wasm', import.meta.url).href,
        webp: new URL('./webp.wasm', import.meta.url).href,
        tiff: new URL('./tiff.js', import.meta.url).href,
    };
}
