/** A camera for a draw list: karst_draw_view in include/karst/draw.h. */
import {vec3, type Vec3} from '../types.js';
import * as c from '../wasm/bindings.js';
import type {Address} from '../wasm/marshal.js';
import type {Runtime} from '../wasm/runtime.js';

/** @experimental */
export interface DrawView {
    /** `eye`, `matrix` and `toSun` have north at -Z. */
    rightHanded: boolean;
    eye: Vec3;
    /** Column by column, from world positions less `eye` to clip space: the projection times the camera's rotation. */
    matrix: ArrayLike<number>;
    farDistance: number;
    /** Pixels. */
    pictureHeight: number;
    /** How far on screen the mesh may stray from the ground. */
    pixelError: number;
    /** Seconds. While it advances, new tiles and caves come in over a few frames. */
    time: number;
    frustumCulling: boolean;
    /** Leaves out what nearer ground hides. */
    horizonCulling: boolean;
    /** Within this many metres, what is out of sight is still listed for shadow maps. */
    shadowDistance: number;
    /** Unless it is zero, it leaves out the casters whose shadows fall away from the view. */
    toSun: Vec3;
    /** The most metres by which the vertex shader moves the ground. */
    displacement: number;
    /** Above 0, vertices near the eye come down to this many metres apart. */
    vertexSpacing: number;
    /** The most pages of layer weights to upload in one update; 0 is no limit. */
    pageBudget: number;
    /** The most triangles in sight; 0 is no limit. */
    triangleLimit: number;
    /** A bit for each scatter entry to leave out. */
    hiddenEntries: bigint;
}

const VIEW = c.karst_draw_view.at;

/** Fills `address` with C's defaults, and returns them. */
export function defaultView(runtime: Runtime, address: Address): DrawView {
    runtime.core.karst_draw_view_init(address, c.karst_draw_view.size);
    const defaults: Partial<c.karst_draw_view> = c.karst_draw_view.read(runtime, address);
    delete defaults.conventions;
    return {...(defaults as c.karst_draw_view), rightHanded: false, eye: vec3(), matrix: new Float32Array(16)};
}

/** Field by field, as a call for each frame should make no garbage. */
export function putView(runtime: Runtime, address: Address, view: DrawView): void {
    const memory = runtime.view;
    memory.setUint32(address + VIEW.conventions, view.rightHanded ? c.KARST_RIGHT_HANDED : 0, true);
    runtime.putVec3(address + VIEW.eye, view.eye);
    for (let i = 0; i < 16; i++) {
        memory.setFloat32(address + VIEW.matrix + 4 * i, view.matrix[i] as number, true);
    }
    memory.setFloat64(address + VIEW.farDistance, view.farDistance, true);
    memory.setUint32(address + VIEW.pictureHeight, view.pictureHeight, true);
    memory.setFloat64(address + VIEW.pixelError, view.pixelError, true);
    memory.setFloat64(address + VIEW.time, view.time, true);
    memory.setUint8(address + VIEW.frustumCulling, Number(view.frustumCulling));
    memory.setUint8(address + VIEW.horizonCulling, Number(view.horizonCulling));
    memory.setFloat64(address + VIEW.shadowDistance, view.shadowDistance, true);
    runtime.putVec3(address + VIEW.toSun, view.toSun);
    memory.setFloat64(address + VIEW.displacement, view.displacement, true);
    memory.setFloat64(address + VIEW.vertexSpacing, view.vertexSpacing, true);
    memory.setUint32(address + VIEW.pageBudget, view.pageBudget, true);
    memory.setUint32(address + VIEW.triangleLimit, view.triangleLimit, true);
    memory.setBigUint64(address + VIEW.hiddenEntries, view.hiddenEntries, true);
}
