/** Keeping a page's terrain up with the files that are saved under `vite dev`. */
import type {FileMemo} from '../load/files.js';
import type {LoadOptions} from '../load/load.js';
import {addressOf, findSource} from '../load/source.js';
import {readBytes} from '../platform/fetching.js';
import {Terrain} from '../terrain/terrain.js';
import {namedFiles, replaceLookFiles} from './look.js';
import {reviseTerrain} from './revise.js';

const EVENT = 'ignifx:asset-changed';
/** Files that are saved together arrive within this time, and are dealt with together. */
const BURST_MILLISECONDS = 20;

/** What is used of Vite's `import.meta.hot`. */
export interface AssetEvents {
    on(event: typeof EVENT, listener: (change: {address: string}) => void): void;
    off(event: typeof EVENT, listener: (change: {address: string}) => void): void;
}

export interface WatchOptions extends LoadOptions {
    /** Pass `import.meta.hot`. In a build that is undefined, and the terrain is loaded once. */
    hot: AssetEvents | undefined;
}

/** Puts a terrain in the scene. The `previous` one is disposed of afterwards; if this throws, the new one is instead. */
export type ShowTerrain = (terrain: Terrain, previous: Terrain | undefined) => unknown;

class Watcher {
    #shown: Terrain | undefined;
    /** The last load failed or was overtaken, so the files that matter are not known. */
    #isBehind = true;
    #hasTried = false;
    /** Saved, and not yet dealt with. */
    readonly #saved = new Set<string>();
    /** Those of the last attempt, if it failed. The next one takes them up too. */
    #refused: string[] = [];
    #loading: Terrain | undefined;
    #work = Promise.resolve();
    readonly #memo: FileMemo = new Map();

    constructor(
        private readonly source: string | URL | object,
        private readonly options: LoadOptions,
        private readonly show: ShowTerrain,
    ) {}

    /** A load that the save makes useless is stopped. */
    hear(address: string): void {
        this.#saved.add(address.normalize());
        if (this.#shown && this.#shapesGround(address.normalize(), this.#shown)) {
            this.#loading?.dispose();
        }
        void this.catchUp(BURST_MILLISECONDS);
    }

    /** A failure is reported as an uncaught error, which the plugin shows in Vite's overlay. */
    catchUp(delay: number): Promise<void> {
        const due = new Promise((resolve) => setTimeout(resolve, delay));
        return (this.#work = Promise.all([this.#work, due])
            .then(() => this.#redo())
            .catch(reportError));
    }

    async #redo(): Promise<void> {
        const hasNews = this.#saved.size > 0 || !this.#hasTried;
        const saved = [...this.#saved, ...this.#refused];
        const shown = this.#shown;
        this.#saved.clear();
        if (this.options.signal?.aborted || !hasNews) {
            return;
        }
        const shaping = shown ? saved.filter((address) => this.#shapesGround(address, shown)) : [];
        saved.forEach((address) => this.#memo.delete(address));
        this.#refused = saved;
        const isKept = shown && !this.#isBehind && (shaping.length === 0 || (await this.#revise(shown, shaping)));
        await (isKept ? replaceLookFiles(shown, saved) : this.#load());
        this.#refused = [];
    }

    /** Whether the document is all that was saved of the ground's files, and its changes could be made in place. */
    async #revise(terrain: Terrain, shaping: readonly string[]): Promise<boolean> {
        const document = addressOf(terrain.loaded.source.path);
        if (shaping.some((address) => address !== document)) {
            return false;
        }
        const {location} = await findSource(this.source, this.options);
        const text = await readBytes(location);
        return !terrain.isLoaded || reviseTerrain(terrain, text);
    }

    #shapesGround(address: string, terrain: Terrain): boolean {
        if (!terrain.isLoaded) {
            return false; // The game has disposed of it.
        }
        const isBesideModel = this.#memo.get(address) === null;
        return isBesideModel || namedFiles(terrain).some((file) => file.address === address && !file.isLook);
    }

    async #load(): Promise<void> {
        const terrain = (this.#loading = new Terrain());
        this.#isBehind = this.#hasTried = true;
        try {
            await terrain.load(this.source, this.options);
        } catch (thrown) {
            if (terrain.life.aborted || this.options.signal?.aborted) {
                return;
            }
            throw thrown;
        } finally {
            this.#loading = undefined;
        }
        terrain.loaded.source.memo = this.#memo;
        const previous = this.#shown?.isLoaded ? this.#shown : undefined;
        try {
            await this.show(terrain, previous);
        } catch (thrown) {
            terrain.dispose();
            throw thrown;
        }
        this.#shown = terrain;
        this.#isBehind = false;
        previous?.dispose();
    }
}

/**
 * Loads a terrain and calls `show`. Under `vite dev` it then follows saves, until `signal` aborts. A texture, a shader,
 * and the document's splat rules, layers, material and environment are replaced in the terrain that is shown, which keeps
 * its edits. Any other change gives a new terrain, for `show` again. An error there goes to the overlay and leaves the
 * last good terrain; only in a build does this reject.
 */
export async function watchTerrain(
    source: string | URL | object,
    {hot, ...options}: WatchOptions,
    show: ShowTerrain,
): Promise<void> {
    if (!hot) {
        await show(await new Terrain().load(source, options), undefined);
        return;
    }
    const watcher = new Watcher(source, options, show);
    const listener = ({address}: {address: string}) => {
        watcher.hear(address);
    };
    hot.on(EVENT, listener);
    options.signal?.addEventListener('abort', () => {
        hot.off(EVENT, listener);
    });
    await watcher.catchUp(0);
}
