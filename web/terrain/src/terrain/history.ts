/** Undo and redo for dabs: karst_history of include/karst/sculpt.h. */
import {CODE, KarstError} from '../error.js';
import * as c from '../wasm/bindings.js';
import type {Address} from '../wasm/marshal.js';
import {putDab, type Dab} from './edits.js';
import type {Terrain} from './terrain.js';

/**
 * The strokes that can be undone. Each call only queues edits, which must then be committed and not discarded. A stroke,
 * an undo or a redo cannot start while edits are queued, or while a baked world's commit waits for its tiles.
 */
export class History {
    #history: Address;

    /** The oldest strokes are forgotten past `maxBytes`, but never the newest. */
    constructor(
        readonly terrain: Terrain,
        {maxBytes = 64 << 20}: {maxBytes?: number} = {},
    ) {
        if (!(maxBytes >= 0)) {
            throw new KarstError(CODE.argument, `a history's maxBytes is a number from 0, not ${maxBytes}`);
        }
        const {runtime} = terrain.loaded;
        this.#history = c.karst_history_create(runtime, Math.min(maxBytes, 2 ** 31), runtime.core.web_host());
    }

    /** As `terrain.dab()`. It starts a stroke or adds to the open one, and what was undone can no longer be redone. */
    dab(dab: Dab): void {
        const {runtime, terrain} = this.terrain.loaded;
        this.#check(runtime.core.karst_history_dab(this.address, terrain, putDab(this.terrain, dab), runtime.error));
    }

    endStroke(): void {
        this.terrain.loaded.runtime.core.karst_history_end_stroke(this.address);
    }

    /** Each ends the open stroke, and does nothing when its count is 0. */
    undo(): void {
        const {runtime, terrain} = this.terrain.loaded;
        this.#check(runtime.core.karst_history_undo(this.address, terrain, runtime.error));
    }

    redo(): void {
        const {runtime, terrain} = this.terrain.loaded;
        this.#check(runtime.core.karst_history_redo(this.address, terrain, runtime.error));
    }

    get undoCount(): number {
        return this.terrain.loaded.runtime.core.karst_history_undo_count(this.address);
    }

    get redoCount(): number {
        return this.terrain.loaded.runtime.core.karst_history_redo_count(this.address);
    }

    dispose(): void {
        if (this.terrain.isLoaded) {
            this.terrain.loaded.runtime.core.karst_history_destroy(this.#history);
        }
        this.#history = 0;
    }

    /** @internal */
    get address(): Address {
        if (!this.#history) {
            throw new KarstError(CODE.disposed, 'the history has been disposed of');
        }
        return this.#history;
    }

    #check(status: number): void {
        try {
            this.terrain.loaded.runtime.check(status);
        } catch (thrown) {
            const isTooSoon = thrown instanceof KarstError && thrown.reason.includes('still queued');
            throw isTooSoon && this.terrain.isCommitting
                ? new KarstError(thrown.code, 'the last commit still waits for a download; `await terrain.committed()`')
                : thrown;
        }
    }
}
