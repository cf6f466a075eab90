/** What translate.mjs needs from the disk, for write.mjs and for the build of the npm package. */
import {existsSync, readFileSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {pathToFileURL} from 'node:url';

/** @type {(library: import('./translate.mjs').Library) => string[]} An installation has all the WGSL in this folder. */
export const readSources = (library) =>
    library.files.map((name) => {
        const own = new URL(`${name}.wgsl`, import.meta.url);
        const renderers = new URL(`../../render/shaders/${name}.wgsl`, import.meta.url);
        return readFileSync(existsSync(own) ? own : renderers, 'utf8');
    });

/** @type {(parent: string) => string} `parent` holds the node_modules in which naga-wasm is installed. */
export const nagaFolder = (parent) => resolve(parent, 'node_modules/naga-wasm');

/** @type {(parent: string) => Promise<typeof import('naga-wasm')>} */
export const importNaga = (parent) => import(pathToFileURL(join(nagaFolder(parent), 'dist/node.js')).href);
