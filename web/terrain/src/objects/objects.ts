/** What a game walks among. */
import {compile} from '../platform/fetching.js';
import type {Terrain} from '../terrain/terrain.js';
import {loadLibrary} from '../wasm/library.js';
import {Character, type CharacterOptions} from './character.js';

export class Objects {
    /** @internal */
    constructor(readonly terrain: Terrain) {}

    createCharacter(options: CharacterOptions = {}): Character {
        return new Character(this.terrain, () => 0, options);
    }
}

export async function loadObjects(terrain: Terrain): Promise<Objects> {
    await loadLibrary(terrain.loaded.runtime, await compile(new URL('../wasm/objects.wasm', import.meta.url)));
    return new Objects(terrain);
}
