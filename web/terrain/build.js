// After tsc: puts the WebAssembly from build/wasm/ into dist/, and bundles the Worker, fast-png, glTF Transform,
// geotiff.js and the viewer of `karst dev`.
import {copyFileSync, cpSync, rmSync} from 'node:fs';
import {fileURLToPath} from 'node:url';
import {build} from 'vite';

const built = '../../build';

cpSync(`${built}/wasm/shipped`, 'dist/wasm', {recursive: true});
copyFileSync(`${built}/wasm/glue/render.mjs`, 'dist/render/glue.js');
copyFileSync(fileURLToPath(import.meta.resolve('@cwasm/jpeg-turbo/jpeg-turbo.wasm')), 'dist/load/jpeg.wasm');
copyFileSync(fileURLToPath(import.meta.resolve('@cwasm/webp/webp.wasm')), 'dist/load/webp.wasm');

await build({
    configFile: false,
    logLevel: 'error',
    build: {
        lib: {entry: 'dist/load/tiff.js', formats: ['es'], fileName: 'load/tiff'},
        emptyOutDir: false,
        license: {fileName: 'licenses/geotiff.md'},
        rolldownOptions: {output: {minify: true, codeSplitting: false}},
    },
});

/** @type {(name: string, licenses: string, output?: string) => Promise<unknown>} Makes a script import nothing. */
const bundle = (name, licenses, output = name) =>
    build({
        configFile: false,
        logLevel: 'warn',
        build: {
            lib: {entry: `dist/${name}.js`, formats: ['es'], fileName: output},
            emptyOutDir: false,
            license: {fileName: `licenses/${licenses}.md`},
            rolldownOptions: {external: /^node:/, output: {minify: true}},
        },
    });

await bundle('render/gltf_transform', 'gltf-transform');
await bundle('load/png_pixels', 'fast-png', 'load/png_unpacker');
await bundle('platform/worker.browser', 'worker');

await build({
    root: 'viewer',
    base: './',
    configFile: false,
    logLevel: 'warn',
    build: {
        outDir: '../dist/site',
        assetsDir: '',
        emptyOutDir: true,
        modulePreload: false,
        license: {fileName: 'licenses.md'},
    },
});
rmSync('dist/viewer', {recursive: true});

// Where build/bin/karst looks for it.
rmSync(`${built}/share/karst/viewer`, {recursive: true, force: true});
cpSync('dist/site', `${built}/share/karst/viewer`, {recursive: true});
