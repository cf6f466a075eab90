/** Where the files are that only some documents need. Each URL is written out, so that a bundler copies the file. */
import type {CodecUrls} from './images.js';

export function codecUrls(): CodecUrls {
    return {
        bitmaps: new URL('../wasm/bitmaps.wasm', import.meta.url).href,
        jpeg: new URL('./jpeg.wasm', import.meta.url).href,
        png: new URL('./png_pixels.js', import.meta.url).href,
        webp: new URL('./webp.wasm', import.meta.url).href,
        tiff: new URL('./tiff.js', import.meta.url).href,
    };
}

/** The parts of core that web_document_needs() is asked about. A baked world fetches them all. */
export function partUrls() {
    return {
        sculpt: new URL('../wasm/sculpt.wasm', import.meta.url).href,
        detail: new URL('../wasm/detail.wasm', import.meta.url).href,
        volumes: new URL('../wasm/volumes.wasm', import.meta.url).href,
        water: new URL('../wasm/water.wasm', import.meta.url).href,
    };
}

export type PartUrls = Readonly<ReturnType<typeof partUrls>>;
