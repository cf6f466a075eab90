// Edits on terrains that are held whole, streamed and baked, against the native library.
import assert from 'node:assert/strict';
import {cpSync, readFileSync, rmSync} from 'node:fs';
import {join} from 'node:path';
import {test} from 'node:test';
import {History, loadTerrain} from 'karst-terrain';
import {documentWith, karst, native, seededRandom, writeFiles} from './support/fixtures.js';

const [WIDTH, DEPTH] = [2560, 64];
const ALL = {x: 0, z: 0, width: WIDTH, depth: DEPTH};
const folder = writeFiles({
    'a.terrain.json': documentWith({
        formatVersion: 2,
        size: {width: WIDTH, depth: DEPTH, height: 30},
        resolution: [WIDTH + 1, DEPTH + 1],
        noise: {type: 'gradient', octaves: 4, frequency: 0.01},
        layers: [{name: 'grass'}, {name: 'rock'}],
        splatRules: [{layer: 'rock', slope: [15, 90]}],
        brushes: [{mode: 'carve', position: [-1020, 12, 0], innerRadius: 7}],
        volumes: [{position: [-250, 18, 6], size: 12, resolution: 13, fillHeight: 6}],
    }),
});
const DOCUMENT = join(folder, 'a.terrain.json');
const BAKE = join(folder, 'world/');
assert.equal(karst(['bake', DOCUMENT, '-o', BAKE]).status, 0);

const open = (context, source, options) =>
    loadTerrain(source, options).then((terrain) => (context.after(() => terrain.dispose()), terrain));

function replayNatively(packets) {
    const out = writeFiles(Object.fromEntries(packets.entries()));
    const words = [DOCUMENT, join(out, 'records'), ...packets.map((_, i) => join(out, String(i)))];
    const lines = native('replay', words).split('\n');
    return {hashes: lines.map((line) => line.split(' ').map(BigInt)), records: readFileSync(join(out, 'records'))};
}

/** Places crowd around the corners of tiles, so that edits overlap and cross them. */
function queueRandomEdit(terrain, history, random) {
    const pick = (items) => items[Math.floor(random(0, items.length))];
    const [x, z] = [pick([-1024, -256, 768, 1270]) + random(-12, 12), random(-14, 14)];
    const position = {x, y: terrain.heightAt(x, z) + random(-3, 1), z};
    const radius = random(2, 7);
    const dab = (tool) => history.dab({tool, position, radius, layer: 'rock', strength: random(0.3, 1)});
    const brush = pick([...terrain.brushIds().slice(1), undefined]);
    pick([
        () => dab(pick(['dig', 'dig', 'build'])),
        () => dab(pick(['dig', 'dig', 'build'])),
        () => dab(pick(['raise', 'lower', 'flatten', 'smooth', 'paint', 'erase'])),
        () => dab(pick(['raise', 'lower', 'flatten', 'smooth', 'paint', 'erase'])),
        () =>
            terrain.addBrush({
                mode: pick(['raise', 'lower', 'set', 'smooth', 'carve', 'fill', 'hole']),
                position,
                innerRadius: radius,
            }),
        () =>
            brush ? pick([() => terrain.moveBrush(brush, position), () => terrain.removeBrush(brush)])() : dab('dig'),
        () => history.undo(),
    ])();
    history.endStroke();
}

/** The hash of each strip's ground, at full detail. Under a small budget, each strip evicts the others. */
async function hashStrips(terrain) {
    const hashes = [];
    for (let x = 0; x < WIDTH; x += 160) {
        await terrain.world?.loadArea(x - WIDTH / 2, -DEPTH / 2, x + 160 - WIDTH / 2, DEPTH / 2);
        hashes.push(terrain.hashRegion({...ALL, x, width: 160}));
    }
    return hashes;
}

for (const seed of [1, 2]) {
    test(`edits, evictions and late joins give the native ground and hash, with seed ${seed}`, async (context) => {
        const random = seededRandom(seed * 7919);
        const budget = 10 << 20;
        const bakeOptions = {budget: 13 << 20}; // It also keeps the baked tiles under its edits.
        const whole = await open(context, DOCUMENT);
        const worlds = [
            await open(context, DOCUMENT, {stream: true, budget}),
            await open(context, DOCUMENT, {stream: true, budget, worker: false}),
            await open(context, BAKE, bakeOptions),
        ];
        const history = new History(whole);
        const [packets, hashes] = [[], []];
        const wasEvicted = new Set();
        for (let step = 0; step < 48; step++) {
            queueRandomEdit(whole, history, random);
            packets.push(whole.encodeEdits());
            whole.commit();
            hashes.push([whole.hash(), whole.hashRegion(ALL)]);
            if (step === 24) {
                const joiner = await open(context, DOCUMENT, {stream: true, budget});
                joiner.decodeEdits(worlds[0].encodeState());
                joiner.commit();
                worlds.push(joiner);
            }
            for (const terrain of worlds) {
                const hadDetail = terrain.world.hasPoint(-1024, 0);
                terrain.decodeEdits(packets.at(-1));
                terrain.commit();
                const [fate, x] = [random(0, 6), random(-WIDTH / 2, WIDTH / 2)];
                if (fate < 2) {
                    terrain.world.setFocus({position: {x, y: 0, z: 0}, radius: 30});
                    // A single update leaves tiles on their way while the next edit is committed.
                    await (fate < 1 ? terrain.world.wait() : terrain.world.update());
                }
                if (hadDetail && !terrain.world.hasPoint(-1024, 0)) {
                    wasEvicted.add(terrain);
                }
                assert.ok(terrain.isCommitting || terrain.hash() === whole.hash(), `step ${step}`);
            }
        }
        const server = replayNatively(packets);
        assert.deepEqual(hashes, server.hashes);
        assert.ok(new Set(hashes.map(([, ground]) => ground)).size > 30, 'most steps change the ground');

        for (const [source, options] of [[DOCUMENT], [BAKE, bakeOptions]]) {
            const joiner = await open(context, source, options);
            joiner.decodeEdits(server.records);
            joiner.commit();
            worlds.push(joiner);
        }
        const strips = await hashStrips(whole);
        for (const [i, terrain] of worlds.entries()) {
            await terrain.committed();
            terrain.world?.setFocus();
            assert.equal(terrain.hash(), server.hashes.at(-1)[0], `terrain ${i}`);
            assert.deepEqual(await hashStrips(terrain), strips, `terrain ${i}`);
            assert.ok(!terrain.world?.hasArea(-WIDTH / 2, 0, WIDTH / 2, 0), 'the budget evicts tiles');
        }
        assert.ok(wasEvicted.size > 0, 'edited tiles were evicted between edits');
    });
}

test('a game is saved square by square as it changes, and a player can fetch only their surroundings', async (context) => {
    const SIDE = 128;
    const terrain = await open(context, DOCUMENT, {stream: true});
    const [changed, saved] = [new Set(), new Map()];
    terrain.onChange(({isEdit, cells}) => {
        for (let x = Math.floor(cells.x / SIDE); isEdit && x * SIDE < cells.x + cells.width; x++) {
            changed.add(x);
        }
    });
    const square = (x) => ({x: x * SIDE, z: 0, width: SIDE, depth: DEPTH});
    await terrain.world.loadArea(-WIDTH / 2, 0, WIDTH / 2, 0);
    assert.equal(changed.size, 0, 'tiles that arrive are no edits');
    const [history, random] = [new History(terrain), seededRandom(5)];
    for (let step = 0; step < 40; step++) {
        queueRandomEdit(terrain, history, random);
        terrain.commit();
        for (const x of changed) {
            saved.delete(x); // Records are given back in the order in which they were taken.
            saved.set(x, terrain.encodeRegion(square(x)));
        }
        changed.clear();
    }
    assert.ok(saved.size > 3 && saved.size < WIDTH / SIDE);
    const restored = await open(context, DOCUMENT);
    saved.forEach((records) => restored.decodeEdits(records));
    restored.commit();
    assert.equal(restored.hash(), terrain.hash());
    assert.equal(restored.hashRegion(ALL), terrain.hashRegion(ALL));

    const near = await open(context, DOCUMENT);
    const around = {x: 192, z: 0, width: 128, depth: DEPTH};
    assert.notEqual(near.hashRegion(around), terrain.hashRegion(around));
    near.decodeEdits(terrain.encodeRegion(around));
    near.commit();
    assert.equal(near.hashRegion(around), terrain.hashRegion(around));
    assert.notEqual(near.hash(), terrain.hash());
    assert.throws(() => terrain.encodeRegion({...around, x: 0.5}), {code: 'IGX-1610'});
    assert.throws(() => near.decodeEdits(terrain.encodeRegion(around).subarray(0, 60)), {code: 'KST-0703'});
});

const raiseAt = (x) => ({tool: 'raise', position: {x, y: 0, z: 0}, radius: 5, strength: 4});

test("a baked world's commit lands later, and keeps apart from the edits queued meanwhile", async (context) => {
    const [baked, whole] = [await open(context, BAKE), await open(context, DOCUMENT)];
    const edits = [];
    baked.onChange(({isEdit, cells}) => isEdit && edits.push(cells.x));
    const untouched = baked.hash();
    for (const terrain of [baked, whole]) {
        terrain.dab({tool: 'dig', position: {x: 0, y: whole.heightAt(0, 0), z: 0}, radius: 4});
        const id = terrain.addBrush({mode: 'raise', position: [20, 40, 0], innerRadius: 3});
        terrain.commit();
        terrain.dab(raiseAt(300));
        terrain.discard();
        terrain.moveBrush(id, {x: 500, y: 40, z: 0});
    }
    assert.deepEqual([baked.isCommitting, baked.hash(), edits], [true, untouched, []]);
    assert.deepEqual(baked.encodeEdits(), whole.encodeEdits());
    assert.throws(() => new History(baked).dab(raiseAt(0)), /await terrain\.committed/);

    await baked.committed();
    assert.deepEqual([baked.isCommitting, baked.hash()], [false, whole.hash()]);
    assert.ok(edits.length > 0 && edits.every((x) => Math.abs(x - WIDTH / 2) < 40));
    assert.deepEqual(baked.encodeEdits(), whole.encodeEdits());
    [baked, whole].forEach((terrain) => terrain.commit());
    assert.deepEqual(await hashStrips(baked), await hashStrips(whole));
});

test('an edit over a missing tile fails by name, and the others land', async (context) => {
    const worn = join(writeFiles({}), 'worn/');
    cpSync(BAKE, worn, {recursive: true});
    const warnings = [];
    const baked = await open(context, worn, {onWarning: ({code}) => warnings.push(code)});
    await baked.world.loadArea(0, 0, 1, 1);
    baked.dab({...raiseAt(0), tool: 'smooth', strength: 1});
    baked.commit();
    await baked.committed();
    rmSync(join(worn, 'heights/0'), {recursive: true});
    const whole = await open(context, DOCUMENT);
    whole.decodeEdits(baked.encodeState());
    baked.dab({...raiseAt(500), tool: 'smooth', strength: 1});
    for (const terrain of [baked, whole]) {
        terrain.dab(raiseAt(0));
        terrain.commit();
    }
    await assert.rejects(baked.committed(), {code: 'KST-1202', file: /heights\/0\//});
    assert.deepEqual([warnings, baked.hash()], [['KST-1202'], whole.hash()]);
});

test('strokes are undone and redone on every kind of terrain', async (context) => {
    for (const [source, options] of [[DOCUMENT], [DOCUMENT, {stream: true}], [BAKE]]) {
        const terrain = await open(context, source, options);
        await terrain.world?.loadArea(-9, -9, 9, 9);
        const history = new History(terrain);
        const settle = async () => (terrain.commit(), await terrain.committed(), [terrain.hash(), floor()]);
        const floor = () => terrain.floorAt({x: 0, y: 99, z: 0});
        const before = await settle();
        for (const x of [0, 2]) {
            history.dab({tool: 'dig', position: {x, y: before[1], z: 0}, radius: 4});
        }
        const dug = await settle();
        assert.ok(Math.abs(before[1] - dug[1] - 4) < 0.2);
        history.undo();
        assert.deepEqual([await settle(), history.undoCount, history.redoCount], [before, 0, 1]);
        history.redo();
        assert.deepEqual([await settle(), history.undoCount, history.redoCount], [dug, 1, 0]);
        history.dispose();
        assert.throws(() => history.undo(), {code: 'KST-1101'});
    }
});
