/**
 * Usage: node write.mjs NODE_MODULES_PARENT FOLDER [SURFACE]
 * Writes FOLDER/LIBRARY.STAGE.LANGUAGE for each library, with the naga that is installed under the first folder. SURFACE is
 * a file that holds `surface_wgsl` of karst_shading_get_info().
 */
import {existsSync, mkdirSync, readFileSync, writeFileSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {pathToFileURL} from 'node:url';
import {LIBRARIES, translateLibrary} from './translate.mjs';

/** @type {[import('./translate.mjs').Language, string][]} */
const ENDINGS = [
    ['wgsl', 'wgsl'],
    ['glsl330', '330.glsl'],
    ['glsl300es', '300es.glsl'],
    ['hlsl', 'hlsl'],
    ['msl', 'metal'],
];

/** @type {(name: string) => string} */
function readShader(name) {
    const own = new URL(`${name}.wgsl`, import.meta.url);
    return readFileSync(existsSync(own) ? own : new URL(`../../render/shaders/${name}.wgsl`, import.meta.url), 'utf8');
}

const [packages = '', folder = '', surface] = process.argv.slice(2);
const naga = await import(pathToFileURL(resolve(packages, 'node_modules/naga-wasm/dist/node.js')).href);
mkdirSync(folder, {recursive: true});
try {
    for (const [name, library] of Object.entries(LIBRARIES)) {
        const texts = [...library.files.map(readShader), surface ? readFileSync(surface, 'utf8') : ''];
        for (const stage of /** @type {const} */ (['vertex', 'fragment'])) {
            for (const [language, ending] of ENDINGS) {
                const {code, bindings} = translateLibrary(naga, library, texts, stage, language);
                const listed = language === 'wgsl' ? bindings.map((text) => `// ${text}\n`).join('') : '';
                writeFileSync(join(folder, `${name}.${stage}.${ending}`), listed + code);
            }
        }
    }
} catch (error) {
    console.error(error instanceof naga.NagaError ? error.formatted : error);
    process.exit(1);
}
