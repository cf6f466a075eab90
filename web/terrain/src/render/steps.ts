/** The steps of a frame, in which a game draws with its own pipelines. */
import type {Vec3} from '../types.js';
import * as c from '../wasm/bindings.js';
import type {Address} from '../wasm/marshal.js';
import type {Runtime} from '../wasm/runtime.js';
import type {WebGpu} from './webgpu.js';

/**
 * What a game makes its pipelines from. Depth is reversed in every step, so compare it with `greater`.
 * @experimental
 */
export interface LightLibrary {
    /** Join it to your own source. All its bindings are in group 0. */
    readonly wgsl: string;
    /** Of that group. */
    readonly layout: GPUBindGroupLayout;
    readonly colorFormat: GPUTextureFormat;
    readonly depthFormat: GPUTextureFormat;
    /** The depth of the shadow step, which has no colour. */
    readonly shadowFormat: GPUTextureFormat;
}

/**
 * One of the renderer's passes, while the game may draw in it.
 * @experimental
 */
export interface Step {
    /** The renderer ends it. */
    readonly pass: GPURenderPassEncoder;
    /** The library's, which is set at group 0 already. */
    readonly group: GPUBindGroup;
    /** 4, or 1 in the shadow step and without `antialias`. */
    readonly sampleCount: number;
    /** The camera's. Give the GPU positions less this. */
    readonly eye: Vec3;
    /** Column by column, from those positions to this step's clip space; for culling. */
    readonly matrix: readonly number[];
}

/**
 * Each may use the device, but not the renderer.
 * @experimental
 */
export interface Steps {
    /** Once for each of the sun's maps. Cull no faces. */
    shadow?: (step: Step) => void;
    /** After the ground, and before scatter and water. Write depth. */
    opaque?: (step: Step) => void;
    /** After water. Blend premultiplied colours, from back to front. */
    transparent?: (step: Step) => void;
}

const KINDS = Object.entries(c.karst_step_kind) as [keyof Steps, number][];

export function readLightLibrary(runtime: Runtime, webGpu: WebGpu, renderer: Address): LightLibrary {
    const {wgsl, layout, colorFormat, depthFormat, shadowFormat} = c.karst_renderer_get_light_library(
        runtime,
        renderer,
    );
    return {
        wgsl: runtime.text(wgsl),
        layout: webGpu.objects.mgrBindGroupLayout.get(layout),
        colorFormat: webGpu.formatOf(colorFormat),
        depthFormat: webGpu.formatOf(depthFormat),
        shadowFormat: webGpu.formatOf(shadowFormat),
    };
}

/** Runs `draw`, which gets the keys of a frame that call `steps`. What a step throws is thrown once C has returned. */
export function withSteps(
    runtime: Runtime,
    webGpu: WebGpu,
    steps: Steps,
    draw: (keys: {draw: Address; drawSteps: number}) => void,
): void {
    const failures: unknown[] = [];
    webGpu.onStep = (address) => {
        const {kind, pass, group, sampleCount, eye, matrix} = c.karst_step.read(runtime, address);
        const {mgrRenderPassEncoder, mgrBindGroup} = webGpu.objects;
        const step = {pass: mgrRenderPassEncoder.get(pass), group: mgrBindGroup.get(group), sampleCount, eye, matrix};
        try {
            KINDS.forEach(([name, bit]) => (bit === kind ? steps[name]?.(step) : undefined));
        } catch (thrown) {
            failures.push(thrown);
        }
    };
    try {
        draw({
            draw: c.web_step_callback(runtime),
            drawSteps: KINDS.reduce((bits, [name, bit]) => bits | (steps[name] ? bit : 0), 0),
        });
    } finally {
        webGpu.onStep = undefined;
    }
    if (failures.length > 0) {
        throw failures[0];
    }
}
