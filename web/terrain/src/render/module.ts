/** render.wasm, loaded into the runtime of one terrain. */
import {compile} from '../platform/fetching.js';
import {loadLibrary} from '../wasm/library.js';
import type {Runtime} from '../wasm/runtime.js';
import {WebGpu} from './webgpu.js';

const loaded = new WeakMap<Runtime, Promise<WebGpu>>();

async function load(runtime: Runtime, module: WebAssembly.Module): Promise<WebGpu> {
    const webGpu = await WebGpu.start(runtime);
    runtime.onGrowth = webGpu.updateMemoryViews.bind(webGpu);
    runtime.onGrowth();
    await loadLibrary(runtime, module, webGpu.imports);
    return webGpu;
}

/** Once this resolves, the bindings can call karst/render.h. */
export async function loadRenderer(runtime: Runtime): Promise<WebGpu> {
    const module = await compile(new URL('../wasm/render.wasm', import.meta.url));
    const webGpu = loaded.get(runtime) ?? load(runtime, module);
    loaded.set(runtime, webGpu);
    return webGpu;
}
