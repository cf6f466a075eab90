/** From an address to a runtime that holds the terrain. */
import {CODE, KarstError} from '../error.js';
import {compile} from '../platform/fetching.js';
import * as c from '../wasm/bindings.js';
import {loadLibrary, restoreLibraries} from '../wasm/library.js';
import {Runtime, warnOnConsole} from '../wasm/runtime.js';
import {checkBudget, openBake} from './bake.js';
import {BuildWorker} from './build_worker.js';
import {codecUrls, partUrls} from './codec_urls.js';
import {fetchPngUnpacker} from './images.js';
import {build, type Built} from './job.js';
import {findSource, type Source, type SourceOptions} from './source.js';

export interface LoadOptions extends SourceOptions {
    /** Told how far, from 0 to 1, each slow step has come. */
    onProgress?: (step: string, fraction: number) => void;
    /** Told of input that is accepted but is probably a mistake, also after loading. By default the console is. */
    onWarning?: (warning: KarstError) => void;
    /** Stops the loading, which then rejects with the signal's reason. */
    signal?: AbortSignal;
    /**
     * Default false. True opens a document as a world, whose tiles are built as they are needed: see `terrain.world`.
     * A baked folder is always a world.
     */
    stream?: boolean;
    /** Default true. False builds the terrain, and a streamed document's tiles, on this thread, which that blocks. */
    worker?: boolean;
    /**
     * Where eroded ground is kept, so that a later load need not erode it again. By default a page's Worker keeps it in
     * IndexedDB. False is nowhere.
     */
    cache?: Map<string, Uint8Array> | false;
    /** Bytes that a world's tiles may take; default 256 MiB. */
    budget?: number;
}

export interface Loaded extends Built {
    readonly runtime: Runtime;
    readonly source: Source;
    /** It builds the tiles of a streamed document. */
    readonly worker: BuildWorker | undefined;
}

const NO_WORKER =
    "the Worker's script did not load, so the page's own thread builds the terrain; with scripts on another origin, " +
    'a content security policy needs `worker-src blob:` and that origin';

/** A terrain that is dropped without dispose() must not leave its Worker running. */
const workersByRuntime = /* @__PURE__ */ new FinalizationRegistry<BuildWorker>((worker) => {
    worker.stop();
});

export async function load(given: string | URL | object, options: LoadOptions, signal: AbortSignal): Promise<Loaded> {
    const {onProgress, onWarning = warnOnConsole, cache} = options;
    const compilePaging = () => compile(new URL('../wasm/paging.wasm', import.meta.url));
    const [module, found] = await Promise.all([
        compile(new URL('../wasm/core.wasm', import.meta.url)),
        findSource(given, options),
        fetchPngUnpacker(codecUrls()),
        options.stream && compilePaging(),
    ]);
    const source = {...found, codecs: codecUrls(), parts: partUrls()};
    const streaming =
        options.stream || source.isBake
            ? {budget: checkBudget(options.budget), paging: await compilePaging(), buildsElsewhere: true}
            : undefined;
    signal.throwIfAborted();
    const job = {module, source, cache, streaming};
    const worker = (options.worker ?? true) && !source.isBake ? new BuildWorker() : undefined;
    let kept: BuildWorker | undefined;
    try {
        const finished = await worker?.buildTerrain(job, {onProgress, onWarning}, signal);
        if (worker && !finished) {
            onWarning(new KarstError(CODE.start, NO_WORKER));
        }
        if (cache && finished?.cache) {
            finished.cache.forEach((value, key) => cache.set(key, value));
        }
        const runtime = await Runtime.start(module, finished?.snapshot);
        runtime.listeners = {onProgress, onWarning, cache: cache || undefined};
        await restoreLibraries(runtime, finished?.libraries ?? []);
        if (streaming && source.isBake) {
            await loadLibrary(runtime, streaming.paging);
        }
        const built =
            finished?.built ??
            (await (streaming && source.isBake
                ? openBake(runtime, source, streaming.budget)
                : build(runtime, source, streaming && {...streaming, buildsElsewhere: false})));
        signal.throwIfAborted();
        runtime.listeners = {onWarning};
        c.web_terrain_listen(runtime, built.terrain);
        if (worker && finished?.built.world) {
            kept = worker;
            workersByRuntime.register(runtime, worker);
        }
        return {...built, runtime, source, worker: kept};
    } finally {
        if (!kept) {
            worker?.stop();
        }
    }
}
