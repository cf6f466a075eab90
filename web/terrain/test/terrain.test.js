// Queries, edits and geometry on a plane, where each answer has a formula.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {test} from 'node:test';
import {fileURLToPath} from 'node:url';
import {ChunkView, createHit, loadTerrain} from 'karst-terrain';
import {Matrix4, PerspectiveCamera, Vector3} from 'three';
import {documentWith, RAMP, seededRandom, writeFiles} from './support/fixtures.js';

const ramp = () => loadTerrain(RAMP.document, {files: {'ramp.r32': RAMP.heights}, worker: false});
const rampAt = (x, z) => 10 + x / 4 + z / 8;
const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-5, `${actual} is not ${expected}`);
const DOWN = {x: 0, y: -2, z: 0};
const LENGTH = Math.hypot(1 / 4, 1, 1 / 8);

test('queries answer for the plane', async () => {
    const terrain = await ramp();
    assert.deepEqual([terrain.info.layers, terrain.scatterNames, terrain.scatter().count], [['grass', 'rock'], [], 0]);
    assert.deepEqual(terrain.bounds(), {min: {x: -32, y: -2, z: -32}, max: {x: 32, y: 22, z: 32}});
    near(terrain.heightAt(1.5, -7.25), rampAt(1.5, -7.25));
    assert.ok(Number.isNaN(terrain.heightAt(NaN, 0)) && Number.isNaN(terrain.heightAt()));
    near(terrain.normalAt(3, 3).x, -1 / 4 / LENGTH);
    near(terrain.slopeAt(3, 3), (Math.acos(1 / LENGTH) * 180) / Math.PI);
    assert.deepEqual(terrain.heightRange(0, 0, 4, 8), {low: 10, high: 12});
    assert.deepEqual(terrain.worldToSample(0, 2), {x: 32, z: 34});

    const out = createHit();
    assert.equal(terrain.raycast({x: 4, y: 50, z: 8}, DOWN, Infinity, out), out);
    assert.deepEqual([out.distance, out.point, out.inside], [38, {x: 4, y: 12, z: 8}, false]);
    assert.equal(terrain.raycast({x: 4, y: 50, z: 8}, DOWN, 37), null);
    assert.equal(terrain.raycast({x: 4, y: 5, z: 8}, DOWN).inside, true);
    near(terrain.sweep({radius: 2}, {x: 4, y: 50, z: 8}, DOWN).distance, 38 - 2 * LENGTH);
    near(terrain.sweep({radius: 2, halfAxis: {x: 0, y: 1, z: 0}}, {x: 4, y: 50, z: 8}, DOWN).distance, 37 - 2 * LENGTH);
    assert.equal(terrain.lineOfSight({x: -20, y: 12, z: 0}, {x: 0, y: 12, z: 0}), true);
    assert.equal(terrain.lineOfSight({x: -20, y: 12, z: 0}, {x: 20, y: 12, z: 0}), false);
});

test('a transform moves the answers', async () => {
    const terrain = await ramp();
    terrain.setTransform({position: {x: 100, y: 5, z: 0}, yaw: 90});
    terrain.setTransform({scale: {x: 1, y: 2, z: 1}});
    near(terrain.heightAt(108, 0), 5 + 2 * rampAt(0, 8));
    near(terrain.localToWorld({x: 0, y: 0, z: 8}).x, 108);
    near(terrain.worldToLocal({x: 108, y: 0, z: 0}).z, 8);
    near(terrain.sampleToWorld(32, 40).y, 27);
    assert.throws(() => terrain.setTransform({yaw: NaN}), {code: 'KST-0001'});
    assert.throws(() => (terrain.transform.position.x = 0), TypeError);
    assert.equal(terrain.transform.yaw, 90);
});

test('batches longer than the scratch memory equal single calls', async () => {
    const terrain = await loadTerrain(
        documentWith({
            noise: {frequency: 0.05},
            layers: [{name: 'a'}, {name: 'b'}, {name: 'c'}],
            splatRules: [{layer: 'c', slope: [15, 90]}],
            brushes: [{mode: 'hole', innerRadius: 9}],
        }),
        {worker: false},
    );
    const random = seededRandom(3);
    const count = 5000;
    const numbers = (each) => new Float64Array(each * count);
    const [points, rays, from, to] = [2, 7, 3, 3].map((each) => numbers(each).map(() => random(-30, 40)));
    const all = (single) => Array.from({length: count}, (_, i) => single(i)).flat();
    const at = (query) => all((i) => query(points[2 * i], points[2 * i + 1]));
    const vector = (array, i) => ({x: array[i], y: array[i + 1], z: array[i + 2]});

    assert.deepEqual(
        [...terrain.heightAtBatch(points, numbers(1))],
        at((x, z) => terrain.heightAt(x, z)),
    );
    assert.deepEqual(
        [...terrain.slopeAtBatch(points, new Float32Array(count))],
        at((x, z) => Math.fround(terrain.slopeAt(x, z))),
    );
    assert.deepEqual(
        [...terrain.normalAtBatch(points, numbers(3))],
        at((x, z) => Object.values(terrain.normalAt(x, z))),
    );
    assert.deepEqual(
        [...terrain.weightsAtBatch(points, numbers(3))],
        at((x, z) => [...terrain.weightsAt(x, z)]),
    );
    assert.deepEqual(
        [...terrain.layerAtBatch(points, new Uint8Array(count))],
        at((x, z) => terrain.layerAt(x, z)),
    );
    assert.deepEqual(
        [...terrain.holeAtBatch(points, new Uint8Array(count))],
        at((x, z) => Number(terrain.holeAt(x, z))),
    );

    const hits = all((i) => terrain.raycast(vector(rays, 7 * i), vector(rays, 7 * i + 3), rays[7 * i + 6]));
    const out = {distances: numbers(1), points: numbers(3), normals: numbers(3), inside: new Uint8Array(count)};
    assert.equal(terrain.raycastBatch(rays, out), hits.filter(Boolean).length);
    assert.deepEqual(
        [...out.distances],
        hits.map((hit) => hit?.distance ?? Infinity),
    );
    assert.deepEqual(
        [...out.points],
        hits.flatMap((hit) => (hit ? Object.values(hit.point) : [0, 0, 0])),
    );
    assert.deepEqual(
        [...out.normals],
        hits.flatMap((hit) => (hit ? Object.values(hit.normal) : [0, 0, 0])),
    );
    assert.deepEqual(
        [...out.inside],
        hits.map((hit) => Number(hit?.inside ?? 0)),
    );
    const shape = {radius: 0.4, halfAxis: {x: 0, y: 0.6, z: 0.1}};
    const few = rays.subarray(0, 7 * 600);
    const touches = Array.from({length: 600}, (_, i) =>
        terrain.sweep(shape, vector(few, 7 * i), vector(few, 7 * i + 3), few[7 * i + 6]),
    );
    assert.equal(terrain.sweepBatch(shape, few, out), touches.filter(Boolean).length);
    assert.deepEqual(
        touches.map((_, i) => [out.distances[i], vector(out.normals, 3 * i)]),
        touches.map((hit) => [hit?.distance ?? Infinity, hit?.normal ?? {x: 0, y: 0, z: 0}]),
    );
    const clear = new Uint8Array(count);
    terrain.lineOfSightBatch(from, to, clear);
    assert.deepEqual(
        [...clear],
        all((i) => Number(terrain.lineOfSight(vector(from, 3 * i), vector(to, 3 * i)))),
    );

    assert.throws(() => terrain.heightAtBatch(points, new Float64Array(count - 1)), {code: 'KST-0001'});
    assert.throws(() => terrain.raycastBatch(rays.subarray(1), out), {code: 'KST-0001'});
});

test('queries make no garbage', () => {
    const script = fileURLToPath(new URL('support/garbage.js', import.meta.url));
    const flags = ['--expose-gc', '--min-semi-space-size=64', '--no-concurrent-recompilation', '--no-concurrent-osr'];
    const bytes = JSON.parse(execFileSync(process.execPath, [...flags, script], {encoding: 'utf8'}));
    assert.ok(bytes.control >= 16, `the control made ${bytes.control} bytes a call`);
    delete bytes.control;
    assert.deepEqual(
        Object.entries(bytes).filter(([, each]) => each >= 1),
        [],
    );
});

test('edits wait for the commit, tell listeners, and travel as bytes', async () => {
    const [terrain, copy] = [await ramp(), await ramp()];
    const changes = [];
    terrain.onChange((change) => changes.push(change));
    terrain.setHeights({x: 32, z: 32, width: 2, depth: 1}, [30, 31]);
    terrain.setWeights('rock', {x: 0, z: 0, width: 4, depth: 4}, new Uint8Array(16).fill(255));
    terrain.setHoles({x: 40, z: 40, width: 1, depth: 1}, [256]);
    copy.decodeEdits(terrain.encodeEdits().buffer);
    assert.equal(terrain.heightAt(0, 0), 10);
    terrain.commit();
    assert.deepEqual([terrain.heightAt(1, 0), terrain.layerAt(-30, -30), terrain.holeAt(8.5, 8.5)], [31, 1, true]);
    assert.deepEqual([terrain.info.heights.high, terrain.info.holeCount], [31, 1]);
    assert.deepEqual(changes[0].heights, {x: 32, z: 32, width: 2, depth: 1});
    assert.equal(changes.at(-1).revision, terrain.info.revision);
    assert.notEqual(copy.hash(), terrain.hash());
    copy.commit();
    assert.equal(copy.hash(), terrain.hash());

    terrain.setHeights({x: 0, z: 0, width: 1, depth: 1}, [99]);
    terrain.discard();
    terrain.commit();
    assert.equal(copy.hash(), terrain.hash());
});

test('a listener that throws keeps no other from being told', async () => {
    const terrain = await ramp();
    const revisions = [];
    terrain.onChange(() => assert.fail('from the game'));
    terrain.onChange(({revision}) => revisions.push(revision));
    terrain.setHeights({x: 32, z: 32, width: 1, depth: 1}, [30]);
    assert.throws(() => terrain.commit(), /from the game/);
    assert.deepEqual([revisions, terrain.heightAt(0, 0)], [[2], 30]);
});

test('bad edits are refused, and change nothing', async () => {
    const terrain = await ramp();
    const before = terrain.hash();
    const one = {x: 0, z: 0, width: 1, depth: 1};
    assert.throws(() => terrain.setHeights({...one, x: 65}, [1]), {code: 'IGX-1610'});
    assert.throws(() => terrain.setHeights({...one, x: 0.5}, [1]), {code: 'IGX-1610'});
    assert.throws(() => terrain.setHeights({...one, width: 2}, [1]), {code: 'IGX-1610'});
    assert.throws(() => terrain.setHeights(one, [NaN]), {name: 'KarstError'});
    assert.throws(() => terrain.setWeights('moss', one, [1]), {code: 'IGX-1611'});
    assert.throws(() => terrain.decodeEdits(new Uint8Array(40)), {code: 'KST-0703'});
    assert.throws(() => terrain.dab({tool: 'melt', position: DOWN}), {code: 'KST-0001'});
    assert.throws(() => terrain.dab({tool: 'dig', position: DOWN, radius: 0}), {code: 'KST-0001'});
    assert.throws(() => terrain.addBrush({innerRadius: -1}), {pointer: '/innerRadius'});
    assert.throws(() => terrain.addBrush({paint: {layer: 'moss'}}), {code: 'IGX-1611', pointer: '/paint/layer'});
    assert.throws(() => terrain.addBrush({mode: 'stamp', halfSize: [4, 4], stamp: {source: 'a.r32'}}), {
        code: 'KST-0201',
    });
    assert.throws(() => terrain.removeBrush(9), {code: 'KST-0702'});
    terrain.commit();
    assert.equal(terrain.hash(), before);
});

test("a brush has the defaults of the version of the terrain's document", async () => {
    for (const formatVersion of [1, 2]) {
        const terrain = await loadTerrain(
            {...RAMP.document, formatVersion},
            {files: {'ramp.r32': new Float32Array(65 * 65)}},
        );
        const firstRowHigh = new Float32Array([8, 8, 0, 0]);
        terrain.addBrush({mode: 'stamp', halfSize: [4, 4], stamp: {source: 'a.r32'}}, {'a.r32': firstRowHigh});
        terrain.commit();
        assert.equal(terrain.heightAt(0, 2), formatVersion === 2 ? 6 : 2);
    }
});

test('brushes are added, moved, replaced and removed without harm to the ground', async () => {
    const terrain = await ramp();
    const before = terrain.hash();
    const id = terrain.addBrush({
        mode: 'set',
        position: new Vector3(0, 15, 0),
        innerRadius: 4,
        outerRadius: 1,
        paint: {layer: 'rock'},
    });
    terrain.commit();
    assert.deepEqual([terrain.heightAt(1, 1), terrain.layerAt(1, 1), terrain.brushIds()], [15, 1, [id]]);
    terrain.moveBrush(id, {x: 16, y: 3, z: 0});
    terrain.commit();
    assert.deepEqual([terrain.heightAt(0, 0), terrain.heightAt(16, 0)], [10, 3]);
    terrain.setBrush(
        id,
        {mode: 'stamp', halfSize: [4, 4], stamp: {source: 'a.r32'}},
        {'a.r32': new Float32Array(4).fill(2).buffer},
    );
    terrain.commit();
    assert.equal(terrain.heightAt(0, 0), 12);

    const late = await ramp();
    late.decodeEdits(terrain.encodeState());
    late.commit();
    assert.equal(late.hash(), terrain.hash());
    terrain.removeBrush(id);
    terrain.commit();
    assert.equal(terrain.hash(), before);
});

test('digging makes a cave that queries and meshes see', async () => {
    const terrain = await ramp();
    const changes = [];
    terrain.onChange((change) => changes.push(change));
    const center = {x: 0, y: 0, z: 0};
    terrain.addBrush({mode: 'carve', position: [0, 0, 0], innerRadius: 6});
    terrain.commit();
    assert.deepEqual([terrain.solidAt(center), terrain.heightAt(0, 0), changes[0].caves.width > 0], [false, 10, true]);
    assert.ok(Math.abs(terrain.floorAt(center) + 6) < 0.05);
    const {positions, origin, indices} = terrain.caveMesh();
    assert.equal(terrain.colliderMesh().indices.length, 6 * 64 * 64 + indices.length);
    assert.ok(positions.length > 300);
    for (let i = 0; i < positions.length; i += 3) {
        const radius = Math.hypot(positions[i] + origin.x, positions[i + 1] + origin.y, positions[i + 2] + origin.z);
        assert.ok(Math.abs(radius - 6) < 0.05, `a vertex at ${radius} m`);
    }
});

test('the dig and build tools make balls, which the sculpt file keeps', async () => {
    const terrain = await ramp();
    const [hollow, boulder] = [new Vector3(-8, -2, 4), new Vector3(8, 30, -4)];
    terrain.dab({tool: 'dig', position: hollow, radius: 5});
    terrain.dab({tool: 'build', position: boulder, radius: 4});
    assert.deepEqual([terrain.solidAt(hollow), terrain.solidAt(boulder)], [true, false]);
    terrain.commit();
    assert.deepEqual([terrain.solidAt(hollow), terrain.solidAt(boulder)], [false, true]);
    assert.ok(Math.abs(terrain.floorAt(hollow) + 7) < 0.05 && Math.abs(terrain.heightAt(8, -4) - 34) < 0.05);

    const folder = writeFiles({
        'a.terrain.json': RAMP.document,
        'ramp.r32': RAMP.heights,
        'a.terrain.sculpt': terrain.encodeSculpt(),
    });
    const again = await loadTerrain(`${folder}/a.terrain.json`, {worker: false});
    assert.deepEqual(again.caveMesh(), terrain.caveMesh());
});

function assertOnRamp({positions, origin}, count, north = 1) {
    for (let i = 0; i < 3 * count; i += 3) {
        near(positions[i + 1] + origin.y, rampAt(positions[i] + origin.x, north * (positions[i + 2] + origin.z)));
    }
}

test('colliders and chunk meshes lie on the ground', async () => {
    const terrain = await ramp();
    assert.deepEqual(terrain.readHeights(), RAMP.heights);
    const field = terrain.heightfield({samples: {x: 32, z: 32, width: 5, depth: 3}, stride: 2, northRowFirst: true});
    assert.deepEqual([...field.heights], [10.25, 10.75, 11.25, 10, 10.5, 11]);
    assert.deepEqual([field.spacingX, field.center, field.holes.length], [2, {x: 2, y: 10.625, z: 1}, 2]);
    assert.throws(() => terrain.heightfield({samples: {x: 0, z: 0, width: 1, depth: 9}}), {code: 'IGX-1610'});

    const collider = terrain.colliderMesh({stride: 8});
    assert.deepEqual([collider.indices.length, collider.layers.length], [6 * 64, 2 * 64]);
    assertOnRamp(collider, 81);
    const chunk = terrain.chunkMesh(3, 1, 1, {rightHanded: true, origin: {x: 16, y: 1, z: 16}});
    assertOnRamp(chunk, 81, -1);
    assert.deepEqual([...chunk.uvs.subarray(0, 2)], [0.75, 0.25]);
    assert.equal(Math.max(...chunk.indices), chunk.positions.length / 3 - 1);
    assert.deepEqual(terrain.chunkBounds(3, 1).max, {x: 32, y: 18, z: 0});
    const kept = terrain.chunkMesh(0, 0);
    const filled = terrain.chunkMesh(3, 1, 1, {rightHanded: true, origin: chunk.origin}, kept);
    assert.deepEqual(filled, chunk);
    assert.ok(['positions', 'normals', 'uvs', 'indices'].every((name) => filled[name].buffer === kept[name].buffer));
    assert.throws(() => terrain.chunkMesh(0, 0, 0, {}, filled), {code: 'KST-0001'});
    assert.throws(() => terrain.chunkMesh(4, 0), {code: 'KST-0001'});
});

test('a chunk view picks levels by distance, and culls what is behind the camera', async () => {
    const view = new ChunkView(await ramp());
    view.update({x: -32, y: 0, z: -32}, null);
    assert.deepEqual([view.chunkCount, view.visibleChunks, view.levelOf(0), view.levelOf(15)], [16, 16, 0, 2]);
    view.lodBias = 100;
    const camera = new PerspectiveCamera(90, 1, 0.1, 500);
    camera.position.set(0, 15, -1);
    camera.updateMatrixWorld();
    const {elements} = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    view.update(camera.position, elements, {rightHanded: true, clipMinusOneToOne: true});
    assert.deepEqual([view.isVisible(1), view.isVisible(13), view.levelOf(15)], [false, true, 0]);
    view.dispose();
    assert.throws(() => view.update(camera.position, null), {code: 'KST-1101'});
});
