/** From an address to a runtime that holds the terrain. */
import {startThread} from '#thread';
import {CODE, fromProblem, KarstError, messageOf} from '../error.js';
import {compile} from '../platform/fetching.js';
import {Runtime, warnOnConsole} from '../wasm/runtime.js';
import type {ScatterCalls} from '../wasm/scatter.js';
import {openWorld, type OpenWorld} from '../world/open.js';
import {build, type Built, type Job, type Reply} from './job.js';
import {findSource, type Source, type SourceOptions} from './source.js';

export interface LoadOptions extends SourceOptions {
    /** Told how far, from 0 to 1, each slow step has come. */
    onProgress?: (step: string, fraction: number) => void;
    /** Told of input that is accepted but is probably a mistake, also after loading. By default the console is. */
    onWarning?: (warning: KarstError) => void;
    /** Stops the loading, which then rejects with the signal's reason. */
    signal?: AbortSignal;
    /** Default true. False builds the terrain on this thread, which it blocks meanwhile. */
    worker?: boolean;
    /** Keeps eroded ground, so that a later load with the same map need not erode it again. */
    cache?: Map<string, Uint8Array>;
    /** Bytes that a baked world's tiles may take; default 256 MiB. */
    budget?: number;
}

export interface Loaded extends Built {
    readonly runtime: Runtime;
    readonly source: Source;
    /** Only where the document has scatter. */
    readonly scatterCalls: ScatterCalls | undefined;
    /** Only for a baked world. */
    readonly world?: OpenWorld;
}

type Finished = Extract<Reply, {kind: 'built'}>;

async function buildInWorker(
    job: Job,
    {onProgress, onWarning = warnOnConsole, signal}: LoadOptions,
): Promise<Finished> {
    const over = new AbortController();
    let stop: (() => void) | undefined;
    try {
        return await new Promise((resolve, reject) => {
            const onReply = (reply: Reply) => {
                if (over.signal.aborted) {
                    return;
                }
                if (reply.kind === 'built') {
                    resolve(reply);
                } else if (reply.kind === 'progress') {
                    onProgress?.(reply.step, reply.fraction);
                } else {
                    (reply.kind === 'warning' ? onWarning : reject)(fromProblem(reply.problem));
                }
            };
            const onError = (thrown: unknown) => {
                reject(
                    new KarstError(
                        CODE.start,
                        `the Worker failed (${messageOf(thrown)}); \`worker: false\` needs none`,
                    ),
                );
            };
            const onAbort = () => {
                reject(signal?.reason as Error);
            };
            signal?.addEventListener('abort', onAbort, {signal: over.signal});
            try {
                stop = startThread(job, onReply, onError);
            } catch (thrown) {
                onError(thrown);
            }
        });
    } finally {
        over.abort();
        stop?.();
    }
}

async function addScatter(runtime: Runtime): Promise<ScatterCalls> {
    const module = await compile(new URL('../wasm/scatter.wasm', import.meta.url));
    return (await runtime.addPart(module)) as unknown as ScatterCalls;
}

export async function load(given: string | URL | object, options: LoadOptions): Promise<Loaded> {
    const {onProgress, onWarning, cache, signal} = options;
    const [module, source] = await Promise.all([
        compile(new URL('../wasm/core.wasm', import.meta.url)),
        findSource(given, options),
    ]);
    signal?.throwIfAborted();
    const job = {module, source, cache, erosionUrl: new URL('../wasm/erosion.wasm', import.meta.url).href};
    let runtime: Runtime, built: Built;
    if ((options.worker ?? true) && !source.isWorld) {
        const finished = await buildInWorker(job, options);
        finished.cache?.forEach((value, key) => cache?.set(key, value));
        runtime = await Runtime.start(module, finished.snapshot);
        built = finished.built;
    } else {
        runtime = await Runtime.start(module);
        runtime.listeners = {onProgress, onWarning, cache};
        built = await (source.isWorld ? openWorld(runtime, source, options.budget) : build(runtime, job));
    }
    const scatterCalls = built.scatters ? await addScatter(runtime) : undefined;
    signal?.throwIfAborted();
    runtime.listeners = {onWarning};
    return {...built, runtime, source, scatterCalls};
}
