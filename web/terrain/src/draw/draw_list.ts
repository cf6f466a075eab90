/** What to draw for a camera, and what to upload first: include/karst/draw.h, for an engine of your own. */
import {CODE, KarstError} from '../error.js';
import {compile} from '../platform/fetching.js';
import {fetchDrawnFiles} from '../render/files.js';
import type {Terrain} from '../terrain/terrain.js';
import {vec3} from '../types.js';
import * as c from '../wasm/bindings.js';
import {loadLibrary} from '../wasm/library.js';
import type {Address} from '../wasm/marshal.js';
import {pause, type Runtime} from '../wasm/runtime.js';
import type {Focus, World} from '../terrain/world.js';
import {DrawFrame} from './frame.js';
import {PoolHosts, type PoolHost} from './pools.js';
import {readPrototype, type Prototype} from './prototypes.js';
import {StoredView, type DrawView} from './view.js';

/** @experimental */
export interface DrawListOptions {
    /** Whether to list the document's scatter; default true. */
    scatter?: boolean;
    /** Whether to list lakes and rivers; default true. */
    water?: boolean;
    /** The most rows of each pool, from 256 to 16384; a row is 8 KiB. Keep them within the GPU's texture size. */
    heightRows?: number;
    blendRows?: number;
    caveRows?: number;
}

const FRAME = c.karst_draw_frame.at;
/** The focus follows the eye in steps of this share of its radius, as each has the world plan its tiles again. */
const FOCUS_STEP = 1 / 256;
const hostsOf = new WeakMap<Runtime, PoolHosts>();

/** @experimental */
export class DrawList {
    /** Change it in place, and call update(). */
    readonly view: DrawView;
    readonly frame = new DrawFrame();
    /** By entry; undefined for one that is not drawn. */
    readonly prototypes: (Prototype | undefined)[] = [];
    readonly #hosts: PoolHosts;
    readonly #id: number;
    #list: Address;
    readonly #stored: StoredView;
    readonly #frameAt: Address;
    #scatter: Address = 0;
    readonly #prototypesAt: Address[] = [];
    #version = 0;
    #focus: Focus = {position: vec3(), radius: 0};

    /** @internal */
    constructor(
        readonly terrain: Terrain,
        hosts: PoolHosts,
        host: PoolHost,
        rows: Omit<DrawListOptions, 'scatter'>,
    ) {
        const {runtime, terrain: ground} = terrain.loaded;
        this.#hosts = hosts;
        this.#id = hosts.add(host);
        this.#list = c.web_draw_list_create(runtime, ground, rows, this.#id);
        this.#stored = new StoredView(runtime);
        this.view = this.#stored.read();
        this.#frameAt = runtime.core.karst_draw_list_get_frame(this.#list);
    }

    /** @internal */
    async addScatter(): Promise<void> {
        const {runtime, terrain, document} = this.terrain.loaded;
        const {entryCount} = c.karst_scatter_desc.read(runtime, c.karst_document_get_info(runtime, document).scatter);
        this.#scatter = c.web_scatter_create(runtime, terrain, document);
        for (let i = 0; i < entryCount; i++) {
            await pause(); // Drawing an entry's impostors takes a while.
            const {entry} = c.karst_scatter_get_info(this.terrain.loaded.runtime, this.#scatter, i);
            const settings = c.karst_scatter_entry.read(runtime, entry);
            const address = settings.model || settings.mesh ? c.karst_prototype_create(runtime, entry, 0) : 0;
            this.#prototypesAt.push(address);
            this.prototypes.push(address ? readPrototype(runtime, address, settings) : undefined);
        }
        runtime.withTemporaries(() => {
            const prototypes = runtime.temporary(new Uint32Array(this.#prototypesAt));
            c.karst_draw_list_set_scatter(runtime, this.#list, this.#scatter, prototypes);
        });
    }

    /** Reads `prototypes` again for the entries whose images are among these JSON pointers, as onLookChange() gives them. */
    reloadImages(pointers: readonly string[]): void {
        const {runtime, document} = this.terrain.loaded;
        const {entries} = c.karst_scatter_desc.read(runtime, c.karst_document_get_info(runtime, document).scatter);
        this.prototypes.forEach((last, i) => {
            if (last && pointers.some((pointer) => pointer.startsWith(`/scatter/${i}/`))) {
                const entry = entries + i * c.karst_scatter_entry.size;
                const address = c.karst_prototype_create(runtime, entry, 0);
                const {images, impostors} = readPrototype(runtime, address, c.karst_scatter_entry.read(runtime, entry));
                c.karst_prototype_destroy(runtime, address);
                this.prototypes[i] = {...last, images, impostors};
            }
        });
    }

    /**
     * Catches up with the terrain, uploads what `view` needs, and returns whether `frame` has changed. It also updates a
     * world, and keeps a focus on the eye. While nothing changes it makes no garbage.
     */
    update(): boolean {
        const {runtime} = this.terrain.loaded;
        if (!this.#list) {
            throw new KarstError(CODE.disposed, 'the draw list has been disposed of');
        }
        this.terrain.world?.updateIfNeeded();
        this.#stored.write(this.view);
        const status = runtime.core.karst_draw_list_update(this.#list, this.#stored.address, runtime.error);
        const version = runtime.view.getUint32(this.#frameAt + FRAME.version, true);
        const changed = version !== this.#version;
        this.#version = version;
        if (changed) {
            this.frame.read(runtime, this.#frameAt);
        }
        runtime.check(status);
        this.#hosts.rethrow();
        if (changed && this.terrain.world) {
            this.#moveFocus(this.terrain.world);
        }
        return changed;
    }

    #moveFocus(world: World): void {
        const {runtime} = this.terrain.loaded;
        const [focus, {at}] = [this.#frameAt + FRAME.focus, c.karst_focus];
        const position = runtime.getVec3(focus + at.position, vec3());
        const radius = runtime.view.getFloat64(focus + at.radius, true);
        const {position: last, radius: lastRadius} = this.#focus;
        const step = Math.hypot(position.x - last.x, position.y - last.y, position.z - last.z, radius - lastRadius);
        if (step > FOCUS_STEP * radius) {
            world.focusFor(this, [(this.#focus = {position, radius})]);
        }
    }

    /** The host frees its pools itself. */
    dispose(): void {
        if (this.#list && this.terrain.isLoaded) {
            const {runtime} = this.terrain.loaded;
            this.terrain.world?.focusFor(this, []);
            c.karst_draw_list_destroy(runtime, this.#list);
            for (const prototype of this.#prototypesAt) {
                c.karst_prototype_destroy(runtime, prototype);
            }
            c.karst_scatter_destroy(runtime, this.#scatter);
            runtime.core.free(this.#stored.address);
        }
        this.#hosts.hosts.delete(this.#id);
        this.#list = 0;
    }
}

/** @internal */
export async function loadDrawLibrary(runtime: Runtime): Promise<PoolHosts> {
    const hosts = hostsOf.get(runtime) ?? new PoolHosts(runtime);
    hostsOf.set(runtime, hosts);
    await loadLibrary(runtime, await compile(new URL('../wasm/draw.wasm', import.meta.url)), hosts.imports);
    return hosts;
}

/**
 * `host` hears of the first pools before this resolves.
 * @experimental
 */
export async function createDrawList(
    terrain: Terrain,
    host: PoolHost,
    {scatter = true, ...rows}: DrawListOptions = {},
): Promise<DrawList> {
    const [hosts] = await Promise.all([loadDrawLibrary(terrain.loaded.runtime), scatter && fetchDrawnFiles(terrain)]);
    const list = new DrawList(terrain, hosts, host, rows);
    try {
        hosts.rethrow();
        if (scatter) {
            await list.addScatter();
        }
    } catch (thrown) {
        list.dispose();
        throw thrown;
    }
    return list;
}
