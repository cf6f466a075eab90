// Applying a new text to a terrain that is loaded.
import assert from 'node:assert/strict';
import {join} from 'node:path';
import {test} from 'node:test';
import {encode} from 'fast-png';
import {readEnvironment} from '../dist/draw/index.js';
import {loadTerrain} from '../dist/index.js';
import {fetchFiles} from '../dist/load/files.js';
import * as c from '../dist/wasm/bindings.js';
import {reviseTerrain} from '../dist/watch/revise.js';
import {documentWith, writeFiles} from './support/fixtures.js';

test('the look is revised in place, with its textures, and anything else is left to a new load', async () => {
    const layers = [{name: 'moss', albedo: 'moss.png'}, {name: 'rock'}];
    const first = documentWith({layers, environment: {sea: {level: 2}}});
    const folder = writeFiles({
        'a.terrain.json': first,
        'moss.png': encode({width: 2, height: 2, data: new Uint8Array(16).fill(77)}),
    });
    const terrain = await loadTerrain(join(folder, 'a.terrain.json'), {worker: false});
    const {runtime, document, source} = terrain.loaded;
    await fetchFiles(runtime, document, 'textures', source);
    const heard = [];
    terrain.onLookChange((pointers) => heard.push(pointers));
    const revise = (keys) => reviseTerrain(terrain, new TextEncoder().encode(JSON.stringify({...first, ...keys})));

    for (const keys of [
        {environment: {sea: {level: 3}}},
        {environment: {}},
        {environment: {sea: {level: 2}, haze: -1}},
        {layers: layers.toReversed()},
        {layers: [{name: 'moss', albedo: 'other.png'}, layers[1]]},
        {material: {fallback: 'rock'}},
        {noise: {seed: 2}},
    ]) {
        assert.equal(await revise(keys), false, JSON.stringify(keys));
    }
    assert.deepEqual(heard, []);

    const memory = runtime.bytes.length;
    for (let tiling = 1; tiling <= 500; tiling++) {
        assert.ok(await revise({layers: [{...layers[0], tiling}, layers[1]], material: {variationScale: tiling}}));
    }
    assert.equal(runtime.bytes.length, memory);
    const material = c.karst_material_desc.read(runtime, c.karst_document_get_info(runtime, document).material);
    const {pixels} = c.karst_document_file.read(runtime, runtime.core.karst_document_get_file(document, 0)).image;
    assert.equal(material.variationScale, 500);
    assert.deepEqual([...runtime.bytes.subarray(pixels, pixels + 16)], Array(16).fill(77));

    assert.ok(await revise({environment: {sea: {level: 2, waves: 0}, sun: {elevation: 12}}}));
    assert.equal(readEnvironment(terrain).sun.elevation, 12);
    assert.deepEqual(heard.slice(-2), [
        ['/layers', '/material'],
        ['/layers', '/material', '/environment'],
    ]);
    terrain.dispose();
});
