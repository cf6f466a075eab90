// Scatter meshes, as the renderer is given them. web/test/installed.test.js looks at one.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {test} from 'node:test';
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
