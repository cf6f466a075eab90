/** All the materials of a terrain, and their textures. */
import {Color, DoubleSide, type Texture} from 'three';
import type {ScatterEntry} from '../../draw/document.js';
import {loadShaderLibrary} from '../../shading/libraries.js';
import type {Shading} from '../../shading/shading.js';
import * as c from '../../wasm/bindings.js';
import type {DrawDriver} from '../driver.js';
import {PROGRAMS, type MeshKind} from '../programs.js';
import {
    filtersWithSeams,
    type Bindings,
    type MaterialMaker,
    type MeshMaterials,
    type ThreeRenderer,
    type Slot,
} from './renderer.js';
import {createImageArray, createTexture, createVertexTable} from './textures.js';

/** A MeshStandardMaterial for WebGLRenderer, and a MeshStandardNodeMaterial for WebGPURenderer. */
export type TerrainMaterial = MeshMaterials['material'];

/** What a material draws. `walls` are those under the terrain's edge, and `water` is the sea too. */
export interface MaterialRole {
    kind: MeshKind;
    /** For `plants` and `impostors`. */
    entry?: ScatterEntry | undefined;
}

export interface LookOptions {
    /** Called for each material before it is first drawn, to change or hook it. */
    onMaterial?: (material: TerrainMaterial, role: MaterialRole) => void;
    /** Of the ground's textures. By default 16, and 1 under Mesa's software driver, which gets it wrong. */
    anisotropy?: number;
}

export interface PlantLook {
    /** For `karst_plant_uniforms`. */
    uniforms: Int32Array;
    plants: MeshMaterials;
    impostors: MeshMaterials;
}

const SETTINGS: Partial<Record<MeshKind, object>> = {
    walls: {color: new Color(0.2, 0.17, 0.15)},
    plants: {side: DoubleSide},
    impostors: {side: DoubleSide},
    water: {side: DoubleSide, transparent: true, depthWrite: false, forceSinglePass: true},
};

export async function loadLibraries(shading: Shading, {language}: MaterialMaker) {
    const [ground, plants, water] = await Promise.all([
        shading.loadShaders(language),
        loadShaderLibrary('plants', language),
        loadShaderLibrary('water', language),
    ]);
    return {ground, plants, water};
}

export class Look {
    readonly ground: MeshMaterials;
    readonly caves: MeshMaterials;
    readonly walls: MeshMaterials;
    readonly water: MeshMaterials;
    /** By scatter entry. */
    readonly entries: (PlantLook | undefined)[];
    /** The texture that follows the view. */
    readonly table: Texture | undefined;
    readonly #owned: {dispose(): void}[] = [];
    /** Textures with the default anisotropy, until the renderer is known to bear it. */
    readonly #unchecked: Texture[] = [];

    constructor(
        driver: DrawDriver,
        maker: MaterialMaker,
        libraries: Awaited<ReturnType<typeof loadLibraries>>,
        pools: Record<string, Slot>,
        {onMaterial, anisotropy}: LookOptions,
    ) {
        const own = (texture: Texture) => {
            const slot = maker.createSlot(texture);
            this.#owned.push(slot.value);
            return slot;
        };
        const create = (kind: MeshKind, bindings: Bindings, entry?: ScatterEntry) => {
            const made = maker.createMaterials(PROGRAMS[kind], libraries[PROGRAMS[kind].library], bindings);
            this.#owned.push(...(Object.values(made) as TerrainMaterial[]));
            Object.assign(made.material, SETTINGS[kind], {name: `${entry?.name ?? 'terrain'} ${kind}`});
            onMaterial?.(made.material, {kind, entry});
            return made;
        };
        const bindings: Bindings = {...pools};
        for (const texels of driver.textures) {
            const slot = (bindings[texels.name] = own(createTexture(texels, anisotropy ?? 16)));
            this.#unchecked.push(...(anisotropy === undefined ? [slot.value] : []));
            this.table = texels.followsView ? slot.value : this.table;
        }
        const ofGround = {...bindings, karst_uniforms: driver.shading.uniforms};
        this.ground = create('ground', ofGround);
        this.caves = create('caves', ofGround);
        this.walls = create('walls', ofGround);
        this.water = create('water', {...bindings, karst_water_uniforms: driver.waterUniforms});
        this.entries = driver.list.prototypes.map((prototype, i) => {
            if (!prototype) {
                return undefined;
            }
            const uniforms = new Int32Array(c.karst_instance_uniforms.size / 4);
            const ofPlant = {
                karst_plant_uniforms: uniforms,
                plant_vertex_table: own(createVertexTable(prototype)),
                plant_images: own(createImageArray(prototype.images)),
                plant_impostors: own(createImageArray(prototype.impostors)),
            };
            const entry = driver.scatterEntries[i];
            return {uniforms, plants: create('plants', ofPlant, entry), impostors: create('impostors', ofPlant, entry)};
        });
    }

    /** Before it draws. */
    suit(renderer: ThreeRenderer): void {
        if (this.#unchecked.length > 0 && filtersWithSeams(renderer)) {
            for (const texture of this.#unchecked) {
                Object.assign(texture, {anisotropy: 1, needsUpdate: true});
            }
        }
        this.#unchecked.length = 0;
    }

    dispose(): void {
        for (const owned of this.#owned.splice(0)) {
            owned.dispose();
        }
    }
}
