/** The layers, blended into one texture over the whole terrain. */
import {DataTexture, LinearFilter, LinearMipmapLinearFilter, SRGBColorSpace} from 'three';
import type {Change, Region} from '../../types.js';
import type {Look} from '../look.js';
import {paced} from '../pacing.js';

export const SMOOTH_COLOR = {
    colorSpace: SRGBColorSpace,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    anisotropy: 4,
};

export class BakedTexture {
    readonly texture: DataTexture;
    readonly #cells: Region;
    readonly #scale: number;
    readonly #pixels: Uint8Array;

    constructor(
        private readonly look: Look,
        size: number,
    ) {
        const {samplesX, samplesZ} = look.terrain.info;
        const {width, depth} = (this.#cells = {x: 0, z: 0, width: samplesX - 1, depth: samplesZ - 1});
        const scale = (this.#scale = Math.max(Math.floor(size / Math.max(width, depth)), 1));
        this.#pixels = new Uint8Array(4 * width * depth * scale * scale);
        this.texture = Object.assign(new DataTexture(this.#pixels, width * scale, depth * scale), SMOOTH_COLOR);
    }

    bakeAll(): Promise<void> {
        return paced(this.#cells.depth, (z) => {
            this.#bake({...this.#cells, z, depth: 1});
        });
    }

    follow({weights}: Change): void {
        if (weights.width > 0) {
            const {texelsX, texelsZ} = this.look.terrain.info;
            // A texel's weight reaches to the middle of the next.
            const span = (first: number, count: number, texels: number, cells: number) => {
                const start = Math.max(Math.floor(((first - 1) * cells) / texels), 0);
                return [start, Math.min(Math.ceil(((first + count + 1) * cells) / texels), cells) - start] as const;
            };
            const [x, width] = span(weights.x, weights.width, texelsX, this.#cells.width);
            const [z, depth] = span(weights.z, weights.depth, texelsZ, this.#cells.depth);
            this.#bake({x, z, width, depth});
        }
    }

    #bake(cells: Region): void {
        const scale = this.#scale;
        const baked = this.look.bake(cells, scale);
        const rowSize = 4 * cells.width * scale;
        for (let row = 0; row < cells.depth * scale; row++) {
            const start = 4 * scale * ((cells.z * scale + row) * this.#cells.width + cells.x);
            this.#pixels.set(baked.subarray(row * rowSize, (row + 1) * rowSize), start);
        }
        this.texture.needsUpdate = true;
    }
}
