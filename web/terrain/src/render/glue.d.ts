/** Emscripten's JavaScript for webgpu.h, which the build puts at dist/render/glue.js. */

/** The objects of one kind, by the numbers that C knows them by. */
export interface Manager<T> {
    create(object: T, extra?: {queueId: number}): number;
    get(handle: number): T;
    release(handle: number): void;
}

/** It also has each function that the renderer calls, with an underscore before its name. */
export interface Glue {
    readonly WebGPU: {
        readonly mgrDevice: Manager<GPUDevice>;
        readonly mgrQueue: Manager<GPUQueue>;
        readonly mgrBuffer: Manager<GPUBuffer>;
        readonly mgrTexture: Manager<GPUTexture>;
        readonly mgrTextureView: Manager<GPUTextureView>;
        readonly mgrQuerySet: Manager<GPUQuerySet>;
        readonly mgrBindGroup: Manager<GPUBindGroup>;
        readonly mgrBindGroupLayout: Manager<GPUBindGroupLayout>;
        readonly mgrCommandEncoder: Manager<GPUCommandEncoder>;
        readonly mgrRenderPassEncoder: Manager<GPURenderPassEncoder>;
        /** By the values of WGPUTextureFormat. */
        readonly TextureFormat: Readonly<Record<number, GPUTextureFormat>>;
    };
    updateMemoryViews(): void;
}

export default function startGlue(settings: {
    wasmMemory: WebAssembly.Memory;
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: {exports: object}) => void): void;
}): Promise<Glue>;
