/** All of a terrain in a Babylon Lite scene, whose axes are Karst's own. */
import {
    addToScene,
    createFreeCamera,
    createMeshFromData,
    createPbrMaterial,
    createTransformNode,
    enablePbrMaterialPluginVertexData,
    onSceneDispose,
    rebuildMaterial,
    removeFromScene,
    setSubtreeVisible,
    type Mesh,
    type PbrMaterialProps,
    type SceneContext,
    type TransformNode,
} from '@babylonjs/lite';
import type {Environment, ScatterEntry} from '../../draw/document.js';
import {loadShaderLibrary, type ShaderLibrary} from '../../shading/libraries.js';
import {createShading} from '../../shading/shading.js';
import type {Terrain} from '../../terrain/terrain.js';
import {vec3} from '../../types.js';
import {DrawDriver, type DrawOptions, type Parts} from '../driver.js';
import type {MeshKind} from '../programs.js';
import {sceneQueries, type SceneQueries} from '../queries.js';
import {isOfEnvironment} from '../sky.js';
import {SceneSpace} from '../space.js';
import {CameraReader, everyFrame} from './frames.js';
import {Ground} from './ground.js';
import type {PbrMaker, Part} from './instanced_mesh.js';
import {Plants} from './plants.js';
import {KarstTexture, Pools} from './textures.js';
import {LiteWater} from './water.js';

export interface LiteOptions extends DrawOptions {
    /** Default true. Lite reads it when the scene is registered. */
    receiveShadows?: boolean;
    /** Within this distance, what is out of sight is still drawn into shadow maps; default 300. */
    shadowDistance?: number;
    /** Of the ground's textures; default 16. */
    anisotropy?: number;
    /**
     * Called for each of Lite's PBR materials before it is first drawn. Its factors multiply what Karst gives, and a
     * plugin that you add runs after Karst's. `entry` is for `plants` and `impostors`.
     */
    onMaterial?: (material: PbrMaterialProps, role: {kind: MeshKind; entry?: ScatterEntry | undefined}) => void;
}

const LEAVES = {doubleSided: true, metallicFactor: 0, reflectance: 0};
const SETTINGS: Partial<Record<MeshKind, Partial<PbrMaterialProps>>> = {
    walls: {baseColorFactor: [0.2, 0.17, 0.15, 1], metallicFactor: 0},
    plants: LEAVES,
    impostors: LEAVES,
    water: {alphaBlend: true, doubleSided: true, metallicFactor: 0, reflectance: 0.02},
};

const DEFAULT_CAVE_ROWS = 2048;
/** Metres from the eye within which a shadow generator learns of the terrain's bounds, and the room above for trees. */
const [BOUNDS_REACH, HEADROOM] = [4096, 100];

/** The constructor below adds the queries. */
const Queried = Object as unknown as new () => SceneQueries;

/** It follows the scene's camera, and the terrain's edits and tiles, by itself. Its queries are in the scene's space. */
export class LiteTerrain extends Queried {
    /** Those that cast shadows, for setShadowTaskCasterMeshes(). They stay the same for good. */
    readonly meshes: Mesh[];
    shadowDistance: number;
    readonly #parts: Part[];
    readonly #allMeshes: Mesh[];
    readonly #ground: Ground;
    readonly #water: LiteWater;
    readonly #waterLibrary: ShaderLibrary;
    readonly #pools: Pools;
    readonly #anisotropy: number;
    /** In the terrain's space, for leaves. */
    readonly #toSun = vec3();
    readonly #plants: Plants[];
    #ofShading: KarstTexture[] = [];
    #followingView: KarstTexture[] = [];
    /** The shaders' positions are from the eye, so the meshes hang from a node that stays there. */
    readonly #eye = createTransformNode('eye');
    /** It draws nothing. Lite cannot measure what shaders place, and fits shadow maps and skyboxes to its bounds. */
    readonly #bounds: Mesh;
    readonly #camera = new CameraReader();
    readonly #life = new AbortController();

    /** @internal */
    constructor(
        readonly scene: SceneContext,
        /** Move, turn or scale this to place the terrain in the scene. */
        readonly node: TransformNode,
        /** @internal */
        readonly driver: DrawDriver,
        pools: Pools,
        libraries: Record<'ground' | 'plants' | 'water', ShaderLibrary>,
        {receiveShadows = true, shadowDistance = 300, anisotropy = 16, onMaterial}: LiteOptions,
    ) {
        super();
        const {engine} = scene.surface;
        Object.assign(this, sceneQueries(this.terrain, driver.space));
        this.shadowDistance = shadowDistance;
        // Only an update says which batches there are.
        driver.update(this.#camera.read(scene, scene.camera ?? createFreeCamera(vec3(), vec3(0, 0, 1)), 0));

        const make: PbrMaker = (kind, index = -1) => {
            const entry = driver.scatterEntries[index];
            const material = createPbrMaterial({
                ...SETTINGS[kind],
                name: `${entry?.name ?? 'terrain'} ${kind}`,
                plugins: [],
            });
            onMaterial?.(material, {kind, entry});
            return material;
        };
        const ground = (this.#ground = new Ground(engine, driver, pools.patchIndices, make));
        const water = (this.#water = new LiteWater(engine, driver, make('water')));
        this.#pools = pools;
        this.#anisotropy = anisotropy;
        this.#waterLibrary = libraries.water;
        this.#takeShading(libraries.ground);
        const plants = driver.list.prototypes.flatMap((each) =>
            each ? new Plants(engine, driver, libraries.plants, each, make, this.#toSun) : [],
        );
        this.#plants = plants;
        this.#parts = [ground, ...plants, water];

        const corner = new Float32Array(3);
        this.#bounds = createMeshFromData(engine, 'bounds', corner, corner, new Uint32Array(3), new Float32Array(2));
        this.#bounds.material = createPbrMaterial();
        setSubtreeVisible(this.#bounds, false);
        this.meshes = [this.#bounds, ...this.#parts.flatMap((part) => part.shadowCasters)];
        this.#allMeshes = [this.#bounds, ...this.#parts.flatMap((part) => part.meshes)];
        this.#eye.parent = node;
        this.#show(true);
        enablePbrMaterialPluginVertexData();
        for (const mesh of this.#allMeshes) {
            const parent = mesh === this.#bounds ? node : this.#eye;
            addToScene(scene, Object.assign(mesh, {parent, receiveShadows, pickable: false}));
        }

        const {signal} = this.#life;
        everyFrame(scene, signal, () => {
            if (scene.camera) {
                this.#show(driver.update(this.#camera.read(scene, scene.camera, this.shadowDistance)));
            }
        });
        signal.addEventListener('abort', onSceneDispose(scene, this.dispose.bind(this)));
        signal.addEventListener(
            'abort',
            this.terrain.onLookChange((pointers) => pointers.every(isOfEnvironment) || this.reloadLook(pointers)),
        );
        this.terrain.life.addEventListener('abort', this.dispose.bind(this), {signal});
    }

    get terrain(): Terrain {
        return this.driver.list.terrain;
    }

    get space(): SceneSpace {
        return this.driver.space;
    }

    /**
     * Aborted by dispose().
     * @internal
     */
    get life(): AbortSignal {
        return this.#life.signal;
    }

    get parts(): Parts {
        return this.driver.parts;
    }

    /** The ground's. */
    get material(): PbrMaterialProps {
        return this.#ground.materials.ground;
    }

    /** Above 1 keeps detail further out. */
    get lodBias(): number {
        return this.driver.lodBias;
    }

    set lodBias(bias: number) {
        this.driver.lodBias = bias;
    }

    get settings(): Pick<DrawDriver, 'pixelError' | 'triangleLimit' | 'frustumCulling' | 'time'> {
        return this.driver;
    }

    get environment(): Environment {
        return this.driver.environment;
    }

    get scatterEntries(): readonly ScatterEntry[] {
        return this.driver.scatterEntries;
    }

    get triangles(): number {
        return this.driver.list.frame.triangles;
    }

    get chunkCount(): number {
        return this.driver.chunkCount;
    }

    get visibleChunks(): number {
        return this.driver.visibleChunks;
    }

    /** Of the last frame, without shadow maps. */
    get drawCalls(): number {
        return this.#allMeshes.filter(({visible}) => visible).length;
    }

    /** Changes one of the surface file's uniforms. A colour is in sRGB. */
    setUniform(name: string, value: number | ArrayLike<number>): void {
        this.driver.shading.setUniform(name, value);
    }

    /**
     * Takes the document's textures and shaders again. The materials stay, with what you changed in them.
     * @internal
     */
    async reloadLook(pointers: readonly string[] = []): Promise<void> {
        const shading = await createShading(this.terrain);
        let library: ShaderLibrary;
        try {
            library = await shading.loadShaders('wgsl');
            if (this.life.aborted) {
                return;
            }
            this.driver.list.reloadImages(pointers);
            this.driver.useShading(shading);
        } finally {
            if (this.driver.shading !== shading) {
                shading.dispose();
            }
        }
        const old = [...this.#ofShading, ...this.#plants.flatMap((plants) => plants.reloadImages())];
        this.#takeShading(library);
        const materials = [...new Set(this.#allMeshes.map(({material}) => material))];
        await Promise.all(materials.map(async (material) => rebuildMaterial(this.scene, material)));
        for (const texture of old) {
            texture.dispose();
        }
    }

    /** Leaves the scene, and frees what it has on the GPU. The terrain lives on. */
    dispose(): void {
        if (!this.#life.signal.aborted) {
            this.#life.abort();
            for (const mesh of this.#allMeshes) {
                setSubtreeVisible(mesh, false); // A shadow generator may still list it.
                removeFromScene(this.scene, mesh);
            }
            for (const texture of [
                ...this.#pools.textures,
                ...this.#ofShading,
                ...this.#plants.flatMap(({textures}) => textures),
            ]) {
                texture.dispose();
            }
            this.driver.dispose();
        }
    }

    #takeShading(library: ShaderLibrary): void {
        const {driver} = this;
        driver.shading.update(driver.list);
        this.#ofShading = driver.textures.map(
            (source) => new KarstTexture(this.scene.surface.engine, source, this.#anisotropy),
        );
        this.#followingView = this.#ofShading.filter((_, i) => driver.textures[i]?.followsView);
        const textures = [...this.#pools.textures, ...this.#ofShading];
        this.#ground.setShaders({library, uniformsName: 'karst_uniforms', uniforms: driver.shading.uniforms, textures});
        this.#water.setShader({
            library: this.#waterLibrary,
            uniformsName: 'karst_water_uniforms',
            uniforms: driver.waterUniforms,
            textures,
        });
    }

    #show(changed: boolean): void {
        if (changed) {
            const {x, y, z} = this.driver.list.view.eye;
            this.#eye.position.set(x, y, z);
            const {min, max} = this.terrain.bounds();
            const within = (side: number, middle: number) =>
                Math.min(Math.max(side, middle - BOUNDS_REACH), middle + BOUNDS_REACH);
            this.#bounds.boundMin = [within(min.x, x), min.y, within(min.z, z)];
            this.#bounds.boundMax = [within(max.x, x), max.y + HEADROOM, within(max.z, z)];
            for (const texture of this.#followingView) {
                texture.upload();
            }
        }
        const toSun = this.space.directionToTerrain(this.#camera.toMainLight, this.#toSun);
        const length = Math.sqrt(toSun.x * toSun.x + toSun.y * toSun.y + toSun.z * toSun.z) || 1;
        toSun.x /= length;
        toSun.y /= length;
        toSun.z /= length;
        for (const part of this.#parts) {
            part.update(changed);
        }
    }
}

/** Fetches the terrain's textures and models, and adds it all to the scene. Await it before registering the scene. */
export async function addTerrain(
    scene: SceneContext,
    terrain: Terrain,
    options: LiteOptions = {},
): Promise<LiteTerrain> {
    const node = createTransformNode(terrain.info.name);
    const caveRows = options.caveRows ?? DEFAULT_CAVE_ROWS;
    const pools = new Pools(scene.surface.engine, caveRows);
    let driver: DrawDriver | undefined;
    try {
        driver = await DrawDriver.open(terrain, new SceneSpace(false, () => node.worldMatrix), pools, {
            ...options,
            caveRows,
        });
        const [ground, plants, water] = await Promise.all([
            driver.shading.loadShaders('wgsl'),
            loadShaderLibrary('plants', 'wgsl'),
            loadShaderLibrary('water', 'wgsl'),
        ]);
        return new LiteTerrain(scene, node, driver, pools, {ground, plants, water}, options);
    } catch (thrown) {
        driver?.dispose();
        for (const texture of pools.textures) {
            texture.dispose();
        }
        throw thrown;
    }
}
