// The manual's documents and shaders load. docs/contributing.md says how a fragment is completed.
import assert from 'node:assert/strict';
import {copyFileSync, cpSync, mkdirSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {test} from 'node:test';
import {runInNewContext} from 'node:vm';
import {examplesIn, KARST, matchesOf, ROOT, run, scratch, write} from './support/manual.mjs';

const PLAIN = {format: 'karst.terrain', formatVersion: 2, resolution: 9};
const LAYERS = ['grass', 'gravel', 'meadow', 'rock', 'water'].map((name) => ({name}));

/** JSON with comments and trailing commas is JavaScript. */
const valueOf = (text) => runInNewContext(`(${text}\n)`);

function documentOf(code) {
    const isMembers = code.replace(/^\/\/.*\n/, '').startsWith('"');
    const value = valueOf(isMembers ? `{${code}}` : code);
    if (value.format) {
        return code;
    }
    const members = isMembers ? value : {brushes: [value]};
    return JSON.stringify({...PLAIN, resolution: 513, layers: LAYERS, erosion: {}, ...members});
}

/** Puts something of the right kind and size under each name of a file in the document. */
function supplyFiles(text, folder, standIns) {
    for (const name of matchesOf(text, /"([\w/]+\.(?:png|jpg|webp|glb))"/g)) {
        mkdirSync(dirname(join(folder, name)), {recursive: true});
        copyFileSync(name.endsWith('.glb') ? standIns.mesh : standIns.image, join(folder, name));
    }
    for (const name of matchesOf(text, /"(\w+\.r16)"/g)) {
        const [columns, rows = columns] = [valueOf(text).resolution].flat();
        write(join(folder, name), new Uint16Array(columns * rows));
    }
}

test('each terrain document loads without a warning', (t) => {
    const project = scratch(t);
    const assets = join(project, 'assets');
    const plain = write(join(project, 'plain.terrain.json'), JSON.stringify(PLAIN));
    const standIns = {mesh: join(project, 'mesh.glb'), image: join(project, 'image.png')};
    run(KARST, ['export', plain, '-o', standIns.mesh]);
    run(KARST, ['export', plain, '-o', standIns.image]);
    cpSync(join(ROOT, 'examples/shaders'), assets, {recursive: true});
    for (const {code, name} of examplesIn('jsonc')) {
        const text = documentOf(code);
        write(join(assets, `${name}.terrain.json`), text);
        supplyFiles(text, assets, standIns);
    }
    assert.deepEqual(JSON.parse(run(KARST, ['check', project, '--json'])), {problems: []});
});

test('other JSON parses', () => {
    for (const {code, name} of examplesIn('json')) {
        assert.doesNotThrow(() => JSON.parse(code), name);
    }
});

test('each shader draws ground and a cave', (t) => {
    const folder = scratch(t);
    const shaders = [];
    // That page's example is for a host's own pipeline; web/terrain/test/actors.test.js compiles it.
    for (const {code, name} of examplesIn('wgsl').filter(({path}) => path !== 'docs/actors.md')) {
        if (code.includes('// @ignifx')) {
            shaders.push({file: `${name}.wgsl`, code});
        } else {
            shaders.at(-1).code += code;
        }
    }
    for (const {file, code} of shaders) {
        write(join(folder, file), code);
        const brushes = [{mode: 'fill', position: [0, 90, 0], innerRadius: 100}];
        write(join(folder, 'a.terrain.json'), JSON.stringify({...PLAIN, brushes, material: {shader: file}}));
        run(KARST, ['render', 'a.terrain.json', '-o', 'a.png', '--size', '16x16'], folder);
    }
});
