// Baked worlds over HTTP, against what the native command says of their document.
import assert from 'node:assert/strict';
import {cpSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {test} from 'node:test';
import {encode} from 'fast-png';
import {ChunkView, loadTerrain} from 'karst-terrain';
import {launchBrowser} from '../../test-support/browser.js';
import {isGreen, isRed, sharesOf} from '../../test-support/pictures.js';
import {documentWith, jsonLines, karst, seededRandom, serve, writeFiles} from './support/fixtures.js';
import {buildPage, inPackage} from './support/pages.js';

const plainImage = (color) => encode({width: 1, height: 1, channels: 3, data: new Uint8Array(color)});
const project = writeFiles({
    'a.terrain.json': documentWith({
        size: {width: 1500, depth: 500, height: 30},
        resolution: [1501, 501],
        noise: {type: 'gradient', octaves: 5, frequency: 0.01},
        layers: [
            {name: 'grass', albedo: 'grass.png'},
            {name: 'rock', albedo: 'rock.png'},
        ],
        brushes: [
            // Only full detail has this: a ball of rock above the ground.
            {mode: 'fill', position: [500, 45, 0], innerRadius: 6, paint: {layer: 'rock'}},
        ],
        scatter: [{name: 'stones', mesh: 'rock', density: 0.0005}],
    }),
    'grass.png': plainImage([20, 200, 20]),
    'rock.png': plainImage([220, 10, 10]),
});
const DOCUMENT = join(project, 'a.terrain.json');
const site = writeFiles({});
assert.equal(karst(['bake', DOCUMENT, '-o', join(site, 'a world')]).status, 0);
const server = await serve(site, {base: '/games/'});
const WORLD = `${server.url}a%20world/`;

const askNative = (questions) => jsonLines(karst(['query', DOCUMENT], questions.map(JSON.stringify).join('\n')).stdout);

test('a world gives the answers of its document where it says so, within its budget', async () => {
    const budget = 6 << 20;
    const terrain = await loadTerrain(WORLD, {budget});
    const {world} = terrain;
    assert.deepEqual(server.requests, ['/games/a world/world.karst']);
    const random = seededRandom(1);
    const places = [-700, 20, 500, -238].map((x) => [x + random(-1, 1), random(-9, 9)]);
    const down = {x: 0, y: -1, z: 0};
    const answers = askNative(places.flatMap(([x, z]) => [{at: [x, z]}, {origin: [x, 99, z], direction: [0, -1, 0]}]));
    assert.equal(world.hasPoint(...places[0]), false);
    assert.notEqual(terrain.heightAt(...places[0]), answers[0].height);
    assert.equal(world.hasRay({x: 0, y: 99, z: 0}, down), false);
    let changes = 0;
    terrain.onChange(() => changes++);

    for (const [i, [x, z]] of places.entries()) {
        world.setFocus({position: {x, y: 0, z}, radius: 20});
        await world.wait();
        assert.ok(world.hasPoint(x, z) && world.hasRay({x, y: 99, z}, down));
        assert.equal(terrain.heightAt(x, z), answers[2 * i].height);
        assert.equal(terrain.raycast({x, y: 99, z}, down).distance, answers[2 * i + 1].distance);
        assert.ok(world.info.memory <= budget);
    }
    assert.equal(world.hasPoint(...places[2]) && world.hasPoint(...places[1]) && world.hasPoint(700, 0), false);
    assert.ok(changes >= world.info.tileCount);

    await assert.rejects(world.loadArea(-750, -250, 750, 250), {code: 'KST-1204'});
    assert.throws(() => terrain.removeBrush(1), {code: 'KST-1203'});
    assert.throws(() => world.setFocus({position: down, radius: 0}), {code: 'KST-0001'});
    assert.throws(() => new ChunkView(terrain), {code: 'KST-1104'});
    const waiting = world.loadArea(700, 0, 701, 1);
    terrain.dispose();
    await assert.rejects(waiting, {code: 'KST-1101'});
});

test('a world on disk has the scatter of its document', async () => {
    const [terrain, whole] = await Promise.all([loadTerrain(join(site, 'a world/world.karst')), loadTerrain(DOCUMENT)]);
    assert.equal(whole.world, undefined);
    assert.equal(await terrain.world.loadArea(-120, -120, 120, 120), true);
    const area = {west: -100, south: -100, east: 100, north: 100};
    assert.ok(whole.scatter(area).count > 5);
    assert.deepEqual(terrain.scatter(area), whole.scatter(area));
});

test('a missing or damaged tile is named, and its parent stands in until a retry', async () => {
    cpSync(join(site, 'a world'), join(site, 'worn'), {recursive: true});
    const row = join(site, 'worn/heights/0/0');
    const tiles = readdirSync(row).slice(0, 3);
    const kept = tiles.map((name) => readFileSync(join(row, name)));
    rmSync(join(row, tiles[0]));
    truncateSync(join(row, tiles[1]), 999);
    writeFileSync(join(row, tiles[2]), kept[0]);
    const warnings = [];
    const terrain = await loadTerrain(`${server.url}worn/`, {onWarning: (warning) => warnings.push(warning)});

    assert.equal(await terrain.world.loadArea(-750, -250, 750, 250), false);
    assert.deepEqual(
        warnings.map(({code, file}) => `${code} ${file}`).sort(),
        tiles.map((name) => `KST-1202 ${server.url}worn/heights/0/0/${name}`).sort(),
    );
    assert.ok(Math.abs(terrain.heightAt(-700, -200) - askNative([{at: [-700, -200]}])[0].height) < 1);

    tiles.forEach((name, i) => writeFileSync(join(row, name), kept[i]));
    terrain.world.retry();
    assert.equal(await terrain.world.loadArea(-750, -250, 750, 250), true);
});

test('what is not a world is refused by name', async () => {
    await assert.rejects(loadTerrain(`${server.url}none/`), {code: 'KST-0201', file: `${server.url}none/world.karst`});
    const app = await serve(site, {fallback: '<!doctype html>'});
    await assert.rejects(loadTerrain(`${app.url}none/`), {code: 'KST-1201', file: `${app.url}none/world.karst`});
    await assert.rejects(loadTerrain(WORLD, {budget: 256}), {code: 'KST-1204'});
    await assert.rejects(loadTerrain(WORLD, {budget: -1}), {code: 'KST-0001'});
});

test('in a browser, the renderer pages a world in around its camera', async (context) => {
    const script = `import {loadTerrain} from ${inPackage('index.js')};
        import {createRenderer} from ${inPackage('render/index.js')};
        window.karst = {loadTerrain, createRenderer};`;
    await buildPage(script, {outDir: site});
    const browser = await launchBrowser();
    context.after(() => browser.close());
    const page = await browser.newPage({viewport: {width: 96, height: 64}});
    page.setDefaultTimeout(180_000);
    await page.goto(`${server.url}index.html`);

    const height = await page.evaluate(async () => {
        const {loadTerrain, createRenderer} = globalThis.karst;
        const terrain = await loadTerrain('a world/');
        const renderer = await createRenderer(globalThis.document.querySelector('canvas'), terrain);
        renderer.camera.eye = {x: 500, y: 75, z: -10};
        renderer.camera.target = {x: 500, y: 45, z: 0};
        renderer.draw();
        await terrain.world.wait();
        renderer.draw();
        return terrain.heightAt(480.3, 7.7);
    });
    assert.equal(height, askNative([{at: [480.3, 7.7]}])[0].height);
    const [red, green] = await sharesOf(page, [isRed, isGreen]);
    assert.ok(red > 0.05 && green > 0.5, `${red} of it is red, and ${green} green`);
});
