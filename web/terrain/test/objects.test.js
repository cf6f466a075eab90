// Trees and rocks as objects, and the character controller. tests/core/objects has the geometry's own tests.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import RAPIER from '@dimforge/rapier3d-compat';
import {WebIO} from '@gltf-transform/core';
import {compassDirection, History, loadTerrain} from 'karst-terrain';
import {createObjects} from 'karst-terrain/objects';
import {pyramidGlb} from '../../test-support/models.js';
import {documentWith, seededRandom} from './support/fixtures.js';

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
    const player = (await createObjects(terrain)).createCharacter({position: {x: 0, y: 10, z: 0}, gravity: 4});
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

const north = {x: 0, y: 0, z: 1};

test('a character swims in the sea, and finds a roof in a cave', async () => {
    const terrain = await loadPlain({
        brushes: [
            {mode: 'raise', position: [20, 19, 0], halfSize: [9, 30], outerRadius: 1},
            {mode: 'carve', position: [20, 10, 0], innerRadius: 3},
        ],
        environment: {sea: {level: 4}},
    });
    const player = (await createObjects(terrain)).createCharacter({height: 2, swimDepth: 0.5, swimPace: 0.25});
    player.velocity = compassDirection(270);
    for (let i = 0; i < 100; i++) {
        player.step(0.1);
    }
    assert.deepEqual([player.swimming, player.waiting], [true, false]);
    near(player.position.y, 3, 1e-3);
    near(player.position.x, -2.5, 1e-9);
    assert.equal(terrain.ceilingAt(player.position), Infinity);
    near(terrain.ceilingAt({x: 20, y: 10, z: 0}), 13, 0.2);
});

test('a tree is hit, felled on two machines, and brought back', async () => {
    const keys = {scatter: [{name: 'pines', mesh: 'pine', density: 0.01, scale: [1, 1]}]};
    const [terrain, other] = [await loadPlain(keys), await loadPlain(keys)];
    const objects = await createObjects(terrain);
    const {positions, ids, count} = terrain.scatter();
    const from = {x: positions[0], y: 1, z: positions[2] - 1};
    const hit = objects.raycast(from, north);
    assert.deepEqual(hit.object, {name: 'pines', id: ids[0], entry: 0});
    near(hit.distance, 0.75, 1e-9);
    near(objects.sweep({radius: 0.5}, from, north).distance, 0.25, 1e-6);
    assert.equal(objects.raycast(from, {x: 0, y: -1, z: 0}).object, null);
    const behind = {...from, z: from.z + 1.5};
    assert.ok(terrain.lineOfSight(from, behind) && !objects.lineOfSight(from, behind));
    const listed = objects.list();
    assert.deepEqual(
        [listed.length, listed[0].id, listed[0].position],
        [count, ids[0], {...from, y: 0, z: positions[2]}],
    );

    // More than one piece of a batch, which must agree with single calls.
    const random = seededRandom(2);
    const rays = Array.from({length: 1500}, () => [random(-30, 30), 1, random(-30, 30), 1, random(-0.04, 0.1), 0, 40]);
    const out = {distances: new Float64Array(1500), entries: new Int8Array(1500), ids: new BigUint64Array(1500)};
    const clear = new Uint8Array(1500);
    objects.raycastBatch(new Float64Array(rays.flat()), out);
    const ends = rays.flatMap(([x, y, z]) => [x + 40, y, z]);
    objects.lineOfSightBatch(new Float64Array(rays.flatMap((ray) => ray.slice(0, 3))), new Float64Array(ends), clear);
    rays.forEach(([x, y, z, , climb], i) => {
        const one = objects.raycast({x, y, z}, {x: 1, y: climb, z: 0}, 40);
        assert.deepEqual(
            [out.distances[i], out.entries[i], out.ids[i], clear[i] === 1],
            [
                one?.distance ?? Infinity,
                one?.object?.entry ?? -1,
                one?.object?.id ?? 0n,
                objects.lineOfSight({x, y, z}, {x: x + 40, y, z}),
            ],
        );
    });
    assert.ok(out.entries.filter((entry) => entry === 0).length > 50);

    const player = objects.createCharacter({position: {...from, y: 0}});
    player.velocity.z = 1;
    player.step(1);
    near(player.position.z, from.z + 0.45, 0.01);

    const history = new History(terrain);
    objects.remove(listed[0], history);
    const planted = objects.place('pines', {position: {x: 30, z: 31}, scale: 2}, history);
    other.decodeEdits(terrain.encodeEdits());
    [terrain, other].forEach((each) => each.commit());
    assert.ok(objects.lineOfSight(from, behind));
    assert.deepEqual([...other.scatter().ids], [...ids.subarray(1), planted.id]);
    assert.equal(other.hash(), terrain.hash());
    history.undo();
    terrain.commit();
    assert.equal(objects.colliders().length, count);
    assert.throws(() => objects.remove({name: 'pines', id: 12345n}), {code: 'KST-0805'});
    assert.throws(() => objects.place('oaks', {position: from}), /no scatter entry "oaks"/);
    objects.dispose();
    assert.throws(() => player.step(1), {code: 'KST-1101'});
});

test("Rapier's rays hit the colliders where Karst's do, with a model's own collision mesh among them", async () => {
    await RAPIER.init();
    const io = new WebIO();
    const hut = await io.readBinary(await pyramidGlb([9, 9, 9], {scale: [2, 3, 1]}));
    const [mesh] = hut.getRoot().listMeshes();
    hut.getRoot()
        .listScenes()[0]
        .addChild(hut.createNode('Hut-colonly').setMesh(mesh).setTranslation([0, 1, 3]));
    const files = {
        'hut.glb': await io.writeBinary(hut),
        'spike.glb': await pyramidGlb([9, 9, 9], {translation: [0, 0, 1]}),
    };
    const scatter = ['pine', 'rock', 'log', 'hut.glb', 'spike.glb'].map((mesh) => ({mesh, density: 0.004}));
    const terrain = await loadTerrain(documentWith({noise: {}, scatter}), {files, worker: false});
    const objects = await createObjects(terrain);
    const world = new RAPIER.World({x: 0, y: 0, z: 0});
    const colliders = objects.colliders({rightHanded: true});
    for (const {shape, position, rotation, scale} of colliders) {
        const points = shape.positions?.map((number) => number * scale);
        const {capsule, convexHull, trimesh} = RAPIER.ColliderDesc;
        const made = !points
            ? capsule(shape.halfHeight * scale, shape.radius * scale)
            : shape.kind === 'hull'
              ? convexHull(points)
              : trimesh(points, shape.indices);
        world.createCollider(made.setTranslation(position.x, position.y, position.z).setRotation(rotation));
    }
    world.step();
    assert.deepEqual(
        [...new Set(colliders.map(({name, shape}) => `${name} ${shape.kind}`))],
        ['pine capsule', 'rock hull', 'log capsule', 'hut.glb mesh', 'spike.glb hull'],
    );
    const random = seededRandom(5);
    const names = new Set();
    for (const {position} of Array(20).fill(colliders).flat()) {
        const origin = {x: position.x + random(-2, 2), y: 60, z: position.z + random(-3, 3)};
        const theirs = world.castRay(new RAPIER.Ray(origin, {x: 0, y: -1, z: 0}), 99, true)?.timeOfImpact ?? 99;
        const ours = objects.raycast({...origin, z: -origin.z}, {x: 0, y: -1, z: 0}, 99);
        near(Math.min(theirs, ours?.object ? 99 : (ours?.distance ?? 99)), ours?.distance ?? 99, 0.02);
        names.add(ours?.object?.name);
    }
    assert.equal(names.size, 6);
});
