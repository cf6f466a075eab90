/** Reading a document, and giving it the files that it names. C does the checking, with the native loader's code. */
import {CODE, KarstError} from '../error.js';
import {compile, looksLikePage, readBytes, ReadFailure} from '../platform/fetching.js';
import * as c from '../wasm/bindings.js';
import {loadLibrary} from '../wasm/library.js';
import type {Address} from '../wasm/marshal.js';
import {bytesOf, type Runtime} from '../wasm/runtime.js';
import {decodeAhead, decodeAtOnce, fetchPngUnpacker, formatOf} from './images.js';
import type {Pixels} from './pixels.js';
import {addressOf, locateFile, type Files, type Source} from './source.js';

/** Which of a document's files are wanted. */
type Purpose = keyof typeof c.web_purpose;

interface WantedFile {
    path: string;
    address: string;
    isTexture: boolean;
    isImage: boolean;
    /** The sculpt file, which need not exist. */
    isOptional: boolean;
    isModel: boolean;
}

const IS_PAGE = 'this looks like an HTML page, so check the address';

/** From a `.glb` to what the core takes in its place. */
export type ModelConverter = (
    bytes: Uint8Array,
    readBeside: (uri: string) => Promise<Uint8Array>,
) => Promise<Uint8Array | KarstError>;

interface Contents {
    bytes: Uint8Array;
    /** Set where decoding has to be waited for, which cannot be done during a call. */
    pixels?: Pixels | KarstError | undefined;
}

/** By address: decoded textures, for the next load of a document, and null for each file that a model has named. */
export type FileMemo = Map<string, Contents | null>;

/** By path. An optional file that is absent is undefined. */
type Gathered = Map<string, Contents | KarstError | undefined>;

/** Returns a karst_document that has none of its files yet. */
export function readDocument(runtime: Runtime, path: string, text: Uint8Array, forStreaming = false): Address {
    return c.web_document_read(runtime, path, text, text.length, forStreaming);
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
                isImage: [c.KARST_FILE_TEXTURE, c.KARST_FILE_CONTROL, c.KARST_FILE_MASK].includes(role),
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

/** A model's URIs count from where it was fetched, as a build has put hashed names in them. */
async function readBeside(source: Source, model: WantedFile, uri: string): Promise<Uint8Array> {
    const name = decodeURIComponent(uri.replace(/[?#].*/, ''));
    const sibling = (path: string) => path.replace(/[^/\\]*$/, '') + name;
    source.memo?.set(addressOf(decodeURIComponent(new URL(uri, `file:///${encodeURI(model.path)}`).pathname)), null);
    const given = inMemory(source.files, sibling(model.address));
    if (given) {
        return given;
    }
    const location = locateFile(source, model.address, model.path);
    const bytes = await readBytes(
        /^(https?|file):/.test(location) ? new URL(uri, location).href : sibling(location),
    ).catch((thrown: unknown) => {
        throw thrown instanceof ReadFailure
            ? new KarstError(thrown.code, `it names ${name}: ${thrown.reason}`)
            : thrown;
    });
    if (looksLikePage(bytes)) {
        throw new KarstError(CODE.model, `it names ${name}: ${IS_PAGE}`);
    }
    return bytes;
}

async function fetchFile(
    source: Source,
    file: WantedFile,
    convertModel?: ModelConverter,
): Promise<Contents | KarstError | undefined> {
    if (file.isOptional && source.isBake) {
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
            const model = await convertModel(bytes, (uri) => readBeside(source, file, uri));
            return model instanceof KarstError ? model : {bytes: model};
        }
        const options = {codecs: source.codecs, maxSide: c.KARST_MAX_SAMPLES, isTexture: file.isTexture};
        return {bytes, pixels: await decodeAhead(bytes, options)};
    } catch (thrown) {
        if (!(thrown instanceof ReadFailure)) {
            throw thrown;
        }
        return mayBeAbsent && thrown.absent ? undefined : thrown;
    }
}

/** Whether it is of a format that bitmaps.wasm reads. */
function isBitmap(runtime: Runtime, bytes: Uint8Array): boolean {
    const start = bytes.subarray(0, 12);
    const format = c.karst_image_format_of(runtime, start, start.length);
    return [c.KARST_IMAGE_TGA, c.KARST_IMAGE_BMP, c.KARST_IMAGE_RADIANCE].includes(format);
}

function decodeImage(runtime: Runtime, decoding: Address, {bytes, pixels}: Contents): void {
    if ('web_bitmap_decode' in runtime.core && isBitmap(runtime, bytes)) {
        c.web_bitmap_decode(runtime, decoding);
        return;
    }
    const image = pixels ?? decodeAtOnce(bytes, c.KARST_MAX_SAMPLES);
    if (image instanceof KarstError) {
        throw image;
    }
    const {width, height, channels, data, tiffTags} = image;
    const type =
        data instanceof Float32Array
            ? c.KARST_PIXEL_F32
            : data instanceof Uint16Array
              ? c.KARST_PIXEL_U16
              : c.KARST_PIXEL_U8;
    // This refuses an image that was too large to be unpacked.
    const address = c.web_image_allocate(runtime, decoding, {width, height, channels, type, pixels: 0});
    runtime.bytes.set(bytesOf(data.subarray(0, width * height * channels)), address);
    if (tiffTags) {
        c.web_image_apply_tiff_tags(
            runtime,
            decoding,
            tiffTags.orientation,
            tiffTags.whiteIsZero,
            tiffTags.premultiplied,
        );
    }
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

export async function fetchLibrary(runtime: Runtime, url: string): Promise<void> {
    await loadLibrary(runtime, await compile(new URL(url)));
}

/** Fetches the parts of core that a document needs, such as the one that meshes free-standing volumes. */
export async function fetchParts(runtime: Runtime, document: Address, source: Source): Promise<void> {
    const needed = Object.entries(source.parts).filter(([name]) => c.web_document_needs(runtime, document, name));
    await Promise.all(needed.map(([, url]) => fetchLibrary(runtime, url)));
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
        const memo = file.isTexture ? source.memo : undefined;
        const contents = memo?.get(addressOf(file.path)) ?? (await fetchFile(source, file, convertModel));
        if (contents && 'bytes' in contents && memo?.get(addressOf(file.path)) !== null) {
            memo?.set(addressOf(file.path), contents);
        }
        runtime.listeners.onProgress?.('downloading', ++done / wanted.length);
        return [file.path, contents] as const;
    });
    const gathered = new Map(await Promise.all(fetched));
    const anyIs = (test: (bytes: Uint8Array, file: WantedFile) => boolean) =>
        wanted.some((file) => {
            const contents = gathered.get(file.path);
            return contents && 'bytes' in contents && test(contents.bytes, file);
        });
    if (anyIs((bytes, {isImage}) => isImage && isBitmap(runtime, bytes))) {
        await fetchLibrary(runtime, source.codecs.bitmaps);
    }
    if (anyIs((bytes) => formatOf(bytes) === 'png')) {
        await fetchPngUnpacker(source.codecs);
    }
    if (anyIs((_, {isOptional}) => isOptional)) {
        await fetchLibrary(runtime, source.parts.sculpt);
    }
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
