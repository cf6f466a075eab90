/** Getting bytes from a URL or from the disk. */
import {readDisk} from '#disk';
import {CODE, KarstError, messageOf} from '../error.js';

/** Why a file could not be read. `absent` is true when it is known not to exist. */
export class ReadFailure extends KarstError {
    constructor(
        reason: string,
        file: string,
        readonly absent: boolean,
    ) {
        super(CODE.read, `cannot read it: ${reason}`, {file});
    }
}

export const NO_SUCH_FILE = 'there is no such file; check the name and its letter case';

export function isUrl(location: string): boolean {
    return /^(https?:\/\/|blob:|data:)/.test(location);
}

async function download(url: string, cache: RequestCache): Promise<Uint8Array<ArrayBuffer>> {
    const response = await fetch(url, {cache});
    if (!response.ok) {
        // Some stores answer 403 for what they do not have.
        const absent = [403, 404, 410].includes(response.status);
        const hint = response.status === 404 ? `; ${NO_SUCH_FILE}` : '';
        throw new ReadFailure(`the server answered ${response.status}${hint}`, url, absent);
    }
    return new Uint8Array(await response.arrayBuffer());
}

/** Throws a ReadFailure. */
export async function readBytes(location: string, cache: RequestCache = 'default'): Promise<Uint8Array<ArrayBuffer>> {
    try {
        return await (readDisk && !isUrl(location) ? readDisk(location) : download(location, cache));
    } catch (thrown) {
        if (thrown instanceof ReadFailure) {
            throw thrown;
        }
        const absent = thrown instanceof Error && 'code' in thrown && thrown.code === 'ENOENT';
        throw new ReadFailure(absent ? NO_SUCH_FILE : messageOf(thrown), location, absent);
    }
}

/** A server for a single-page application answers so for a file that it lacks. */
export function looksLikePage(bytes: Uint8Array): boolean {
    return /^\s*<(!doctype|!--|\?xml|[a-z][a-z0-9]+[\s>])/i.test(new TextDecoder().decode(bytes.subarray(0, 256)));
}

/** The exports of a module that wasm/packed/packed.c has made. */
interface Packed {
    memory: WebAssembly.Memory;
    unpack(): number;
    unpackedAt(): number;
}

async function compileUnpacked(bytes: Uint8Array<ArrayBuffer>): Promise<WebAssembly.Module> {
    const module = await WebAssembly.compile(bytes);
    if (!WebAssembly.Module.exports(module).some(({name}) => name === 'unpack')) {
        return module;
    }
    const packed = (await WebAssembly.instantiate(module)).exports as unknown as Packed;
    return WebAssembly.compile(new Uint8Array(packed.memory.buffer, packed.unpackedAt(), packed.unpack()));
}

const modules = new Map<string, Promise<WebAssembly.Module>>();

/** Each module is fetched and compiled once. */
export function compile({href}: URL): Promise<WebAssembly.Module> {
    const module =
        modules.get(href) ??
        readBytes(href)
            .then(compileUnpacked)
            .catch((thrown: unknown) => {
                modules.delete(href);
                const needs = "it needs WebAssembly with SIMD, and under a content security policy 'wasm-unsafe-eval'";
                throw new KarstError(CODE.start, `cannot start (${messageOf(thrown)}); ${needs}`, {file: href});
            });
    modules.set(href, module);
    return module;
}
