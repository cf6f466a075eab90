/** Building a terrain, on whichever thread this runs. */
import {KarstError, toProblem, type Problem} from '../error.js';
import {readBytes} from '../platform/fetching.js';
import * as c from '../wasm/bindings.js';
import type {Address} from '../wasm/marshal.js';
import {Runtime} from '../wasm/runtime.js';
import {fetchFiles, readDocument} from './files.js';
import type {Source} from './source.js';

export interface Built {
    readonly document: Address;
    readonly terrain: Address;
}

export async function build(runtime: Runtime, source: Source): Promise<Built> {
    const text = source.text === undefined ? await readBytes(source.location) : new TextEncoder().encode(source.text);
    const document = readDocument(runtime, source.path, text);
    await fetchFiles(runtime, document, 'ground', source);
    return {document, terrain: c.karst_document_build(runtime, document)};
}

export interface Job {
    readonly module: WebAssembly.Module;
    readonly source: Source;
    readonly cache: Map<string, Uint8Array> | undefined;
}

export type Reply =
    | {kind: 'unstarted'}
    | {kind: 'progress'; step: string; fraction: number}
    | {kind: 'warning' | 'failed'; problem: Problem}
    | {kind: 'built'; built: Built; snapshot: Uint8Array; cache: Job['cache']};

/** The whole life of a Worker. */
export async function runJob(job: Job, send: (reply: Reply, transfer?: ArrayBuffer[]) => void): Promise<void> {
    try {
        const runtime = await Runtime.start(job.module);
        runtime.listeners = {
            cache: job.cache,
            onProgress(step, fraction) {
                send({kind: 'progress', step, fraction});
            },
            onWarning(warning) {
                send({kind: 'warning', problem: toProblem(warning)});
            },
        };
        const built = await build(runtime, job.source);
        const snapshot = runtime.bytes.slice();
        send({kind: 'built', built, snapshot, cache: job.cache}, [snapshot.buffer]);
    } catch (thrown) {
        if (!(thrown instanceof KarstError)) {
            throw thrown;
        }
        send({kind: 'failed', problem: toProblem(thrown)});
    }
}
