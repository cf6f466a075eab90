// What karst-terrain/three does without a GPU. hosts.test.js looks at its pictures.
import assert from 'node:assert/strict';
import {join} from 'node:path';
import {test} from 'node:test';
import {encode} from 'fast-png';
import {createHit, History, loadTerrain} from 'karst-terrain';
import {generateModel} from 'karst-terrain/draw';
import {addEnvironment, createThreeTerrain} from 'karst-terrain/three';
import {Group, PerspectiveCamera, Raycaster, Scene, Vector3} from 'three';
import {isRed} from '../../test-support/pictures.js';
import {namedFiles, replaceLookFiles} from '../dist/watch/look.js';
import {documentWith, RAMP, seededRandom, writeFiles} from './support/fixtures.js';

const DOWN = new Vector3(0, -1, 0);

async function rampInThree(keys, options) {
    const document = {...RAMP.document, ...keys};
    const terrain = await loadTerrain(document, {files: {'ramp.r32': RAMP.heights}, worker: false});
    return {terrain, field: await createThreeTerrain(terrain, options)};
}

/** Moves, turns and doubles it under a parent. `toScene` is three.js's own answer for a point of the terrain. */
function moved(field) {
    const parent = new Group().add(field);
    parent.position.set(100, -7, 30);
    field.rotation.y = 0.7;
    field.scale.setScalar(2);
    return (x, y, z) => field.localToWorld(new Vector3(x, y, -z));
}

function assertNear(actual, expected, tolerance = 1e-5) {
    const numbers = (value) =>
        typeof value === 'number' ? [value] : 'x' in value ? [value.x, value.y ?? 0, value.z] : [...value];
    const [ours, theirs] = [numbers(actual), numbers(expected)];
    assert.ok(
        ours.every((number, i) => Math.abs(number - theirs[i]) <= tolerance),
        `${ours} is not ${theirs}`,
    );
}

const rampAt = (x, z) => 10 + x / 4 + z / 8;

test("queries answer in the scene's space, under the node's transform", async () => {
    const {field} = await rampInThree();
    assert.equal(field.heightAt(4, -8), 12);
    const toScene = moved(field);
    const random = seededRandom(1);
    for (let i = 0; i < 20; i++) {
        const [x, z] = [random(-25, 25), random(-25, 25)];
        const [ground, east, north] = [
            [x, z],
            [x + 1, z],
            [x, z + 1],
        ].map(([x, z]) => toScene(x, rampAt(x, z), z));
        const normal = east.sub(ground).cross(north.sub(ground)).normalize();
        const above = ground.clone().addScaledVector(normal, 9);
        const inward = normal.clone().multiplyScalar(-3);
        assertNear(field.heightAt(ground.x, ground.z), ground.y);
        assertNear(field.normalAt(ground.x, ground.z), normal);
        assertNear(field.floorAt({...ground, y: 99}), ground.y);
        const hit = field.raycast(above, inward, 9.1, createHit());
        assertNear(
            [hit.distance, ...Object.values(hit.point), ...Object.values(hit.normal)],
            [9, ...ground, ...normal],
        );
        assert.equal(field.raycast(above, inward, 8.9), null);
        assertNear(field.sweep({radius: 2}, above, inward).distance, 7, 1e-2);
        assertNear(new Raycaster(above, normal.clone().negate()).intersectObject(field)[0].point, ground);
        assert.deepEqual(
            [field.solidAt(above), field.lineOfSight(above, {...ground, y: ground.y - 1})],
            [false, false],
        );

        const place = new Float64Array([ground.x, ground.z]);
        assertNear(field.heightAtBatch(place, new Float64Array(1)), [ground.y]);
        assertNear(field.normalAtBatch(place, new Float64Array(3)), normal);
        const out = {distances: new Float64Array(1), points: new Float64Array(3), normals: new Float64Array(3)};
        field.raycastBatch(new Float64Array([...above, ...inward, 9.1]), out);
        assertNear([...out.distances, ...out.points, ...out.normals], [9, ...ground, ...normal]);
    }
    field.scale.y = 8;
    assertNear(field.slopeAt(100, 30), (Math.atan(4 * Math.hypot(1 / 4, 1 / 8)) * 180) / Math.PI);
    assert.throws(() => field.sweep({radius: 1}, new Vector3(), DOWN), {code: 'KST-0001', message: /unevenly/});
    field.rotation.x = 0.2;
    assert.throws(() => field.heightAt(0, 0), {code: 'KST-0001', message: /tilted/});
    assertNear(
        field.raycast(toScene(3, 50, 4), toScene(3, 49, 4).sub(toScene(3, 50, 4))).point,
        toScene(3, rampAt(3, 4), 4),
    );
});

test("a Raycaster's point is where a dab or a brush lands, and their sizes are the scene's", async () => {
    const {terrain, field} = await rampInThree();
    terrain.setTransform({position: {x: 5, y: 1, z: 9}, yaw: 30});
    const toScene = moved(field);
    const [{point}] = new Raycaster(toScene(10, 90, 20), DOWN).intersectObject(field);
    const rim = () => [5, 9].map((metres) => field.heightAt(point.x + metres, point.z));
    const before = rim();
    const history = new History(terrain);
    field.dab({tool: 'raise', position: point, radius: 7, strength: 3, softness: 0.01}, history);
    field.commit();
    assertNear([field.heightAt(point.x, point.z), ...rim()], [point.y + 3, before[0] + 1.5, before[1]], 1.5);
    assertNear([field.heightAt(point.x, point.z), rim()[1]], [point.y + 3, before[1]], 1e-3);
    assert.equal(history.undoCount, 1);

    // A plank along the scene's Z, which climbs toward +Z.
    const middle = toScene(0, 30, 0);
    const id = field.addBrush({mode: 'set', position: middle, halfSize: [4, 20], tilt: [0, 45], outerRadius: 1});
    field.commit();
    assertNear(
        [-9, 9].map((z) => field.heightAt(middle.x, middle.z + z) - middle.y),
        [-9, 9],
        0.01,
    );
    assert.ok(field.heightAt(middle.x + 9, middle.z) < middle.y - 20);
    const path = [[middle.x - 20, 50, middle.z + 10], new Vector3(middle.x + 20, 50, middle.z + 10)];
    field.setBrush(id, {mode: 'set', path, innerRadius: 4, outerRadius: 1});
    field.commit();
    assertNear(field.heightAt(middle.x + 15, middle.z + 10), 50, 0.01);
    assert.ok(field.heightAt(middle.x + 15, middle.z - 10) < 40);
});

test('a brush keeps its turn and its slopes under a node that is stretched or mirrored', async () => {
    const heightsUnder = async (scale) => {
        const {field} = await rampInThree({}, {scatter: false});
        field.rotation.y = 0.7;
        field.scale.set(...scale);
        const plank = {halfSize: [20, 8], rotation: 30, tilt: [20, 35], outerRadius: 1};
        field.addBrush({mode: 'set', position: [0, 60, 0], ...plank});
        const path = [-20, 20].map((x) => ({position: [x, 90, 0], bank: 25}));
        return [undefined, {mode: 'set', path, innerRadius: 7, outerRadius: 1}].flatMap((road) => {
            if (road) {
                field.addBrush(road);
            }
            field.commit();
            return [field.heightAt(9, 4), field.heightAt(1, -2), field.heightAt(13, 5)];
        });
    };
    const plain = await heightsUnder([1, 1, 1]);
    assertNear(await heightsUnder([1, 3, 1]), plain, 0.01);
    assertNear(await heightsUnder([-1, 1, 1]), plain, 0.01);
    assertNear(await heightsUnder([1, 0.5, -1]), plain, 0.01);
});

test('heights, weights and holes are set by their places in the scene, and only there', async () => {
    const {terrain, field} = await rampInThree({layers: [{name: 'a'}, {name: 'b'}]});
    terrain.setTransform({position: {x: 3, y: 5, z: 0}, scale: {x: 1, y: 0.5, z: 1}});
    moved(field);
    const [min, max] = [
        {x: 90, z: 20},
        {x: 120, z: 40},
    ];
    const outside = field.heightAt(105, 46);
    field.setHeights({min, max}, (x, z) => (x < 110 ? x / 2 - z / 4 : undefined));
    field.setWeights('b', {min, max}, (_, z) => (z < 30 ? 255 : 0));
    field.setHoles({min: {x: 112, z: 32}, max}, () => true);
    const spared = field.heightAt(116, 25);
    assert.throws(() => field.setHeights({}, (x) => (x < 130 ? 0 : NaN)), /not a number/);
    field.commit();
    assertNear([field.heightAt(100, 28), field.heightAt(116, 25), field.heightAt(105, 46)], [43, spared, outside]);
    assert.deepEqual([field.layerAt(100, 25), field.layerAt(100, 35), field.layerAt(100, 15)], [1, 0, 0]);
    assert.deepEqual([field.holeAt(116, 36), field.holeAt(108, 36), field.holeAt(116, 44)], [true, false, false]);
});

test("a river's flow, objects and a character are in the scene's space too", async () => {
    const {terrain, field} = await rampInThree(
        {
            brushes: [
                {
                    mode: 'lower',
                    path: [
                        [-20, 25],
                        [-20, -25],
                    ],
                    follow: {offset: -2},
                    innerRadius: 2,
                    water: {depth: 1},
                },
            ],
            scatter: [{name: 'logs', mesh: 'log', density: 0}],
        },
        {scatter: false},
    );
    const toScene = moved(field);
    const bed = toScene(-20, 0, 0);
    const {flow, depth, level} = field.waterAt(bed.x, bed.z);
    assertNear(new Vector3(flow.x, 0, flow.z).normalize(), toScene(-20, 0, -0.5).sub(bed), 0.05);
    assertNear([depth, level - depth], [2 * terrain.waterAt(-20, 0).depth, field.heightAt(bed.x, bed.z)]);

    const objects = await field.createObjects();
    const foot = toScene(10, rampAt(10, 15), 15);
    const log = objects.place('logs', {position: {x: foot.x, z: foot.z}, yaw: 10, scale: 3});
    field.commit();
    const found = field.scatter({min: {x: foot.x - 1, z: foot.z - 1}, max: {x: foot.x + 1, z: foot.z + 1}});
    assertNear([found.count, ...found.positions, found.yaws[0] % 360, found.scales[0]], [1, ...foot, 10, 3], 0.02);
    assert.equal(objects.raycast({...foot, y: 99}, DOWN).object.id, log.id);

    const start = toScene(10, rampAt(10, -10), -10);
    const character = objects.createCharacter({position: start});
    for (let i = 0; i < 10; i++) {
        Object.assign(character.velocity, {x: 0, z: 3});
        character.step(0.1);
    }
    const {x, y, z} = character.position;
    assertNear([x, y, z, character.radius], [start.x, field.heightAt(x, z), start.z + 3, 0.3], 0.3);
    assertNear(character.groundNormal, field.normalAt(x, z), 1e-3);
});

test('as the camera moves over lakes, only ranges of the water are uploaded, and they are all that changed', async () => {
    const ground = {size: {width: 1024, depth: 1024, height: 40}, resolution: 513, noise: {frequency: 0.01}};
    const terrain = await loadTerrain(documentWith({...ground, water: {basins: {minArea: 300}}}), {worker: false});
    const field = await createThreeTerrain(terrain);
    const camera = new PerspectiveCamera(70, 1, 1, 2000);
    const onGpu = new Map();
    let partialCount = 0;
    for (let step = 0; step < 40; step++) {
        camera.position.set(0, 70, 300 - 4 * step);
        camera.rotation.y = step / 30;
        camera.updateMatrixWorld();
        field.settings.time = step / 60;
        field.update(camera);
        const {index, attributes, drawRange} = field.getObjectByName('lakes and rivers').geometry;
        const [indices, vertices] = [index, attributes.karst_first.data].map((buffer) => {
            const copy = onGpu.get(buffer) ?? buffer.array.slice();
            partialCount += Number(buffer.updateRanges[0]?.start > 0);
            for (const {start, count} of buffer.updateRanges.splice(0)) {
                copy.set(buffer.array.subarray(start, start + count), start);
            }
            return onGpu.set(buffer, copy).get(buffer);
        });
        assert.deepEqual(indices.subarray(0, drawRange.count), index.array.subarray(0, drawRange.count));
        assert.deepEqual(vertices, attributes.karst_first.data.array);
    }
    assert.ok(partialCount > 10, `${partialCount} uploads were partial`);
});

test('parts turn off, triangles keep to their limit, and all goes with the terrain', async () => {
    const roles = [];
    const {terrain, field} = await rampInThree(
        {
            environment: {sea: {level: 5}, sun: {azimuth: 90, elevation: 30}, fog: {visibility: 300, level: 50}},
            brushes: [{mode: 'carve', position: [0, 10, 8], innerRadius: 3}],
            scatter: [
                {mesh: 'log', density: 0.02},
                {name: 'lawn', mesh: 'grass', density: 0.5},
            ],
        },
        {onMaterial: (_, {kind, entry}) => roles.push(entry ? `${entry.name} ${kind}` : kind)},
    );
    assert.equal(roles.join(), 'ground,caves,walls,water,log plants,log impostors,lawn plants,lawn impostors');
    assert.deepEqual(
        field.scatterEntries.map(({mesh, density, isGroundCover}) => [mesh, density, isGroundCover]),
        [
            ['log', 0.02, false],
            ['grass', 0.5, true],
        ],
    );
    assert.deepEqual([field.environment.sea.level, field.environment.fog.visibility], [5, 300]);
    const scene = new Scene().add(field);
    const environment = await addEnvironment(scene, field);
    assertNear(environment.sun.position, [Math.sqrt(0.75), 0.5, 0]);
    const camera = new PerspectiveCamera(90, 1, 0.1, 500);
    camera.position.set(0, 14, 5);
    camera.updateMatrixWorld();
    field.settings.time = 0;
    const shown = () => {
        field.update(camera);
        return new Set(field.children.filter(({visible}) => visible).map(({name}) => name));
    };
    for (const [part, name] of Object.entries({
        trees: 'log',
        grass: 'lawn',
        sea: 'sea',
        caves: 'caves',
        ground: 'ground',
    })) {
        assert.ok(shown().has(name), name);
        field.parts[part] = false;
        assert.ok(!shown().has(name), name);
    }
    assert.deepEqual([shown().size, field.drawCalls], [0, 0]);
    field.parts.grass = true;
    assert.deepEqual([...shown()], ['lawn']);
    const {triangles} = field;
    field.settings.triangleLimit = triangles / 2;
    assert.ok(shown() && field.triangles <= triangles / 2);

    environment.update(camera);
    assertNear(Math.exp(-((scene.fog.density * 69) ** 2)), 0.5, 0.05); // 5% is left at 300 m, so half at 69.
    terrain.dispose();
    assert.deepEqual([scene.children, field.children, scene.fog, scene.background], [[], [], null, null]);
});

test('a saved texture replaces the materials, and a saved image those of its plants', async () => {
    const image = (color) => encode({width: 1, height: 1, channels: 3, data: new Uint8Array(color)});
    const layers = [{name: 'grass', albedo: 'a.png'}];
    const scatter = [{mesh: 'log', material: {albedo: 'a.png'}}];
    const folder = writeFiles({'a.png': image([0, 255, 0]), 'a.terrain.json': documentWith({layers, scatter})});
    const terrain = await loadTerrain(join(folder, 'a.terrain.json'), {worker: false});
    const colors = {};
    const onMaterial = (material, {kind}) => {
        const shader = {uniforms: {}, vertexShader: '', fragmentShader: ''};
        material.onBeforeCompile(shader);
        const texture = (shader.uniforms.karst_layer_colors ?? shader.uniforms.plant_images).value;
        colors[kind] = [...texture.mipmaps[0].data.subarray(0, 3)];
    };
    const field = await createThreeTerrain(terrain, {onMaterial});
    const before = field.material;
    writeFiles({'a.png': image([255, 0, 0])}, folder);
    await replaceLookFiles(
        terrain,
        namedFiles(terrain).map(({address}) => address),
    );
    assert.notEqual(field.material, before);
    assert.ok(isRed(...colors.ground) && isRed(...colors.plants), JSON.stringify(colors));
});

test('a built-in model can be read', async () => {
    const terrain = await loadTerrain({resolution: 65}, {worker: false});
    const [{positions, normals, indices, image}] = await generateModel(terrain, 'log', 1);
    assert.equal(Math.max(...indices), positions.length / 3 - 1);
    assertNear(Math.hypot(...normals.subarray(-3)), 1);
    assert.equal(image.pixels.length, 4 * image.width * image.height);
    await assert.rejects(generateModel(terrain, 'palm'), {code: 'KST-0803'});
});
