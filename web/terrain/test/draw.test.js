import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {test} from 'node:test';
import {fileURLToPath} from 'node:url';
import {loadTerrain} from 'karst-terrain';
import {createDrawList, POOL_WIDTH} from 'karst-terrain/draw';
import {documentWith, RAMP} from './support/fixtures.js';

/** Keeps each pool as the rows of a texture. */
function textureHost() {
    return {
        pools: {},
        written: 0,
        resize(pool, rows) {
            this.pools[pool] = new Uint32Array(rows * POOL_WIDTH);
        },
        write({pool, x, y, width, height, words}) {
            for (let row = 0; row < height; row++) {
                this.pools[pool].set(words.subarray(row * width, (row + 1) * width), (y + row) * POOL_WIDTH + x);
            }
            this.written += words.length;
        },
    };
}

/** Straight down, with north up and 90 degrees of view. */
function lookDown(list, x, y, z) {
    Object.assign(list.view, {eye: {x, y, z}, matrix: [1, 0, 0, 0, 0, 0, -1, -1, 0, 1, 0, 0, 0, 0, 0, 0]});
    return list.update();
}

const loadRamp = (keys) => loadTerrain({...RAMP.document, ...keys}, {files: {'ramp.r32': RAMP.heights}, worker: false});

test('patches point at their heights, and a dig adds a cave', async () => {
    const [terrain, host] = [await loadRamp(), textureHost()];
    const list = await createDrawList(terrain, host);
    assert.equal(lookDown(list, 0, 100, 0), true);
    const {ground, cutGround, walls} = list.frame;
    assert.deepEqual([ground.count, cutGround.count, walls.count], [4, 0, 8]);
    const heights = new Float32Array(host.pools.heights.buffer);
    for (let at = 0; at < 12 * ground.count; at += 12) {
        const [x, z, , , firstWord] = ground.data.subarray(at + 4);
        assert.equal(heights[firstWord + 131 * 5 + 3], 10 + (x + 3 - 32) / 4 + (z + 5 - 32) / 8);
    }

    host.written = 0;
    assert.deepEqual([lookDown(list, 0, 100, 0), host.written], [false, 0]);
    terrain.dab({tool: 'dig', position: {x: 16, y: 16, z: 16}, radius: 3});
    terrain.commit();
    assert.equal(list.update(), true);
    assert.deepEqual([ground.count, cutGround.count, list.frame.caveCount], [3, 1, 1]);
    const [first, count] = list.frame.caves;
    const vertices = new Float32Array(host.pools.caveVertices.buffer);
    const lowest = Math.min(
        ...Array.from(host.pools.caveIndices.subarray(first, first + count), (i) => vertices[8 * i + 1]),
    );
    assert.ok(Math.abs(lowest - 13) < 0.3, `the pit goes down to ${lowest}`);
    list.dispose();
    assert.throws(() => list.update(), /disposed/);
});

test('instances stand where scatter() says, and come with their prototype', async () => {
    const terrain = await loadRamp({scatter: [{name: 'stones', mesh: 'rock', density: 0.02}]});
    const list = await createDrawList(terrain, textureHost());
    lookDown(list, 0, 100, 0);
    const key = (x, z) => `${x.toFixed(2)} ${z.toFixed(2)}`;
    const drawn = list.frame.instances.flatMap(({data, count}) =>
        Array.from({length: count}, (_, i) => key(data[8 * i], data[8 * i + 2])),
    );
    const {positions, count} = terrain.scatter();
    assert.ok(count > 20);
    assert.deepEqual(
        drawn.sort(),
        Array.from({length: count}, (_, i) => key(positions[3 * i], positions[3 * i + 2])).sort(),
    );
    const [{name, indices, vertices, vertexCount, shapeCount, impostors}] = list.prototypes;
    assert.deepEqual([name, vertices.length], ['stones', 8192 * Math.ceil((vertexCount * shapeCount) / 512)]);
    assert.ok(indices.length > 0 && indices.every((index) => index < vertexCount));
    assert.equal(impostors.levels[0].length, 4 * impostors.width * impostors.height * 2 * shapeCount);
});

test("water that is copied by its changes is the same as C's", async () => {
    const ground = {size: {width: 1024, depth: 1024, height: 40}, resolution: 513, noise: {frequency: 0.01}};
    const terrain = await loadTerrain(documentWith({...ground, water: {basins: {minArea: 300}}}), {worker: false});
    const [partial, whole] = [
        await createDrawList(terrain, textureHost()),
        await createDrawList(terrain, textureHost()),
    ];
    let changeCount = 0;
    for (let step = 0; step < 30; step++) {
        whole.frame.water.version = -1; // It has missed a version, and so copies all.
        const [ours, theirs] = [partial, whole].map((list) => {
            list.view.time = step / 60;
            lookDown(list, 9 * step - 200, 150, 0);
            const {vertices, indices, vertexCount, indexCount} = list.frame.water;
            return [vertices.subarray(0, 10 * vertexCount), indices.subarray(0, indexCount)];
        });
        assert.deepEqual(ours, theirs);
        changeCount += partial.frame.water.changeCount;
    }
    assert.ok(changeCount > 10 && whole.frame.water.changeCount === 0, `${changeCount} changes`);
});

test('it pulls in the tiles of a streamed terrain around the eye', async () => {
    const document = documentWith({size: {width: 2048, depth: 2048, height: 200}, resolution: 2049, noise: {}});
    const terrain = await loadTerrain(document, {stream: true, worker: false});
    const list = await createDrawList(terrain, textureHost());
    Object.assign(list.view, {pictureHeight: 100, pixelError: 0.01});
    const nearestLevel = () => list.frame.ground.data[6];
    lookDown(list, 700, terrain.heightAt(700, 700) + 30, 700);
    assert.ok(nearestLevel() > 0);
    await terrain.world.wait();
    list.update();
    assert.equal(nearestLevel(), 0);
});

test("a host's exception and a bad view are thrown, and two lists keep their own hosts", async () => {
    const terrain = await loadRamp();
    const [first, second] = [textureHost(), textureHost()];
    const lists = [await createDrawList(terrain, first), await createDrawList(terrain, second)];
    second.write = () => assert.fail('lost the context');
    assert.throws(() => lookDown(lists[1], 0, 100, 0), /lost the context/);
    assert.throws(() => lookDown(lists[0], NaN, 100, 0), /must be finite/);
    assert.equal(lookDown(lists[0], 0, 100, 0), true);
    await assert.rejects(createDrawList(terrain, first, {caveRows: 1}), /from 256 to 16384 rows/);
});

test('an update that changes nothing makes no garbage', () => {
    const script = fileURLToPath(new URL('support/draw_garbage.js', import.meta.url));
    // On a busy machine, a compiler on another thread might not finish before the script does.
    const words = ['--expose-gc', '--no-concurrent-recompilation', script];
    const {still, turning} = JSON.parse(execFileSync(process.execPath, words, {encoding: 'utf8'}));
    assert.ok(still < 1 && turning > 8, `${still} bytes a call, and ${turning} while turning`);
});
