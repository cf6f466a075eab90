/** Replacing a texture or a shader of a terrain that is loaded. */
import {addressOf} from '../load/source.js';
import {fetchDrawnFiles} from '../render/files.js';
import type {Terrain} from '../terrain/terrain.js';
import * as c from '../wasm/bindings.js';

export interface NamedFile {
    /** As in the manifest. */
    address: string;
    /** A texture or a shader. Any other file can change what queries answer. */
    isLook: boolean;
    /** Where the document names it, as a JSON pointer. */
    pointer: string;
}

/** The document's numbered files, in order. Its sculpt file and the document itself follow. */
export function namedFiles(terrain: Terrain): NamedFile[] {
    const {runtime, document, source} = terrain.loaded;
    const {core} = runtime;
    const {fileCount} = c.karst_document_get_info(runtime, document);
    const numbered = Array.from({length: fileCount}, (_, i) => core.karst_document_get_file(document, i));
    const files = [...numbered, core.karst_document_get_sculpt(document)].map((file) => {
        const {path, role, pointer} = c.karst_document_file.read(runtime, file);
        const isLook = role === c.KARST_FILE_TEXTURE || role === c.KARST_FILE_SHADER;
        return {address: addressOf(runtime.text(path)), isLook, pointer: runtime.text(pointer)};
    });
    return [...files, {address: addressOf(source.path), isLook: false, pointer: ''}];
}

/** Fetches those of the addresses that the document names, and has whatever draws the terrain take them up. */
export async function replaceLookFiles(terrain: Terrain, addresses: readonly string[]): Promise<void> {
    const pointers: string[] = [];
    for (const [index, {address, isLook, pointer}] of (terrain.isLoaded ? namedFiles(terrain) : []).entries()) {
        if (isLook && addresses.includes(address)) {
            c.web_document_take_back(terrain.loaded.runtime, terrain.loaded.document, index);
            pointers.push(pointer);
        }
    }
    if (pointers.length > 0 && terrain.lookListeners.size > 0) {
        await fetchDrawnFiles(terrain);
        for (const listener of terrain.lookListeners) {
            await listener(pointers);
        }
    }
}
