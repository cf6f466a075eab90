// For a game's tsconfig.json: "types": ["vite/client", "vite-plugin-karst/client"].

declare module 'virtual:ignifx/manifest' {
    import type {AssetManifest} from 'vite-plugin-karst';

    /** What assets.manifest.json holds. */
    export const manifest: AssetManifest;
}

declare module 'virtual:ignifx/scripts' {
    type Script = abstract new (...parameters: never[]) => unknown;

    /** Every exported class with a static `typeId`, by module path. */
    export const scripts: readonly Script[];

    /** Hands `app` the new classes whenever a script is saved. Returns a function that stops this. */
    export function acceptHotReload(app: {
        readonly hotReload: {apply(modules: readonly {readonly types: readonly never[]}[]): unknown};
    }): () => void;
}

interface ImportMetaEnv {
    /** ignifx.settings.json, with the sections of ignifx.config.ts in place of its own. */
    readonly IGNIFX_CONFIG: import('vite-plugin-karst').JsonObject;
}
