/** One instanced draw call whose shader makes every vertex, from the vertex's index and the instance's numbers. */
import {
    createMeshFromData,
    enableThinInstanceDynamicDrawCount,
    setSubtreeVisible,
    setThinInstanceCount,
    setThinInstances,
    type EngineContext,
    type Mesh,
    type PbrMaterialProps,
} from '@babylonjs/lite';
import type {MeshKind} from '../programs.js';

const INSTANCE_SCALE = 2 ** -64;

/** Declares `karst_index` in a vertex shader, and `karst_instance`, with the instance's numbers column by column. */
export const READ_INSTANCE = `var karst_index = u32(position.x);
let karst_instance = mat4x4f(world0, world1, world2, world3) * ${1 / INSTANCE_SCALE}f;`;

/**
 * Lite gives a shader no vertex index, so `position.x` holds it. An instance has only its matrix, which carries sixteen
 * numbers. They are scaled nearly to 0, so that Lite takes the instance for empty and leaves it out of a shadow's bounds.
 */
export class InstancedMesh {
    readonly mesh: Mesh;
    #matrices = new Float32Array(16);
    #count = 0;

    constructor(engine: EngineContext, material: PbrMaterialProps, indices: Uint32Array) {
        const vertexCount = indices.reduce((most, index) => Math.max(most, index), 0) + 1;
        const positions = new Float32Array(3 * vertexCount).map((_, i) => (i % 3 === 0 ? i / 3 : 0));
        const uvs = new Float32Array(2 * vertexCount);
        this.mesh = createMeshFromData(engine, material.name ?? '', positions, positions, indices, uvs);
        Object.assign(this.mesh, {material, boundMin: [0, 0, 0], boundMax: [0, 0, 0]});
        setThinInstances(this.mesh, this.#matrices, 1);
        enableThinInstanceDynamicDrawCount(this.mesh);
    }

    /** Then set() their numbers, before the frame is drawn. */
    setCount(count: number): void {
        if (16 * count > this.#matrices.length) {
            this.#matrices = new Float32Array(16 * 2 * count);
            setThinInstances(this.mesh, this.#matrices, 2 * count);
        }
        setThinInstanceCount(this.mesh, (this.#count = count));
    }

    set(instance: number, index: number, value: number): void {
        this.#matrices[16 * instance + index] = value * INSTANCE_SCALE;
    }

    /** Returns whether it is drawn, which it is not without instances. */
    show(isOn: boolean): boolean {
        const isDrawn = isOn && this.#count > 0;
        setSubtreeVisible(this.mesh, isDrawn);
        return isDrawn;
    }
}

/** Makes the material for a kind of mesh, without its plugins. */
export type PbrMaker = (kind: MeshKind, entry?: number) => PbrMaterialProps;

/** The meshes of one kind of thing. */
export interface Part {
    readonly meshes: readonly Mesh[];
    readonly shadowCasters: readonly Mesh[];
    /** After the driver's update, with what that returned. */
    update(changed: boolean): void;
}
