/** The C renderer, drawing one terrain on a canvas. */
import {CODE, KarstError} from '../error.js';
import {fetchFiles, PURPOSE} from '../load/files.js';
import type {Hit} from '../terrain/queries.js';
import type {Terrain} from '../terrain/terrain.js';
import {vec3, type Vec3} from '../types.js';
import type {Address} from '../wasm/core.js';
import {fitCanvas, showNotice, type Canvas} from './canvas.js';
import {settled, sharedDevice} from './device.js';
import {renderModuleOf, type RenderModule} from './module.js';

/** In the order of karst_view. */
export const VIEWS = ['shaded', 'layers', 'lod', 'wireframe'] as const;

/** A perspective camera, in world space. */
export interface Camera {
    eye: Vec3;
    target: Vec3;
    up: Vec3;
    /** Vertical, in degrees; at first 50. */
    fieldOfView: number;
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

const RENDER_ATTACHMENT = 0x10;

export class Renderer {
    camera: Camera = {eye: vec3(), target: vec3(0, 0, 1), up: vec3(0, 1, 0), fieldOfView: 50, near: 0.1, far: Infinity};
    /** Above 1 keeps detail farther away. */
    lodBias = 1;
    /** How far on screen the mesh may stray from the ground. */
    pixelError = 2;
    receiveShadows = true;
    frustumCulling = true;
    antialias = true;
    view: (typeof VIEWS)[number] = 'shaded';
    /** A ring on the ground. */
    cursor: {center: Readonly<Vec3>; radius: number} | null = null;
    /** Metres that a lamp at the eye lights well, for caves; 0 is no lamp. */
    lampReach = 0;
    /** Pixels for each CSS pixel, by default the screen's. 0 leaves the canvas's size alone. */
    pixelRatio: number | undefined;

    readonly #device: GPUDevice;
    readonly #module: RenderModule;
    readonly #format = navigator.gpu.getPreferredCanvasFormat();
    readonly #life = new AbortController();
    #context: GPUCanvasContext | null = null;
    #renderer: Address;
    #frameRequest: number | undefined;
    #figures = {chunkCount: 0, visibleChunks: 0, drawCalls: 0, triangles: 0, instances: 0};

    private constructor(
        readonly canvas: Canvas,
        readonly terrain: Terrain,
        device: GPUDevice,
        module: RenderModule,
    ) {
        this.#device = device;
        this.#module = module;
        const {runtime, terrain: ground, document} = terrain.loaded;
        const {mgrDevice, mgrQueue} = module.handles;
        const handle = mgrDevice.create(device, {queueId: mgrQueue.create(device.queue)});
        const status = module.calls.web_renderer_create(handle, ground, document, runtime.error);
        mgrDevice.release(handle);
        runtime.check(status);
        this.#renderer = runtime.takeReport().number();
        terrain.life.addEventListener('abort', this.dispose.bind(this), {signal: this.#life.signal});
        const self = new WeakRef(this); // The device outlives its renderers, and must not keep their terrains.
        void device.lost.then(Renderer.#loseDevice.bind(null, self));
    }

    static #loseDevice(self: WeakRef<Renderer>): void {
        const renderer = self.deref();
        if (renderer && renderer.#renderer) {
            renderer.#module.calls.karst_renderer_lose_device(renderer.#renderer);
        }
    }

    /** @internal */
    static async create(canvas: Canvas, terrain: Terrain, options: RendererOptions): Promise<Renderer> {
        const {runtime, document, source} = terrain.loaded;
        const device = await (options.device ??
            sharedDevice().catch((thrown: unknown) => {
                if (thrown instanceof KarstError && (options.notice ?? true)) {
                    showNotice(canvas, thrown.reason);
                }
                throw thrown;
            }));
        const [module] = await Promise.all([
            renderModuleOf(runtime),
            fetchFiles(runtime, document, PURPOSE.renderer, source, async (bytes) =>
                (await import('./glb.js')).convertGlb(bytes),
            ),
        ]);
        const renderer = new Renderer(canvas, terrain, device, module);
        renderer.lodBias = options.lodBias ?? 1;
        renderer.receiveShadows = options.receiveShadows ?? true;
        try {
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

    /** Draws one frame, with the committed edits, and updates a baked world. `time`, in seconds, moves waves and clouds. */
    draw(time = 0): void {
        this.#requireAlive();
        this.#fit();
        if (!this.#context) {
            this.#context = this.canvas.getContext('webgpu') as GPUCanvasContext | null;
            if (!this.#context) {
                throw new KarstError(CODE.argument, 'the canvas has another kind of context already; use a new one');
            }
            this.#context.configure({device: this.#device, format: this.#format});
        }
        if (this.canvas.width > 0 && this.canvas.height > 0) {
            this.#followWorld();
            this.#drawTo(this.#context.getCurrentTexture(), time);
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
        this.#module.calls.web_camera_frame(this.#putFrame(0), terrain, document, this.#aspect());
        const report = runtime.takeReport();
        this.camera.eye = report.vec3();
        this.camera.target = report.vec3();
    }

    /** The ground at a point of the picture, from (0, 0) at its top left to (1, 1). */
    pick(u: number, v: number): Hit | null {
        this.#requireAlive();
        this.#module.calls.web_camera_direction(this.#putFrame(0), this.#aspect(), u, v);
        return this.terrain.raycast(this.camera.eye, this.terrain.loaded.runtime.takeReport().vec3());
    }

    /** Changes a uniform of the material's shaders from the next frame on. A colour is sRGB. */
    setUniform(name: string, value: number | ArrayLike<number>): void {
        this.#requireAlive();
        const {runtime} = this.terrain.loaded;
        const numbers = new Float64Array(typeof value === 'number' ? [value] : value);
        const set = this.#module.calls.web_renderer_set_uniform;
        runtime.borrowText(name, (nameAt) => {
            runtime.check(
                runtime.borrow(numbers, (at) => set(this.#renderer, nameAt, at, numbers.length, runtime.error)),
            );
        });
    }

    /** The terrain lives on, and the canvas keeps its last picture. */
    dispose(): void {
        this.stop();
        if (this.#renderer) {
            this.terrain.world?.focusFor(this, []);
        }
        this.#life.abort();
        this.#module.calls.karst_renderer_destroy(this.#renderer);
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
            this.#module.calls.web_camera_focus(this.#putFrame(0), terrain, this.canvas.height);
            world.focusFor(this, [{position: this.camera.eye, radius: runtime.takeReport().number()}]);
            world.update();
        }
    }

    /** A browser tells late of a shader that it refuses, so one frame is drawn out of sight, and waited for. */
    async #rehearse(): Promise<void> {
        const texture = this.#device.createTexture({size: [16, 16], format: this.#format, usage: RENDER_ATTACHMENT});
        this.#drawTo(texture, 0);
        await settled(this.#device);
        texture.destroy();
        const {runtime} = this.terrain.loaded;
        runtime.check(this.#module.calls.web_renderer_check(this.#renderer, runtime.error));
    }

    /** Writes a web_frame of wasm/render/drawing.c, which starts with its camera. */
    #putFrame(time: number): Address {
        const {view, scratch} = this.terrain.loaded.runtime;
        const {eye, target, up, fieldOfView, near, far} = this.camera;
        const xyz = ({x, y, z}: Readonly<Vec3>) => [x, y, z];
        [
            ...[eye, target, up].flatMap(xyz),
            ...[fieldOfView, near, far],
            ...[VIEWS.indexOf(this.view), this.pixelError, this.lodBias, time],
            ...[this.frustumCulling, this.receiveShadows, this.antialias].map(Number),
            ...xyz(this.cursor?.center ?? eye),
            this.cursor?.radius ?? 0,
            this.lampReach,
        ].forEach((value, i) => {
            view.setFloat64(scratch + 8 * i, value, true);
        });
        return scratch;
    }

    #drawTo(texture: GPUTexture, time: number): void {
        if (!VIEWS.includes(this.view)) {
            throw new KarstError(CODE.argument, `there is no view "${this.view}"; use one of ${VIEWS.join(', ')}`);
        }
        const {runtime} = this.terrain.loaded;
        const {calls, handles} = this.#module;
        const frame = this.#putFrame(time);
        const color = handles.mgrTextureView.create(texture.createView());
        const isBgra = Number(this.#format === 'bgra8unorm');
        const status = calls.web_renderer_draw(
            this.#renderer,
            frame,
            color,
            isBgra,
            texture.width,
            texture.height,
            runtime.error,
        );
        handles.mgrTextureView.release(color);
        runtime.check(status);
        const report = runtime.takeReport();
        this.#figures = {
            chunkCount: report.number(),
            visibleChunks: report.number(),
            drawCalls: report.number(),
            triangles: report.number(),
            instances: report.number(),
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
