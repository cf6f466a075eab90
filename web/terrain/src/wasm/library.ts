/** Loading a shared library into a running core.wasm, by WebAssembly's convention for dynamic linking. */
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

/** Lets the bindings call a library. `imports` are the functions that it needs besides core's. */
export async function loadLibrary(
    runtime: Runtime,
    module: WebAssembly.Module,
    imports: WebAssembly.ModuleImports = {},
): Promise<void> {
    const {dataSize, dataAlignment, slotCount} = readNeeds(module);
    const data = Math.ceil(runtime.allocate(dataSize + dataAlignment) / dataAlignment) * dataAlignment;
    runtime.bytes.fill(0, data, data + dataSize);
    const core = runtime.core as unknown as WebAssembly.ModuleImports;
    const env = {
        ...core,
        ...imports,
        __memory_base: data,
        __table_base: runtime.core.__indirect_function_table.grow(slotCount),
    };
    // A library imports the address of core's data as a global that can be written, and core exports a constant one.
    const addresses = Object.fromEntries(
        WebAssembly.Module.imports(module)
            .filter((entry) => entry.module === 'GOT.mem')
            .map(({name}) => [name, new WebAssembly.Global({value: 'i32', mutable: true}, Number(core[name]))]),
    );
    const {exports} = await WebAssembly.instantiate(module, {env, 'GOT.mem': addresses});
    for (const start of [exports.__wasm_apply_data_relocs, exports.__wasm_call_ctors]) {
        (start as (() => void) | undefined)?.();
    }
    runtime.addFunctions(exports);
}
