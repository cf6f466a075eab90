/** Keeps a draw list and a shading in step with an engine's camera. An adapter draws what they hold. */
import {readEnvironment, readScatterEntries, type Environment, type ScatterEntry} from '../draw/document.js';
import {createDrawList, type DrawList, type DrawListOptions} from '../draw/draw_list.js';
import type {InstanceBatch, WaterBatch} from '../draw/frame.js';
import type {PoolHost} from '../draw/pools.js';
import {createShading, type Shading, type ShadingTexture} from '../shading/shading.js';
import type {Terrain} from '../terrain/terrain.js';
import type {Vec3} from '../types.js';
import * as c from '../wasm/bindings.js';
import {multiply, type Matrix, type SceneSpace} from './space.js';
import {createSeaMesh, WaterUniforms} from './water.js';

/** What is drawn. Each is true by default, and may change at any time. */
export interface Parts {
    ground: boolean;
    caves: boolean;
    /** Lakes and rivers. */
    water: boolean;
    sea: boolean;
    /** All scatter that is not ground cover, so bushes and rocks too. */
    trees: boolean;
    /** Ground cover. */
    grass: boolean;
    /** The pictures that stand in for far scatter. */
    impostors: boolean;
    wind: boolean;
}

/** What every adapter takes. Those that DrawDriver has as fields may change later too. */
export interface DrawOptions extends Omit<DrawListOptions, 'water'> {
    parts?: Partial<Parts>;
    /** Above 1 keeps detail further out. */
    lodBias?: number;
    /** How far on screen the mesh may stray from the ground; default 2. */
    pixelError?: number;
    /** The most triangles in sight; default 1,500,000, and 0 is no limit. */
    triangleLimit?: number;
    /** Default true. False also draws what is out of sight or hidden. */
    frustumCulling?: boolean;
    /** The most pixels along a side of the material's textures; by default their own size. */
    textureSize?: number;
}

/** In the scene's space and units. An adapter keeps one, and fills it for each frame. */
export interface SceneCamera {
    position: Readonly<Vec3>;
    /** From the scene to the camera, and from there to clip space. */
    view: Matrix;
    projection: Matrix;
    far: number;
    pictureWidth: number;
    pictureHeight: number;
    /** Within this distance, what is out of sight is listed too, for shadow maps. */
    shadowDistance: number;
    /** Toward the light that casts shadows; zero when that is not known. */
    toSun: Readonly<Vec3>;
}

const PARTS = ['ground', 'caves', 'water', 'sea', 'trees', 'grass', 'impostors', 'wind'] as const;

/** Leaves out the mip levels that are larger than `side`. */
function limited(texture: ShadingTexture, side: number): ShadingTexture {
    const {width, height, levels} = texture;
    const first = Math.min(Math.max(Math.ceil(Math.log2(Math.max(width, height) / side)), 0), levels.length - 1);
    const [fewerColumns, fewerRows] = [Math.max(width >> first, 1), Math.max(height >> first, 1)];
    return {...texture, width: fewerColumns, height: fewerRows, levels: levels.slice(first)};
}

export class DrawDriver {
    readonly parts: Parts;
    environment: Environment;
    readonly scatterEntries: readonly ScatterEntry[];
    /** The shading's, within `textureSize`. */
    textures: ShadingTexture[] = [];
    /** Drawn as `list.frame.water` is, with the same shaders. It never changes. */
    readonly sea: WaterBatch | undefined;
    /** For `karst_water_uniforms`. */
    readonly waterUniforms: Int32Array;
    /**
     * The world matrix of all that is drawn: from the shaders' positions, which are in metres from the eye, to the scene.
     * A right-handed engine negates their Z first, so that this does not mirror.
     */
    readonly drawnToScene = new Float64Array(16);
    lodBias: number;
    pixelError: number;
    triangleLimit: number;
    frustumCulling: boolean;
    /** Seconds, for wind, waves and the coming in of detail. Until it is set, it is the page's clock. */
    time: number | undefined;
    /** For the functions that place plants. */
    windTime = 0;
    readonly #textureSize: number;
    readonly #water = new WaterUniforms();
    readonly #stopListening: () => void;
    /** The entries to hide, by 1 without trees plus 2 without grass. */
    readonly #hiddenEntries: bigint[];
    readonly #toCamera = new Float64Array(16);
    readonly #toClip = new Float32Array(16);

    private constructor(
        readonly space: SceneSpace,
        readonly list: DrawList,
        public shading: Shading,
        options: DrawOptions,
    ) {
        const {terrain, view} = list;
        this.parts = Object.fromEntries(PARTS.map((part) => [part, options.parts?.[part] ?? true])) as unknown as Parts;
        this.lodBias = options.lodBias ?? 1;
        this.pixelError = options.pixelError ?? view.pixelError;
        this.triangleLimit = options.triangleLimit ?? view.triangleLimit;
        this.frustumCulling = options.frustumCulling ?? true;
        this.environment = readEnvironment(terrain);
        this.scatterEntries = readScatterEntries(terrain);
        this.#textureSize = options.textureSize ?? Infinity;
        this.sea = this.environment.sea && createSeaMesh();
        this.#water.setSea(this.environment);
        this.#stopListening = terrain.onLookChange(() => {
            this.#water.setSea((this.environment = readEnvironment(terrain)));
        });
        this.waterUniforms = this.#water.words;
        this.#hiddenEntries = [0, 1, 2, 3].map((off) =>
            this.scatterEntries.reduce(
                (mask, {isGroundCover}, i) => (off & (isGroundCover ? 2 : 1) ? mask | (1n << BigInt(i)) : mask),
                0n,
            ),
        );
        view.matrix = this.#toClip;
        this.useShading(shading);
    }

    /** `pools` hears of the first pools before this resolves. */
    static async open(terrain: Terrain, space: SceneSpace, pools: PoolHost, options: DrawOptions): Promise<DrawDriver> {
        const shading = await createShading(terrain);
        const {scatter, heightRows, blendRows, caveRows} = options;
        try {
            const list = await createDrawList(terrain, pools, {
                scatter,
                heightRows,
                blendRows,
                caveRows,
            } as DrawListOptions);
            return new DrawDriver(space, list, shading, options);
        } catch (thrown) {
            shading.dispose();
            throw thrown;
        }
    }

    /** Takes over a new shading, as when a texture or a shader has been saved, and disposes of the last. */
    useShading(shading: Shading): void {
        if (shading !== this.shading) {
            this.shading.dispose();
        }
        this.shading = shading;
        this.textures = shading.textures.map((texture) => limited(texture, this.#textureSize));
        this.list.view.displacement = shading.displacement;
        this.list.view.vertexSpacing = shading.vertexSpacing;
    }

    /** Patches of 32 by 32 cells: how many the terrain has, and how many of any level the last camera saw. */
    get chunkCount(): number {
        const {samplesX, samplesZ} = this.list.terrain.info;
        return Math.ceil((samplesX - 1) / c.KARST_PATCH_CELLS) * Math.ceil((samplesZ - 1) / c.KARST_PATCH_CELLS);
    }

    get visibleChunks(): number {
        return this.list.frame.ground.count + this.list.frame.cutGround.count;
    }

    /** For the last camera, without shadow maps. */
    get drawCalls(): number {
        const {parts} = this;
        const {ground, cutGround, walls, caveCount, water, instances} = this.list.frame;
        const batches = [
            ...(parts.ground ? [ground, cutGround, walls] : []),
            ...instances.filter((batch) => this.shows(batch)),
            {count: parts.water ? water.indexCount : 0},
            {count: Number(parts.sea && this.sea !== undefined)},
        ];
        return batches.filter(({count}) => count > 0).length + (parts.caves ? caveCount : 0);
    }

    /** Whether a batch's part is on. It may still be empty. */
    shows(batch: InstanceBatch): boolean {
        return this.parts.impostors || batch.level < c.KARST_MESH_LEVELS;
    }

    /**
     * Pages a world in around the camera, has the pools written, and returns whether `list.frame` has changed. Only then
     * has the texture that follows the view changed too. Upload the uniforms either way.
     */
    update(camera: SceneCamera): boolean {
        const {space, list, shading, parts} = this;
        const {view} = list;
        const {position} = camera;
        space.toTerrain(position, view.eye);
        const drawn = this.drawnToScene;
        drawn.set(space.terrainToScene);
        drawn[12] = position.x;
        drawn[13] = position.y;
        drawn[14] = position.z;
        multiply(camera.view, drawn, this.#toCamera);
        // The eye is at the origin. What rounding leaves here would make each frame seem a new view.
        this.#toCamera.fill(0, 12, 15);
        multiply(camera.projection, this.#toCamera, this.#toClip);
        for (let i = 8; i < 12 && space.rightHanded; i++) {
            drawn[i] = -(drawn[i] as number);
        }

        const scale = Math.min(space.levelScale, space.heightScale);
        const lastTime = view.time;
        // Any choice between the two, as a minifier makes of `else`, would box the clock's number at each frame.
        view.time = performance.now() / 1000;
        if (this.time !== undefined) {
            view.time = this.time;
        }
        this.windTime = view.time * Number(parts.wind);
        shading.view.deltaTime = view.time - lastTime;
        view.farDistance = camera.far / scale;
        view.shadowDistance = camera.shadowDistance / scale;
        view.pictureHeight = camera.pictureHeight;
        view.pixelError = this.pixelError / this.lodBias;
        view.triangleLimit = this.triangleLimit;
        view.frustumCulling = this.frustumCulling;
        view.horizonCulling = this.frustumCulling && parts.ground;
        view.hiddenEntries = this.#hiddenEntries[Number(!parts.trees) + 2 * Number(!parts.grass)] ?? 0n;
        space.directionToTerrain(camera.toSun, view.toSun);
        const changed = list.update();

        this.#tellSurfaceFile(camera);
        shading.update(list);
        this.#water.update(list);
        return changed;
    }

    /** The adapter frees what it has on the GPU itself. */
    dispose(): void {
        this.#stopListening();
        this.list.dispose();
        this.shading.dispose();
    }

    #tellSurfaceFile(camera: SceneCamera): void {
        const {view} = this.shading;
        const {x, y, z} = this.list.view.toSun;
        const length = Math.sqrt(x * x + y * y + z * z);
        if (length > 0) {
            view.lightDirection.x = -x / length;
            view.lightDirection.y = -y / length;
            view.lightDirection.z = -z / length;
        }
        view.pictureWidth = camera.pictureWidth;
        view.projection.set(camera.projection);
        multiply(camera.view, this.space.terrainToScene, view.view);
    }
}
