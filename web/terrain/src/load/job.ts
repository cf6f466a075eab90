/** Building a terrain, on whichever thread this runs. */
import {KarstError, toProblem, type Problem} from '../error.js';
import {compile, readBytes} from '../platform/fetching.js';
import type {Address} from '../wasm/core.js';
import {Runtime} from '../wasm/runtime.js';
import {fetchFiles, PURPOSE, readDocument} from './files.js';
import type {Source} from './source.js';

export interface Built {
    readonly document: Address;
    readonly terrain: Address;
    readonly name: string;
    readonly scatters: boolean;
}

async function addErosion(runtime: Runtime, url: string): Promise<void> {
    const exports = await runtime.addPart(await compile(new URL(url)));
    runtime.erode = exports.karst_simulate_erosion as Runtime['erode'];
}

export async function build(runtime: Runtime, {source, erosionUrl}: Job): Promise<Built> {
    const text = source.text === undefined ? await readBytes(source.location) : new TextEncoder().encode(source.text);
    const {document, name, erodes, scatters} = readDocument(runtime, source.path, text);
    await Promise.all([
        fetchFiles(runtime, document, PURPOSE.ground, source),
        erodes && addErosion(runtime, erosionUrl),
    ]);
    runtime.check(runtime.core.web_document_build(document, runtime.error));
    return {document, terrain: runtime.takeReport().number(), name, scatters};
}

export interface Job {
    readonly module: WebAssembly.Module;
    readonly erosionUrl: string;
    readonly source: Source;
    readonly cache: Map<string, Uint8Array> | undefined;
}

export type Reply =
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
        const built = await build(runtime, job);
        const snapshot = runtime.snapshot();
        send({kind: 'built', built, snapshot, cache: job.cache}, [snapshot.buffer]);
    } catch (thrown) {
        if (!(thrown instanceof KarstError)) {
            throw thrown;
        }
        send({kind: 'failed', problem: toProblem(thrown)});
    }
}
