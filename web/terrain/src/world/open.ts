/** From the index of a baked world to its coarsest ground. */
import {CODE, KarstError} from '../error.js';
import {fetchFiles, PURPOSE, readDocument} from '../load/files.js';
import type {Built} from '../load/job.js';
import {WORLD_INDEX, type Source} from '../load/source.js';
import {compile, readBytes} from '../platform/fetching.js';
import type {Address} from '../wasm/core.js';
import type {Runtime} from '../wasm/runtime.js';
import type {WorldCalls} from '../wasm/world.js';
import {gunzip} from './gzip.js';

const MOST_BYTES = 2 ** 30;

export interface OpenWorld {
    readonly address: Address;
    readonly calls: WorldCalls;
}

export async function openWorld(
    runtime: Runtime,
    source: Source,
    budget = 256 << 20,
): Promise<Built & {world: OpenWorld}> {
    if (!(budget >= 1 && budget <= MOST_BYTES)) {
        throw new KarstError(CODE.argument, `a world's budget is in bytes, up to 1 GiB, not ${budget}`);
    }
    const [module, packed] = await Promise.all([
        compile(new URL('../wasm/world.wasm', import.meta.url)),
        // Unlike a tile, the index keeps its name when the world is baked again.
        readBytes(source.location, 'no-cache'),
    ]);
    const index = await gunzip(packed, MOST_BYTES);
    if (!index) {
        const reason = 'it is damaged, or is not the index of a world; check the address, or bake again';
        throw new KarstError(CODE.worldIndex, reason, {file: source.path});
    }
    const calls = (await runtime.addPart(module)) as unknown as WorldCalls;
    const {core, error} = runtime;
    runtime.borrowText(source.path.slice(0, -WORLD_INDEX.length - 1), (folder) => {
        runtime.check(
            runtime.borrow(index, (at) =>
                calls.web_world_open(at, index.length, folder, budget, core.web_host(), error),
            ),
        );
    });
    const report = runtime.takeReport();
    const [address, terrain, text] = [report.number(), report.number(), runtime.text(report.number())];
    core.web_terrain_listen(terrain);
    const {document, name, scatters} = readDocument(runtime, source.path, new TextEncoder().encode(text), true);
    await fetchFiles(runtime, document, PURPOSE.ground, source);
    return {document, terrain, name, scatters, world: {address, calls}};
}
