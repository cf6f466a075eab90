/** A terrain in Babylon Lite, whose space is Karst's own. */
import {
    addToScene,
    createMeshFromData,
    createTransformNode,
    enableMaterialPlugins,
    getEffectiveAspectRatio,
    getCameraPosition,
    getViewProjectionMatrix,
    onBeforeRender,
    onSceneDispose,
    releaseTexture,
    removeFromScene,
    resizeMeshGeometry,
    setSubtreeVisible,
    updateMeshGeometry,
    type Mesh,
    type PbrMaterialProps,
    type SceneContext,
    type TransformNode,
} from '@babylonjs/lite';
import type {Terrain} from '../../terrain/terrain.js';
import type {Transform} from '../../types.js';
import {ChunkMeshes} from '../chunk_meshes.js';
import {Look} from '../look.js';
import {paced} from '../pacing.js';
import {createSplatMaterial, type SplatMaterial} from './splat_material.js';
import {splatUvs} from './splat_shader.js';

export interface LiteOptions {
    lodBias?: number;
    /** Default true. Lite reads it when the scene is registered. */
    receiveShadows?: boolean;
    /** Default true. False also draws the chunks out of sight, so that they cast shadows. */
    frustumCulling?: boolean;
    /** The layers' images are scaled to one size, of at most this many pixels a side; default 1024. */
    textureSize?: number;
}

/** It follows the scene's camera, and the terrain's edits and transform, by itself. */
export class LiteTerrain {
    readonly material: PbrMaterialProps;
    readonly heightAt: Terrain['heightAt'];
    readonly normalAt: Terrain['normalAt'];
    readonly slopeAt: Terrain['slopeAt'];
    readonly raycast: Terrain['raycast'];
    frustumCulling: boolean;
    readonly #root: TransformNode;
    readonly #chunks: ChunkMeshes<Mesh>;
    readonly #splat: SplatMaterial;
    readonly #life = new AbortController();
    #transform: Transform | undefined;

    private constructor(
        readonly scene: SceneContext,
        readonly terrain: Terrain,
        splat: SplatMaterial,
        {lodBias = 1, receiveShadows = true, frustumCulling = true}: LiteOptions,
    ) {
        const {engine} = scene.surface;
        this.material = splat.material;
        this.heightAt = terrain.heightAt.bind(terrain);
        this.normalAt = terrain.normalAt.bind(terrain);
        this.slopeAt = terrain.slopeAt.bind(terrain);
        this.raycast = terrain.raycast.bind(terrain);
        this.frustumCulling = frustumCulling;
        this.#splat = splat;
        this.#root = createTransformNode(terrain.info.name);
        const sizes = new WeakMap<Mesh, number>();
        this.#chunks = new ChunkMeshes<Mesh>(terrain, {
            conventions: {},
            create: (name, data) => {
                const {origin, positions, normals, indices} = data;
                const mesh = createMeshFromData(engine, name, positions, normals, indices, splatUvs(data));
                sizes.set(mesh, indices.length);
                Object.assign(mesh, {material: splat.material, receiveShadows, parent: this.#root});
                mesh.position.set(origin.x, origin.y, origin.z);
                setSubtreeVisible(mesh, false);
                addToScene(scene, mesh);
                return mesh;
            },
            update(mesh, data) {
                const {positions, normals, indices} = data;
                const replace = sizes.get(mesh) === indices.length ? updateMeshGeometry : resizeMeshGeometry;
                replace(engine, mesh, positions, normals, indices, splatUvs(data));
                sizes.set(mesh, indices.length);
            },
            setVisible: setSubtreeVisible,
        });
        this.lodBias = lodBias;
        const {signal} = this.#life;
        const stopListening = terrain.onChange(({weights}) => {
            splat.control.update(weights);
        });
        signal.addEventListener('abort', stopListening);
        signal.addEventListener('abort', onSceneDispose(scene, this.dispose.bind(this)));
        terrain.life.addEventListener('abort', this.dispose.bind(this), {signal});
    }

    /** @internal */
    static async create(scene: SceneContext, terrain: Terrain, options: LiteOptions): Promise<LiteTerrain> {
        const look = await Look.open(terrain);
        const splat = await createSplatMaterial(scene.surface.engine, look, options.textureSize ?? 1024);
        const field = new LiteTerrain(scene, terrain, splat, options);
        field.#life.signal.addEventListener('abort', look.dispose.bind(look));
        enableMaterialPlugins(scene);
        // All at once, as a mesh that joins a running scene is drawn only some frames later.
        const {lodLevels} = terrain.info;
        await paced(field.chunkCount * lodLevels, (i) =>
            field.#chunks.meshOf(Math.floor(i / lodLevels), i % lodLevels),
        );
        field.#update();
        onBeforeRender(scene, field.#update.bind(field));
        return field;
    }

    /** One for each chunk and level: for setShadowTaskCasterMeshes(). */
    get meshes(): Mesh[] {
        return this.#chunks.meshes;
    }

    /** Above 1 keeps detail further out. */
    get lodBias(): number {
        return this.#chunks.view.lodBias;
    }

    set lodBias(bias: number) {
        this.#chunks.view.lodBias = bias;
    }

    get chunkCount(): number {
        return this.#chunks.view.chunkCount;
    }

    get visibleChunks(): number {
        return this.#chunks.view.visibleChunks;
    }

    get drawCalls(): number {
        return this.visibleChunks;
    }

    /** Leaves the scene, and frees what it has on the GPU. The terrain lives on. */
    dispose(): void {
        if (!this.#life.signal.aborted) {
            this.#life.abort();
            for (const mesh of this.meshes) {
                removeFromScene(this.scene, mesh);
            }
            this.#splat.textures.forEach(releaseTexture);
            this.#chunks.dispose();
        }
    }

    #update(): void {
        const {camera, surface} = this.scene;
        if (this.#life.signal.aborted || !camera) {
            return;
        }
        if (this.#transform !== this.terrain.transform) {
            const {position, scale, yaw} = (this.#transform = this.terrain.transform);
            this.#root.position.set(position.x, position.y, position.z);
            this.#root.scaling.set(scale.x, scale.y, scale.z);
            this.#root.rotation.y = (yaw * Math.PI) / 180;
        }
        const aspect = getEffectiveAspectRatio(camera, surface.canvas.width || 1, surface.canvas.height || 1);
        const matrix = this.frustumCulling ? getViewProjectionMatrix(camera, aspect) : null;
        this.#chunks.view.update(getCameraPosition(camera), matrix);
        this.#chunks.show(false);
    }
}

/** Fetches the terrain's textures, and adds its meshes to the scene. Await it before registering the scene. */
export function addTerrain(scene: SceneContext, terrain: Terrain, options: LiteOptions = {}): Promise<LiteTerrain> {
    return LiteTerrain.create(scene, terrain, options);
}
