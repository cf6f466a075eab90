/** The paging of a baked world: include/karst/world.h, with fetch() for its reader. */
import {CODE, KarstError, messageOf} from '../error.js';
import {WORLD_INDEX} from '../load/source.js';
import {readBytes} from '../platform/fetching.js';
import {putRay} from '../terrain/queries.js';
import type {Terrain} from '../terrain/terrain.js';
import type {Vec3} from '../types.js';
import {FOCUS} from '../wasm/layout.js';
import {gunzip} from './gzip.js';
import type {OpenWorld} from './open.js';

/** Few enough that a request can still be withdrawn when a focus moves on. */
const MOST_DOWNLOADS = 8;

/** A player, or anything else that needs the ground around it. */
export interface Focus {
    /** In world space. One that is high above the ground needs less. */
    position: Readonly<Vec3>;
    /** Metres of full detail. Each coarser level reaches twice as far. */
    radius: number;
}

/** As of the last update. */
export interface WorldInfo {
    readonly levelCount: number;
    /** The most that a height differs from the document's, in metres. */
    readonly precision: number;
    /** In bytes. `memory` is never above `budget`. */
    readonly budget: number;
    readonly memory: number;
    readonly tileCount: number;
    /** Wanted and still to come. 0 means that all is there. */
    readonly missingCount: number;
    /** Wanted, but missing or damaged. */
    readonly failedCount: number;
    /** The budget ends before the focuses' detail does. */
    readonly shortOfMemory: boolean;
}

/** Queries never wait: where a tile is not in memory, a coarser one answers. */
export class World {
    readonly #terrain: Terrain;
    readonly #open: OpenWorld;
    /** The game's own, each renderer's, and that of each area being loaded. */
    readonly #focuses = new Map<object, readonly Focus[]>();
    readonly #downloads = new Set<Promise<void>>();

    /** @internal */
    constructor(terrain: Terrain, open: OpenWorld) {
        this.#terrain = terrain;
        this.#open = open;
    }

    get info(): WorldInfo {
        const {runtime} = this.#terrain.loaded;
        this.#open.calls.web_world_info(this.#open.address);
        const report = runtime.takeReport();
        return {
            levelCount: report.number(),
            precision: report.number(),
            budget: report.number(),
            memory: report.number(),
            tileCount: report.number(),
            missingCount: report.number(),
            failedCount: report.number(),
            shortOfMemory: report.flag(),
        };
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
        runtime.borrow(all.length * FOCUS.size, (address) => {
            all.forEach(({position, radius}, i) => {
                runtime.view.setFloat64(
                    runtime.putVec3(address + i * FOCUS.size, position) + FOCUS.radius,
                    radius,
                    true,
                );
            });
            runtime.check(
                this.#open.calls.karst_world_set_focus(this.#open.address, address, all.length, runtime.error),
            );
        });
        if (own.length > 0) {
            this.#focuses.set(owner, own);
        } else {
            this.#focuses.delete(owner);
        }
    }

    /** Puts in the tiles that have arrived, and asks for more. Call it once a frame, unless a renderer draws the world. */
    update(): void {
        const {runtime} = this.#terrain.loaded;
        this.#terrain.announce(this.#open.calls.karst_world_update(this.#open.address, runtime.error));
        this.#download();
    }

    /** Updates until the focuses have all that the budget allows. A tile that fails is a warning, and is not waited for. */
    async wait(): Promise<void> {
        await this.#updateUntil(() => false);
    }

    /** Updates until a rectangle is at full detail. False when a tile failed; KST-1204 when it exceeds the budget. */
    async loadArea(west: number, south: number, east: number, north: number): Promise<boolean> {
        const position = {x: (west + east) / 2, y: this.#terrain.bounds().min.y, z: (south + north) / 2};
        const {spacingX, spacingZ} = this.#terrain.info;
        const {scale} = this.#terrain.transform;
        const margin = 2 * Math.max(spacingX * scale.x, spacingZ * scale.z);
        const focus = {position, radius: Math.hypot(east - west, north - south) / 2 + margin};
        const isThere = () => this.hasArea(west, south, east, north);
        this.focusFor(focus, [focus]);
        try {
            await this.#updateUntil(isThere);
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
        this.#terrain.life.throwIfAborted();
        this.#open.calls.karst_world_retry(this.#open.address);
    }

    /** Each says whether an answer is at full detail, and so the very one that the whole terrain would give. */
    hasPoint(x: number, z: number): boolean {
        return this.hasArea(x, z, x, z);
    }

    hasArea(west: number, south: number, east: number, north: number): boolean {
        this.#terrain.life.throwIfAborted();
        return this.#open.calls.web_world_has_area(this.#open.address, west, south, east, north) !== 0;
    }

    /** Ground that the ray passes well above need not be in memory. */
    hasRay(origin: Readonly<Vec3>, direction: Readonly<Vec3>, maxDistance = Infinity): boolean {
        const {runtime, terrain} = this.#terrain.loaded;
        const hit = putRay(runtime, origin, direction, maxDistance);
        runtime.core.karst_raycast(terrain, runtime.scratch, hit);
        return this.#open.calls.karst_world_has_ray(this.#open.address, runtime.scratch, hit) !== 0;
    }

    async #updateUntil(isDone: () => boolean): Promise<void> {
        this.update();
        while (!isDone() && this.#downloads.size > 0 && this.info.missingCount > 0) {
            await Promise.race(this.#downloads);
            this.update();
        }
    }

    #download(): void {
        while (this.#terrain.isLoaded && this.#downloads.size < MOST_DOWNLOADS) {
            const {runtime} = this.#terrain.loaded;
            if (!this.#open.calls.web_world_next_request(this.#open.address, runtime.scratch)) {
                return;
            }
            const report = runtime.takeReport();
            const download = this.#answer(report.number(), report.number(), runtime.text(report.number())).then(() => {
                this.#downloads.delete(download);
                this.#download();
            });
            this.#downloads.add(download);
        }
    }

    /** Never rejects: a failure goes to C, which warns of it at the next update. */
    async #answer(ticket: number, size: number, name: string): Promise<void> {
        const {runtime, source} = this.#terrain.loaded;
        const {address, calls} = this.#open;
        try {
            const folder = source.location.slice(0, source.location.lastIndexOf(WORLD_INDEX));
            const bytes = await gunzip(await readBytes(folder + name), size);
            if (!bytes) {
                throw new Error('it is cut short or damaged');
            }
            runtime.borrow(bytes, (at) => {
                calls.karst_world_give_tile(address, ticket, at, bytes.length);
            });
        } catch (thrown) {
            runtime.borrowText(thrown instanceof KarstError ? thrown.reason : messageOf(thrown), (reason) => {
                calls.karst_world_fail_tile(address, ticket, reason);
            });
        }
    }
}
