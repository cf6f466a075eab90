// The package against build/bin/karst: the same bits, and the same refusals.
import assert from 'node:assert/strict';
import {readdirSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {test} from 'node:test';
import {encode} from 'fast-png';
import {loadTerrain} from 'karst-terrain';
import {documentWith, jsonLines, karst, seededRandom, serve, writeFiles} from './support/fixtures.js';

const xyz = ({x, y, z}) => [x, y, z];
const vec3 = ([x, y, z]) => ({x, y, z});
const quiet = {onWarning: () => undefined};

async function compareQueries(path, count, options) {
    const terrain = await loadTerrain(path, {...quiet, ...options});
    const {width, depth, heights, layers} = terrain.info;
    const random = seededRandom(7);
    const place = () => [random(-0.55, 0.55) * width, random(-0.55, 0.55) * depth];
    const queries = Array.from({length: count}, (_, i) => {
        const [x, z] = place();
        const direction = [random(-1, 1), random(-1, 0.1), random(-1, 1)];
        return i % 2
            ? {origin: [x, random(heights.low, heights.high + 9), z], direction, maxDistance: width}
            : {at: [x, z]};
    });
    const answers = jsonLines(karst(['query', path], queries.map((query) => JSON.stringify(query)).join('\n')).stdout);
    assert.equal(answers.length, count);
    // JSON does not tell the two zeros apart.
    const same = (actual, expected) => assert.equal(JSON.stringify(actual), JSON.stringify(expected));
    queries.forEach(({at, origin, direction, maxDistance}, i) => {
        const native = answers[i];
        if (at) {
            same(
                [terrain.heightAt(...at), terrain.slopeAt(...at), terrain.holeAt(...at)],
                [native.height, native.slope, native.hole],
            );
            same(xyz(terrain.normalAt(...at)), native.normal);
            same(
                [...terrain.weightsAt(...at)],
                layers.map((name) => Math.fround(native.layers[name] ?? 0)),
            );
        } else {
            const hit = terrain.raycast(vec3(origin), vec3(direction), maxDistance);
            same(
                hit && [hit.distance, xyz(hit.point), xyz(hit.normal)],
                native.hit ? [native.distance, native.point, native.normal] : null,
            );
        }
    });
    return {terrain, hits: answers.filter(({hit}) => hit).length};
}

const LAYERED = {
    layers: [{name: 'sand'}, {name: 'grass'}, {name: 'rock'}],
    splatRules: [
        {layer: 'sand', height: [0, 8]},
        {layer: 'grass', height: [6, 40]},
        {layer: 'rock', slope: [25, 90]},
    ],
};
const random = seededRandom(1);
const noisyPng = (side, channels, depth) => {
    const data = new (depth === 16 ? Uint16Array : Uint8Array)(side * side * channels).map(() => random(0, 2 ** depth));
    return encode({width: side, height: side, channels, depth, data});
};

const CAVES = documentWith({
    ...LAYERED,
    noise: {seed: 3, frequency: 0.04},
    volumes: [{position: [15, 24, 15], size: 16, resolution: 24, fillHeight: 6, rotation: 20, layer: 'sand'}],
    brushes: [
        {
            mode: 'carve',
            path: [
                [-30, 8, -9],
                [0, 3, 6],
                [30, 9, 0],
            ],
            innerRadius: 6,
            noise: {strength: 1, wavelength: 6},
        },
        {mode: 'fill', position: [-12, 17, -18], halfSize: [6, 1, 3], innerRadius: 3, blend: 2, paint: {layer: 'sand'}},
    ],
});

const SCENES = {
    "ignifx's noise": {
        document: documentWith({...LAYERED, format: 'ignifx.terrain', noise: {seed: 3, frequency: 0.04}}),
    },
    'eroded gradient noise under brushes': {
        document: documentWith({
            ...LAYERED,
            resolution: [129, 97],
            noise: {type: 'gradient', seed: 5, frequency: 0.03},
            erosion: {},
            brushes: [
                {
                    mode: 'set',
                    path: [
                        [-20, 8, -9],
                        [0, 12, 6],
                        [22, 9, 0],
                    ],
                    innerRadius: 2,
                    paint: {layer: 'rock'},
                },
                {mode: 'displace', position: [9, 0, -9], innerRadius: 9, rotation: 33, noise: {strength: 3}},
                {mode: 'hole', position: [-15, 0, 15], innerRadius: 6},
            ],
        }),
    },
    'rock with detail': {
        document: documentWith({
            ...LAYERED,
            resolution: 17,
            noise: {type: 'gradient', frequency: 0.04, ridged: true},
            detail: {spacing: 0.3},
        }),
    },
    'caves and a volume': {document: CAVES},
    'a 16-bit PNG with a painted control map': {
        document: documentWith({layers: LAYERED.layers, heightmap: {source: 'h.png'}, splat: {control: ['c.png']}}),
        files: {'h.png': noisyPng(65, 1, 16), 'c.png': noisyPng(16, 4, 8)},
    },
};

for (const [name, {document, files}] of Object.entries(SCENES)) {
    test(`queries equal the native ones bit for bit on ${name}`, async () => {
        const {hits} = await compareQueries(
            join(writeFiles({'a.terrain.json': document, ...files}), 'a.terrain.json'),
            2000,
        );
        assert.ok(hits > 200 && hits < 1000, `${hits} hits`);
    });
}

test('floors, rock and their layers among caves equal the native ones bit for bit', async () => {
    const path = join(writeFiles({'a.json': CAVES}), 'a.json');
    const terrain = await loadTerrain(path);
    const points = Array.from({length: 3000}, () => [random(-32, 32), random(-2, 26), random(-32, 32)]);
    const native = jsonLines(karst(['query', path], points.map((point) => JSON.stringify({point})).join('\n')).stdout);
    const floors = native.map(({floor}) => floor);
    const solids = native.map(({solid}) => solid);
    assert.deepEqual(
        points.map((point) => terrain.floorAt(vec3(point))),
        floors,
    );
    assert.deepEqual(
        points.map((point) => terrain.solidAt(vec3(point))),
        solids,
    );
    assert.ok(points.filter(([x, y, z], i) => !solids[i] && y < terrain.heightAt(x, z)).length > 100, 'under a roof');

    const flat = new Float64Array(points.flat());
    assert.deepEqual([...terrain.floorAtBatch(flat, new Float64Array(points.length))], floors);
    assert.deepEqual([...terrain.solidAtBatch(flat, new Uint8Array(points.length))], solids.map(Number));
    const feet = points.map(([x, , z], i) => [x, floors[i], z]);
    const weights = native.flatMap(({layers}) => terrain.info.layers.map((name) => Math.fround(layers[name] ?? 0)));
    assert.deepEqual(
        feet.flatMap((foot) => [...terrain.surfaceWeightsAt(vec3(foot))]),
        weights,
    );
    assert.deepEqual(
        [...terrain.surfaceWeightsAtBatch(new Float64Array(feet.flat()), new Float32Array(weights.length))],
        weights,
    );
});

test('scatter equals the native one bit for bit', async () => {
    const scatter = [
        {name: 'pines', mesh: 'pine', density: 0.05, slope: [0, 40], layers: ['grass'], clumping: 0.5},
        {name: 'stones', mesh: 'rock', density: 0.02, seed: 4},
    ];
    const path = join(writeFiles({'a.json': documentWith({...LAYERED, noise: {seed: 3}, scatter})}), 'a.json');
    const terrain = await loadTerrain(path);
    const {count, entries, positions, yaws, scales} = terrain.scatter();
    const ours = Array.from({length: count}, (_, i) =>
        JSON.stringify([
            terrain.scatterNames[entries[i]],
            [...positions.subarray(3 * i, 3 * i + 3)],
            yaws[i],
            scales[i],
        ]),
    );
    const native = jsonLines(karst(['scatter', path]).stdout);
    assert.ok(count > 50);
    assert.deepEqual(
        ours.sort(),
        native.map(({name, position, yaw, scale}) => JSON.stringify([name, position, yaw, scale])).sort(),
    );
    const stones = native.filter(({name, position: [x, , z]}) => name === 'stones' && x >= 0 && z < 5);
    assert.equal(terrain.scatter({name: 'stones', west: 0, north: 5}).count, stones.length);
    const ids = new BigUint64Array(count + 1).subarray(1);
    const some = terrain.scatter({name: 'stones', west: 0, north: 5}, {positions, ids});
    assert.equal(some.positions.buffer, positions.buffer);
    assert.deepEqual([...ids.subarray(0, some.count)].map(String).sort(), stones.map(({id}) => id).sort());
    assert.throws(() => terrain.scatter({}, some), {code: 'KST-0001'});
    assert.throws(() => terrain.scatter({name: 'oaks'}), {code: 'KST-0001'});
});

test('a sculpt file beside the document is loaded, here as natively', async () => {
    const folder = writeFiles({'a.terrain.json': documentWith({})});
    const path = join(folder, 'a.terrain.json');
    const first = await loadTerrain(path);
    first.dab({tool: 'raise', position: {x: 0, y: 0, z: 0}, radius: 20, strength: 5});
    first.commit();
    writeFiles({'a.terrain.sculpt': first.encodeSculpt()}, folder);
    const {terrain} = await compareQueries(path, 200);
    assert.equal(terrain.hash(), first.hash());
    assert.equal((await loadTerrain(`${(await serve(folder)).url}a.terrain.json`)).hash(), first.hash());
});

const HTML = '<!doctype html><title>Not found</title>';
const withHeightmap = (source) => documentWith({heightmap: {source}});
const png = noisyPng(65, 1, 16);
const hugePng = png.slice();
new DataView(hugePng.buffer).setUint32(16, 100000);

const BAD = {
    'a missing document': [undefined],
    'a missing heightmap': [withHeightmap('h.r16')],
    'a page in place of a raw heightmap': [withHeightmap('h.r16'), {'h.r16': HTML}],
    'a page in place of a PNG heightmap': [withHeightmap('h.png'), {'h.png': HTML}],
    'a page in place of a mask': [documentWith({layers: [{name: 'a'}], splat: {control: ['c.png']}}), {'c.png': HTML}],
    'a page in place of the document': [HTML],
    'a truncated PNG': [withHeightmap('h.png'), {'h.png': png.subarray(0, 900)}],
    'a PNG with a damaged byte': [withHeightmap('h.png'), {'h.png': png.map((byte, i) => (i === 900 ? ~byte : byte))}],
    'a PNG past the size limit': [withHeightmap('h.png'), {'h.png': hugePng}],
    'heights that are not numbers': [withHeightmap('h.r32'), {'h.r32': new Float32Array(65 * 65).fill(NaN)}],
    'an empty document': [''],
    'a document that is cut short': ['{"size": {"width": 3'],
    'a document in UTF-16': [Buffer.from('\ufeff{}', 'utf16le')],
    'a number too large': ['{"size": {"width": 1e999}}'],
    'nesting past the limit': ['['.repeat(300) + ']'.repeat(300)],
    'a misspelt key': [documentWith({noise: {octavs: 3}})],
    'a wrong type': [documentWith({layers: [{name: 'é', tiling: '8'}]})],
    'an unknown layer': [documentWith({splatRules: [{layer: 'moss'}]})],
    'a resolution past the limit': [documentWith({resolution: 1048578})],
    'a resolution that ignifx refuses': [{format: 'ignifx.terrain', resolution: 100}],
};

for (const [name, [document, files]] of Object.entries(BAD)) {
    test(`${name} is refused with the native code and pointer, from disk and over HTTP`, async () => {
        const folder = writeFiles({...(document !== undefined && {'a.terrain.json': document}), ...files});
        const {stderr} = karst(['info', join(folder, 'a.terrain.json')]);
        const [, line = 0, pointer = '', code] = /a\.terrain\.json(?::(\d+))?(?: (\/\S*))?: .*\((\w+-\d+)\)\n$/.exec(
            stderr,
        );
        const expected = {name: 'KarstError', code, pointer, ...(pointer && {line: Number(line)})};
        await assert.rejects(loadTerrain(join(folder, 'a.terrain.json'), {worker: false}), expected);
        await assert.rejects(loadTerrain(`${(await serve(folder)).url}a.terrain.json`, {worker: false}), expected);
    });
}

const data = process.env.KARST_TEST_DATA;

test('PngSuite decodes to the native heights', {skip: !data && 'KARST_TEST_DATA is not set'}, async () => {
    const folder = join(data, 'pngsuite');
    const names = readdirSync(folder, {recursive: true}).filter((name) => name.endsWith('.png'));
    assert.ok(names.length > 10);
    for (const name of names) {
        const bytes = readFileSync(join(folder, name));
        const side = bytes.readUInt32BE(16);
        const document = documentWith({resolution: side > 1 && side < 99 ? side : 32, heightmap: {source: 'h.png'}});
        const path = join(writeFiles({'a.json': document, 'h.png': bytes}), 'a.json');
        if (bytes[28] === 1 && [1, 2, 4].includes(bytes[24])) {
            await assert.rejects(loadTerrain(path, {worker: false}), {code: 'KST-1104'}, name);
        } else if (karst(['info', path]).status !== 0) {
            assert.match(name, /(^|\/)x/);
            await assert.rejects(loadTerrain(path, {worker: false}), {pointer: '/heightmap/source'}, name);
        } else {
            await compareQueries(path, 20, {worker: false}).catch((error) => assert.fail(`${name}: ${error.message}`));
        }
    }
});
