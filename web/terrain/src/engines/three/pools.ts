/**
 * The draw list's pools as textures and index buffers. Each has a copy in memory, from which three.js uploads it at
 * first, and again after it has lost its context.
 */
import {BufferAttribute, DataTexture, RedIntegerFormat, UnsignedIntType, Vector2, type Texture} from 'three';
import {POOL_WIDTH, type Pool, type PoolHost, type Upload} from '../../draw/pools.js';
import type {ThreeRenderer, Slot} from './renderer.js';

const NAMES = {caveVertices: 'karst_cave_pool', heights: 'karst_height_pool', blends: 'karst_blend_pool'} as const;
const corner = new Vector2();

function wordTexture(words: Uint32Array): DataTexture {
    const texture = new DataTexture(words, POOL_WIDTH, words.length / POOL_WIDTH, RedIntegerFormat, UnsignedIntType);
    texture.needsUpdate = true;
    return texture;
}

class TexturePool {
    words = new Uint32Array(POOL_WIDTH);
    readonly slot: Slot;
    /** 1 for each row that the GPU lacks. */
    #staleRows = new Uint8Array(1);
    #isStale = false;
    #isUploaded = false;

    constructor(createSlot: (texture: Texture) => Slot) {
        this.slot = createSlot(wordTexture(this.words));
    }

    /** A pool of no rows keeps one, as the shaders still name it. */
    resize(rows: number): void {
        this.slot.value.dispose();
        this.#staleRows = new Uint8Array(Math.max(rows, 1));
        this.words = new Uint32Array(this.#staleRows.length * POOL_WIDTH);
        this.#isUploaded = false;
        this.slot.value = Object.assign(wordTexture(this.words), {onUpdate: () => (this.#isUploaded = true)});
    }

    write({first, y, height, words}: Upload): void {
        this.words.set(words, first);
        if (this.#isUploaded) {
            this.#staleRows.fill(1, y, y + height);
            this.#isStale = true;
        }
    }

    upload(renderer: ThreeRenderer): void {
        const stale = this.#staleRows;
        for (let first = 0; this.#isStale && (first = stale.indexOf(1, first)) >= 0;) {
            const gap = stale.indexOf(0, first);
            const end = gap < 0 ? stale.length : gap;
            const rows = wordTexture(this.words.subarray(first * POOL_WIDTH, end * POOL_WIDTH));
            renderer.copyTextureToTexture(rows, this.slot.value, null, corner.set(0, first));
            rows.dispose();
            stale.fill(0, first, end);
        }
        this.#isStale = false;
    }
}

export class ThreePools implements PoolHost {
    patchIndices = new Uint32Array(0);
    /** A new one after each resize. */
    caveIndices = new BufferAttribute(new Uint32Array(0), 1);
    /** By their names in the shaders. */
    readonly slots: Record<string, Slot>;
    readonly #textures: Record<keyof typeof NAMES, TexturePool>;

    constructor(createSlot: (texture: Texture) => Slot) {
        const create = () => new TexturePool(createSlot);
        const {caveVertices, heights, blends} = (this.#textures = {
            caveVertices: create(),
            heights: create(),
            blends: create(),
        });
        this.slots = {
            [NAMES.caveVertices]: caveVertices.slot,
            [NAMES.heights]: heights.slot,
            [NAMES.blends]: blends.slot,
        };
    }

    resize(pool: Pool, rows: number): void {
        if (pool === 'patchIndices') {
            this.patchIndices = new Uint32Array(rows * POOL_WIDTH);
        } else if (pool === 'caveIndices') {
            this.caveIndices = new BufferAttribute(new Uint32Array(rows * POOL_WIDTH), 1);
        } else {
            this.#textures[pool].resize(rows);
        }
    }

    write(upload: Upload): void {
        const {pool, first, words} = upload;
        if (pool === 'patchIndices') {
            this.patchIndices.set(words, first);
        } else if (pool === 'caveIndices') {
            this.caveIndices.array.set(words, first);
            this.caveIndices.addUpdateRange(first, words.length);
            this.caveIndices.needsUpdate = true;
        } else {
            this.#textures[pool].write(upload);
        }
    }

    /** Sends the rows of the textures that have changed. */
    upload(renderer: ThreeRenderer): void {
        this.#textures.caveVertices.upload(renderer);
        this.#textures.heights.upload(renderer);
        this.#textures.blends.upload(renderer);
    }

    /** The index buffers go with their geometries. */
    dispose(): void {
        for (const pool of [...Object.keys(NAMES), 'caveIndices'] as Pool[]) {
            this.resize(pool, 0);
        }
    }
}
