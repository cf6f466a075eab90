/** One instance of core.wasm, which holds one terrain: its memory, and the ways into and out of it. */
import {CODE, fromProblem, KarstError, type Problem} from '../error.js';
import type {Region, Vec3} from '../types.js';
import type {Address, Core, Status} from './core.js';
import {parseJson} from './json.js';
import {CORE_BASE, ERROR, RENDER_TABLE, STATUS} from './layout.js';

export const SCRATCH_SIZE = 64 << 10;
const PAGE_SIZE = 64 << 10;
const CACHE_KEY_SIZE = 16;

/** What C may ask of the host. */
export interface Listeners {
    onWarning?: ((warning: KarstError) => void) | undefined;
    onProgress?: ((step: string, fraction: number) => void) | undefined;
    cache?: Pick<Map<string, Uint8Array>, 'get' | 'set'> | undefined;
}

/** The files of a document being filled. Each method throws a KarstError to fail. */
export interface FileSupply {
    /** Returns a copy in the module's memory, or nothing when an optional file is absent. */
    read(path: string): {data: Address; size: number} | undefined;
    decode(decoding: Address, data: Address): void;
}

/** One record from REPORT() in C, to be read in order. */
export class Report {
    #next = 0;

    constructor(private readonly numbers: Float64Array) {}

    number(): number {
        return this.numbers[this.#next++] ?? NaN;
    }

    flag(): boolean {
        return this.number() !== 0;
    }

    vec3(): Vec3 {
        return {x: this.number(), y: this.number(), z: this.number()};
    }

    region(): Region {
        return {x: this.number(), z: this.number(), width: this.number(), depth: this.number()};
    }
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Runtime {
    core!: Core;
    /** Both views are replaced when the memory grows, so neither may be kept across a call. */
    view!: DataView;
    bytes!: Uint8Array;
    /** A karst_error, for any call. */
    error: Address = 0;
    /** SCRATCH_SIZE bytes, for the arguments and results of one call. */
    scratch: Address = 0;
    listeners: Listeners = {};
    files: FileSupply | undefined;
    onGrowth: (() => void) | undefined;
    /** karst_simulate_erosion(), once its module has been added. */
    erode: ((...addresses: Address[]) => Status) | undefined;
    #reports: Report[] = [];
    #warnings: Problem[] = [];

    /** `snapshot`, from another thread's runtime, brings along all that was made there, at the same addresses. */
    static async start(module: WebAssembly.Module, snapshot?: Uint8Array): Promise<Runtime> {
        const runtime = new Runtime();
        const instance = await WebAssembly.instantiate(module, runtime.#imports());
        runtime.core = instance.exports as unknown as Core;
        runtime.core._initialize();
        if (snapshot) {
            await restore(runtime.core.memory, snapshot);
        }
        runtime.#refreshViews();
        runtime.error = runtime.allocate(ERROR.size);
        runtime.scratch = runtime.allocate(SCRATCH_SIZE);
        return runtime;
    }

    /** What every module that is added to the core imports from it. */
    get importsOfParts(): WebAssembly.ModuleImports {
        return {coreMalloc: this.core.malloc, coreFree: this.core.free, report: this.receive};
    }

    /** Starts a module in the core's memory and table. */
    async addPart(module: WebAssembly.Module): Promise<WebAssembly.Exports> {
        const {memory, __indirect_function_table: table} = this.core;
        table.grow(Math.max(RENDER_TABLE - table.length, 0));
        const imports = {karst: this.importsOfParts, env: {memory, __indirect_function_table: table}};
        return (await WebAssembly.instantiate(module, imports)).exports;
    }

    snapshot(): Uint8Array<ArrayBuffer> {
        return this.bytes.slice(CORE_BASE);
    }

    allocate(size: number): Address {
        const address = size < 2 ** 31 ? this.core.malloc(Math.max(size, 1)) : 0;
        if (!address) {
            throw new KarstError(CODE.memory, 'out of memory; a terrain can have 2 GiB');
        }
        return address;
    }

    /** Lends memory to `use`: as many bytes as a number says, or a copy of some data. */
    borrow<T>(wanted: number | ArrayBufferView, use: (address: Address) => T): T {
        const address = typeof wanted === 'number' ? this.allocate(wanted) : this.copyIn(wanted);
        try {
            return use(address);
        } finally {
            this.core.free(address);
        }
    }

    borrowText<T>(text: string, use: (address: Address) => T): T {
        return this.borrow(encoder.encode(`${text}\0`), use);
    }

    copyIn(data: ArrayBufferView): Address {
        const address = this.allocate(data.byteLength);
        this.bytes.set(bytesOf(data), address);
        return address;
    }

    copyOut(address: Address, size: number): ArrayBuffer {
        return this.bytes.slice(address, address + size).buffer;
    }

    text(address: Address): string {
        return decoder.decode(this.bytes.subarray(address, this.bytes.indexOf(0, address)));
    }

    /** Each `put` returns `address`. */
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

    putRegion(address: Address, {x, z, width, depth}: Readonly<Region>): Address {
        [x, z, width, depth].forEach((value, i) => {
            if (value !== (value | 0)) {
                throw new KarstError(
                    CODE.region,
                    `a region needs whole numbers for x, z, width and depth, not ${value}`,
                );
            }
            this.view.setInt32(address + 4 * i, value, true);
        });
        return address;
    }

    /** Takes what a call returned, and throws its error. */
    check(status: Status): void {
        const failure = status === STATUS.ok ? undefined : this.#readProblem(this.error);
        if (failure) {
            this.#reports = [];
        }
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

    /** The records of the last call. */
    takeReports(): Report[] {
        return this.#reports.splice(0);
    }

    takeReport(): Report {
        return this.#reports.pop() ?? new Report(new Float64Array());
    }

    readonly receive = (numbers: Address, count: number): void => {
        this.#reports.push(new Report(new Float64Array(this.copyOut(numbers, 8 * count))));
    };

    #refreshViews(): void {
        this.view = new DataView(this.core.memory.buffer);
        this.bytes = new Uint8Array(this.core.memory.buffer);
        this.onGrowth?.();
    }

    #readProblem(error: Address): Problem {
        return {
            code: this.text(error + ERROR.code),
            reason: this.text(error + ERROR.message),
            file: this.text(error + ERROR.file),
            line: this.view.getUint32(error + ERROR.line, true),
            pointer: this.text(error + ERROR.pointer),
        };
    }

    /** Runs an import, and turns its KarstError into a karst_error, so that C can clean up. */
    #answer(error: Address, work: () => Status): Status {
        try {
            return work();
        } catch (thrown) {
            if (!(thrown instanceof KarstError)) {
                throw thrown;
            }
            this.bytes.fill(0, error, error + ERROR.size);
            this.view.setUint32(error, STATUS.invalid, true);
            this.view.setUint32(error + ERROR.line, thrown.line, true);
            encoder.encodeInto(thrown.code, this.bytes.subarray(error + ERROR.code, error + ERROR.message - 1));
            encoder.encodeInto(thrown.reason, this.bytes.subarray(error + ERROR.message, error + ERROR.file - 1));
            return STATUS.invalid;
        }
    }

    #cacheKey(key: Address): string {
        return this.bytes.subarray(key, key + CACHE_KEY_SIZE).join('.');
    }

    #imports(): WebAssembly.Imports {
        const karst = {
            report: this.receive,
            erode: (...addresses: Address[]) => this.erode?.(...addresses),
            // Told after the call, as a listener that threw would leave C halfway.
            warn: (_: Address, warning: Address) => this.#warnings.push(this.#readProblem(warning)),
            progress: (_: Address, step: Address, fraction: number) => {
                this.listeners.onProgress?.(this.text(step), fraction);
                return true;
            },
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
                    const tree = parseJson(this, this.bytes.subarray(text, text + size));
                    this.view.setUint32(root, tree, true);
                    return STATUS.ok;
                }),
            readFile: (_: Address, path: Address, bytes: Address, error: Address) =>
                this.#answer(error, () => {
                    const file = this.files?.read(this.text(path));
                    this.view.setUint32(bytes, file?.data ?? 0, true);
                    this.view.setUint32(bytes + 4, file?.size ?? 0, true);
                    return file ? STATUS.ok : STATUS.ioFailed;
                }),
            decodeImage: (decoding: Address, data: Address, error: Address) =>
                this.#answer(error, () => {
                    this.files?.decode(decoding, data);
                    return STATUS.ok;
                }),
        };
        return {karst, env: {emscripten_notify_memory_growth: this.#refreshViews.bind(this)}};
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
    memory.grow((CORE_BASE + snapshot.length - memory.buffer.byteLength) / PAGE_SIZE);
    const bytes = new Uint8Array(memory.buffer, CORE_BASE);
    for (let start = 0; start < snapshot.length; start += piece) {
        if (start > 0) {
            await pause();
        }
        bytes.set(snapshot.subarray(start, start + piece), start);
    }
}
