/** The ground's patches, the walls under its edge, and its caves. */
import {markMaterialUboDirty, type EngineContext, type Mesh, type PbrMaterialProps} from '@babylonjs/lite';
import type {PatchBatch} from '../../draw/frame.js';
import {POOL_WIDTH} from '../../draw/pools.js';
import type {DrawDriver} from '../driver.js';
import {PROGRAMS} from '../programs.js';
import {InstancedMesh, READ_INSTANCE, type PbrMaker, type Part} from './instanced_mesh.js';
import {setPartShader, type ShaderInputs} from './material.js';

/** Lite draws no ranges of an index buffer, so each instance of the caves' mesh reads this many indices from their pool. */
const CAVE_RUN = 192;

/** From the numbers of writePatches(). */
const READ_PATCH = /* wgsl */ `${READ_INSTANCE}
let karst_first = bitcast<vec4i>(karst_instance[0]);
let karst_second = vec4i(vec3i(karst_instance[1].xyz), bitcast<i32>(karst_instance[1].w));
let karst_third = vec4i(i32(karst_instance[2].x) * ${POOL_WIDTH} + i32(karst_instance[2].y), i32(karst_instance[2].z), 0, 0);`;

/** Past the end of a short run, its last index repeats. */
const READ_CAVE_RUN = /* wgsl */ `${READ_INSTANCE}
let karst_run = vec3u(karst_instance[0].xyz);
let karst_word = karst_run.x * ${POOL_WIDTH}u + karst_run.y + min(karst_index, karst_run.z - 1u);
karst_index = textureLoad(karst_cave_indices, karst_pool_texel(karst_word), 0).x;`;

/** A float cannot hold the number of every word of a pool, so it goes as a row and a column. */
function setWord(mesh: InstancedMesh, instance: number, index: number, word: number): void {
    mesh.set(instance, index, Math.floor(word / POOL_WIDTH));
    mesh.set(instance, index + 1, word % POOL_WIDTH);
}

/** Lite has one count of instances for the eye and for shadow maps. */
function writePatches(mesh: InstancedMesh, {data, shadowCount}: PatchBatch): void {
    const [floats, integers] = [new Float32Array(data.buffer), new Int32Array(data.buffer)];
    mesh.setCount(shadowCount);
    for (let patch = 0, at = 0; patch < shadowCount; patch++, at += 12) {
        for (let i = 0; i < 8; i++) {
            mesh.set(patch, i, (i < 4 || i === 7 ? floats : integers)[at + i] as number);
        }
        setWord(mesh, patch, 8, data[at + 8] as number);
        mesh.set(patch, 10, data[at + 9] as number);
    }
}

export class Ground implements Part {
    readonly materials: Record<'ground' | 'walls' | 'caves', PbrMaterialProps>;
    readonly meshes: Mesh[];
    readonly shadowCasters: Mesh[];
    readonly #patches: {batch: PatchBatch; drawn: InstancedMesh}[];
    readonly #caves: InstancedMesh;

    constructor(
        engine: EngineContext,
        readonly driver: DrawDriver,
        patchIndices: Uint32Array,
        make: PbrMaker,
    ) {
        const materials = (this.materials = {ground: make('ground'), walls: make('walls'), caves: make('caves')});
        const {ground, cutGround, walls} = driver.list.frame;
        this.#patches = [ground, cutGround, walls].map((batch) => {
            const indices = patchIndices.slice(batch.firstIndex, batch.firstIndex + batch.indexCount);
            return {
                batch,
                drawn: new InstancedMesh(engine, batch === walls ? materials.walls : materials.ground, indices),
            };
        });
        const run = new Uint32Array(CAVE_RUN).map((_, i) => i);
        this.#caves = new InstancedMesh(engine, materials.caves, run);
        this.meshes = this.shadowCasters = [...this.#patches.map(({drawn}) => drawn.mesh), this.#caves.mesh];
    }

    setShaders(inputs: ShaderInputs): void {
        setPartShader(this.materials.ground, {program: PROGRAMS.ground, attributes: READ_PATCH}, inputs);
        setPartShader(this.materials.walls, {program: PROGRAMS.walls, attributes: READ_PATCH}, inputs);
        setPartShader(this.materials.caves, {program: PROGRAMS.caves, attributes: READ_CAVE_RUN}, inputs);
    }

    update(changed: boolean): void {
        const {parts} = this.driver;
        for (const {batch, drawn} of this.#patches) {
            if (changed) {
                writePatches(drawn, batch);
            }
            drawn.show(parts.ground);
        }
        if (changed) {
            this.#writeCaves();
        }
        this.#caves.show(parts.caves);
        for (const {material} of this.meshes) {
            markMaterialUboDirty(material);
        }
    }

    #writeCaves(): void {
        const {caves, caveShadowCount} = this.driver.list.frame;
        let runs = 0;
        for (let draw = 0; draw < caveShadowCount; draw++) {
            runs += Math.ceil((caves[2 * draw + 1] as number) / CAVE_RUN);
        }
        this.#caves.setCount(runs);
        for (let draw = 0, run = 0; draw < caveShadowCount; draw++) {
            const end = (caves[2 * draw] as number) + (caves[2 * draw + 1] as number);
            for (let first = caves[2 * draw] as number; first < end; first += CAVE_RUN, run++) {
                setWord(this.#caves, run, 0, first);
                this.#caves.set(run, 2, Math.min(end - first, CAVE_RUN));
            }
        }
    }
}
