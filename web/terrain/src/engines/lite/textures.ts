/** Karst's textures and pools on Babylon Lite's GPU. */
import {
    createTexture2DArray,
    getOrCreateSampler,
    releaseTexture,
    updateTextureRegion,
    type EngineContext,
    type Texture2D,
} from '@babylonjs/lite';
import {POOL_WIDTH, type Pool, type PoolHost, type Upload} from '../../draw/pools.js';
import type {ShadingTexture} from '../../shading/shading.js';

/** A shading's texture, or a table of words. One without levels starts empty. */
export interface TextureSource extends Omit<ShadingTexture, 'format' | 'levels' | 'followsView'> {
    format: ShadingTexture['format'] | 'r32uint' | 'rgba32uint';
    levels: readonly ArrayBufferView[];
}

/** A material's plugin can bind neither a volume nor floats of 32 bits. They become an array, and integers. */
export class KarstTexture {
    readonly texture: Texture2D;
    /** As the plugin declares it. */
    readonly type: string;
    readonly #whole;

    constructor(
        readonly engine: EngineContext,
        readonly source: TextureSource,
        anisotropy = 1,
    ) {
        const {width, height, depth, levels, repeats} = source;
        const format = source.format === 'rgba32float' ? 'rgba32uint' : source.format;
        const isFlat = source.dimension === '2d';
        const mipMaps = levels.length > 1;
        const made = createTexture2DArray(engine, width, height, depth, {format, mipMaps});
        const wrap = repeats ? 'repeat' : 'clamp-to-edge';
        this.type = `texture_2d${isFlat ? '' : '_array'}<${format.endsWith('uint') ? 'u32' : 'f32'}>`;
        this.texture = Object.assign(made, {
            view: made.texture.createView({dimension: isFlat ? '2d' : '2d-array', mipLevelCount: levels.length || 1}),
            sampler: getOrCreateSampler(engine, {
                ...{addressModeU: wrap, addressModeV: wrap, maxAnisotropy: mipMaps ? anisotropy : 1},
                ...{minFilter: 'linear', magFilter: 'linear', mipmapFilter: 'linear'},
            }),
        });
        this.#whole = levels.map((texels, mipLevel) => {
            const size = {width: Math.max(width >> mipLevel, 1), height: Math.max(height >> mipLevel, 1)};
            return {texels, ...size, mipLevel, layerCount: depth, bytesPerRow: texels.byteLength / depth / size.height};
        });
        this.upload();
    }

    /** All of the source's levels. */
    upload(): void {
        for (const level of this.#whole) {
            updateTextureRegion(this.engine, this.texture, level.texels, level);
        }
    }

    dispose(): void {
        releaseTexture(this.texture);
    }
}

const POOL_NAMES = {
    heights: 'karst_height_pool',
    blends: 'karst_blend_pool',
    caveVertices: 'karst_cave_pool',
    caveIndices: 'karst_cave_indices',
};

/** Lite binds a material's textures again only some frames after they change, so each is made once and kept. */
export class Pools implements PoolHost {
    patchIndices = new Uint32Array(0);
    readonly #textures = new Map<Pool, KarstTexture>();

    constructor(
        readonly engine: EngineContext,
        caveRows: number,
    ) {
        this.resize('caveVertices', caveRows);
        this.resize('caveIndices', caveRows);
    }

    get textures(): KarstTexture[] {
        return [...this.#textures.values()];
    }

    resize(pool: Pool, rows: number): void {
        if (pool === 'patchIndices') {
            this.patchIndices = new Uint32Array(rows * POOL_WIDTH);
        } else if (!this.#textures.has(pool)) {
            const shape = {dimension: '2d', width: POOL_WIDTH, height: rows, depth: 1, repeats: false} as const;
            const source = {...shape, name: POOL_NAMES[pool], format: 'r32uint', levels: []} as const;
            this.#textures.set(pool, new KarstTexture(this.engine, source));
        }
    }

    write({pool, first, x, y, width, height, words}: Upload): void {
        const texture = this.#textures.get(pool)?.texture;
        if (texture) {
            updateTextureRegion(this.engine, texture, words, {x, y, width, height, bytesPerRow: 4 * width});
        } else {
            this.patchIndices.set(words, first);
        }
    }
}
