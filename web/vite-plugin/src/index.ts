export {VitePluginError, type Problem} from './error.js';
export {ignifx, ignifx as karst, type PluginApi} from './plugin.js';
export {EDITOR_SIDECAR_KEYS, scanAssetRoot, type ScannedAsset} from './scan.js';
export {defineConfig} from './settings.js';
export type {AssetChange, AssetManifest, AssetManifestEntry, JsonObject, JsonValue, PluginOptions} from './types.js';
