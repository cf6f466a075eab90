/** From an address to a runtime that holds the terrain. */
import {startThread} from '#thread';
import {CODE, fromProblem, KarstError, messageOf} from '../error.js';
import {compile} from '../platform/fetching.js';
import * as c from '../wasm/bindings.js';
import type {Address} from '../wasm/marshal.js';
import {Runtime, warnOnConsole} from '../wasm/runtime.js';
import {openWorld} from '../world/open.js';
import {codecUrls} from './codec_urls.js';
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
    /** The karst_world of a baked world. */
    readonly world?: Address;
}

const NO_WORKER =
    "the Worker's script did not load, so the page's own thread builds the terrain; with scripts on another origin, " +
    'a content security policy needs `worker-src blob:` and that origin';

type Finished = Extract<Reply, {kind: 'built'}>;

/** Gives nothing, and a warning, where the page may not start a Worker, as under some content security policies. */
async function buildInWorker(
    job: Job,
    {onProgress, onWarning = warnOnConsole, signal}: LoadOptions,
): Promise<Finished | undefined> {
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
                } else if (reply.kind === 'unstarted') {
                    resolve(undefined);
                    onWarning(new KarstError(CODE.start, NO_WORKER));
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

export async function load(given: string | URL | object, options: LoadOptions): Promise<Loaded> {
    const {onProgress, onWarning, cache, signal} = options;
    const [module, found] = await Promise.all([
        compile(new URL('../wasm/core.wasm', import.meta.url)),
        findSource(given, options),
    ]);
    signal?.throwIfAborted();
    const source = {...found, codecs: codecUrls()};
    const inWorker = (options.worker ?? true) && !source.isWorld;
    const finished = inWorker ? await buildInWorker({module, source, cache}, options) : undefined;
    finished?.cache?.forEach((value, key) => cache?.set(key, value));
    const runtime = await Runtime.start(module, finished?.snapshot);
    runtime.listeners = {onProgress, onWarning, cache};
    const built =
        finished?.built ??
        (await (source.isWorld ? openWorld(runtime, source, options.budget) : build(runtime, source)));
    signal?.throwIfAborted();
    runtime.listeners = {onWarning};
    c.web_terrain_listen(runtime, built.terrain);
    return {...built, runtime, source};
}
