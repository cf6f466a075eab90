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

/** A karst_draw_view in a runtime's memory. */
export class StoredView {
    readonly address: Address;

    constructor(private readonly runtime: Runtime) {
        this.address = runtime.allocate(c.karst_draw_view.size);
        runtime.core.karst_draw_view_init(this.address, c.karst_draw_view.size);
    }

    /** Before any write(), it gives C's defaults. */
    read(): DrawView {
        const stored: Partial<c.karst_draw_view> = c.karst_draw_view.read(this.runtime, this.address);
        delete stored.conventions;
        return {...(stored as c.karst_draw_view), rightHanded: false, eye: vec3(), matrix: new Float32Array(16)};
    }

    /** It makes no garbage. A minifier would turn a plain function with one caller into a new closure at each call. */
    write(view: DrawView): void {
        const {runtime, address} = this;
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
}
