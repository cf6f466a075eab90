/** A mesh for each draw call of a draw list, kept in step with its frames. */
import {Matrix4, type BufferAttribute, type Object3D} from 'three';
import type {InstanceBatch, PatchBatch, WaterBatch} from '../../draw/frame.js';
import type {Prototype} from '../../draw/prototypes.js';
import * as c from '../../wasm/bindings.js';
import type {DrawDriver} from '../driver.js';
import {createGeometry, DrawCall, uploadFirst} from './draw_call.js';
import type {Look} from './look.js';
import type {ThreePools} from './pools.js';
import type {MeshMaterials, ThreeRenderer} from './renderer.js';

const HALVES = {karst_first: [0, 4], karst_second: [4, 4]} as const;
const PATCHES = {stride: c.karst_patch.size / 4, layout: {...HALVES, karst_third: [8, 4]}, isInstanced: true} as const;
const INSTANCES = {stride: c.karst_drawn_instance.size / 4, layout: HALVES, isInstanced: true};
const WATER = {
    stride: c.karst_water_vertex.size / 4,
    layout: {...HALVES, karst_third: [8, 2]},
    isInstanced: false,
} as const;
const QUAD = new Uint32Array([0, 1, 2, 2, 1, 3]);

export class Meshes {
    readonly #matrix = new Matrix4();
    readonly #ground: DrawCall;
    readonly #cutGround: DrawCall;
    readonly #walls: DrawCall;
    readonly #water: DrawCall;
    readonly #sea: DrawCall;
    readonly #caves: DrawCall[] = [];
    readonly #instances: (DrawCall | undefined)[] = [];
    /** Each mesh, and where a look has its materials. */
    readonly #all = new Map<DrawCall, (look: Look) => MeshMaterials | undefined>();
    #look: Look;

    /** `onRender` hears of the renderer before each draw call. */
    constructor(
        private readonly parent: Object3D,
        private readonly driver: DrawDriver,
        private readonly pools: ThreePools,
        look: Look,
        private readonly onRender: (renderer: ThreeRenderer) => void,
    ) {
        this.#look = look;
        this.#ground = this.#add('ground', ({ground}) => ground);
        this.#cutGround = this.#add('ground at caves', ({ground}) => ground);
        this.#walls = this.#add('walls', ({walls}) => walls);
        this.#sea = this.#add('sea', ({water}) => water);
        this.#water = this.#add('lakes and rivers', ({water}) => water);
        // Their matrix is at the eye, so by distance they would come after all else that is transparent.
        this.#sea.renderOrder = -2;
        this.#water.renderOrder = -1;
        if (driver.sea) {
            this.#loadWater(this.#sea, driver.sea);
        }
    }

    get look(): Look {
        return this.#look;
    }

    set look(look: Look) {
        this.#look = look;
        this.#all.forEach((materialsOf, mesh) => Object.assign(mesh, materialsOf(look)));
    }

    /** After the driver's update() has brought a new frame. */
    load(): void {
        const {frame, prototypes} = this.driver.list;
        this.#loadPatches(this.#ground, frame.ground);
        this.#loadPatches(this.#cutGround, frame.cutGround);
        this.#loadPatches(this.#walls, frame.walls);
        this.#loadCaves(frame.caves, frame.caveShadowCount);
        this.#loadWater(this.#water, frame.water);
        frame.instances.forEach((batch, i) => {
            const prototype = prototypes[batch.entry];
            if (prototype && batch.count + batch.shadowCount > 0) {
                this.#loadInstances(i, batch, prototype);
            }
        });
        if (this.#look.table) {
            this.#look.table.needsUpdate = true;
        }
    }

    /** After each update(). It makes no garbage. */
    show(): void {
        const {driver} = this;
        const {parts} = driver;
        const {frame} = driver.list;
        this.#matrix.fromArray(driver.drawnToScene);
        this.#show(this.#ground, parts.ground, frame.ground.count, frame.ground.shadowCount);
        this.#show(this.#cutGround, parts.ground, frame.cutGround.count, frame.cutGround.shadowCount);
        this.#show(this.#walls, parts.ground, frame.walls.count, frame.walls.shadowCount);
        this.#show(this.#water, parts.water, Math.min(frame.water.indexCount, 1), 0);
        this.#show(this.#sea, parts.sea, driver.sea ? 1 : 0, 0);
        for (let i = 0; i < this.#caves.length; i++) {
            this.#show(this.#caves[i], parts.caves, i < frame.caveCount ? 1 : 0, i < frame.caveShadowCount ? 1 : 0);
        }
        for (let i = 0; i < frame.instances.length; i++) {
            const batch = frame.instances[i] as InstanceBatch;
            this.#show(this.#instances[i], driver.shows(batch), batch.count, batch.shadowCount);
            if (batch.count + batch.shadowCount > 0) {
                this.#look.entries[batch.entry]?.uniforms.set(batch.uniforms);
            }
        }
    }

    dispose(): void {
        for (const mesh of this.#all.keys()) {
            mesh.removeFromParent().geometry.dispose();
            mesh.dispose();
        }
        this.#all.clear();
    }

    #add(name: string, materialsOf: (look: Look) => MeshMaterials | undefined): DrawCall {
        const shared = {matrixWorld: this.#matrix, layers: this.parent.layers, onBeforeRender: this.onRender};
        const mesh = Object.assign(new DrawCall(name), materialsOf(this.#look));
        Object.assign(mesh, shared);
        this.#all.set(mesh, materialsOf);
        this.parent.add(mesh);
        return mesh;
    }

    #show(mesh: DrawCall | undefined, isOn: boolean, inSight: number, casters: number): void {
        mesh?.show(isOn ? inSight : 0, isOn && this.parent.castShadow ? casters : 0, this.parent.receiveShadow);
    }

    #loadPatches(mesh: DrawCall, {data, shadowCount, firstIndex, indexCount}: PatchBatch): void {
        if (shadowCount > 0) {
            mesh.load(data, shadowCount, PATCHES, () =>
                createGeometry(this.pools.patchIndices.subarray(firstIndex, firstIndex + indexCount)),
            );
        }
    }

    #loadCaves(ranges: Uint32Array, count: number): void {
        const {caveIndices} = this.pools;
        for (let i = 0; i < Math.max(count, this.#caves.length); i++) {
            const mesh = (this.#caves[i] ??= this.#add('caves', ({caves}) => caves));
            if (mesh.geometry.index !== caveIndices) {
                mesh.geometry.dispose();
                mesh.geometry = createGeometry(caveIndices);
            }
            mesh.geometry.setDrawRange(ranges[2 * i] ?? 0, ranges[2 * i + 1] ?? 0);
        }
    }

    #loadWater(mesh: DrawCall, batch: WaterBatch): void {
        const {vertices, indices, vertexCount, indexCount, version} = batch;
        if (mesh.version === version || indexCount === 0) {
            return;
        }
        if (mesh.version !== batch.previousVersion || !mesh.loadRanges(batch.changes, batch.changeCount)) {
            if (mesh.geometry.index?.array !== indices) {
                mesh.forget();
            }
            mesh.load(vertices, vertexCount, WATER, () => createGeometry(indices));
            uploadFirst(mesh.geometry.index as BufferAttribute, indexCount);
        }
        mesh.version = version;
        mesh.geometry.setDrawRange(0, indexCount);
    }

    #loadInstances(index: number, batch: InstanceBatch, prototype: Prototype): void {
        const {entry, level, firstIndex, indexCount} = batch;
        const kind = level < c.KARST_MESH_LEVELS ? 'plants' : 'impostors';
        const mesh = (this.#instances[index] ??= this.#add(prototype.name, ({entries}) => entries[entry]?.[kind]));
        if (mesh.version !== batch.version) {
            mesh.version = batch.version;
            mesh.load(batch.data, Math.max(batch.count, batch.shadowCount), INSTANCES, () =>
                createGeometry(
                    kind === 'plants' ? prototype.indices.subarray(firstIndex, firstIndex + indexCount) : QUAD,
                ),
            );
        }
    }
}
