/** Reading a document, and giving it the files that it names. C does the checking, with the native loader's code. */
import {CODE, KarstError} from '../error.js';
import {looksLikePage, readBytes, ReadFailure} from '../platform/fetching.js';
import * as c from '../wasm/bindings.js';
import type {Address} from '../wasm/marshal.js';
import {bytesOf, type Runtime} from '../wasm/runtime.js';
import {decodeInBrowser, decodePng, isPng, pngSize, suitsBrowser, type ImageLayout, type Pixels} from './images.js';
import {locateFile, type Files, type Source} from './source.js';

/** Which of a document's files are wanted. */
type Purpose = keyof typeof c.web_purpose;

interface WantedFile {
    path: string;
    address: string;
    isTexture: boolean;
    /** The sculpt file, which need not exist. */
    isOptional: boolean;
    isModel: boolean;
}

const IS_PAGE = 'this looks like an HTML page, so check the address';

/** From a `.glb` to what the core takes in its place. Only the renderer has one. */
type ModelConverter = (bytes: Uint8Array) => Promise<Uint8Array | KarstError>;

interface Contents {
    bytes: Uint8Array;
    /** Set where only the browser can decode it, which it cannot do during a call. */
    pixels?: Pixels | KarstError;
}

/** By path. An optional file that is absent is undefined. */
type Gathered = Map<string, Contents | KarstError | undefined>;

/** Returns a karst_document that has none of its files yet. */
export function readDocument(runtime: Runtime, path: string, text: Uint8Array, forWorld = false): Address {
    return c.web_document_read(runtime, path, text, text.length, forWorld);
}

function listFiles(runtime: Runtime, document: Address, purpose: Purpose): WantedFile[] {
    const {core} = runtime;
    const {fileCount} = c.karst_document_get_info(runtime, document);
    const named = Array.from({length: fileCount}, (_, i) => core.karst_document_get_file(document, i));
    const sculpt = core.karst_document_get_sculpt(document);
    const files = [...named, sculpt]
        .filter((file) => c.web_file_is_wanted(runtime, file, c.web_purpose[purpose]))
        .map((file) => {
            const {path, address, role} = c.karst_document_file.read(runtime, file);
            return {
                path: runtime.text(path),
                address: runtime.text(address),
                isTexture: role === c.KARST_FILE_TEXTURE,
                isOptional: file === sculpt,
                isModel: role === c.KARST_FILE_MODEL,
            };
        });
    // Of two uses of one file, that which needs it exact wins.
    files.sort((a, b) => Number(b.isTexture) - Number(a.isTexture));
    return [...new Map(files.map((file) => [file.path, file])).values()];
}

function inMemory(files: Files, address: string): Uint8Array | undefined {
    const data = Object.hasOwn(files, address) ? files[address] : undefined;
    return data && bytesOf(data);
}

async function fetchFile(
    source: Source,
    file: WantedFile,
    convertModel?: ModelConverter,
): Promise<Contents | KarstError | undefined> {
    if (file.isOptional && source.isWorld) {
        return undefined; // Its sculpting is baked in.
    }
    let mayBeAbsent = file.isOptional;
    try {
        // The sculpt file's path is made from the document's, which in a URL is escaped already.
        const address = file.isOptional && !source.entries ? file.path : file.address;
        let bytes = inMemory(source.files, file.address);
        if (!bytes) {
            const location = locateFile(source, address, file.path);
            mayBeAbsent &&= !source.entries; // What a manifest lists must be there.
            bytes = await readBytes(location);
        }
        if (mayBeAbsent && looksLikePage(bytes)) {
            return undefined;
        }
        if (file.isModel && convertModel) {
            if (looksLikePage(bytes)) {
                return new KarstError(CODE.model, IS_PAGE);
            }
            const model = await convertModel(bytes);
            return model instanceof KarstError ? model : {bytes: model};
        }
        return suitsBrowser(bytes, file.isTexture) ? {bytes, pixels: await decodeInBrowser(bytes)} : {bytes};
    } catch (thrown) {
        if (!(thrown instanceof ReadFailure)) {
            throw thrown;
        }
        return mayBeAbsent && thrown.absent ? undefined : thrown;
    }
}

function allocateImage(runtime: Runtime, decoding: Address, {width, height, channels, wide}: ImageLayout): Address {
    const type = wide ? c.KARST_PIXEL_U16 : c.KARST_PIXEL_U8;
    return c.web_image_allocate(runtime, decoding, {width, height, channels, type, pixels: 0});
}

function decodeImage(runtime: Runtime, decoding: Address, {bytes, pixels}: Contents): void {
    if (!pixels && !isPng(bytes)) {
        throw new KarstError(
            CODE.unsupported,
            'JPEG and WebP are decoded only by a browser, for a URL; save it as PNG',
        );
    }
    if (!pixels) {
        const size = pngSize(bytes);
        if (size.width > c.KARST_MAX_SAMPLES || size.height > c.KARST_MAX_SAMPLES) {
            allocateImage(runtime, decoding, {...size, channels: 1, wide: false}); // Refuses it, before it is unpacked.
        }
    }
    const image = pixels ?? decodePng(bytes);
    if (image instanceof KarstError) {
        throw image;
    }
    const address = allocateImage(runtime, decoding, image);
    const size = image.width * image.height * image.channels * (image.wide ? 2 : 1);
    runtime.bytes.set(bytesOf(image.data).subarray(0, size), address);
}

function fill(runtime: Runtime, document: Address, purpose: Purpose, gathered: Gathered): void {
    const copies = new Map<Address, Contents>();
    runtime.files = {
        read(path) {
            const contents = gathered.get(path);
            if (contents instanceof KarstError) {
                throw contents;
            }
            if (!contents) {
                return undefined;
            }
            const data = runtime.copyIn(contents.bytes);
            copies.set(data, contents);
            return {data, size: contents.bytes.length};
        },
        decode(decoding, data) {
            decodeImage(runtime, decoding, copies.get(data) ?? {bytes: new Uint8Array()});
        },
    };
    try {
        c.web_document_fill(runtime, document, c.web_purpose[purpose]);
    } finally {
        runtime.files = undefined;
    }
}

/** Many servers answer a wrong address with a page, which the reader takes for a damaged file. Its code stays. */
function blamePage(error: KarstError, gathered: Gathered): KarstError {
    for (const [path, contents] of gathered) {
        const isPage = contents && !(contents instanceof KarstError) && looksLikePage(contents.bytes);
        if (isPage && (error.file === path || error.reason.startsWith(`${path}: `))) {
            return new KarstError(error.code, `${path}: ${IS_PAGE}`, error);
        }
    }
    return error;
}

/** Fetches the files all at once. The first failure in the document's order is the one reported. */
export async function fetchFiles(
    runtime: Runtime,
    document: Address,
    purpose: Purpose,
    source: Source,
    convertModel?: ModelConverter,
): Promise<void> {
    const wanted = listFiles(runtime, document, purpose);
    let done = 0;
    const fetched = wanted.map(async (file) => {
        const contents = await fetchFile(source, file, convertModel);
        runtime.listeners.onProgress?.('downloading', ++done / wanted.length);
        return [file.path, contents] as const;
    });
    const gathered = new Map(await Promise.all(fetched));
    try {
        fill(runtime, document, purpose, gathered);
    } catch (thrown) {
        throw thrown instanceof KarstError ? blamePage(thrown, gathered) : thrown;
    }
}

/** The same without waiting, for files that are all in memory. */
export function giveFiles(runtime: Runtime, document: Address, files: Files): void {
    const given = listFiles(runtime, document, 'ground').map(({path, address}) => {
        const bytes = inMemory(files, address);
        return [path, bytes ? {bytes} : new ReadFailure('it is not among the `files`', path, true)] as const;
    });
    fill(runtime, document, 'ground', new Map<string, Contents | KarstError>(given));
}
