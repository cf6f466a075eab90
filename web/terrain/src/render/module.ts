/** render.wasm, added to the core module of one terrain. wasm/Makefile reads its exports from here. */
import {compile} from '../platform/fetching.js';
import type {Address, Status} from '../wasm/core.js';
import {RENDER_TABLE} from '../wasm/layout.js';
import type {Runtime} from '../wasm/runtime.js';
import startGlue, {type Handles} from './glue.js';

interface Exports {
    readonly __indirect_function_table: WebAssembly.Table;
    web_renderer_create: (device: number, terrain: Address, document: Address, error: Address) => Status;
    web_renderer_check: (renderer: Address, error: Address) => Status;
    web_renderer_draw: (
        renderer: Address,
        frame: Address,
        color: number,
        isBgra: number,
        width: number,
        height: number,
        error: Address,
    ) => Status;
    web_renderer_set_uniform: (
        renderer: Address,
        name: Address,
        numbers: Address,
        count: number,
        error: Address,
    ) => Status;
    web_camera_frame: (camera: Address, terrain: Address, document: Address, aspect: number) => void;
    web_camera_focus: (camera: Address, terrain: Address, pictureHeight: number) => void;
    web_camera_direction: (camera: Address, aspect: number, u: number, v: number) => void;
    karst_renderer_lose_device: (renderer: Address) => void;
    karst_renderer_destroy: (renderer: Address) => void;
}

export interface RenderModule {
    readonly calls: Exports;
    readonly handles: Handles;
}

const modules = new WeakMap<Runtime, Promise<RenderModule>>();

/** Each module then finds the other's callbacks at the same index. */
function mergeTables(core: WebAssembly.Table, render: WebAssembly.Table): void {
    for (let i = 1; i < core.length; i++) {
        render.set(i, core.get(i));
    }
    core.grow(render.length - core.length);
    for (let i = RENDER_TABLE; i < render.length; i++) {
        core.set(i, render.get(i));
    }
}

async function attach(runtime: Runtime, compiled: WebAssembly.Module): Promise<RenderModule> {
    const {memory, __indirect_function_table: table} = runtime.core;
    const karst = runtime.importsOfParts;
    return new Promise((resolve, reject) => {
        const started = startGlue({
            wasmMemory: memory,
            instantiateWasm(imports, receive) {
                WebAssembly.instantiate(compiled, {...imports, karst})
                    .then(async (instance) => {
                        const calls = instance.exports as unknown as Exports;
                        mergeTables(table, calls.__indirect_function_table);
                        receive(instance, compiled);
                        const glue = await started;
                        glue.updateMemoryViews();
                        runtime.onGrowth = glue.updateMemoryViews;
                        resolve({calls, handles: glue.WebGPU});
                    })
                    .catch(reject);
            },
        });
    });
}

export async function renderModuleOf(runtime: Runtime): Promise<RenderModule> {
    const compiled = await compile(new URL('./render.wasm', import.meta.url));
    const module = modules.get(runtime) ?? attach(runtime, compiled);
    modules.set(runtime, module);
    return module;
}
