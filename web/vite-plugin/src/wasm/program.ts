// One run of the karst command as WebAssembly. C blocks and Vite must not, so each of its threads is a Worker.
import {readFileSync} from 'node:fs';
import {availableParallelism} from 'node:os';
import {Worker} from 'node:worker_threads';
import {ERRNO, errnoOf} from './errno.js';
import {SIGNAL, type Message, type Task, type Upload, type WorkerData, type Written} from './messages.js';

/** In pages of 64 KiB, as ../../wasm/Makefile links it. */
const MEMORY = {initial: 512, maximum: 65536, shared: true};
const STACK_MEGABYTES = 16;
/** Each is a Worker, which takes about 10 MB. */
const MOST_THREADS = 8;

export interface Surroundings {
    /** What relative paths count from. */
    readonly folder: string;
    readonly errorsGoToTerminal?: boolean;
    /** To standard output, 1, or standard error, 2. */
    write(stream: number, bytes: Uint8Array): Promise<void> | void;
    /** From standard input. Gives the count, which is 0 at its end. */
    read?(into: Uint8Array): Promise<number>;
    /** An event of the watcher; `data` is JSON. `settled` marks the answer to settle(). */
    hear?(name: string, data: string, settled: boolean): void;
}

/** Gives the Worker its task. */
type IdleWorker = (data: WorkerData) => void;

let compiled: WebAssembly.Module | undefined;

export class Program {
    /** Its exit status, once every thread has gone. Rejects if one of them crashed. */
    readonly ended: Promise<number>;
    readonly #surroundings: Surroundings;
    readonly #shared: Omit<WorkerData, 'task'>;
    readonly #workers: Worker[] = [];
    /** Started, and yet to be given a task. */
    readonly #idle: IdleWorker[];
    #end!: (outcome: number | Error) => void;
    #hasEnded = false;
    readonly #uploads: ((written: Written) => void)[] = [];

    constructor(task: Task, surroundings: Surroundings) {
        this.ended = new Promise<number | Error>((settle) => (this.#end = settle)).then(async (outcome) => {
            this.#hasEnded = true;
            await Promise.all(this.#workers.map((worker) => worker.terminate()));
            if (typeof outcome !== 'number') {
                throw outcome;
            }
            return outcome;
        });
        // A Worker is slow to start. The first does that while this thread compiles, and the others while the first
        // lists the folders or reads the document.
        const threadCount = Math.min(availableParallelism(), MOST_THREADS);
        const first = this.#startWorker();
        compiled ??= new WebAssembly.Module(readFileSync(new URL('karst.wasm', import.meta.url)));
        this.#surroundings = surroundings;
        this.#shared = {
            module: compiled,
            memory: new WebAssembly.Memory(MEMORY),
            signals: new Int32Array(new SharedArrayBuffer(Object.keys(SIGNAL).length * Int32Array.BYTES_PER_ELEMENT)),
            threadCount,
            folder: surroundings.folder,
            errorsGoToTerminal: surroundings.errorsGoToTerminal ?? false,
        };
        first({...this.#shared, task});
        this.#idle = Array.from({length: threadCount - 1}, () => this.#startWorker());
    }

    /** Asks the watcher for a report that holds every change made so far. */
    settle(): void {
        this.#workers[0]?.postMessage('settle');
    }

    /** Has the watcher write one of the editor's files. */
    upload(file: Upload): Promise<Written> {
        this.#workers[0]?.postMessage(file);
        return new Promise((settle) => this.#uploads.push(settle));
    }

    /** As Ctrl-C: the command cleans up, and ends soon. */
    interrupt(): void {
        Atomics.store(this.#shared.signals, SIGNAL.interrupted, 1);
    }

    /** At once, and so only for the watcher, which writes nothing. */
    stop(): void {
        this.#end(0);
    }

    #start(task: Task): void {
        (this.#idle.shift() ?? this.#startWorker())({...this.#shared, task});
    }

    #startWorker(): IdleWorker {
        const hasTask = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
        const worker = new Worker(new URL('worker.cjs', import.meta.url), {
            workerData: hasTask,
            execArgv: [],
            resourceLimits: {stackSizeMb: STACK_MEGABYTES},
            trackUnmanagedFds: false, // One thread may close what another opened.
        });
        this.#workers.push(worker);
        worker.on('error', this.#end).on('message', (message: Message) => {
            if (!this.#hasEnded) {
                this.#obey(message).catch(this.#end);
            }
        });
        return (data) => {
            worker.postMessage(data);
            Atomics.store(hasTask, 0, 1);
            Atomics.notify(hasTask, 0);
        };
    }

    async #obey(message: Message): Promise<void> {
        const surroundings = this.#surroundings;
        switch (message.kind) {
            case 'write':
                return this.#answer(async () => {
                    await surroundings.write(message.stream, message.bytes);
                    return message.bytes.length;
                });
            case 'read':
                return this.#answer(async () => (await surroundings.read?.(message.into)) ?? -ERRNO.EBADF);
            case 'start':
                this.#start(message.task);
                break;
            case 'event':
                surroundings.hear?.(message.name, message.data, message.settled);
                break;
            case 'written':
                this.#uploads.shift()?.(message);
                break;
            case 'exit':
                this.#end(message.status);
        }
    }

    async #answer(count: () => Promise<number>): Promise<void> {
        const answer = await count().catch((thrown: unknown) => -errnoOf(thrown));
        Atomics.store(this.#shared.signals, SIGNAL.answer, answer);
        Atomics.notify(this.#shared.signals, SIGNAL.answer);
    }
}
