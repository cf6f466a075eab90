import type {LoadOptions} from '../load/load.js';
import {World} from './world.js';
import {TerrainScatter} from './scatter.js';

/**
 * One terrain, with a WebAssembly memory of its own. loadTerrain() gives one that is ready; `new Terrain()` gives one
 * to hand around while its load() runs. Use before then is IGX-1609, and use after dispose() is KST-1101.
 */
export class Terrain extends TerrainScatter {
    #world: World | undefined;

    /** Only a streamed document or a baked world has one. */
    get world(): World | undefined {
        const {world} = this.loaded;
        return (this.#world ??= world ? new World(this, world) : undefined);
    }

    /**
     * Waits until every commit so far has landed, and updates a baked world meanwhile. It rejects when one
     * fails, as when the tile under an edit is missing.
     */
    async committed(): Promise<void> {
        const earlier = this.lateFailure;
        await this.fetchingWater;
        if (this.isCommitting) {
            await this.world?.updateUntil(() => true);
        }
        if (this.lateFailure && this.lateFailure !== earlier) {
            throw this.lateFailure;
        }
    }
}

/**
 * Loads a document and the files that shape its ground; textures wait until something draws it. `source` is an
 * address in the manifest, a URL, a path in Node, or the document itself. A baked world's folder ends in a slash,
 * and a large document needs `stream: true`. It rejects with a KarstError.
 */
export function loadTerrain(source: string | URL | object, options?: LoadOptions): Promise<Terrain> {
    return new Terrain().load(source, options);
}
