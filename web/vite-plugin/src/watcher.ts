// The pipeline's watcher, which keeps a report current.
import type {VitePluginError} from './error.js';
import {start, withOptionsFile, type Project, type Report, type Running} from './karst.js';
import type {AssetChange} from './types.js';
import type {Upload, Written} from './wasm/messages.js';

export interface WatcherListener {
    /** The report already holds the changes. */
    onReport(report: Report, changes: readonly AssetChange[]): void;
    onDeath(error: VitePluginError): void;
}

export class Watcher {
    readonly #running: Running;
    readonly #listener: WatcherListener;
    readonly #changes: AssetChange[] = [];
    /** One for each report that has been asked for. */
    readonly #waiting: (() => void)[] = [];
    #state: 'starting' | 'running' | 'stopped' = 'starting';

    /** Resolves after the first report. */
    static start(project: Project, listener: WatcherListener): Promise<Watcher> {
        return withOptionsFile(project, async (optionsFile) => {
            const watcher = new Watcher(project.root, optionsFile, listener);
            const greeted = new Promise<void>((settle) => watcher.#waiting.push(settle));
            const early = await Promise.race([greeted, watcher.#running.ended]);
            if (early) {
                throw early;
            }
            return watcher;
        });
    }

    private constructor(root: string, optionsFile: string, listener: WatcherListener) {
        this.#listener = listener;
        this.#running = start(root, {kind: 'watch', optionsFile}, this.#hear.bind(this));
        void this.#running.ended.then((error) => {
            if (this.#state === 'running') {
                listener.onDeath(error);
            }
            this.#state = 'stopped';
        });
    }

    /** Resolves once the listener has heard of every change made before the call. */
    async settle(): Promise<void> {
        if (this.#state !== 'stopped') {
            const answered = new Promise<void>((settle) => this.#waiting.push(settle));
            this.#running.program.settle();
            await Promise.race([answered, this.#running.ended]);
        }
    }

    upload(file: Upload): Promise<Written> {
        const failed = this.#running.ended.then(({message}) => ({status: 500, message}));
        return Promise.race([this.#running.program.upload(file), failed]);
    }

    async stop(): Promise<void> {
        this.#state = 'stopped';
        this.#running.program.stop();
        await this.#running.ended;
    }

    #hear(name: string, data: string, settled: boolean): void {
        if (name === 'ignifx:asset-changed') {
            this.#changes.push(JSON.parse(data) as AssetChange);
        } else if (name === 'karst:report' && this.#state !== 'stopped') {
            this.#listener.onReport(JSON.parse(data) as Report, this.#changes.splice(0));
            if (settled || this.#state === 'starting') {
                this.#waiting.shift()?.();
            }
            this.#state = 'running';
        }
    }
}
