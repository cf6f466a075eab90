/** Loading a shared library into a running core.wasm, by WebAssembly's convention for dynamic linking. */
import type {Address} from './marshal.js';
import type {Runtime} from './runtime.js';

/** The bytes of data and the table slots that a library asks for in its `dylink.0` section. */
function readNeeds(module: WebAssembly.Module): {dataSize: number; dataAlignment: number; slotCount: number} {
    const bytes = new Uint8Array(WebAssembly.Module.customSections(module, 'dylink.0')[0] ?? new ArrayBuffer(0));
    let at = 0;
    const leb128 = (): number => {
        const byte = bytes[at++] ?? 0;
        return byte < 128 ? byte : byte - 128 + 128 * leb128();
    };
    // The first subsection has a type, a length, and then these.
    const [, , dataSize = 0, alignmentBits = 0, slotCount = 0] = Array.from({length: 5}, leb128);
    return {dataSize, dataAlignment: 2 ** alignmentBits, slotCount};
}

/** A library, and the address of its data. */
export interface PlacedLibrary {
    readonly module: WebAssembly.Module;
    readonly data: Address;
}

type LoadedLibraries = Map<WebAssembly.Module, {data: Address; ready: Promise<void>}>;
const loaded = new WeakMap<Runtime, LoadedLibraries>();

/** Takes its table slots before it first waits, so that libraries which start in the same order get the same ones. */
async function link(runtime: Runtime, {module, data}: PlacedLibrary, imports: WebAssembly.ModuleImports) {
    const table = runtime.core.__indirect_function_table;
    const core = runtime.core as unknown as WebAssembly.ModuleImports;
    const linked: WebAssembly.Imports = {
        env: runtime.linkWith({...imports, __memory_base: data, __table_base: table.grow(readNeeds(module).slotCount)}),
    };
    // A library imports the address of core's data or function as a global that can be written.
    for (const {module: kind, name} of WebAssembly.Module.imports(module)) {
        if (kind.startsWith('GOT.')) {
            const address = kind === 'GOT.mem' ? Number(core[name]) : table.grow(1, core[name]);
            (linked[kind] ??= {})[name] = new WebAssembly.Global({value: 'i32', mutable: true}, address);
        }
    }
    const {exports} = await WebAssembly.instantiate(module, linked);
    for (const start of [exports.__wasm_apply_data_relocs, exports.__wasm_call_ctors]) {
        (start as (() => void) | undefined)?.();
    }
    runtime.addFunctions(exports);
}

function place(runtime: Runtime, library: PlacedLibrary, imports: WebAssembly.ModuleImports = {}): Promise<void> {
    const ready = link(runtime, library, imports);
    const all = loaded.get(runtime) ?? (new Map() as LoadedLibraries);
    loaded.set(runtime, all.set(library.module, {data: library.data, ready}));
    return ready;
}

function allocateData(runtime: Runtime, module: WebAssembly.Module): Address {
    const {dataSize, dataAlignment} = readNeeds(module);
    const data = Math.ceil(runtime.allocate(dataSize + dataAlignment) / dataAlignment) * dataAlignment;
    runtime.bytes.fill(0, data, data + dataSize);
    return data;
}

/** Lets the bindings call a library, unless they can already. `imports` are the functions that it needs besides core's. */
export async function loadLibrary(
    runtime: Runtime,
    module: WebAssembly.Module,
    imports?: WebAssembly.ModuleImports,
): Promise<void> {
    await (loaded.get(runtime)?.get(module)?.ready ??
        place(runtime, {module, data: allocateData(runtime, module)}, imports));
}

/** In the order of their loading. */
export function placedLibraries(runtime: Runtime): PlacedLibrary[] {
    return [...(loaded.get(runtime) ?? [])].map(([module, {data}]) => ({module, data}));
}

/** For a runtime that has just started from a snapshot. Pointers to the libraries' data and functions then still hold. */
export async function restoreLibraries(runtime: Runtime, libraries: PlacedLibrary[]): Promise<void> {
    await Promise.all(libraries.map((library) => place(runtime, library)));
}
