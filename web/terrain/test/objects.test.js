// Trees and rocks as objects, and the character controller. tests/core/objects has the geometry's own tests.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {loadTerrain} from 'karst-terrain';
import {loadObjects} from 'karst-terrain/objects';
import {documentWith} from './support/fixtures.js';

const near = (actual, expected, tolerance) =>
    assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);

function loadPlain(keys) {
    const document = documentWith({heightmap: {source: 'h.r32'}, ...keys});
    return loadTerrain(document, {files: {'h.r32': new Float32Array(65 * 65)}, worker: false});
}

test('a character falls, lands, walks, and stops at a cliff', async () => {
    const terrain = await loadPlain({
        brushes: [{mode: 'raise', position: [20, 9, 0], halfSize: [9, 30], outerRadius: 1}],
    });
    const player = (await loadObjects(terrain)).createCharacter({position: {x: 0, y: 10, z: 0}, gravity: 4});
    player.step(1);
    near(player.position.y, 8, 1e-9);
    assert.deepEqual([player.onGround, player.velocity.y], [false, -4]);
    player.step(2);
    player.velocity.x = 3;
    player.step(2);
    near(player.position.x, 6, 1e-9);
    assert.deepEqual([player.onGround, player.hitWall], [true, false]);
    player.step(2);
    near(player.position.x, 9.75, 0.05);
    assert.ok(player.hitWall);
    assert.throws(() => player.step(NaN), {code: 'KST-0001'});
});
