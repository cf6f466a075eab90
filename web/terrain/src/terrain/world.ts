/** The paging of a world: include/karst/world.h, with fetch() for a bake's tiles and a Worker for a document's. */
import {CODE, KarstError, messageOf} from '../error.js';
import {WORLD_INDEX} from '../load/source.js';
import {readBytes} from '../platform/fetching.js';
import {putPlace, putRay} from './queries.js';
import type {Terrain} from './terrain.js';
import type {Vec3} from '../types.js';
import * as c from '../wasm/bindings.js';
import type {Address} from '../wasm/marshal.js';
import {pause} from '../wasm/runtime.js';
import {gunzip} from '../load/gzip.js';

/** Few enough that a request can still be withdrawn when a focus moves on. */
const MOST_DOWNLOADS = 8;
const MOST_BUILDS = 3;

/** A player, or anything else that needs the ground around it. */
export interface Focus {
    /** In world space. One that is high above the ground needs less. */
    position: Readonly<Vec3>;
    /** Metres of full detail. Each coarser level reaches twice as far. */
    radius: number;
}

/** The state of a world as of its last update. */
export interface WorldInfo {
    readonly levelCount: number;
    /** The most that a height differs from the document's, in metres. */
    readonly precision: number;
    /** In bytes. Only edits take `memory` past `budget`. */
    readonly budget: number;
    readonly memory: number;
    /** Besides the budget: the heights, images and erosion that a document's tiles are built from. */
    readonly sourceMemory: number;
    readonly tileCount: number;
    /** Wanted and still to come. 0 means that all is there. */
    readonly missingCount: number;
    /** Wanted, but missing or damaged. */
    readonly failedCount: number;
    /** The budget ends before the focuses' detail does. */
    readonly shortOfMemory: boolean;
}

/**
 * The streaming of a terrain that holds only the tiles around some focuses. Queries never wait: where a tile is not in
 * memory, a coarser one answers.
 */
export class World {
    readonly #terrain: Terrain;
    readonly #world: Address;
    /** The game's own, each renderer's, and that of each area being loaded. */
    readonly #focuses = new Map<object, readonly Focus[]>();
    /** The tiles being fetched, or built by the Worker. */
    readonly #requests = new Set<Promise<void>>();
    /** The terrain's `info` after an update that left nothing to do, until a focus changes. */
    #settledAt: object | undefined;

    /** @internal */
    constructor(terrain: Terrain, world: Address) {
        this.#terrain = terrain;
        this.#world = world;
    }

    get info(): WorldInfo {
        const {runtime} = this.#terrain.loaded;
        const info: Partial<c.karst_world_info> = c.karst_world_get_info(runtime, this.#world);
        delete info.document;
        return info as WorldInfo;
    }

    /** Replaces the focuses, from the next update on. A renderer keeps one of its own besides. */
    setFocus(...focuses: Focus[]): void {
        this.focusFor(this, focuses);
    }

    /** @internal */
    focusFor(owner: object, focuses: readonly Focus[]): void {
        const {runtime} = this.#terrain.loaded;
        const own = focuses.map(({position: {x, y, z}, radius}) => ({position: {x, y, z}, radius}));
        const all = [...own, ...[...this.#focuses].flatMap(([other, kept]) => (other === owner ? [] : kept))];
        c.karst_world_set_focus(runtime, this.#world, all, all.length);
        this.#settledAt = undefined;
        if (own.length > 0) {
            this.#focuses.set(owner, own);
        } else {
            this.#focuses.delete(owner);
        }
    }

    /**
     * Puts in the tiles that have arrived and the commits that waited for them, and asks for more. It builds at most one
     * tile itself, such as an edited one. Call it once a frame, unless a renderer draws the world.
     */
    update(): void {
        if (this.#terrain.isCommitting) {
            this.#terrain.resumeCommit();
        }
        const {runtime} = this.#terrain.loaded;
        const status = runtime.core.karst_world_update(this.#world, runtime.error);
        if (runtime.changes.length > 0) {
            this.#terrain.announce(false, runtime.check.bind(runtime, status));
        } else {
            runtime.check(status);
        }
        this.#takeRequests();
    }

    /** @internal update(), unless the last one had all its tiles and nothing has changed since. */
    updateIfNeeded(): void {
        const terrain = this.#terrain;
        if (this.#settledAt !== terrain.info || terrain.isCommitting) {
            this.update();
            const {missingCount, shortOfMemory} = this.info;
            this.#settledAt = missingCount === 0 && !shortOfMemory ? terrain.info : undefined;
        }
    }

    /** Updates until the focuses have all that the budget allows. A tile that fails is a warning, and is not waited for. */
    async wait(): Promise<void> {
        await this.updateUntil(() => false);
    }

    /** Updates until a rectangle is at full detail. False when a tile failed; KST-1204 when it exceeds the budget. */
    async loadArea(west: number, south: number, east: number, north: number): Promise<boolean> {
        // Below any ground, as a focus above it asks for less.
        const position = {x: (west + east) / 2, y: -Number.MAX_VALUE, z: (south + north) / 2};
        const {spacingX, spacingZ} = this.#terrain.info;
        const {scale} = this.#terrain.transform;
        const margin = 2 * Math.max(spacingX * scale.x, spacingZ * scale.z);
        const focus = {position, radius: Math.hypot(east - west, north - south) / 2 + margin};
        const isThere = () => this.hasArea(west, south, east, north);
        this.focusFor(focus, [focus]);
        try {
            await this.updateUntil(isThere);
            if (!isThere() && this.info.shortOfMemory) {
                const reason =
                    "that much ground at full detail does not fit the world's `budget`; ask for less, or raise it";
                throw new KarstError(CODE.worldBudget, reason);
            }
            return isThere();
        } finally {
            if (this.#terrain.isLoaded) {
                this.focusFor(focus, []);
            }
        }
    }

    /** Lets the next update ask again for the tiles that failed. */
    retry(): void {
        c.karst_world_retry(this.#terrain.loaded.runtime, this.#world);
        this.#settledAt = undefined;
    }

    /** Each says whether an answer is at full detail, and so the very one that the whole terrain would give. */
    hasPoint(x: number, z: number): boolean {
        return this.hasArea(x, z, x, z);
    }

    hasArea(west: number, south: number, east: number, north: number): boolean {
        const {runtime} = this.#terrain.loaded;
        const opposite = putPlace(runtime, west, south);
        putPlace(runtime, east, north, opposite);
        return runtime.core.karst_world_has_area(this.#world, runtime.scratch, opposite) !== 0;
    }

    /** Ground that the ray passes well above need not be in memory. */
    hasRay(origin: Readonly<Vec3>, direction: Readonly<Vec3>, maxDistance = Infinity): boolean {
        const {runtime, terrain} = this.#terrain.loaded;
        const hit = putRay(runtime, origin, direction, maxDistance);
        runtime.core.karst_raycast(terrain, runtime.scratch, hit);
        return c.karst_world_has_ray(runtime, this.#world, runtime.scratch, hit);
    }

    /** @internal It also ends when no tile is missing, but never while a commit waits. */
    async updateUntil(isDone: () => boolean): Promise<void> {
        this.update();
        while (this.#terrain.isCommitting || (!isDone() && this.info.missingCount > 0)) {
            // With nothing on its way, the tiles that are missing are for the updates to build.
            await (this.#requests.size > 0 ? Promise.race(this.#requests) : pause());
            this.update();
        }
    }

    /** While there are none it makes no garbage. */
    #takeRequests(): void {
        while (this.#terrain.isLoaded) {
            const {runtime, worker} = this.#terrain.loaded;
            if (
                this.#requests.size >= (worker ? MOST_BUILDS : MOST_DOWNLOADS) ||
                !runtime.core.karst_world_next_request(this.#world, runtime.scratch)
            ) {
                return;
            }
            this.#start(c.karst_tile_request.read(runtime, runtime.scratch));
        }
    }

    #start(wanted: c.karst_tile_request): void {
        const request = this.#answer(wanted).then(() => {
            this.#requests.delete(request);
            this.#takeRequests();
        });
        this.#requests.add(request);
    }

    /** Never rejects: a failure goes to C, which warns of it at the next update. */
    async #answer({ticket, size, name}: c.karst_tile_request): Promise<void> {
        const {runtime, source, worker} = this.#terrain.loaded;
        try {
            const folder = source.location.slice(0, source.location.lastIndexOf(WORLD_INDEX));
            const bytes = await (worker ? worker.buildTile(name) : gunzip(await readBytes(folder + name), size));
            if (!bytes) {
                throw new Error('it is cut short or damaged');
            }
            c.karst_world_give_tile(runtime, this.#world, ticket, bytes, bytes.length);
        } catch (thrown) {
            const reason = thrown instanceof KarstError ? thrown.reason : messageOf(thrown);
            c.karst_world_fail_tile(runtime, this.#world, ticket, reason);
        }
    }
}
