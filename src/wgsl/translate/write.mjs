/**
 * Usage: node write.mjs NODE_MODULES_PARENT FOLDER [SURFACE]
 * Writes FOLDER/LIBRARY.STAGE.LANGUAGE for each library, with the naga that is installed under the first folder. SURFACE is
 * a file that holds `surface_wgsl` of karst_shading_get_info().
 */
import {mkdirSync, readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {importNaga, readSources} from './files.mjs';
import {LIBRARIES, translateLibrary} from './translate.mjs';

/** @type {[import('./translate.mjs').Language, string][]} */
const ENDINGS = [
    ['wgsl', 'wgsl'],
    ['glsl330', '330.glsl'],
    ['glsl300es', '300es.glsl'],
    ['hlsl', 'hlsl'],
    ['msl', 'metal'],
];

const [packages = '', folder = '', surface] = process.argv.slice(2);
const naga = await importNaga(packages);
mkdirSync(folder, {recursive: true});
try {
    for (const [name, library] of Object.entries(LIBRARIES)) {
        const texts = [...readSources(library), surface ? readFileSync(surface, 'utf8') : ''];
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
