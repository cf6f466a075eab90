export type JsonValue = string | number | boolean | null | readonly JsonValue[] | JsonObject;

export interface JsonObject {
    readonly [key: string]: JsonValue;
}

/** Paths count from Vite's root. A value outside its domain is IGX-0555. */
export interface PluginOptions {
    /** Scanned recursively. Default "assets". */
    readonly assetRoot?: string | undefined;
    /** Where built assets go inside `build.outDir`. Default "assets/". */
    readonly publicPath?: string | undefined;
    /** Default "assets.manifest.json". */
    readonly manifestFileName?: string | undefined;
    /** By default the first of ignifx.config.ts, .mts, .js and .mjs. `false` loads none. */
    readonly config?: string | false | undefined;
    /** By default ignifx.settings.json, if it exists. `false` loads none. */
    readonly settingsFile?: string | false | undefined;
    /** `false` skips the contents of assets, and the settings' schema. */
    readonly validate?: boolean | undefined;
    /** JSON Schemas: of `ignifx.scene`, of other documents by their `format`, and of the merged settings. */
    readonly schemas?:
        | {
              readonly scene?: object | undefined;
              readonly formats?: Readonly<Record<string, object>> | undefined;
              readonly settings?: object | undefined;
          }
        | undefined;
    /** Hexadecimal digits of SHA-256 in a built name, 4 to 64. Default 8. */
    readonly hashLength?: number | undefined;
    /** The glob behind virtual:ignifx/scripts. By default every .ts file under src/scripts. */
    readonly scripts?: string | undefined;
    /** `false` withholds that group of the files that @ignifx/core publishes. */
    readonly decoders?: {readonly draco?: boolean; readonly meshopt?: boolean; readonly ktx2?: boolean} | undefined;
}

export interface AssetManifestEntry {
    /** The path from the asset root, with forward slashes. */
    readonly address: string;
    readonly url: string;
    readonly bytes: number;
    readonly hash: string;
    readonly type: string;
    readonly groups: readonly string[];
    readonly meta?: JsonObject;
}

export interface AssetManifest {
    readonly format: 'ignifx.manifest';
    readonly formatVersion: 1;
    readonly root: string;
    /** Sorted by address. */
    readonly entries: readonly AssetManifestEntry[];
}

/** The data of the HMR event `ignifx:asset-changed`. */
export interface AssetChange {
    readonly address: string;
    readonly kind: 'added' | 'changed' | 'removed';
    readonly url: string;
}

declare module 'vite/types/customEvent.d.ts' {
    interface CustomEventMap {
        'ignifx:asset-changed': AssetChange;
    }
}
