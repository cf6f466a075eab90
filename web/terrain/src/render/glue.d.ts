/** Emscripten's JavaScript for render.wasm, which the build puts at dist/render/glue.js. */

/** Numbers by which C knows WebGPU's objects. */
interface Manager<T> {
    create(object: T, extra?: {queueId: number}): number;
    release(handle: number): void;
}

export interface Handles {
    readonly mgrDevice: Manager<GPUDevice>;
    readonly mgrQueue: Manager<GPUQueue>;
    readonly mgrTextureView: Manager<GPUTextureView>;
}

export default function startGlue(settings: {
    wasmMemory: WebAssembly.Memory;
    instantiateWasm(
        imports: WebAssembly.Imports,
        receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
    ): void;
}): Promise<{WebGPU: Handles; updateMemoryViews: () => void}>;
