/** The files of a document that only drawing needs. */
import {fetchFiles} from '../load/files.js';
import type {Terrain} from '../terrain/terrain.js';
import {modelConverter} from './model_converter.js';

/** Fetches its textures, shaders and models. */
export function fetchDrawnFiles(terrain: Terrain): Promise<void> {
    const {runtime, document, source} = terrain.loaded;
    return fetchFiles(runtime, document, 'renderer', source, modelConverter(runtime));
}
