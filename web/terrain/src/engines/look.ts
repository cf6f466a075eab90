/** A document's material, as pixels and numbers for another engine. */
import {CODE, KarstError} from '../error.js';
import {fetchFiles, PURPOSE} from '../load/files.js';
import {compile} from '../platform/fetching.js';
import type {Terrain} from '../terrain/terrain.js';
import type {Region} from '../types.js';
import type {Address, Status} from '../wasm/core.js';

/** The exports of look.wasm, which wasm/Makefile reads from here. */
interface Calls {
    web_look_create: (terrain: Address, document: Address, host: Address, error: Address) => Status;
    web_look_layers: (look: Address) => void;
    web_look_layer_image: (
        look: Address,
        layer: number,
        normal: number,
        side: number,
        rgba: Address,
        error: Address,
    ) => Status;
    web_look_bake: (look: Address, cells: Address, scale: number, rgba: Address, error: Address) => Status;
    web_look_destroy: (look: Address) => void;
}

export interface LayerLook {
    tiling: number;
    triplanar: boolean;
    /** Linear. */
    tint: [number, number, number];
    roughness: number;
    normalStrength: number;
    /** Pixels along the longer side of each image; 0 without one. */
    albedoSide: number;
    normalSide: number;
}

/** Pixels are RGBA, and rows run from the south. */
export class Look {
    readonly roughness: number;
    readonly metallic: number;
    readonly layers: LayerLook[];
    #look: Address;

    static async open(terrain: Terrain): Promise<Look> {
        const {runtime, document, source} = terrain.loaded;
        const [calls] = await Promise.all([
            compile(new URL('./look.wasm', import.meta.url)).then((module) => runtime.addPart(module)),
            fetchFiles(runtime, document, PURPOSE.textures, source),
        ]);
        return new Look(terrain, calls as unknown as Calls);
    }

    private constructor(
        readonly terrain: Terrain,
        private readonly calls: Calls,
    ) {
        const {runtime, terrain: ground, document} = terrain.loaded;
        runtime.check(this.calls.web_look_create(ground, document, runtime.core.web_host(), runtime.error));
        const material = runtime.takeReport();
        this.#look = material.number();
        this.roughness = material.number();
        this.metallic = material.number();
        this.calls.web_look_layers(this.#look);
        this.layers = runtime.takeReports().map((report) => ({
            tiling: report.number(),
            triplanar: report.flag(),
            tint: [report.number(), report.number(), report.number()],
            roughness: report.number(),
            normalStrength: report.number(),
            albedoSide: report.number(),
            normalSide: report.number(),
        }));
    }

    /** An image that the layer has, scaled to a square. */
    layerImage(layer: number, kind: 'albedo' | 'normal', side: number): Uint8Array {
        const {runtime} = this.terrain.loaded;
        const isNormal = Number(kind === 'normal');
        return this.#pixels(side * side, (rgba) => {
            runtime.check(this.calls.web_look_layer_image(this.#look, layer, isNormal, side, rgba, runtime.error));
        });
    }

    /** The weights of the four layers from `4 * map` on, at every `step`-th texel. */
    controlMap(map: number, texels: Region, step: number): Uint8Array {
        const {runtime, terrain} = this.terrain.loaded;
        return this.#pixels(Math.ceil(texels.width / step) * Math.ceil(texels.depth / step), (rgba) => {
            runtime.core.karst_read_control(terrain, runtime.putRegion(runtime.scratch, texels), step, map, rgba);
        });
    }

    /** The blended sRGB colour of some cells, with `scale` pixels along each. Give the same scale each time. */
    bake(cells: Region, scale: number): Uint8Array {
        const {runtime} = this.terrain.loaded;
        return this.#pixels(cells.width * cells.depth * scale * scale, (rgba) => {
            const region = runtime.putRegion(runtime.scratch, cells);
            runtime.check(this.calls.web_look_bake(this.#look, region, scale, rgba, runtime.error));
        });
    }

    dispose(): void {
        if (this.#look && this.terrain.isLoaded) {
            this.calls.web_look_destroy(this.#look);
        }
        this.#look = 0;
    }

    #pixels(count: number, fill: (rgba: Address) => void): Uint8Array {
        const {runtime} = this.terrain.loaded;
        if (!this.#look) {
            throw new KarstError(CODE.disposed, 'the object has been disposed of');
        }
        return runtime.borrow(4 * count, (rgba) => {
            fill(rgba);
            return new Uint8Array(runtime.copyOut(rgba, 4 * count));
        });
    }
}
