// `karst dev --stdio`, which watches the assets and keeps a report current.
import type {VitePluginError} from './error.js';
import {start, withOptionFlags, type Project, type Report, type Running} from './karst.js';
import type {AssetChange} from './types.js';

type Message =
    | {event: 'karst:report'; data: Report}
    | {event: 'ignifx:asset-changed'; data: AssetChange}
    | {event: 'error' | 'karst:errors-cleared'};

export interface WatcherListener {
    /** The report already holds the changes. */
    onReport(report: Report, changes: readonly AssetChange[]): void;
    onDeath(error: VitePluginError): void;
}

export class Watcher {
    readonly #process: Running;
    readonly #listener: WatcherListener;
    readonly #changes: AssetChange[] = [];
    /** One for each report that is still to come. */
    readonly #waiting: (() => void)[] = [];
    #state: 'starting' | 'running' | 'stopped' = 'starting';

    /** Resolves after the first report. */
    static start(project: Project, listener: WatcherListener): Promise<Watcher> {
        return withOptionFlags(project, async (flags) => {
            const watcher = new Watcher(project.root, flags, listener);
            const greeted = new Promise<void>((settle) => watcher.#waiting.push(settle));
            const early = await Promise.race([greeted, watcher.#process.ended]);
            if (early) {
                throw early;
            }
            watcher.#state = 'running';
            return watcher;
        });
    }

    private constructor(root: string, flags: string[], listener: WatcherListener) {
        this.#listener = listener;
        this.#process = start(root, ['dev', '--stdio', ...flags], (line) => {
            if (line.endsWith('}}') && this.#state !== 'stopped') {
                this.#hear(JSON.parse(line) as Message);
            }
        });
        void this.#process.ended.then((error) => {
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
            this.#process.sendLine();
            await Promise.race([answered, this.#process.ended]);
        }
    }

    async stop(): Promise<void> {
        this.#state = 'stopped';
        this.#process.endInput();
        await this.#process.ended;
    }

    #hear(message: Message): void {
        if (message.event === 'karst:report') {
            this.#listener.onReport(message.data, this.#changes.splice(0));
            this.#waiting.shift()?.();
            return;
        }
        if (message.event === 'ignifx:asset-changed') {
            this.#changes.push(message.data);
        }
        if (this.#waiting.length === 0) {
            void this.settle();
        }
    }
}
