// Rays in the real Rapier agree with Karst's. tests/physics does the same for the other engines.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import RAPIER from '@dimforge/rapier3d-compat';
import {loadTerrain} from 'karst-terrain';
import {documentWith, seededRandom} from './support/fixtures.js';

await RAPIER.init();

/** Oblong, with oblong cells, and bumpy enough that the wrong diagonal is off by decimetres. */
function loadGround(brushes) {
    const random = seededRandom(3);
    const heights = new Float32Array(71 * 40).map((_, i) => random(-1, 1) + 0.1 * (i % 71) - i / 500);
    const document = documentWith({
        size: {width: 280, depth: 117, height: 20},
        resolution: [71, 40],
        heightmap: {source: 'h.r32'},
        brushes,
    });
    return loadTerrain(document, {files: {'h.r32': heights}, worker: false});
}

function worldOf({fields, mesh}) {
    const world = new RAPIER.World({x: 0, y: 0, z: 0});
    for (const {samplesX, samplesZ, heights, scale, position, rotation} of fields) {
        const shape = RAPIER.ColliderDesc.heightfield(samplesZ - 1, samplesX - 1, heights, scale);
        world.createCollider(shape.setTranslation(position.x, position.y, position.z).setRotation(rotation));
    }
    if (mesh) {
        const {x, y, z} = mesh.origin;
        world.createCollider(RAPIER.ColliderDesc.trimesh(mesh.positions, mesh.indices).setTranslation(x, y, z));
    }
    world.step();
    return world;
}

/** Returns how many of the rays miss. */
function compareRays(terrain, rightHanded) {
    const world = worldOf(terrain.collider('rapier', {rightHanded}));
    const mirror = ({x, y, z}) => ({x, y, z: rightHanded ? -z : z});
    const random = seededRandom(5);
    let misses = 0;
    for (let i = 0; i < 3000; i++) {
        const origin = {x: random(-135, 135), y: 30, z: random(-54, 54)};
        const direction = {x: random(-0.1, 0.1), y: -1, z: random(-0.1, 0.1)};
        const expected = terrain.raycast(origin, direction, 200);
        const found = world.castRay(new RAPIER.Ray(mirror(origin), mirror(direction)), 200, false);
        // No collider has the walls of a hole.
        if (!expected?.inside) {
            assert.equal(Boolean(found), Boolean(expected), `ray ${i}`);
            assert.ok(!found || Math.abs(30 - found.timeOfImpact - expected.point.y) < 1e-3, `ray ${i}`);
            misses += found ? 0 : 1;
        }
    }
    world.free();
    return misses;
}

test('plain ground is one heightfield, which Rapier hits where Karst does', async () => {
    const terrain = await loadGround([]);
    const {fields, mesh} = terrain.collider('rapier', {rightHanded: true});
    assert.deepEqual([fields.length, mesh], [1, null]);
    assert.deepEqual([compareRays(terrain, false), compareRays(terrain, true)], [0, 0]);
});

test('holes are open in Rapier, and caves are there', async () => {
    const terrain = await loadGround([
        {mode: 'hole', position: [90, 0, 30], innerRadius: 14},
        {mode: 'carve', position: [-100, -2, -20], innerRadius: 12},
    ]);
    assert.ok(terrain.heightAt(-100, -20) < -10 && terrain.collider('rapier').fields.length > 1);
    assert.ok(compareRays(terrain, false) > 20 && compareRays(terrain, true) > 20);
});

test('each engine gets its own kind of samples, and an unknown one is named', async () => {
    const terrain = await loadGround([]);
    const samples = {x: 0, z: 0, width: 9, depth: 5};
    const [jolt] = terrain.collider('jolt', {samples}).fields;
    assert.deepEqual([jolt.samplesX, jolt.samplesZ, jolt.heights.length, jolt.layers.length], [10, 10, 100, 81]);
    const [physx] = terrain.collider('physx', {samples}).fields;
    assert.deepEqual([physx.heights.length, physx.physxSamples.length], [0, 4 * 45]);
    const first = new Int16Array(physx.physxSamples.buffer)[0] * physx.scale.y + physx.position.y;
    assert.ok(Math.abs(first - terrain.heightAt(-140, -58.5)) < 1e-3);
    assert.throws(() => terrain.collider('havok'), /bullet, jolt, rapier/);
});
