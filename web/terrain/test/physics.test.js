// Rays in the real Rapier agree with Karst's. tests/physics does the same for the other engines.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {fileURLToPath} from 'node:url';
import RAPIER from '@dimforge/rapier3d-compat';
import {loadTerrain} from 'karst-terrain';
import {createPhysics} from 'karst-terrain/physics';
import {createThreeTerrain} from 'karst-terrain/three';
import {Vector3} from 'three';
import {runnerImport} from 'vite';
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

test("an adapter's colliders lie where its ground is, under a transform and a node", async () => {
    const terrain = await loadGround([{mode: 'carve', position: [20, 3, 10], innerRadius: 9}]);
    terrain.setTransform({position: {x: 9, y: 4, z: -30}, yaw: 35, scale: {x: 1.5, y: 2, z: 0.75}});
    const field = await createThreeTerrain(terrain);
    field.position.set(-50, 7, 20);
    field.rotation.y = 1;
    field.scale.setScalar(0.5);
    const middle = field.space.toScene(terrain.localToWorld({x: 20, y: 0, z: 10}));
    const [min, max] = [-12, 12].map((metres) => ({x: middle.x + metres, z: middle.z + metres}));
    const [collider, mesh] = [field.collider('rapier'), field.colliderMesh({min, max})];
    assert.ok(collider.fields.length > 0 && collider.mesh && mesh.indices.length < 3 * 70 * 39);
    const random = seededRandom(2);
    const anywhere = () => field.space.toScene(terrain.localToWorld({x: random(-135, 135), y: 0, z: random(-54, 54)}));
    const within = () => ({x: random(min.x, max.x), z: random(min.z, max.z)});
    for (const [world, place] of [
        [worldOf(collider), anywhere],
        [worldOf({fields: [], mesh}), within],
    ]) {
        for (let i = 0; i < 300; i++) {
            const [origin, down] = [{...place(), y: 60}, new Vector3(0, -1, 0)];
            const gap =
                world.castRay(new RAPIER.Ray(origin, down), 99, true).timeOfImpact -
                field.raycast(origin, down).distance;
            assert.ok(Math.abs(gap) < 0.01, `ray ${i} is off by ${gap}`);
        }
    }
    field.scale.x *= -1;
    assert.throws(() => field.collider('rapier'), /mirrored/);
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

const WOOD = documentWith({
    size: {width: 2048, depth: 2048, height: 30},
    resolution: 2049,
    noise: {},
    scatter: [
        {name: 'pines', mesh: 'pine', density: 0.02},
        {name: 'rocks', mesh: 'rock', density: 0.02},
        {name: 'logs', mesh: 'log', density: 0.01},
    ],
});

test("the example's Rapier follows a streamed world, a felled tree, a dig, a transform and the node", async () => {
    const example = fileURLToPath(new URL('../../example/src/rapier.ts', import.meta.url));
    const external = {ssr: {external: true}, logLevel: 'error'};
    const {collideInRapier} = (await runnerImport(example, external)).module;
    const terrain = await loadTerrain(WOOD, {stream: true});
    const field = await createThreeTerrain(terrain, {scatter: false});
    const sceneObjects = await field.createObjects();
    const {objects} = sceneObjects;
    const world = new RAPIER.World({x: 0, y: -9.81, z: 0});
    const physics = await collideInRapier(world, field, sceneObjects);
    const mirror = ({x, y, z}) => field.localToWorld(new Vector3(x, y, -z));
    const random = seededRandom(7);

    /** Returns the objects that the rays hit. */
    async function compareAround(position) {
        const follow = () => physics.update([{position: mirror(position), radius: 25 * field.scale.x}]);
        follow();
        await terrain.world.wait();
        follow();
        world.step();
        const [near, far] = [20, 200].map((east) => mirror({...position, x: position.x + east}));
        assert.ok(physics.covers(near.x, near.z) && !physics.covers(far.x, far.z));
        return Array.from({length: 1000}, (_, i) => {
            const origin = {x: position.x + random(-8, 8), y: 0, z: position.z + random(-8, 8)};
            origin.y = terrain.heightAt(origin.x, origin.z) + 1.5;
            const angle = random(0, 2 * Math.PI);
            const direction = {x: 0.96 * Math.sin(angle), y: -0.28, z: 0.96 * Math.cos(angle)};
            const expected = objects.raycast(origin, direction, 12);
            const along = mirror(direction).sub(mirror(new Vector3()));
            const found = world.castRay(new RAPIER.Ray(mirror(origin), along), 12, true);
            const gap = Math.abs((found?.timeOfImpact ?? 12) - (expected?.distance ?? 12));
            assert.ok(gap < 0.02, `ray ${i} is off by ${gap}, at ${expected?.object?.name}`);
            return expected?.object ?? [];
        }).flat();
    }

    const place = {x: 700, y: 0, z: -250};
    physics.update([{position: mirror(place), radius: 1}]);
    assert.ok(world.colliders.len() > 0 && !physics.covers(place.x, -place.z), 'at first the ground is coarse');
    const hit = await compareAround(place);
    assert.equal(new Set(hit.map(({name}) => name)).size, 3);

    const count = world.colliders.len();
    objects.remove(hit.find(({name}) => name === 'pines'));
    terrain.commit();
    await compareAround(place);
    assert.equal(world.colliders.len(), count - 1);

    // A crate that is asleep falls when the ground under it is dug away.
    place.y = terrain.heightAt(place.x, place.z);
    const upright = RAPIER.RigidBodyDesc.dynamic().setTranslation(place.x, place.y + 3, -place.z);
    const crate = world.createRigidBody(upright.lockRotations().enabledTranslations(false, true, false));
    world.createCollider(RAPIER.ColliderDesc.cuboid(0.1, 0.1, 0.1), crate);
    const settle = () => {
        physics.update([{position: mirror(place), radius: 25}]);
        Array.from({length: 400}, () => world.step());
        assert.ok(crate.isSleeping());
        return crate.translation().y - 0.1;
    };
    assert.ok(settle() > place.y - 0.05);
    terrain.dab({tool: 'dig', position: place, radius: 4});
    terrain.commit();
    assert.ok(Math.abs(settle() - (place.y - 4)) < 0.25);
    world.removeRigidBody(crate);
    await compareAround(place);

    for (const transform of [{position: {x: -650, y: 9, z: 200}, yaw: 70}, {scale: {x: 1.5, y: 0.5, z: 0.75}}]) {
        terrain.setTransform(transform);
        assert.ok((await compareAround(terrain.localToWorld(place))).length > 0);
    }
    field.position.set(40, -9, 70);
    field.rotation.y = 2;
    assert.ok((await compareAround(terrain.localToWorld(place))).length > 0);
    field.scale.setScalar(2);
    assert.ok((await compareAround(terrain.localToWorld(place))).length > 0);
    terrain.dispose();
    assert.equal(world.colliders.len(), 0);
    assert.throws(() => physics.update([]), {code: 'KST-1101'});
});

test('a callback that throws loses no other shape, and bad input is refused', async () => {
    const terrain = await loadTerrain(documentWith({}), {worker: false});
    const bodies = new Set();
    let refusals = 1;
    const add = (shape) => (refusals-- > 0 ? assert.fail('full') : (bodies.add(shape), shape));
    const options = {engine: 'jolt', add, move() {}, remove: (shape) => assert.ok(bodies.delete(shape))};
    const physics = await createPhysics(terrain, options);
    assert.throws(() => physics.update([{position: {x: 0, y: 0, z: 0}, radius: 10}]), /full/);
    assert.throws(() => physics.update([{position: {x: 0, y: 0, z: 0}}]), {code: 'KST-0001'});
    assert.equal(bodies.size, 3);
    physics.dispose();
    assert.equal(bodies.size, 0);
    await assert.rejects(createPhysics(terrain, {...options, engine: 'havok'}), /bullet, jolt, rapier/);
    await assert.rejects(createPhysics(terrain, {...options, squareSize: 3}), /from 16 to 1024/);
});
