/** A terrain in three.js. Its space is right-handed, so north is -Z there, and the map is not mirrored. */
import {
    LOD,
    Vector2,
    Vector3,
    type Camera,
    type DirectionalLight,
    type Intersection,
    type Light,
    type PerspectiveCamera,
    type Raycaster,
} from 'three';
import type {Environment, ScatterEntry} from '../../draw/document.js';
import {CODE, KarstError} from '../../error.js';
import {createShading} from '../../shading/shading.js';
import type {Hit} from '../../terrain/queries.js';
import type {Terrain} from '../../terrain/terrain.js';
import type {Vec3} from '../../types.js';
import {DrawDriver, type DrawOptions, type Parts, type SceneCamera} from '../driver.js';
import {sceneQueries, type SceneQueries} from '../queries.js';
import {isOfEnvironment} from '../sky.js';
import {SceneSpace} from '../space.js';
import {Clouds} from './clouds.js';
import {createGlslMaker} from './glsl_materials.js';
import {loadLibraries, Look, type LookOptions, type TerrainMaterial} from './look.js';
import {Meshes} from './meshes.js';
import {ThreePools} from './pools.js';
import {isNodeRenderer, type MaterialMaker, type ThreeRenderer} from './renderer.js';

export interface ThreeOptions extends DrawOptions, LookOptions {
    /** A WebGPURenderer must be given. A WebGLRenderer is otherwise known from the first frame on. */
    renderer?: ThreeRenderer;
    /** Each true by default. */
    receiveShadows?: boolean;
    castShadows?: boolean;
}

type Queries = Omit<SceneQueries, 'raycast' | 'normalAt'>;

/* eslint-disable @typescript-eslint/no-unsafe-declaration-merging -- The constructor below adds the queries. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface ThreeTerrain extends Queries {}

const size = new Vector2();
const target = new Vector3();

/** Add it to a scene. As for any LOD, three.js calls update() for each camera that renders it. */
export class ThreeTerrain extends LOD {
    /** Between the scene and the space of the terrain's own queries. */
    readonly space = new SceneSpace(true, () => {
        this.updateWorldMatrix(true, false);
        return this.matrixWorld.elements;
    });
    /** Within this distance, what is out of sight still casts a shadow. */
    shadowDistance = 150;
    /** The light that casts shadows, if there is one alone. Knowing it saves drawing what casts none into the view. */
    sun: Light | undefined;
    #renderer: ThreeRenderer | undefined;
    readonly #options: ThreeOptions;
    readonly #queries: SceneQueries;
    readonly #maker: MaterialMaker;
    readonly #pools: ThreePools;
    readonly #life = new AbortController();
    readonly #camera = {
        position: new Vector3(),
        toSun: new Vector3(),
        view: [] as number[],
        projection: [] as number[],
        far: Infinity,
        pictureWidth: 1920,
        pictureHeight: 1080,
        shadowDistance: 0,
    } satisfies SceneCamera;
    #driver!: DrawDriver;
    #meshes!: Meshes;

    private constructor(
        readonly terrain: Terrain,
        maker: MaterialMaker,
        options: ThreeOptions,
    ) {
        super();
        this.name = terrain.info.name;
        this.receiveShadow = options.receiveShadows ?? true;
        this.castShadow = options.castShadows ?? true;
        this.#options = options;
        this.#renderer = options.renderer;
        this.#maker = maker;
        this.#pools = new ThreePools(maker.createSlot);
        this.#queries = sceneQueries(terrain, this.space);
        Object.assign(this, Object.fromEntries(Object.entries(this.#queries).filter(([name]) => !(name in this))));
    }

    /** @internal */
    static async create(terrain: Terrain, options: ThreeOptions): Promise<ThreeTerrain> {
        const {renderer} = options;
        const maker = isNodeRenderer(renderer)
            ? await (await import('./node_materials.js')).createNodeMaker(renderer)
            : createGlslMaker();
        const field = new ThreeTerrain(terrain, maker, options);
        const driver = (field.#driver = await DrawDriver.open(terrain, field.space, field.#pools, options));
        try {
            const libraries = await loadLibraries(driver.shading, maker);
            terrain.life.throwIfAborted();
            const look = new Look(driver, maker, libraries, field.#pools.slots, options);
            field.#meshes = new Meshes(field, driver, field.#pools, look, field.#meet.bind(field));
        } catch (thrown) {
            driver.dispose();
            throw thrown;
        }
        terrain.life.addEventListener('abort', field.dispose.bind(field), {signal: field.#life.signal});
        field.#life.signal.addEventListener('abort', terrain.onLookChange(field.#reloadLook.bind(field)));
        return field;
    }

    /** @internal */
    createClouds(): Promise<Clouds> {
        return Clouds.create(this.#driver, this.#maker);
    }

    /** Turn any of them off or on at any time. */
    get parts(): Parts {
        return this.#driver.parts;
    }

    /** The ground's. `onMaterial` is given all of them. */
    get material(): TerrainMaterial {
        return this.#meshes.look.ground.material;
    }

    get environment(): Environment {
        return this.#driver.environment;
    }

    get scatterEntries(): readonly ScatterEntry[] {
        return this.#driver.scatterEntries;
    }

    /** `pixelError`, `triangleLimit` and `frustumCulling`, as in the options, and `time`, to replace the page's clock. */
    get settings(): Pick<DrawDriver, 'pixelError' | 'triangleLimit' | 'frustumCulling' | 'time'> {
        return this.#driver;
    }

    /** Above 1 keeps detail further out. */
    get lodBias(): number {
        return this.#driver.lodBias;
    }

    set lodBias(bias: number) {
        this.#driver.lodBias = bias;
    }

    /** Patches of 32 by 32 cells. */
    get chunkCount(): number {
        return this.#driver.chunkCount;
    }

    /** These three are for the last camera, without shadow maps. */
    get visibleChunks(): number {
        return this.#driver.visibleChunks;
    }

    get drawCalls(): number {
        return this.#driver.drawCalls;
    }

    get triangles(): number {
        return this.#driver.list.frame.triangles;
    }

    normalAt(x: number, z: number, out = new Vector3()): Vector3 {
        return this.#queries.normalAt(x, z, out);
    }

    /** Changes one of the surface file's uniforms. A colour is in sRGB. */
    setUniform(name: string, value: number | ArrayLike<number>): void {
        this.#driver.shading.setUniform(name, value);
    }

    /** Makes the materials again from the document, after a save. After a failure the last ones stay. */
    async #reloadLook(pointers: readonly string[]): Promise<void> {
        if (pointers.every(isOfEnvironment)) {
            return;
        }
        const shading = await createShading(this.terrain);
        try {
            const libraries = await loadLibraries(shading, this.#maker);
            this.#life.signal.throwIfAborted();
            this.#driver.list.reloadImages(pointers);
            this.#driver.useShading(shading);
            this.#meshes.look.dispose();
            this.#meshes.look = new Look(this.#driver, this.#maker, libraries, this.#pools.slots, this.#options);
        } finally {
            if (this.#driver.shading !== shading) {
                shading.dispose();
            }
        }
    }

    override update(camera: Camera): void {
        if (this.#life.signal.aborted) {
            return;
        }
        const seen = this.#camera;
        const renderer = this.#renderer;
        seen.position.setFromMatrixPosition(camera.matrixWorld);
        seen.view = camera.matrixWorldInverse.elements;
        seen.projection = camera.projectionMatrix.elements;
        seen.far = (camera as Partial<PerspectiveCamera>).far ?? Infinity;
        seen.shadowDistance = this.castShadow && (renderer?.shadowMap.enabled ?? true) ? this.shadowDistance : 0;
        if (renderer) {
            const {width, height} = renderer.getRenderTarget() ?? renderer.getDrawingBufferSize(size);
            seen.pictureWidth = Math.max(width, 1);
            seen.pictureHeight = Math.max(height, 1);
        }
        this.#findSun(seen.toSun);
        if (this.#driver.update(seen)) {
            this.#meshes.load();
        }
        if (renderer) {
            this.#pools.upload(renderer);
        }
        this.#maker.time.value = this.#driver.windTime;
        this.#meshes.show();
    }

    /** For a Raycaster: the exact ground and caves, whatever level is drawn. */
    override raycast(raycaster: Raycaster, intersections: Intersection[]): void;
    /** As the terrain's own, in the scene's space. */
    override raycast(origin: Readonly<Vec3>, direction: Readonly<Vec3>, maxDistance?: number, out?: Hit): Hit | null;
    override raycast(
        from: Raycaster | Readonly<Vec3>,
        to: Intersection[] | Readonly<Vec3>,
        maxDistance?: number,
        out?: Hit,
    ): Hit | null {
        if (!('ray' in from)) {
            return this.#queries.raycast(from, to as Vec3, maxDistance, out);
        }
        const {ray, near, far} = from;
        const hit = this.#queries.raycast(ray.at(near, target), ray.direction, far - near);
        if (hit) {
            // An intersection's normal is in its object's own space.
            const normal = new Vector3().copy(hit.normal).transformDirection(this.matrixWorld.clone().transpose());
            const point = new Vector3().copy(hit.point);
            (to as Intersection[]).push({distance: near + hit.distance, point, normal, object: this});
        }
        return null;
    }

    /** Leaves the scene, and frees what it has on the GPU. The terrain lives on. */
    override dispose(): void {
        if (!this.#life.signal.aborted) {
            this.#life.abort(new KarstError(CODE.disposed, 'the object has been disposed of'));
            this.removeFromParent();
            this.#meshes.dispose();
            this.#meshes.look.dispose();
            this.#pools.dispose();
            this.#driver.dispose();
            super.dispose();
        }
    }

    #meet(renderer: ThreeRenderer): void {
        if (renderer !== (this.#renderer ??= isNodeRenderer(renderer) ? undefined : renderer)) {
            const reason = 'this terrain was not made for that renderer; call createThreeTerrain(terrain, {renderer})';
            throw new KarstError(CODE.argument, reason);
        }
        this.#meshes.look.suit(renderer);
    }

    #findSun(toSun: Vector3): void {
        const sun: (Light & Partial<Pick<DirectionalLight, 'target'>>) | undefined = this.sun;
        if (!sun) {
            toSun.set(0, 0, 0);
        } else if (sun.target) {
            toSun.setFromMatrixPosition(sun.matrixWorld).sub(target.setFromMatrixPosition(sun.target.matrixWorld));
        } else {
            toSun.setFromMatrixPosition(sun.matrixWorld);
        }
    }
}

/** Fetches the terrain's textures, shaders and models, and grows its plants. */
export function createThreeTerrain(terrain: Terrain, options: ThreeOptions = {}): Promise<ThreeTerrain> {
    return ThreeTerrain.create(terrain, options);
}
