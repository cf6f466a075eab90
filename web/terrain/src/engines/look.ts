/** A document's material, as pixels and numbers for another engine. */
import {CODE, KarstError} from '../error.js';
import {fetchFiles} from '../load/files.js';
import {compile} from '../platform/fetching.js';
import type {Terrain} from '../terrain/terrain.js';
import type {Region} from '../types.js';
import * as c from '../wasm/bindings.js';
import {loadLibrary} from '../wasm/library.js';
import type {Address} from '../wasm/marshal.js';

export type LayerLook = c.web_layer_look;

/** Pixels are RGBA, and rows run from the south. */
export class Look {
    readonly roughness: number;
    readonly metallic: number;
    readonly layers: LayerLook[];
    #look: Address;

    static async open(terrain: Terrain): Promise<Look> {
        const {runtime, document, source} = terrain.loaded;
        await Promise.all([
            compile(new URL('../wasm/look.wasm', import.meta.url)).then((module) => loadLibrary(runtime, module)),
            fetchFiles(runtime, document, 'textures', source),
        ]);
        return new Look(terrain);
    }

    private constructor(readonly terrain: Terrain) {
        const {runtime, terrain: ground, document} = terrain.loaded;
        const material = c.karst_material_desc.read(runtime, c.karst_document_get_info(runtime, document).material);
        this.roughness = material.roughness;
        this.metallic = material.metallic;
        this.#look = c.web_look_create(runtime, ground, document, runtime.core.web_host());
        this.layers = terrain.info.layers.map((_, i) => c.web_look_layer(runtime, this.#look, i));
    }

    /** An image that the layer has, scaled to a square. */
    layerImage(layer: number, kind: 'albedo' | 'normal', side: number): Uint8Array {
        const {runtime} = this.terrain.loaded;
        return this.#pixels(side * side, (rgba) => {
            c.web_look_layer_image(runtime, this.#look, layer, kind === 'normal', side, rgba);
        });
    }

    /** The weights of the four layers from `4 * map` on, at every `step`-th texel. */
    controlMap(map: number, texels: Region, step: number): Uint8Array {
        const {runtime, terrain} = this.terrain.loaded;
        return this.#pixels(Math.ceil(texels.width / step) * Math.ceil(texels.depth / step), (rgba) => {
            c.karst_read_control(runtime, terrain, texels, step, map, rgba);
        });
    }

    /** The blended sRGB colour of some cells, with `scale` pixels along each. Give the same scale each time. */
    bake(cells: Region, scale: number): Uint8Array {
        const {runtime} = this.terrain.loaded;
        return this.#pixels(cells.width * cells.depth * scale * scale, (rgba) => {
            c.web_look_bake(runtime, this.#look, cells, scale, rgba);
        });
    }

    dispose(): void {
        if (this.#look && this.terrain.isLoaded) {
            c.web_look_destroy(this.terrain.loaded.runtime, this.#look);
        }
        this.#look = 0;
    }

    #pixels(count: number, fill: (rgba: Address) => void): Uint8Array {
        const {runtime} = this.terrain.loaded;
        if (!this.#look) {
            throw new KarstError(CODE.disposed, 'the object has been disposed of');
        }
        return new Uint8Array(runtime.collect(4 * count, fill));
    }
}
