/** Where a document and the files that it names are found: on disk, at URLs, through a manifest, or in memory. */
import {readDisk} from '#disk';
import {CODE, KarstError} from '../error.js';
import {isUrl, looksLikePage, readBytes, ReadFailure} from '../platform/fetching.js';
import type {PartUrls} from './codec_urls.js';
import type {FileMemo} from './files.js';
import type {CodecUrls} from './images.js';

/** What Karst reads of an `ignifx.manifest`. */
export interface Manifest {
    readonly entries: readonly {readonly address: string; readonly url: string}[];
}

/** Files that are in memory already, by their address as the document writes it. Leave them unchanged afterwards. */
export type Files = Readonly<Record<string, ArrayBufferView | ArrayBuffer>>;

export interface SourceOptions {
    /**
     * The asset manifest, or its URL or path. In a page it defaults to `assets.manifest.json` under Vite's base or
     * beside the page, if there is one; `false` spares that request.
     */
    manifest?: Manifest | string | URL | false;
    /** For a manifest on disk, the base that the build had; default `/`. */
    base?: string;
    files?: Files;
}

/** Plain data, which can cross to a Worker. */
export interface Source {
    /** As errors name the document. */
    readonly path: string;
    /** Where it is read from. */
    readonly location: string;
    /** A document that was given as an object. */
    readonly text?: string;
    /** From address to location, when the document is in a manifest. */
    readonly entries?: ReadonlyMap<string, string>;
    readonly files: Files;
    readonly codecs: CodecUrls;
    readonly parts: PartUrls;
    /** The path and the location are those of a baked world's index. */
    readonly isBake?: boolean;
    /** Set after loading, on a terrain whose saves are followed. */
    memo?: FileMemo;
}

export const WORLD_INDEX = 'world.karst';
const MANIFEST_NAME = 'assets.manifest.json';

function pageUrl(): string | undefined {
    if (readDisk) {
        return undefined;
    }
    return typeof document === 'undefined' ? location.href : document.baseURI;
}

export function absolute(given: string | URL): string {
    const page = pageUrl();
    return page ? new URL(given, page).href : String(given);
}

function isManifest(value: unknown): value is Manifest {
    const {entries} = (value ?? {}) as {entries?: ({address?: unknown; url?: unknown} | null)[]};
    return (
        Array.isArray(entries) &&
        entries.every((entry) => typeof entry?.address === 'string' && typeof entry.url === 'string')
    );
}

/** `location` is that of the manifest, or empty. */
function indexManifest(manifest: unknown, location: string, base: string): Map<string, string> {
    const refuse = (reason: string) => new KarstError(CODE.manifest, reason, {file: location});
    if (!isManifest(manifest)) {
        throw refuse('it is not an asset manifest; build again, or pass `manifest: false`');
    }
    const locate = (url: string) => {
        if (isUrl(location)) {
            return new URL(url, location).href;
        }
        if (!url.startsWith(base) && !isUrl(url)) {
            throw refuse(`${url} does not start with "${base}"; pass the \`base\` that the build had`);
        }
        const name = url.slice(base.length);
        const folder = location.replace(/[^/\\]*$/, '');
        return url.startsWith(base) ? folder + (folder.startsWith('file:') ? name : decodeURIComponent(name)) : url;
    };
    return new Map(manifest.entries.map(({address, url}) => [address.normalize(), locate(url)]));
}

function parseOrNothing(bytes: Uint8Array): unknown {
    try {
        return JSON.parse(new TextDecoder().decode(bytes));
    } catch {
        return undefined;
    }
}

async function discoverManifest(page: string): Promise<Map<string, string> | undefined> {
    const base = (import.meta as {env?: {BASE_URL?: string}}).env?.BASE_URL ?? '';
    const location = new URL(base + MANIFEST_NAME, page).href;
    const bytes = await readBytes(location, 'no-cache').catch(() => undefined);
    return bytes && !looksLikePage(bytes) ? indexManifest(parseOrNothing(bytes), location, '/') : undefined;
}

async function openManifest({manifest, base = '/'}: SourceOptions): Promise<Map<string, string> | undefined> {
    const page = pageUrl();
    if (typeof manifest === 'string' || manifest instanceof URL) {
        const location = absolute(manifest);
        return indexManifest(parseOrNothing(await readBytes(location, 'no-cache')), location, base);
    }
    if (manifest) {
        return indexManifest(manifest, page ?? '', base);
    }
    return manifest === undefined && page && /^https?:/.test(page) ? discoverManifest(page) : undefined;
}

/** `given` is an address in the manifest, a URL, a path, or the document itself. A world's ends in a slash, or is its index. */
export async function findSource(
    given: string | URL | object,
    options: SourceOptions,
): Promise<Omit<Source, 'codecs' | 'parts'>> {
    const files = options.files ?? {};
    if (typeof given !== 'string' && !(given instanceof URL)) {
        const entries = options.manifest ? await openManifest(options) : undefined;
        return {path: '', location: pageUrl() ?? '', text: JSON.stringify(given), files, ...(entries && {entries})};
    }
    const location = absolute(given).replace(/[/\\]$/, `/${WORLD_INDEX}`);
    const isBake =
        location
            .replace(/[?#].*/, '')
            .split(/[/\\]/)
            .pop() === WORLD_INDEX;
    const entries = isBake ? undefined : await openManifest(options);
    for (const [address, url] of entries ?? []) {
        if (entries && (address === String(given).normalize() || url === location)) {
            return {path: address, location: url, entries, files};
        }
    }
    const path = location.startsWith('file:') ? decodeURIComponent(new URL(location).pathname) : location;
    return {path: /^https?:/.test(path) ? path.replace(/[?#].*/, '') : path, location, files, isBake};
}

/** In the manifest, from a path as the C reader resolved it. */
export function addressOf(path: string): string {
    return path.replace(/^\//, '').normalize();
}

/** Where a file lies, from its address as written and its path as the C reader resolved it. Throws a ReadFailure. */
export function locateFile(source: Source, address: string, path: string): string {
    if (isUrl(address)) {
        return address;
    }
    if (source.entries) {
        const url = source.entries.get(addressOf(path));
        if (!url) {
            const reason = 'it is not in the manifest; check the name, its letter case, and that it is published';
            throw new ReadFailure(reason, path, true);
        }
        return url;
    }
    if (/^(blob|data):/.test(source.location)) {
        throw new ReadFailure('a blob or data URL has no files beside it; pass it in `files`', path, true);
    }
    const escaped = address.replaceAll('\\', '/').replace(/[%#?:]/g, encodeURIComponent);
    return isUrl(source.location) ? new URL(escaped, source.location).href : path;
}
