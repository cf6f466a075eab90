/** Which chunks a camera sees, and at what level: include/karst/lod.h, for an engine of your own. */
import {CODE, KarstError} from '../error.js';
import type {Conventions, Vec3} from '../types.js';
import * as c from '../wasm/bindings.js';
import type {Address} from '../wasm/marshal.js';
import {conventionBits} from './conventions.js';
import type {Terrain} from './terrain.js';

const VISIBLE = c.WEB_CHUNK_VISIBLE;
const CAMERA = c.karst_chunk_camera.at;

/** Chunks are numbered row by row from the south-west corner. */
export class ChunkView {
    readonly chunkCount: number;
    /** Above 1 keeps detail further out. */
    lodBias = 1;
    #visibleChunks: number;
    #view: Address;
    readonly #states: Uint8Array;
    readonly #statesAt: Address;

    constructor(readonly terrain: Terrain) {
        const {runtime, terrain: address} = terrain.loaded;
        if (terrain.world) {
            const reason =
                'a world has too many chunks to list; draw it with karst-terrain/render, or take chunkMesh() near the player';
            throw new KarstError(CODE.unsupported, reason);
        }
        this.chunkCount = this.#visibleChunks = terrain.info.chunksX * terrain.info.chunksZ;
        this.#states = new Uint8Array(this.chunkCount).fill(VISIBLE);
        this.#statesAt = runtime.allocate(this.chunkCount);
        this.#view = c.karst_chunk_view_create(runtime, address);
    }

    /** Call it each frame, in world space. `viewProjection` is column by column; null turns culling off. */
    update(eye: Readonly<Vec3>, viewProjection: ArrayLike<number> | null, conventions: Conventions = {}): void {
        const {runtime, terrain} = this.terrain.loaded;
        if (!this.#view) {
            throw new KarstError(CODE.disposed, 'the view has been disposed of');
        }
        const {core, view, scratch: camera} = runtime; // Filled in place, as a call for each frame should make no garbage.
        const matrix = viewProjection ? camera + c.karst_chunk_camera.size : 0;
        for (let i = 0; viewProjection && i < 16; i++) {
            view.setFloat32(matrix + 4 * i, viewProjection[i] ?? NaN, true);
        }
        core.karst_chunk_camera_init(camera, c.karst_chunk_camera.size);
        runtime.putVec3(camera + CAMERA.eye, eye);
        view.setUint32(camera + CAMERA.conventions, conventionBits(conventions), true);
        view.setUint32(camera + CAMERA.viewProjection, matrix, true);
        view.setFloat64(camera + CAMERA.lodBias, this.lodBias, true);
        runtime.check(core.karst_chunk_view_update(this.#view, camera, runtime.error));
        core.web_chunk_view_read(this.#view, terrain, this.#statesAt);
        this.#visibleChunks = 0;
        for (let chunk = 0; chunk < this.chunkCount; chunk++) {
            this.#states[chunk] = runtime.view.getUint8(this.#statesAt + chunk);
            this.#visibleChunks += Number(this.isVisible(chunk));
        }
    }

    get visibleChunks(): number {
        return this.#visibleChunks;
    }

    isVisible(chunk: number): boolean {
        return (this.#states[chunk] ?? 0) >= VISIBLE;
    }

    levelOf(chunk: number): number {
        return (this.#states[chunk] ?? 0) % VISIBLE;
    }

    dispose(): void {
        if (this.#view && this.terrain.isLoaded) {
            const {core} = this.terrain.loaded.runtime;
            core.karst_chunk_view_destroy(this.#view);
            core.free(this.#statesAt);
        }
        this.#view = 0;
    }
}
