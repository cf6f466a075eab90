/** The C functions of webgpu.h, over the browser's WebGPU. Only this file knows that they are Emscripten's. */
import type {Runtime} from '../wasm/runtime.js';
import startGlue, {type Glue, type Manager} from './glue.js';
import {releaseShare, sharingImports} from './sharing.js';

/** A number by which C knows one of WebGPU's objects. */
type GpuHandle = number;
type Resource = GPUBuffer | GPUTexture | GPUQuerySet;

/** The glue passes the text of an error on core's stack, through these. */
function stackFunctions(pointer: {value: number}): WebAssembly.Exports {
    return {
        emscripten_stack_get_current: () => pointer.value,
        _emscripten_stack_alloc: (size: number) => (pointer.value = (pointer.value - size) & -16),
        _emscripten_stack_restore: (saved: number) => (pointer.value = saved),
    };
}

export class WebGpu {
    /** For render.wasm. */
    readonly imports: WebAssembly.ModuleImports = {};
    /** WebGPU's objects, by the handles that C has. */
    readonly objects: Glue['WebGPU'];
    /** Gets the address of each karst_step of the frame that is being drawn. */
    onStep: ((step: number) => void) | undefined;
    readonly #released: Resource[] = [];

    static async start(runtime: Runtime): Promise<WebGpu> {
        const {core} = runtime;
        const glue = await startGlue({
            wasmMemory: core.memory,
            instantiateWasm(_, receive) {
                const stack = stackFunctions(core.__stack_pointer);
                const own = {...stack, __wasm_call_ctors: () => undefined}; // Core is running already.
                // A spread would miss core's exports, which it inherits.
                receive({exports: Object.setPrototypeOf(own, core) as object});
            },
        });
        return new WebGpu(glue, runtime);
    }

    private constructor(
        private readonly glue: Glue,
        runtime: Runtime,
    ) {
        const {mgrBuffer, mgrTexture, mgrQuerySet} = (this.objects = glue.WebGPU);
        for (const [name, value] of Object.entries(glue)) {
            if (name.startsWith('_wgpu')) {
                this.imports[name.slice(1)] = value as WebAssembly.ImportValue;
            }
        }
        const release = (manager: Manager<Resource>) => (handle: GpuHandle) => {
            const resource = manager.get(handle);
            if (releaseShare(resource)) {
                this.#released.push(resource);
            }
            manager.release(handle);
        };
        this.imports.wgpuBufferRelease = release(mgrBuffer);
        this.imports.wgpuTextureRelease = release(mgrTexture);
        this.imports.wgpuQuerySetRelease = release(mgrQuerySet);
        this.imports.script_call_step = (step: number) => this.onStep?.(step);
        Object.assign(this.imports, sharingImports(runtime, this.objects));
    }

    formatOf(format: number): GPUTextureFormat {
        return this.objects.TextureFormat[format] ?? 'rgba8unorm';
    }

    /** To call whenever the module's memory has grown. */
    updateMemoryViews(): void {
        this.glue.updateMemoryViews();
    }

    /**
     * Runs calls of the renderer, and then destroys what they released, whose memory a browser would otherwise keep
     * until a garbage collection. Sooner would be too soon, as commands that are not submitted yet may still use it.
     */
    run<T>(calls: () => T): T {
        try {
            return calls();
        } finally {
            for (const resource of this.#released.splice(0)) {
                resource.destroy();
            }
        }
    }

    /** As run(), for calls that take a handle of the device. */
    withDevice<T>(device: GPUDevice, calls: (handle: GpuHandle) => T): T {
        const {mgrDevice, mgrQueue} = this.objects;
        return this.#lend(mgrDevice, mgrDevice.create(device, {queueId: mgrQueue.create(device.queue)}), calls);
    }

    /** For a frame. One that is only recorded into the game's encoder leaves what it released for the next call. */
    withView(
        view: GPUTextureView,
        encoder: GPUCommandEncoder | undefined,
        calls: (view: GpuHandle, encoder: GpuHandle) => void,
    ): void {
        const {mgrTextureView, mgrCommandEncoder} = this.objects;
        if (!encoder) {
            this.#lend(mgrTextureView, mgrTextureView.create(view), (handle) => {
                calls(handle, 0);
            });
            return;
        }
        this.run(() => undefined);
        const handles = [mgrTextureView.create(view), mgrCommandEncoder.create(encoder)] as const;
        try {
            calls(...handles);
        } finally {
            mgrTextureView.release(handles[0]);
            mgrCommandEncoder.release(handles[1]);
        }
    }

    #lend<T>(manager: Manager<unknown>, handle: GpuHandle, calls: (handle: GpuHandle) => T): T {
        try {
            return this.run(() => calls(handle));
        } finally {
            manager.release(handle);
        }
    }
}
