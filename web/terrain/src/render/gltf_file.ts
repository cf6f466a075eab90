/** Fetches what a glTF file is made of, for the C reader of actors' models. */
import {CODE, KarstError, messageOf} from '../error.js';
import {isUrl, looksLikePage, readBytes} from '../platform/fetching.js';
import {readImage} from './image.js';
import type {Rgba} from './model.js';

interface Gltf {
    buffers?: {uri?: string}[];
    bufferViews?: {buffer: number; byteOffset?: number; byteLength: number}[];
    images?: {uri?: string; bufferView?: number}[];
    textures?: {source?: number; extensions?: {EXT_texture_webp?: {source?: number}}}[];
}

export interface GltfFile {
    text: Uint8Array;
    buffers: Uint8Array[];
    /** Undefined for those that no texture shows. */
    images: (Rgba | undefined)[];
}

const GLB_MAGIC = 0x46546c67;

/** A `.glb` has a header of 12 bytes, and then chunks that each start with their length and their type. */
function split(bytes: Uint8Array): {text: Uint8Array; binary: Uint8Array} {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    if (bytes.length < 20 || view.getUint32(0, true) !== GLB_MAGIC) {
        return {text: bytes, binary: new Uint8Array()};
    }
    const end = 20 + view.getUint32(12, true);
    const text = bytes.subarray(20, end);
    return {text: text.subarray(0, text.lastIndexOf('}'.charCodeAt(0)) + 1), binary: bytes.subarray(end + 8)};
}

async function readUri(uri: string, location: string | undefined): Promise<Uint8Array> {
    if (uri.startsWith('data:')) {
        return new Uint8Array(await (await fetch(uri)).arrayBuffer());
    }
    if (location === undefined || /^([/\\]|[^/?#]*:)/.test(uri)) {
        throw new KarstError(CODE.model, `it names ${uri}, which is no file beside it; export the model as .glb`);
    }
    return readBytes(isUrl(location) ? new URL(uri, location).href : location.replace(/[^/\\]*$/, '') + uri);
}

async function gather(bytes: Uint8Array, location: string | undefined): Promise<GltfFile> {
    if (looksLikePage(bytes)) {
        throw new KarstError(CODE.model, 'this looks like an HTML page, so check the address');
    }
    const {text, binary} = split(bytes);
    const json = JSON.parse(new TextDecoder().decode(text)) as Gltf;
    const buffers = await Promise.all(
        (json.buffers ?? []).map(async ({uri}) => (uri ? readUri(uri, location) : binary)),
    );
    const shown = new Set(json.textures?.map(({source, extensions}) => extensions?.EXT_texture_webp?.source ?? source));
    const images = (json.images ?? []).map(async ({uri = '', bufferView = -1}, index) => {
        if (!shown.has(index)) {
            return undefined;
        }
        const {buffer = -1, byteOffset = 0, byteLength = 0} = json.bufferViews?.[bufferView] ?? {};
        return readImage(
            buffers[buffer]?.subarray(byteOffset, byteOffset + byteLength) ?? (await readUri(uri, location)),
        );
    });
    return {text, buffers, images: await Promise.all(images)};
}

/** From an absolute location, or from bytes that have no files beside them. */
export async function fetchGltf(source: string | Uint8Array): Promise<GltfFile> {
    const location = typeof source === 'string' ? source : undefined;
    try {
        return await gather(typeof source === 'string' ? await readBytes(source) : source, location);
    } catch (thrown) {
        throw thrown instanceof KarstError
            ? thrown
            : new KarstError(CODE.model, `it is not whole glTF 2.0 (${messageOf(thrown)}); export the model as .glb`);
    }
}
