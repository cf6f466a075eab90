import {dirname, resolve} from 'node:path';
import {existsSync} from 'node:fs';
import {failure, throwErrorAmong} from './error.js';
import {run} from './karst.js';
import type {AssetManifestEntry, JsonObject} from './types.js';

/** The keys of a sidecar that belong to the ignifx editor, and never reach a manifest's `meta`. */
export const EDITOR_SIDECAR_KEYS = Object.freeze(['guid', 'importer', 'source', 'outputs', 'options'] as const);

export interface ScannedAsset extends Omit<AssetManifestEntry, 'url' | 'meta'> {
    readonly filePath: string;
    readonly publish: boolean;
    /** The sidecar but for `groups` and `publish`, the editor's keys included. Null when that is nothing. */
    readonly meta: JsonObject | null;
}

/** Every asset under a folder, unpublished ones too, by address. Their contents are not validated. */
export async function scanAssetRoot(folder: string, {hashLength}: {hashLength?: number} = {}): Promise<ScannedAsset[]> {
    const assetRoot = resolve(folder);
    const root = existsSync(dirname(assetRoot)) ? dirname(assetRoot) : process.cwd();
    const options = {assetRoot, hashLength, validate: false, config: false, settingsFile: false} as const;
    const {problems, assets} = await run({root, options}, 'check');
    if (problems.some(({code}) => code === 'IGX-0550')) {
        throw failure('IGX-0550', folder, 'the asset root is missing or is not a folder');
    }
    // What extensions publish has no bearing on a scan.
    throwErrorAmong(problems.filter(({code}) => code !== 'IGX-0552' && code !== 'IGX-0553'));
    return assets
        .filter(({extension}) => !extension)
        .map(({address, filePath, bytes, hash, type, groups, publish, meta, editor}) => {
            return {address, filePath, bytes, hash, type, groups, publish, meta: editor ? {...editor, ...meta} : meta};
        });
}
