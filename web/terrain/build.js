// After tsc: puts the WebAssembly from build/wasm/ into dist/, and bundles the Worker, fast-png, glTF Transform,
// geotiff.js and the editor that the dev servers serve.
import {createHash} from 'node:crypto';
import {copyFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {homedir} from 'node:os';
import {fileURLToPath} from 'node:url';
import {build} from 'vite';
import {importNaga, nagaFolder, readSources} from '../../src/wgsl/translate/files.mjs';
import {LIBRARIES, translateLibrary} from '../../src/wgsl/translate/translate.mjs';

const built = '../../build';

cpSync(`${built}/wasm/shipped`, 'dist/wasm', {recursive: true});
copyFileSync(`${built}/wasm/glue/render.mjs`, 'dist/render/glue.js');
copyFileSync(fileURLToPath(import.meta.resolve('@cwasm/jpeg-turbo/jpeg-turbo.wasm')), 'dist/load/jpeg.wasm');
copyFileSync(fileURLToPath(import.meta.resolve('@cwasm/webp/webp.wasm')), 'dist/load/webp.wasm');

// The shader libraries in GLSL, and what makes them again with a surface file.
const nagaParent = `${process.env.KARST_DEPS ?? `${homedir()}/.cache/karst`}/naga`;
const naga = await importNaga(nagaParent);
/** @type {(make: (library: (typeof LIBRARIES)[string]) => unknown) => string} */
const byLibrary = (make) =>
    JSON.stringify(Object.fromEntries(Object.entries(LIBRARIES).map(([name, library]) => [name, make(library)])));
const translated = byLibrary((library) => ({
    vertex: translateLibrary(naga, library, readSources(library), 'vertex', 'glsl300es'),
    fragment: translateLibrary(naga, library, readSources(library), 'fragment', 'glsl300es'),
}));
writeFileSync('dist/shading/glsl.js', `export const TRANSLATED = ${translated};\n`);
writeFileSync(
    'dist/shading/translator.js',
    `export * from './translate.js';
export const importNaga = () => import('./naga/index.js');
export const SOURCES = ${byLibrary(readSources)};\n`,
);
copyFileSync('../../src/wgsl/translate/translate.mjs', 'dist/shading/translate.js');
cpSync(`${nagaFolder(nagaParent)}/dist`, 'dist/shading/naga', {
    recursive: true,
    filter: (path) => !path.endsWith('.ts'),
});
cpSync(`${nagaFolder(nagaParent)}/LICENSE-MIT`, 'dist/licenses/naga.txt');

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

const wasmHash = readdirSync('dist/wasm')
    .filter((name) => name.endsWith('.wasm'))
    .sort()
    .reduce((hash, name) => hash.update(readFileSync(`dist/wasm/${name}`)), createHash('sha256'))
    .digest('base64url');

/** @type {(name: string, licenses: string) => Promise<unknown>} Makes a script import nothing. */
const bundle = (name, licenses) =>
    build({
        configFile: false,
        logLevel: 'warn',
        define: {KARST_BUILD: JSON.stringify(wasmHash.slice(0, 16))},
        build: {
            lib: {entry: `dist/${name}.js`, formats: ['es'], fileName: name},
            emptyOutDir: false,
            license: {fileName: `licenses/${licenses}.md`},
            rolldownOptions: {external: /^node:/, output: {minify: true}},
        },
    });

await bundle('render/gltf_transform', 'gltf-transform');
await bundle('load/png_pixels', 'fast-png');
await bundle('load/worker.browser', 'worker');

const debugViews = readFileSync('../../src/render/shaders/debug.wgsl', 'utf8');
const [, palette] = /const PALETTE = array\((.*?)\);/s.exec(debugViews);

await build({
    root: 'viewer',
    define: {KARST_PALETTE: `[${palette.replaceAll('vec3f(', '[').replaceAll(')', ']')}]`},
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

// Where build/bin/karst looks for it.
rmSync(`${built}/share/karst/viewer`, {recursive: true, force: true});
cpSync('dist/site', `${built}/share/karst/viewer`, {recursive: true});
