/** The files of a document that only drawing needs. */
import {fetchFiles} from '../load/files.js';
import type {Terrain} from '../terrain/terrain.js';
import * as c from '../wasm/bindings.js';

/** Fetches its textures, shaders and models. The reader of `.glb` files is fetched only for a document that has one. */
export function fetchDrawnFiles(terrain: Terrain): Promise<void> {
    const {runtime, document, source} = terrain.loaded;
    return fetchFiles(runtime, document, 'renderer', source, async (bytes, readBeside) =>
        (await import('./glb.js')).convertGlb(bytes, {
            readBeside,
            nodeLevel: (name, inherited) => c.karst_node_level(runtime, name, inherited),
        }),
    );
}
