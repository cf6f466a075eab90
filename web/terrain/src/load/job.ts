/** Building a terrain, and then a streamed document's tiles, on whichever thread this runs. */
import {CODE, KarstError, toProblem, type Problem} from '../error.js';
import {readBytes} from '../platform/fetching.js';
import * as c from '../wasm/bindings.js';
import {loadLibrary, placedLibraries, type PlacedLibrary} from '../wasm/library.js';
import {pointer, u32, type Address} from '../wasm/marshal.js';
import {Runtime, type Listeners} from '../wasm/runtime.js';
import {fetchFiles, fetchParts, readDocument} from './files.js';
import type {Source} from './source.js';

export interface Built {
    readonly document: Address;
    readonly terrain: Address;
    /** The karst_world, unless the terrain is held whole. */
    readonly world?: Address;
}

export interface Streaming {
    /** paging.wasm */
    readonly paging: WebAssembly.Module;
    readonly budget: number;
    /** A Worker builds the tiles that nobody has edited. */
    readonly buildsElsewhere: boolean;
}

export const STREAM_IT = 'stream it with `loadTerrain(source, {stream: true})`';

/** A document that only a world can hold is refused with the way to open it. */
function readWhole(runtime: Runtime, path: string, text: Uint8Array): Address {
    try {
        return readDocument(runtime, path, text);
    } catch (thrown) {
        if (!(thrown instanceof KarstError) || thrown.code !== CODE.limit) {
            throw thrown;
        }
        readDocument(runtime, path, text, true);
        throw new KarstError(thrown.code, `it is too large to hold whole; ${STREAM_IT}`, thrown);
    }
}

export async function build(runtime: Runtime, source: Source, streaming?: Streaming): Promise<Built> {
    const text = source.text === undefined ? await readBytes(source.location) : new TextEncoder().encode(source.text);
    const document = streaming ? readDocument(runtime, source.path, text, true) : readWhole(runtime, source.path, text);
    await fetchParts(runtime, document, source); // Giving the document its files may call them already.
    await fetchFiles(runtime, document, 'ground', source);
    if (streaming) {
        const {paging, budget, buildsElsewhere} = streaming;
        await loadLibrary(runtime, paging);
        const world = c.karst_document_stream(runtime, document, {budget, buildsElsewhere, threadCount: 0});
        return {document, terrain: c.karst_world_get_terrain(runtime, world), world};
    }
    try {
        return {document, terrain: c.karst_document_build(runtime, document)};
    } catch (thrown) {
        throw thrown instanceof KarstError && thrown.code === CODE.memory
            ? new KarstError(thrown.code, `held whole, it takes more than 2 GiB; ${STREAM_IT}`, thrown)
            : thrown;
    }
}

function buildTile(runtime: Runtime, world: Address, name: string): ArrayBuffer {
    const [bytesAt, sizeAt] = [runtime.scratch, runtime.scratch + pointer.size];
    c.karst_world_build_tile(runtime, world, name, bytesAt, sizeAt);
    const bytes = pointer.read(runtime, bytesAt);
    const tile = runtime.copyOut(bytes, u32.read(runtime, sizeAt));
    runtime.core.free(bytes);
    return tile;
}

/** Where a Worker keeps slow results between visits. */
export interface ResultCache extends NonNullable<Listeners['cache']> {
    /** Once the terrain is built, or has failed. It never rejects. */
    close(): Promise<void>;
}

export interface Job {
    readonly module: WebAssembly.Module;
    readonly source: Source;
    /** When undefined, the Worker uses the browser's store, if it has that. */
    readonly cache: Map<string, Uint8Array> | false | undefined;
    readonly streaming: Streaming | undefined;
}

/** The snapshot is the Worker's whole memory, so the page neither decodes nor erodes anything again. */
export interface Finished {
    readonly built: Built;
    readonly snapshot: Uint8Array;
    readonly libraries: PlacedLibrary[];
    readonly cache: Job['cache'];
}

/** A later version of the document, whose splat rules the Worker is to build by. */
export interface NewRules {
    /** rules.wasm */
    readonly rules: WebAssembly.Module;
    readonly text: Uint8Array;
}

async function replaceRules(runtime: Runtime, {terrain, document}: Built, {rules, text}: NewRules): Promise<boolean> {
    await loadLibrary(runtime, rules);
    const revision = readDocument(runtime, '', text, true);
    const isReplaced = c.web_rules_replace(runtime, terrain, document, revision);
    c.karst_document_destroy(runtime, revision);
    return isReplaced;
}

/** A Worker is sent one job, and then names of tiles, or new rules. Each ends with `done` or `failed`, in the order sent. */
export type WorkerTask = Job | NewRules | string;

export type Reply =
    | {kind: 'unstarted'}
    | {kind: 'progress'; step: string; fraction: number}
    | {kind: 'warning' | 'failed'; problem: Problem}
    | {kind: 'done'; result: Finished | ArrayBuffer | boolean};

/** Returns what a Worker does with each of its tasks. */
export function serveTasks(
    send: (reply: Reply, transfer?: ArrayBuffer[]) => void,
    openStore?: () => Promise<ResultCache | undefined>,
): (task: WorkerTask) => Promise<void> {
    let runtime: Runtime;
    let built: Built;
    let last = Promise.resolve();
    const serve = async (task: WorkerTask) => {
        try {
            if (typeof task === 'string') {
                const tile = buildTile(runtime, built.world ?? 0, task);
                send({kind: 'done', result: tile}, [tile]);
                return;
            }
            if ('rules' in task) {
                send({kind: 'done', result: await replaceRules(runtime, built, task)});
                return;
            }
            runtime = await Runtime.start(task.module);
            const store = task.cache === undefined ? await openStore?.() : undefined;
            runtime.listeners = {
                cache: task.cache || store,
                onProgress(step, fraction) {
                    send({kind: 'progress', step, fraction});
                },
                onWarning(warning) {
                    send({kind: 'warning', problem: toProblem(warning)});
                },
            };
            built = await build(runtime, task.source, task.streaming).finally(() => store?.close());
            const snapshot = runtime.bytes.slice();
            const libraries = placedLibraries(runtime);
            send({kind: 'done', result: {built, snapshot, libraries, cache: task.cache}}, [snapshot.buffer]);
            runtime.listeners = {};
        } catch (thrown) {
            if (!(thrown instanceof KarstError)) {
                throw thrown;
            }
            send({kind: 'failed', problem: toProblem(thrown)});
        }
    };
    return (task) => (last = last.then(serve.bind(null, task)));
}
