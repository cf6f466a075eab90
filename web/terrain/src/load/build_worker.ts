/** The page's end of the Worker that builds a terrain, and that stays to build the tiles of a streamed document. */
import {startThread} from '#thread';
import {CODE, fromProblem, KarstError, messageOf} from '../error.js';
import type {Thread} from './thread.js';
import type {Listeners} from '../wasm/runtime.js';
import type {Finished, Job, NewRules, Reply, WorkerTask} from './job.js';

function workerFailure(thrown: unknown): KarstError {
    return new KarstError(CODE.start, `the Worker failed (${messageOf(thrown)}); \`worker: false\` needs none`);
}

export class BuildWorker {
    readonly #thread: Thread;
    /** One for each task that has not ended, oldest first. */
    readonly #open: {resolve(result: unknown): void; reject(reason: unknown): void}[] = [];
    readonly #life = new AbortController();
    #listeners: Listeners = {};

    constructor() {
        try {
            this.#thread = startThread(this.#hear.bind(this), (thrown) => {
                this.stop(workerFailure(thrown));
            });
        } catch (thrown) {
            throw workerFailure(thrown);
        }
    }

    /** Gives nothing where the page may not start a Worker, as under some content security policies. */
    async buildTerrain(job: Job, listeners: Listeners, signal: AbortSignal): Promise<Finished | undefined> {
        const onAbort = () => {
            this.stop(signal.reason);
        };
        signal.addEventListener('abort', onAbort);
        this.#listeners = listeners;
        try {
            return (await this.#ask(job)) as Finished | undefined;
        } finally {
            signal.removeEventListener('abort', onAbort);
            this.#listeners = {};
        }
    }

    async buildTile(name: string): Promise<Uint8Array> {
        return new Uint8Array((await this.#ask(name)) as ArrayBuffer);
    }

    async replaceRules(rules: NewRules): Promise<boolean> {
        return (await this.#ask(rules)) as boolean;
    }

    /** Open and later tasks reject with `reason`. */
    stop(reason?: unknown): void {
        this.#life.abort(reason);
        this.#thread.stop();
        for (const task of this.#open.splice(0)) {
            task.reject(this.#life.signal.reason);
        }
    }

    #ask(task: WorkerTask): Promise<unknown> {
        return new Promise((resolve, reject) => {
            this.#life.signal.throwIfAborted();
            this.#thread.send(task);
            this.#open.push({resolve, reject});
            this.#thread.keepProcessAlive?.(true);
        });
    }

    #hear(reply: Reply): void {
        if (this.#life.signal.aborted) {
            return;
        }
        if (reply.kind === 'progress') {
            this.#listeners.onProgress?.(reply.step, reply.fraction);
        } else if (reply.kind === 'warning') {
            this.#listeners.onWarning?.(fromProblem(reply.problem));
        } else if (reply.kind === 'failed') {
            this.#open.shift()?.reject(fromProblem(reply.problem));
        } else {
            this.#open.shift()?.resolve(reply.kind === 'done' ? reply.result : undefined);
        }
        this.#thread.keepProcessAlive?.(this.#open.length > 0);
    }
}
