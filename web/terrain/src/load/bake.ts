/** From the index of a baked world to its coarsest ground. */
import {CODE, KarstError} from '../error.js';
import {fetchFiles, fetchLibrary, readDocument} from './files.js';
import type {Built} from './job.js';
import {WORLD_INDEX, type Source} from './source.js';
import {readBytes} from '../platform/fetching.js';
import * as c from '../wasm/bindings.js';
import type {Runtime} from '../wasm/runtime.js';
import {gunzip} from './gzip.js';

const MOST_BYTES = 2 ** 30;

/** Returns a world's budget. */
export function checkBudget(budget = 256 << 20): number {
    if (!(budget >= 1 && budget <= MOST_BYTES)) {
        throw new KarstError(CODE.argument, `a world's budget is in bytes, up to 1 GiB, not ${budget}`);
    }
    return budget;
}

export async function openBake(runtime: Runtime, source: Source, budget: number): Promise<Built> {
    // Unlike a tile, the index keeps its name when the world is baked again. It may need any part of core.
    const [packed] = await Promise.all([
        readBytes(source.location, 'no-cache'),
        ...Object.values(source.parts).map((url) => fetchLibrary(runtime, url)),
    ]);
    const index = await gunzip(packed, MOST_BYTES);
    if (!index) {
        const reason = 'it is damaged, or is not the index of a world; check the address, or bake again';
        throw new KarstError(CODE.worldIndex, reason, {file: source.path});
    }
    const folder = source.path.slice(0, -WORLD_INDEX.length - 1);
    const host = runtime.core.web_host();
    const world = c.karst_world_open(runtime, {index, indexSize: index.length, folder, budget, host});
    const text = runtime.text(c.karst_world_get_info(runtime, world).document);
    const document = readDocument(runtime, source.path, new TextEncoder().encode(text), true);
    await fetchFiles(runtime, document, 'ground', source);
    return {document, terrain: c.karst_world_get_terrain(runtime, world), world};
}
