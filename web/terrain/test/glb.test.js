// Scatter meshes, as the renderer is given them. web/test/installed.test.js looks at one.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {test} from 'node:test';
import {encode} from 'fast-png';
import {pyramidGlb} from '../../test-support/models.js';
import {convertGlb} from '../dist/render/glb.js';

const SAIL = readFileSync(new URL('../../../tests/compatibility/version1/sail.glb', import.meta.url));

test("a model is placed by its nodes, in Karst's space, with its image", async () => {
    const bytes = await convertGlb(await pyramidGlb([1, 2, 3], {scale: [1, 3, 4], translation: [10, 0, 20]}));
    const [, vertexCount, indexCount, partCount, verticesAt] = new Uint32Array(bytes.buffer);
    assert.deepEqual([vertexCount, indexCount, partCount], [12, 12, 1]);
    // The first face falls 3 m over 4 m towards glTF's +Z, which is south.
    const second = Array.from(new Float32Array(bytes.buffer, verticesAt + 36, 8), (value) => +value.toFixed(5) + 0);
    assert.deepEqual(second, [9, 0, -24, 0, 0.8, -0.6, 0.25, 0.25]);
    assert.deepEqual([...bytes.subarray(-4)], [1, 2, 3, 255]);
});

test('a file that is cut short, or is no model, is KST-0803', async () => {
    assert.ok((await convertGlb(SAIL)) instanceof Uint8Array);
    for (const bytes of [
        SAIL.subarray(0, 0),
        SAIL.subarray(0, 30),
        SAIL.subarray(0, -40),
        Buffer.from('<!doctype html>'),
    ]) {
        assert.equal((await convertGlb(bytes)).code, 'KST-0803');
    }
});

const CASE = {
    asset: {version: '2.0'},
    scenes: [{nodes: [0, 1, 2]}],
    nodes: ['far', 'near', 'box'].map((name, i) => ({name, mesh: 0, scale: [1, 1 + i, 1]})),
    meshes: [{primitives: [{attributes: {POSITION: 0, TEXCOORD_1: 1}, material: 0}]}],
    materials: [{pbrMetallicRoughness: {baseColorTexture: {index: 0, texCoord: 1}}, normalTexture: {index: 1}}],
    textures: [{source: 0, sampler: 0}, {source: 1}],
    samplers: [{wrapS: 33071, wrapT: 33648, magFilter: 9728}],
    images: [{uri: 'maps/color.png'}, {uri: 'maps/normal.png'}],
    accessors: [
        {bufferView: 0, componentType: 5126, count: 3, type: 'VEC3'},
        {bufferView: 1, componentType: 5126, count: 3, type: 'VEC2'},
    ],
    bufferViews: [
        {buffer: 0, byteLength: 36},
        {buffer: 0, byteOffset: 36, byteLength: 24},
    ],
    buffers: [{uri: 'a.bin', byteLength: 60}],
};

test('a model has its files beside it, its levels, its coordinate set and its sampler', async () => {
    const files = {
        'a.bin': new Uint8Array(new Float32Array([0, 1, 0, 1, 0, 0, 0, 0, 1, ...Array(6).fill(0.25)]).buffer),
        'maps/color.png': encode({width: 1, height: 1, channels: 3, data: new Uint8Array([1, 2, 3])}),
    };
    const asked = [];
    const bytes = await convertGlb(Buffer.from(JSON.stringify(CASE)), {
        readBeside: async (uri) => files[asked[asked.push(uri) - 1]],
        nodeLevel: (name) => ({near: 2, far: 5, box: -2})[name],
    });
    assert.deepEqual(asked.sort(), Object.keys(files));
    const [, vertexCount, , partCount, verticesAt, , partsAt, samplersAt] = new Uint32Array(bytes.buffer);
    assert.deepEqual([vertexCount, partCount], [6, 2]);
    const levelOf = (part) => new Uint32Array(bytes.buffer, partsAt + 60 * part)[4];
    const topOf = (part) => new Float32Array(bytes.buffer, verticesAt + 3 * 36 * part, 8);
    assert.deepEqual([levelOf(0), topOf(0)[1], levelOf(1), topOf(1)[1], topOf(1)[6]], [0, 2, 1, 1, 0.25]);
    assert.deepEqual([...new Uint32Array(bytes.buffer, samplersAt, 3)], [1, 2, 1]);
    assert.deepEqual([...bytes.subarray(-4)], [1, 2, 3, 255]);
});
