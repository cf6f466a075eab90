// Saved splat rules are applied in place. A terrain that is loaded with them is the reference.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {encode} from 'fast-png';
import {loadTerrain} from 'karst-terrain';
import {createDrawList} from 'karst-terrain/draw';
import {reviseTerrain} from '../dist/watch/revise.js';
import {documentWith} from './support/fixtures.js';

const files = {'mask.png': encode({width: 2, height: 1, channels: 1, data: Uint8Array.of(40, 255)})};
const ALL = {x: 0, z: 0, width: 600, depth: 600};

const hills = (shore, more) =>
    documentWith({
        size: {width: 600, depth: 600, height: 60},
        resolution: 601,
        noise: {},
        layers: [{name: 'grass'}, {name: 'sand'}, {name: 'rock'}],
        splatRules: [
            {layer: 'sand', height: [null, shore], mask: 'mask.png'},
            {layer: 'grass', height: [shore, null]},
            {layer: 'rock', slope: [40, null]},
            ...(more ?? []),
        ],
        brushes: [{mode: 'paint', position: [80, 0, -40], innerRadius: 10, paint: {layer: 'sand'}}],
        scatter: [{name: 'stones', mesh: 'rock', density: 0.004, layers: ['grass']}],
    });

const textOf = (document) => new TextEncoder().encode(JSON.stringify(document));

async function settle(terrain) {
    await terrain.world?.loadArea(-300, -300, 300, 300);
    const points = Float64Array.from({length: 20000}, (_, i) => ((i * i * 0.618) % 600) - 300);
    const weights = terrain.weightsAtBatch(points, new Float32Array(30000));
    return {weights, ids: terrain.scatter().ids, hash: terrain.hash(), ground: terrain.hashRegion(ALL)};
}

async function played(document, stream) {
    const terrain = await loadTerrain(document, {files, stream, worker: stream});
    await settle(terrain);
    terrain.dab({tool: 'raise', position: {x: -40, y: 0, z: 30}, radius: 60, strength: 30});
    terrain.dab({tool: 'paint', position: {x: 90, y: 0, z: -50}, radius: 50, layer: 'grass'});
    terrain.dab({tool: 'dig', position: {x: 5, y: terrain.heightAt(5, -90), z: -90}, radius: 4});
    terrain.commit();
    return terrain;
}

for (const stream of [false, true]) {
    test(`new rules redo and upload only the weights of a ${stream ? 'world' : 'whole terrain'}, under its edits`, async () => {
        const [terrain, reference] = [await played(hills(22), stream), await played(hills(34), stream)];
        const written = new Set();
        const list = await createDrawList(
            terrain,
            {resize() {}, write: ({pool}) => written.add(pool)},
            {scatter: false},
        );
        list.view.eye.y = 400;
        list.view.matrix.set([1, 0, 0, 0, 0, 0, -1, -1, 0, 1]);
        const before = await settle(terrain);
        list.update();
        written.clear();
        assert.equal(await reviseTerrain(terrain, textOf(hills(34))), true);
        const after = await settle(terrain);
        list.update();
        assert.deepEqual([...written], ['blends']);
        assert.deepEqual(after, await settle(reference));
        assert.ok(after.ids.length < 0.8 * before.ids.length);

        // The steepest rule gives caves their rock, and the distance to water was never measured.
        for (const rule of [{slope: [70, null]}, {waterDistance: [0, 5]}]) {
            assert.equal(await reviseTerrain(terrain, textOf(hills(9, [{layer: 'sand', ...rule}]))), false);
        }
        assert.deepEqual(await settle(terrain), after);
        terrain.dispose();
        reference.dispose();
    });
}
