import type {ModelConverter} from '../load/files.js';
import * as c from '../wasm/bindings.js';
import type {Runtime} from '../wasm/runtime.js';

/** The reader of `.glb` files is fetched only for a document that has one. */
export function modelConverter(runtime: Runtime): ModelConverter {
    return async (bytes, readBeside) =>
        (await import('./glb.js')).convertGlb(bytes, {
            readBeside,
            nodeLevel: (name, inherited) => c.karst_node_level(runtime, name, inherited),
        });
}
