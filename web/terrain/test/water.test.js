// Lakes and rivers. tests/core/water has the geometry's own tests.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {loadTerrain} from 'karst-terrain';
import {documentWith} from './support/fixtures.js';

const POND = {mode: 'lower', position: [0, -3, 0], innerRadius: 8, outerRadius: 4};
const STREAM = {
    mode: 'lower',
    path: [
        [-20, -1, 22],
        [20, -2, 22],
    ],
    outerRadius: 2,
    water: {depth: 0.5},
};

function loadPlain(keys) {
    const document = documentWith({heightmap: {source: 'h.r32'}, ...keys});
    return loadTerrain(document, {files: {'h.r32': new Float32Array(65 * 65)}, worker: false});
}

test('a lake answers places, points and rays, and has a mesh', async () => {
    const terrain = await loadPlain({brushes: [POND], water: {lakes: [{at: [0, 0], level: -1}]}});
    assert.deepEqual(terrain.waterAt(1, 2), {kind: 'lake', level: -1, depth: 2, flow: {x: 0, z: 0}});
    assert.equal(terrain.waterAt(20, 0), null);
    assert.deepEqual(
        [-0.5, -2].map((y) => terrain.underWater({x: 0, y, z: 0})),
        [false, true],
    );
    assert.equal(terrain.raycastWater({x: 0, y: 4, z: 0}, {x: 0, y: -1, z: 0}).distance, 5);
    const out = {depths: new Float32Array(2), levels: new Float32Array(2), kinds: new Uint8Array(2)};
    assert.equal(terrain.waterAtBatch(new Float64Array([20, 0, 1, 2]), out), 1);
    assert.deepEqual([...out.depths, ...out.levels, ...out.kinds], [0, 2, 0, -1, 0, 2]);
    const {vertices, indices} = terrain.waterMesh();
    assert.ok(indices.length > 0 && vertices.every((value, i) => i % 10 !== 1 || value === -1));

    const tunnel = {x: 0, y: -4, z: -25};
    terrain.addBrush({
        mode: 'carve',
        path: [
            [0, -4, 0],
            [0, -4, -28],
        ],
        innerRadius: 2,
    });
    terrain.commit();
    assert.equal(terrain.waterAt(tunnel.x, tunnel.z), null);
    assert.equal(terrain.waterAtPoint(tunnel).level, -1);

    terrain.addBrush(STREAM);
    terrain.commit();
    assert.ok(terrain.waterAt(0, 22).flow.x > 0);
});

test('the sea needs no library, and the first river by hand fetches it', async () => {
    const terrain = await loadPlain({brushes: [POND], environment: {sea: {level: -2}}});
    assert.equal(terrain.waterAt(0, 0).kind, 'sea');
    assert.equal(terrain.waterMesh().indices.length, 0);
    terrain.addBrush(STREAM);
    terrain.commit();
    assert.ok(terrain.isCommitting);
    await terrain.committed();
    assert.equal(terrain.waterAt(0, 22).kind, 'river');
});
