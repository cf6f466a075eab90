/** Applying a new version of a document's text to its loaded terrain, where the change leaves the ground as it is. */
import {KarstError} from '../error.js';
import {readDocument} from '../load/files.js';
import {compile} from '../platform/fetching.js';
import type {Terrain} from '../terrain/terrain.js';
import * as c from '../wasm/bindings.js';
import {loadLibrary} from '../wasm/library.js';
import type {Address} from '../wasm/marshal.js';
import type {Runtime} from '../wasm/runtime.js';

/** The top-level keys that say how the terrain is drawn. */
const LOOK_KEYS = ['layers', 'material', 'environment'] as const;

/** A document that has been read, and so is valid. */
interface DocumentKeys {
    layers?: {name: string}[];
    splatRules?: unknown;
    material?: {fallback?: unknown};
    environment?: {sea?: {level?: number}};
}

/** The latest revision of each terrain, whose memory its document points into. */
const revisions = new WeakMap<Terrain, Address>();

function keysOf(runtime: Runtime, document: Address): DocumentKeys {
    return JSON.parse(c.web_document_text(runtime, document)) as DocumentKeys;
}

/** All that the ground depends on but its rules. That includes the layers' names, the fallback and the sea's level. */
function groundOf({layers, material, environment, ...rest}: DocumentKeys): string {
    const sea = environment?.sea && [environment.sea.level];
    return JSON.stringify([{...rest, splatRules: undefined}, layers?.map(({name}) => name), material?.fallback, sea]);
}

/** The Worker goes first, so that each tile that is asked for afterwards is built by the new rules. */
async function replaceRules(terrain: Terrain, revision: Address, text: Uint8Array): Promise<boolean> {
    const {runtime, document, terrain: ground, worker} = terrain.loaded;
    const rules = await compile(new URL('../wasm/rules.wasm', import.meta.url));
    await loadLibrary(runtime, rules);
    let isReplaced = ((await worker?.replaceRules({rules, text}).catch(() => false)) ?? true) && terrain.isLoaded;
    if (isReplaced) {
        terrain.announce(false, () => (isReplaced = c.web_rules_replace(runtime, ground, document, revision)));
    }
    return isReplaced;
}

/**
 * Applies the text in place, and tells the listeners of onLookChange() which of `/layers`, `/material` and
 * `/environment` have changed. New splat rules redo the layer weights alone, under the edits, as one change. It gives
 * false when the terrain has to be loaded again: the text changes the ground, names other files, or is not valid. It
 * rejects only when a listener does.
 */
export async function reviseTerrain(terrain: Terrain, text: Uint8Array): Promise<boolean> {
    const {runtime, document, source, world} = terrain.loaded;
    let revision: Address;
    try {
        revision = readDocument(runtime, source.path, text, world !== undefined);
    } catch (thrown) {
        if (thrown instanceof KarstError) {
            return false;
        }
        throw thrown;
    }
    const [before, after] = [keysOf(runtime, document), keysOf(runtime, revision)];
    const differs = (key: keyof DocumentKeys) => JSON.stringify(before[key]) !== JSON.stringify(after[key]);
    const isSameGround =
        groundOf(before) === groundOf(after) && c.web_documents_name_same_files(runtime, document, revision);
    if (!isSameGround || (differs('splatRules') && !(await replaceRules(terrain, revision, text)))) {
        c.karst_document_destroy(runtime, revision);
        return false;
    }
    c.web_document_take_look(runtime, document, revision);
    c.karst_document_destroy(runtime, revisions.get(terrain) ?? 0);
    revisions.set(terrain, revision);
    const changed = LOOK_KEYS.filter(differs);
    for (const listener of changed.length > 0 ? terrain.lookListeners : []) {
        await listener(changed.map((key) => `/${key}`));
    }
    return true;
}
