/** One instance of core.wasm, which holds one terrain: its memory, and the ways into and out of it. */
import {CODE, fromProblem, KarstError, type Problem} from '../error.js';
import type {Vec3} from '../types.js';
import * as c from './bindings.js';
import {parseJson} from './json.js';
import {pointer, type Address, type CFunction} from './marshal.js';

export const SCRATCH_SIZE = 64 << 10;
const PAGE_SIZE = 64 << 10;

export interface Core extends c.Exports {
    readonly memory: WebAssembly.Memory;
    readonly __indirect_function_table: WebAssembly.Table;
    readonly __stack_pointer: {value: number};
    _initialize(): void;
    malloc(size: number): Address;
    free(memory: Address): void;
}

/** What C may ask of the host. */
export interface Listeners {
    onWarning?: ((warning: KarstError) => void) | undefined;
    onProgress?: ((step: string, fraction: number) => void) | undefined;
    cache?: {get(key: string): Uint8Array | undefined; set(key: string, bytes: Uint8Array): unknown} | undefined;
}

/** The files of a document being filled. Each method throws a KarstError to fail. */
export interface FileSupply {
    /** Returns a copy in the module's memory, or nothing when an optional file is absent. */
    read(path: string): c.karst_bytes | undefined;
    decode(decoding: Address, data: Address): void;
}

const decoder = new TextDecoder();

export class Runtime {
    /** With the libraries that are loaded. For calls that must make no garbage; any other is easier through bindings.ts. */
    core!: Core;
    /** The views are replaced when the memory grows, so none may be kept across a call. */
    view!: DataView;
    bytes!: Uint8Array;
    doubles!: Float64Array;
    /** A karst_error, for any call. */
    error: Address = 0;
    /** SCRATCH_SIZE bytes, for the arguments and results of one call of `core`. */
    scratch: Address = 0;
    listeners: Listeners = {};
    files: FileSupply | undefined;
    onGrowth: (() => void) | undefined;
    /** The terrain's, until they are taken out. */
    readonly changes: c.karst_change[] = [];
    readonly #temporaries: Address[] = [];
    readonly #warnings: Problem[] = [];

    /** `snapshot`, the memory of another thread's runtime, brings along all that was made there. */
    static async start(module: WebAssembly.Module, snapshot?: Uint8Array): Promise<Runtime> {
        const runtime = new Runtime();
        const {exports} = await WebAssembly.instantiate(module, runtime.#imports());
        runtime.core = Object.create(exports) as Core;
        runtime.core._initialize();
        if (snapshot) {
            await restore(runtime.core.memory, snapshot);
        }
        runtime.#refreshViews();
        runtime.error = runtime.allocate(c.karst_error.size);
        runtime.scratch = runtime.allocate(SCRATCH_SIZE);
        return runtime;
    }

    /** Lets the bindings call a library's exports. */
    addFunctions(exports: WebAssembly.Exports): void {
        for (const [name, value] of Object.entries(exports)) {
            Object.defineProperty(this.core, name, {value, configurable: true});
        }
    }

    /** Whether the library for lakes and rivers is loaded. */
    get hasWater(): boolean {
        return 'karst_water_open' in this.core;
    }

    function(name: string): CFunction {
        return Reflect.get(this.core, name) as CFunction;
    }

    /** A module's imports: `own`, then the exports so far. Any other is looked up at each call, as it is yet to load. */
    linkWith(own: WebAssembly.ModuleImports): WebAssembly.ModuleImports {
        const later =
            (name: string) =>
            (...values: unknown[]) =>
                this.function(name)(...values);
        const known = this.core as unknown as WebAssembly.ModuleImports | undefined;
        return new Proxy(own, {get: (_, name: string) => own[name] ?? known?.[name] ?? later(name)});
    }

    allocate(size: number): Address {
        const address = size < 2 ** 31 ? this.core.malloc(Math.max(size, 1)) : 0;
        if (!address) {
            throw new KarstError(CODE.memory, 'out of memory; a terrain can have 2 GiB');
        }
        return address;
    }

    /** As many bytes as a number says, or a copy of some data, until the end of the withTemporaries() around it. */
    temporary(wanted: number | ArrayBufferView): Address {
        const address = typeof wanted === 'number' ? this.allocate(wanted) : this.copyIn(wanted);
        this.#temporaries.push(address);
        return address;
    }

    withTemporaries<T>(work: () => T): T {
        const kept = this.#temporaries.length;
        try {
            return work();
        } finally {
            while (this.#temporaries.length > kept) {
                this.core.free(this.#temporaries.pop() ?? 0);
            }
        }
    }

    /** Returns the `size` bytes that `fill` wrote at the address that it was given. */
    collect(size: number, fill: (address: Address) => void): ArrayBuffer {
        return this.withTemporaries(() => {
            const address = this.temporary(size);
            fill(address);
            return this.copyOut(address, size);
        });
    }

    copyIn(data: ArrayBufferView): Address {
        const address = this.allocate(data.byteLength);
        this.bytes.set(bytesOf(data), address);
        return address;
    }

    copyOut(address: Address, size: number): ArrayBuffer {
        return this.bytes.slice(address, address + size).buffer;
    }

    /** NULL is empty. */
    text(address: Address): string {
        return address ? decoder.decode(this.bytes.subarray(address, this.bytes.indexOf(0, address))) : '';
    }

    /** Returns `address`. */
    putVec3(address: Address, vector: Readonly<Vec3>): Address {
        this.view.setFloat64(address, vector.x, true);
        this.view.setFloat64(address + 8, vector.y, true);
        this.view.setFloat64(address + 16, vector.z, true);
        return address;
    }

    getVec3<T extends Vec3>(address: Address, out: T): T {
        out.x = this.view.getFloat64(address, true);
        out.y = this.view.getFloat64(address + 8, true);
        out.z = this.view.getFloat64(address + 16, true);
        return out;
    }

    /** Takes the karst_status that a call returned, tells of its warnings, and throws its error. */
    check(status: number): void {
        const failure = status === c.KARST_OK ? undefined : this.#readProblem(this.error);
        while (this.#warnings.length > 0) {
            this.warn(fromProblem(this.#warnings.shift() as Problem));
        }
        if (failure) {
            throw fromProblem(failure);
        }
    }

    warn(warning: KarstError): void {
        (this.listeners.onWarning ?? warnOnConsole)(warning);
    }

    #refreshViews(): void {
        this.view = new DataView(this.core.memory.buffer);
        this.bytes = new Uint8Array(this.core.memory.buffer);
        this.doubles = new Float64Array(this.core.memory.buffer);
        this.onGrowth?.();
    }

    #readProblem(address: Address): Problem {
        const error = c.karst_error.read(this, address);
        return {...error, reason: error.message};
    }

    /** Runs an import, and turns its KarstError into a karst_error, so that C can clean up. */
    #answer(error: Address, work: () => number): number {
        try {
            return work();
        } catch (thrown) {
            if (!(thrown instanceof KarstError)) {
                throw thrown;
            }
            const {line, code, reason: message} = thrown;
            c.karst_error.write(this, error, {status: c.KARST_INVALID, line, code, message, file: '', pointer: ''});
            return c.KARST_INVALID;
        }
    }

    #cacheKey(key: Address): string {
        return c.karst_cache_key.read(this, key).bytes.join('.');
    }

    /** The functions that wasm/core/ marks with WEB_IMPORT, and those that core.wasm calls in a library. */
    #imports(): WebAssembly.Imports {
        const karst = {
            // Warnings and changes are told after the call, as a listener that threw would leave C halfway.
            warn: (_: Address, warning: Address) => this.#warnings.push(this.#readProblem(warning)),
            changed: (_: Address, _terrain: Address, change: Address) =>
                this.changes.push(c.karst_change.read(this, change)),
            progress: (_: Address, step: Address, fraction: number) => {
                this.listeners.onProgress?.(this.text(step), fraction);
                return true;
            },
            hasWater: () => this.hasWater,
            readCache: (_: Address, key: Address, data: Address, size: number) => {
                const kept = this.listeners.cache?.get(this.#cacheKey(key));
                if (kept?.length === size) {
                    this.bytes.set(kept, data);
                }
                return kept?.length === size;
            },
            writeCache: (_: Address, key: Address, data: Address, size: number) => {
                this.listeners.cache?.set(this.#cacheKey(key), this.bytes.slice(data, data + size));
            },
            parseJson: (text: Address, size: number, root: Address, error: Address) =>
                this.#answer(error, () => {
                    pointer.write(this, root, parseJson(this, this.bytes.subarray(text, text + size)));
                    return c.KARST_OK;
                }),
            readFile: (_: Address, path: Address, bytes: Address, error: Address) =>
                this.#answer(error, () => {
                    const file = this.files?.read(this.text(path));
                    c.karst_bytes.write(this, bytes, file ?? {data: 0, size: 0});
                    return file ? c.KARST_OK : c.KARST_IO_FAILED;
                }),
            decodeImage: (decoding: Address, data: Address, error: Address) =>
                this.#answer(error, () => {
                    this.files?.decode(decoding, data);
                    return c.KARST_OK;
                }),
        };
        return {karst, env: this.linkWith({emscripten_notify_memory_growth: this.#refreshViews.bind(this)})};
    }
}

export function warnOnConsole(warning: KarstError): void {
    console.warn(warning.message);
}

export function bytesOf(data: ArrayBufferView | ArrayBuffer): Uint8Array {
    return ArrayBuffer.isView(data)
        ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
        : new Uint8Array(data);
}

/** Lets the page draw and take input. */
export function pause(): Promise<void> {
    return new Promise((resolve) => setTimeout(resolve));
}

async function restore(memory: WebAssembly.Memory, snapshot: Uint8Array): Promise<void> {
    const piece = 8 << 20;
    memory.grow((snapshot.length - memory.buffer.byteLength) / PAGE_SIZE);
    const bytes = new Uint8Array(memory.buffer);
    for (let start = 0; start < snapshot.length; start += piece) {
        if (start > 0) {
            await pause();
        }
        bytes.set(snapshot.subarray(start, start + piece), start);
    }
}
