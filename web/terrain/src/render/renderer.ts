/** The C renderer, drawing one terrain on a canvas. */
import {CODE, KarstError} from '../error.js';
import {absolute} from '../load/source.js';
import type {Hit} from '../terrain/queries.js';
import type {Terrain} from '../terrain/terrain.js';
import {vec3, type Vec3} from '../types.js';
import * as c from '../wasm/bindings.js';
import type {Address} from '../wasm/marshal.js';
import {lendActors, lendLights, Model, type Actor, type Light, type ModelOwner} from './actors.js';
import {fitCanvas, showNotice, type Canvas} from './canvas.js';
import {settled, sharedDevice} from './device.js';
import {fetchDrawnFiles} from './files.js';
import {loadRenderer} from './module.js';
import {PipelineCache} from './pipeline_cache.js';
import {readLightLibrary, withSteps, type LightLibrary, type Steps} from './steps.js';
import type {WebGpu} from './webgpu.js';

export const VIEWS = Object.keys(c.karst_view) as readonly (keyof typeof c.karst_view)[];

/** A perspective camera, in world space. */
export interface Camera {
    eye: Vec3;
    target: Vec3;
    up: Vec3;
    /** Vertical, in degrees; at first 50. */
    fieldOfView: number;
    /** Metres to the nearest and the farthest that is drawn. */
    near: number;
    far: number;
}

export interface RendererOptions {
    /** By default the page's renderers share one. */
    device?: GPUDevice;
    /** By default one that shows the whole terrain. The object is used, not copied. */
    camera?: Camera | undefined;
    lodBias?: number;
    receiveShadows?: boolean;
    /** Default true: without WebGPU, a paragraph of the class `karst-notice` before the canvas says so. */
    notice?: boolean;
}

export class Renderer {
    camera: Camera = {eye: vec3(), target: vec3(0, 0, 1), up: vec3(0, 1, 0), fieldOfView: 50, near: 0.1, far: Infinity};
    /** Above 1 keeps detail farther away. */
    lodBias = 1;
    /** How far on screen the mesh may stray from the ground. */
    pixelError = 2;
    receiveShadows = true;
    frustumCulling = true;
    antialias = true;
    /** False shows the exposed light as it is. */
    toneMap = true;
    /** Brightens a view into shade and darkens one of snow, by up to about a stop. */
    eyeAdaptation = true;
    view: (typeof VIEWS)[number] = 'shaded';
    /** A ring on the ground. */
    cursor: {center: Readonly<Vec3>; radius: number} | null = null;
    /** Metres that a lamp at the eye lights well, for caves; 0 is no lamp. */
    lampReach = 0;
    /** Pixels for each CSS pixel, by default the screen's. 0 leaves the canvas's size alone. */
    pixelRatio: number | undefined;
    /**
     * The game's own things, as they stand in the next frame. Change them, and the array, freely.
     * @experimental
     */
    actors: Actor[] = [];
    /** Point and spot lights, in the same way. */
    lights: Light[] = [];
    /**
     * Where the game draws with pipelines of its own, made from `lightLibrary` and `device`.
     * @experimental
     */
    steps: Steps = {};

    readonly #modelOwner: ModelOwner;
    readonly #models = new Map<number, Model>();
    #lightLibrary: LightLibrary | undefined;
    readonly #webGpu: WebGpu;
    readonly #format = navigator.gpu.getPreferredCanvasFormat();
    readonly #life = new AbortController();
    #context: GPUCanvasContext | null = null;
    #renderer: Address;
    #frameRequest: number | undefined;
    /** Until the browser has accepted a shader that was saved, the canvas keeps its last picture. */
    #isLookUnproven = false;
    #figures = {chunkCount: 0, visibleChunks: 0, drawCalls: 0, triangles: 0, instances: 0};

    private constructor(
        readonly canvas: Canvas,
        readonly terrain: Terrain,
        readonly device: GPUDevice,
        webGpu: WebGpu,
    ) {
        this.#webGpu = webGpu;
        const {runtime} = terrain.loaded;
        this.#renderer = webGpu.withDevice(PipelineCache.of(device).device, (handle) =>
            c.karst_renderer_create(runtime, {device: handle}),
        );
        this.#modelOwner = {
            runtime,
            add: (model) =>
                webGpu.run(() => {
                    c.karst_renderer_add_model(runtime, this.#renderer, model, runtime.scratch);
                    return runtime.view.getUint32(runtime.scratch, true);
                }),
            remove: (id) => {
                this.#models.delete(id);
                webGpu.run(() => {
                    c.karst_renderer_remove_model(runtime, this.#renderer, id);
                });
            },
        };
        terrain.life.addEventListener('abort', this.dispose.bind(this), {signal: this.#life.signal});
        this.#life.signal.addEventListener('abort', terrain.onLookChange(this.#takeLook.bind(this)));
        const self = new WeakRef(this); // The device outlives its renderers, and must not keep their terrains.
        void device.lost.then(Renderer.#loseDevice.bind(null, self));
    }

    static #loseDevice(self: WeakRef<Renderer>): void {
        const renderer = self.deref();
        if (renderer && renderer.#renderer) {
            c.karst_renderer_lose_device(renderer.terrain.loaded.runtime, renderer.#renderer);
        }
    }

    /** @internal */
    static async create(canvas: Canvas, terrain: Terrain, options: RendererOptions): Promise<Renderer> {
        const {runtime, terrain: ground, document} = terrain.loaded;
        const device = await (options.device ??
            sharedDevice().catch((thrown: unknown) => {
                if (thrown instanceof KarstError && (options.notice ?? true)) {
                    showNotice(canvas, thrown.reason);
                }
                throw thrown;
            }));
        const [webGpu] = await Promise.all([loadRenderer(runtime), fetchDrawnFiles(terrain)]);
        const renderer = new Renderer(canvas, terrain, device, webGpu);
        renderer.lodBias = options.lodBias ?? 1;
        renderer.receiveShadows = options.receiveShadows ?? true;
        try {
            webGpu.run(() => {
                c.karst_renderer_set_document(runtime, renderer.#renderer, ground, document);
            });
            renderer.#fit();
            renderer.frameTerrain();
            renderer.camera = options.camera ?? renderer.camera;
            await renderer.#rehearse();
        } catch (thrown) {
            renderer.dispose();
            throw thrown;
        }
        return renderer;
    }

    /** Patches of 32 by 32 cells that the terrain has at full detail. */
    get chunkCount(): number {
        return this.#figures.chunkCount;
    }

    /** Patches, of any level, in the last frame. */
    get visibleChunks(): number {
        return this.#figures.visibleChunks;
    }

    get drawCalls(): number {
        return this.#figures.drawCalls;
    }

    get triangles(): number {
        return this.#figures.triangles;
    }

    /** Of scatter, in the tiles in view. */
    get instances(): number {
        return this.#figures.instances;
    }

    /** @experimental */
    get lightLibrary(): LightLibrary {
        this.#requireAlive();
        return (this.#lightLibrary ??= readLightLibrary(this.terrain.loaded.runtime, this.#webGpu, this.#renderer));
    }

    /**
     * Reads a `.glb` or `.gltf` for actors, from its URL, its address in the terrain's manifest, or its bytes.
     * @experimental
     */
    async loadModel(source: string | URL | Uint8Array): Promise<Model> {
        const listed = typeof source === 'string' ? this.terrain.loaded.source.entries?.get(source) : undefined;
        const {fetchGltf} = await import('./gltf_file.js');
        const file = await fetchGltf(source instanceof Uint8Array ? source : (listed ?? absolute(source)));
        this.#requireAlive();
        const model = new Model(this.#modelOwner, file);
        this.#models.set(model.idFor(this.#modelOwner), model);
        return model;
    }

    /** In degrees: a compass bearing, and the height above the horizon. It is cheap enough for every frame. */
    setSun(azimuth: number, elevation: number): void {
        this.#requireAlive();
        c.karst_renderer_set_sun(this.terrain.loaded.runtime, this.#renderer, azimuth, elevation);
    }

    /**
     * Draws one frame, with the committed edits, and updates a world. `time`, in seconds, moves waves and clouds. With
     * an `encoder` the frame is only recorded into that, which must be submitted before the renderer is used again.
     */
    draw(time = 0, encoder?: GPUCommandEncoder): void {
        this.#requireAlive();
        this.#fit();
        if (!this.#context) {
            this.#context = this.canvas.getContext('webgpu') as GPUCanvasContext | null;
            if (!this.#context) {
                throw new KarstError(CODE.argument, 'the canvas has another kind of context already; use a new one');
            }
            this.#context.configure({device: this.device, format: this.#format});
        }
        if (this.canvas.width > 0 && this.canvas.height > 0 && !this.#isLookUnproven) {
            this.#followWorld();
            this.#drawTo(this.#context.getCurrentTexture(), time, encoder);
        }
    }

    /** Draws on every animation frame, after `onFrame`, which gets the seconds since the last. An error stops it. */
    start(onFrame?: (elapsed: number) => void, onError: (thrown: unknown) => void = reportError): void {
        this.#requireAlive();
        this.stop();
        let last: number | undefined;
        const step = (now: number) => {
            this.#frameRequest = requestAnimationFrame(step);
            try {
                onFrame?.((now - (last ?? now)) / 1000);
                last = now;
                if (this.#renderer) {
                    this.draw(now / 1000);
                }
            } catch (thrown) {
                this.stop();
                onError(thrown);
            }
        };
        this.#frameRequest = requestAnimationFrame(step);
    }

    stop(): void {
        if (this.#frameRequest !== undefined) {
            cancelAnimationFrame(this.#frameRequest);
        }
        this.#frameRequest = undefined;
    }

    /** Moves the camera to show the whole terrain. */
    frameTerrain(): void {
        this.#requireAlive();
        const {runtime, terrain, document} = this.terrain.loaded;
        const {environment} = c.karst_document_get_info(runtime, document);
        c.karst_camera.write(runtime, runtime.scratch, this.#describeCamera());
        c.karst_camera_frame(runtime, runtime.scratch, terrain, environment, this.#aspect());
        const {eye, target} = c.karst_camera.read(runtime, runtime.scratch);
        Object.assign(this.camera, {eye, target});
    }

    /** Resolves once a world has all the ground that the camera needs, as for a screenshot. */
    async loadView(): Promise<void> {
        this.#requireAlive();
        this.#followWorld();
        await this.terrain.world?.wait();
    }

    /** The ground at a point of the picture, from (0, 0) at its top left to (1, 1). */
    pick(u: number, v: number): Hit | null {
        this.#requireAlive();
        const {runtime} = this.terrain.loaded;
        const direction = c.karst_camera_direction(runtime, this.#describeCamera(), this.#aspect(), u, v);
        return this.terrain.raycast(this.camera.eye, direction);
    }

    /** Changes a uniform of the material's shaders from the next frame on. A colour is sRGB. */
    setUniform(name: string, value: number | ArrayLike<number>): void {
        this.#requireAlive();
        const {runtime} = this.terrain.loaded;
        const numbers = typeof value === 'number' ? [value] : value;
        c.karst_renderer_set_uniform(runtime, this.#renderer, {name, count: numbers.length, numbers});
    }

    /** Frees its GPU memory at once. The terrain lives on, and the canvas keeps its last picture. */
    dispose(): void {
        this.stop();
        if (!this.#renderer) {
            return;
        }
        this.terrain.world?.focusFor(this, []);
        this.#life.abort();
        this.#models.forEach((model) => {
            model.dispose();
        });
        this.#webGpu.run(() => {
            c.karst_renderer_destroy(this.terrain.loaded.runtime, this.#renderer);
        });
        this.#renderer = 0;
    }

    #requireAlive(): void {
        if (!this.#renderer) {
            throw new KarstError(CODE.disposed, 'the renderer, or its terrain, has been disposed of');
        }
    }

    #fit(): void {
        if (this.pixelRatio !== 0) {
            fitCanvas(this.canvas, this.pixelRatio ?? globalThis.devicePixelRatio);
        }
    }

    #aspect(): number {
        return (this.canvas.width || 1) / (this.canvas.height || 1);
    }

    #followWorld(): void {
        const {runtime, terrain} = this.terrain.loaded;
        const {world} = this.terrain;
        if (world) {
            const {radius} = c.karst_camera_focus(runtime, this.#describeCamera(), terrain, this.canvas.height);
            world.focusFor(this, [{position: this.camera.eye, radius}]);
            world.update();
        }
    }

    /** Only a texture of scatter needs the whole scene again, and only a new material can have a shader refused. */
    async #takeLook(pointers: readonly string[]): Promise<void> {
        const {runtime, terrain, document} = this.terrain.loaded;
        const {material, environment} = c.karst_document_get_info(runtime, document);
        const touches = (...keys: string[]) => pointers.some((pointer) => keys.includes(pointer.split('/')[1] ?? ''));
        this.#webGpu.run(() => {
            if (touches('scatter')) {
                c.karst_renderer_set_document(runtime, this.#renderer, terrain, document);
                return;
            }
            if (touches('environment')) {
                c.karst_renderer_set_environment(runtime, this.#renderer, environment);
            }
            // Last, as it can be refused, and the save that mends it does not name the environment again.
            if (touches('layers', 'material')) {
                c.karst_renderer_set_material(runtime, this.#renderer, material);
            }
        });
        if (this.#isLookUnproven || touches('scatter', 'layers', 'material')) {
            this.#isLookUnproven = true;
            await this.#rehearse();
            this.#isLookUnproven = false;
        }
    }

    /** A browser tells late of a shader that it refuses, so one frame is drawn out of sight, and waited for. */
    async #rehearse(): Promise<void> {
        const texture = this.device.createTexture({
            size: [16, 16],
            format: this.#format,
            usage: c.WGPUTextureUsage_RenderAttachment,
        });
        try {
            this.#drawTo(texture, 0);
            await settled(this.device);
            c.web_renderer_check(this.terrain.loaded.runtime, this.#renderer);
        } catch (thrown) {
            PipelineCache.of(this.device).clear();
            throw thrown;
        } finally {
            texture.destroy();
        }
    }

    #describeCamera(): c.karst_camera_given {
        const {eye, target, up, fieldOfView, near, far} = this.camera;
        return {eye, target, up, fieldOfView, nearDistance: near, farDistance: far};
    }

    #drawTo(texture: GPUTexture, time: number, hostEncoder?: GPUCommandEncoder): void {
        if (!VIEWS.includes(this.view)) {
            throw new KarstError(CODE.argument, `there is no view "${this.view}"; use one of ${VIEWS.join(', ')}`);
        }
        const {runtime} = this.terrain.loaded;
        const {pixelError, lodBias, frustumCulling, receiveShadows, antialias, toneMap, lampReach, cursor} = this;
        const frame = {
            ...{pixelError, lodBias, frustumCulling, receiveShadows, antialias, toneMap, lampReach, time},
            eyeAdaptation: this.eyeAdaptation,
            ...(cursor && {cursor: cursor.center, cursorRadius: cursor.radius}),
            view: c.karst_view[this.view],
        };
        const {width, height} = texture;
        const isBgra = this.#format === 'bgra8unorm';
        const colorFormat = isBgra ? c.WGPUTextureFormat_BGRA8Unorm : c.WGPUTextureFormat_RGBA8Unorm;
        const webGpu = this.#webGpu;
        runtime.withTemporaries(() => {
            const things = {
                actors: lendActors(this.#modelOwner, this.actors),
                actorCount: this.actors.length,
                lights: lendLights(runtime, this.lights),
                lightCount: this.lights.length,
            };
            withSteps(runtime, webGpu, this.steps, (steps) => {
                webGpu.withView(texture.createView(), hostEncoder, (color, encoder) => {
                    const target = {width, height, color, colorFormat};
                    const whole = {...frame, ...things, ...steps, encoder};
                    c.karst_renderer_draw(runtime, this.#renderer, this.#describeCamera(), target, whole);
                });
            });
        });
        const stats = c.karst_renderer_get_stats(runtime, this.#renderer);
        this.#figures = {
            chunkCount: stats.patchCount,
            visibleChunks: stats.visiblePatches,
            drawCalls: stats.drawCalls,
            triangles: Number(stats.triangles),
            instances: Number(stats.instances),
        };
    }
}

/**
 * Fetches the terrain's textures and shaders, and compiles them. It leaves the canvas's picture alone until the first
 * draw(), so another renderer can go on drawing there meanwhile. Without WebGPU it rejects with KST-0301.
 */
export function createRenderer(canvas: Canvas, terrain: Terrain, options: RendererOptions = {}): Promise<Renderer> {
    return Renderer.create(canvas, terrain, options);
}
