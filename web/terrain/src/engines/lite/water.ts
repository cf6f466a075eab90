/** Lakes, rivers and the sea. */
import {
    createMeshFromData,
    markMaterialUboDirty,
    setSubtreeVisible,
    updateMeshGeometryCapacity,
    type EngineContext,
    type Mesh,
    type PbrMaterialProps,
} from '@babylonjs/lite';
import type {WaterBatch} from '../../draw/frame.js';
import type {DrawDriver} from '../driver.js';
import {PROGRAMS} from '../programs.js';
import type {Part} from './instanced_mesh.js';
import {setPartShader, type ShaderInputs} from './material.js';

/** From the attributes of writeWater(). */
const READ_WATER = /* wgsl */ `
let karst_first = vec4f(position, position.y);
let karst_second = vec4f(normal, uv.x);
let karst_third = vec2f(uv.y % 2.0, floor(uv.y / 2.0));`;

/** Fits karst_water_vertex into a position, a normal and a UV. */
function writeWater(engine: EngineContext, mesh: Mesh, {vertices, vertexCount, indices, indexCount}: WaterBatch): void {
    const [positions, normals] = [new Float32Array(3 * vertexCount), new Float32Array(3 * vertexCount)];
    const uvs = new Float32Array(2 * vertexCount);
    const read = (vertex: number, index: number) => vertices[10 * vertex + index] as number;
    for (let vertex = 0; vertex < vertexCount; vertex++) {
        for (let axis = 0; axis < 3; axis++) {
            positions[3 * vertex + axis] = read(vertex, axis);
            normals[3 * vertex + axis] = read(vertex, 4 + axis);
        }
        uvs[2 * vertex] = read(vertex, 7);
        uvs[2 * vertex + 1] = read(vertex, 8) + 2 * read(vertex, 9);
    }
    updateMeshGeometryCapacity(engine, mesh, positions, normals, indices.slice(0, indexCount), uvs);
}

export class LiteWater implements Part {
    readonly meshes: Mesh[];
    readonly shadowCasters = [];
    readonly #surfaces: {part: 'sea' | 'water'; batch: WaterBatch; mesh: Mesh; version: number}[];

    constructor(
        readonly engine: EngineContext,
        readonly driver: DrawDriver,
        readonly material: PbrMaterialProps,
    ) {
        const batches = [
            ['sea', driver.sea],
            ['water', driver.list.frame.water],
        ] as const;
        this.#surfaces = batches.flatMap(([part, batch]) => {
            if (!batch) {
                return [];
            }
            const corner = new Float32Array(3);
            const mesh = createMeshFromData(engine, part, corner, corner, new Uint32Array(3), new Float32Array(2));
            return {part, batch, mesh: Object.assign(mesh, {material}), version: -1};
        });
        this.meshes = this.#surfaces.map(({mesh}) => mesh);
    }

    setShader(inputs: ShaderInputs): void {
        setPartShader(this.material, {program: PROGRAMS.water, attributes: READ_WATER}, inputs);
    }

    update(): void {
        for (const surface of this.#surfaces) {
            const {part, batch, mesh} = surface;
            const isDrawn = this.driver.parts[part] && batch.indexCount > 0;
            if (isDrawn && surface.version !== batch.version) {
                surface.version = batch.version;
                writeWater(this.engine, mesh, batch);
            }
            setSubtreeVisible(mesh, isDrawn);
        }
        markMaterialUboDirty(this.material);
    }
}
