/** One scatter entry: its meshes and its impostors. */
import {markMaterialUboDirty, type EngineContext, type Mesh, type PbrMaterialProps} from '@babylonjs/lite';
import type {InstanceBatch} from '../../draw/frame.js';
import {VERTEX_TABLE_ROW, type ImageArray, type Prototype} from '../../draw/prototypes.js';
import type {ShaderLibrary} from '../../shading/libraries.js';
import type {Vec3} from '../../types.js';
import * as c from '../../wasm/bindings.js';
import type {DrawDriver} from '../driver.js';
import {PROGRAMS} from '../programs.js';
import {InstancedMesh, READ_INSTANCE, type PbrMaker, type Part} from './instanced_mesh.js';
import {setPartShader, type PartShader} from './material.js';
import {KarstTexture, type TextureSource} from './textures.js';

/** One more vector follows a batch's uniforms: the way to the sun, and the wind's time. */
const OWN_WORD = c.karst_instance_uniforms.size / 4;
const UNIFORMS = 'karst_plant_uniforms';
const OWN = `bitcast<vec4f>(material.${UNIFORMS}[${OWN_WORD / 4}])`;

const READ_PLANT = /* wgsl */ `${READ_INSTANCE}
let karst_first = karst_instance[0];
let karst_second = karst_instance[1];
let karst_time = ${OWN}.w;`;

const MESH: PartShader = {
    program: PROGRAMS.plants,
    toSun: `${OWN}.xyz`,
    attributes: READ_PLANT,
};

/** Under a parallel projection, as for the sun's shadow map, they all face one way. */
const IMPOSTORS: PartShader = {
    program: PROGRAMS.impostors,
    toSun: `${OWN}.xyz`,
    attributes: /* wgsl */ `${READ_PLANT}
        let karst_is_parallel = all(transpose(scene.viewProjection)[3].xyz == vec3f(0.0));
        let karst_to_viewer = select(vec3f(0.0), -transpose(scene.view * mesh.world)[2].xyz, karst_is_parallel);`,
};

function imagesAs(name: string, {width, height, layerCount, levels}: ImageArray): TextureSource {
    return {name, dimension: '2d-array', format: 'rgba8unorm', width, height, depth: layerCount, repeats: true, levels};
}

function vertexTable({vertices}: Prototype): TextureSource {
    const [width, height] = [VERTEX_TABLE_ROW / 4, vertices.length / VERTEX_TABLE_ROW];
    const shape = {dimension: '2d', width, height, depth: 1, repeats: false} as const;
    return {...shape, name: 'plant_vertex_table', format: 'rgba32uint', levels: [vertices]};
}

export class Plants implements Part {
    readonly meshes: Mesh[];
    readonly shadowCasters: Mesh[];
    readonly materials: Record<'mesh' | 'impostors', PbrMaterialProps>;
    textures: KarstTexture[] = [];
    readonly #batches: {batch: InstanceBatch; drawn: InstancedMesh; version: number}[];
    readonly #uniforms = new Int32Array(OWN_WORD + 4);
    readonly #floats = new Float32Array(this.#uniforms.buffer);
    readonly #entry: number;

    constructor(
        readonly engine: EngineContext,
        readonly driver: DrawDriver,
        readonly library: ShaderLibrary,
        private prototype: Prototype,
        make: PbrMaker,
        /** In the terrain's space, of unit length or 0. It changes in place. */
        readonly toSun: Readonly<Vec3>,
    ) {
        const {indices} = prototype;
        const {frame, prototypes} = driver.list;
        const entry = (this.#entry = prototypes.indexOf(prototype));
        const materials = (this.materials = {mesh: make('plants', entry), impostors: make('impostors', entry)});
        this.#setShaders();
        const create = ({level, firstIndex, indexCount}: InstanceBatch) =>
            level < c.KARST_MESH_LEVELS
                ? new InstancedMesh(engine, materials.mesh, indices.slice(firstIndex, firstIndex + indexCount))
                : new InstancedMesh(engine, materials.impostors, Uint32Array.of(0, 1, 2, 2, 1, 3));
        this.#batches = frame.instances
            .filter((batch) => batch.entry === entry && (batch.indexCount > 0 || batch.level === c.KARST_MESH_LEVELS))
            .map((batch) => ({batch, drawn: create(batch), version: -1}));
        this.meshes = this.#batches.map(({drawn}) => drawn.mesh);
        this.shadowCasters = prototype.castShadows ? this.meshes : [];
    }

    /** Takes the list's prototype if that has new images, and then returns the textures that are no longer needed. */
    reloadImages(): KarstTexture[] {
        const {prototype: last, textures} = this;
        this.prototype = this.driver.list.prototypes[this.#entry] ?? last;
        if (this.prototype === last) {
            return [];
        }
        this.#setShaders();
        return textures;
    }

    update(): void {
        this.#floats[OWN_WORD] = this.toSun.x;
        this.#floats[OWN_WORD + 1] = this.toSun.y;
        this.#floats[OWN_WORD + 2] = this.toSun.z;
        this.#floats[OWN_WORD + 3] = this.driver.windTime;
        for (const each of this.#batches) {
            const {batch, drawn} = each;
            const count = Math.max(batch.count, batch.shadowCount);
            if (each.version !== batch.version && count > 0) {
                each.version = batch.version;
                drawn.setCount(count);
                const {data} = batch;
                for (let i = 0; i < 8 * count; i++) {
                    drawn.set(i >> 3, i & 7, data[i] as number);
                }
            }
            if (drawn.show(count > 0 && this.driver.shows(batch))) {
                this.#uniforms.set(batch.uniforms);
                markMaterialUboDirty(drawn.mesh.material);
            }
        }
    }

    #setShaders(): void {
        const {prototype, library} = this;
        const sources = [
            imagesAs('plant_images', prototype.images),
            imagesAs('plant_impostors', prototype.impostors),
            vertexTable(prototype),
        ];
        const textures = (this.textures = sources.map((source) => new KarstTexture(this.engine, source)));
        const inputs = {library, uniformsName: UNIFORMS, uniforms: this.#uniforms, textures};
        setPartShader(this.materials.mesh, MESH, inputs);
        setPartShader(this.materials.impostors, IMPOSTORS, inputs);
    }
}
