// Documents that are streamed with no bake.
import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import {join} from 'node:path';
import {test} from 'node:test';
import {encode} from 'fast-png';
import {loadTerrain} from 'karst-terrain';
import {launchBrowser} from '../../test-support/browser.js';
import {isGreen, isRed, sharesOf} from '../../test-support/pictures.js';
import {documentWith, native, serve, writeFiles} from './support/fixtures.js';
import {buildPage, inPackage} from './support/pages.js';

const noiseOf = (cells, keys) =>
    documentWith({
        size: {width: cells, depth: cells, height: 60},
        resolution: cells + 1,
        noise: {type: 'gradient', octaves: 5, frequency: 0.004},
        ...keys,
    });

const nativeHeight = (document, at) =>
    Number(native('height', [join(writeFiles({'a.json': document}), 'a.json'), ...at]));

test('the largest document streams, with the native heights at its far corner, and takes a brush', async () => {
    const document = noiseOf(2 ** 20);
    await assert.rejects(loadTerrain(document), {code: 'KST-0003', pointer: '/resolution', message: /stream: true/});
    for (const stream of [false, true]) {
        await assert.rejects(loadTerrain(noiseOf(2 ** 20 + 1), {stream}), {code: 'KST-0003', message: /1048577/});
    }
    await assert.rejects(loadTerrain(document, {stream: true, budget: NaN}), {code: 'KST-0001'});

    const terrain = await loadTerrain(document, {stream: true, budget: 32 << 20});
    const [x, z] = [524200.3, -524100.7];
    assert.equal(terrain.world.hasPoint(x, z), false);
    const {low, high} = terrain.info.heights;
    // Its cells outnumber what 32 bits can count.
    for (let at = -(2 ** 19); at < 2 ** 19; at += 2 ** 15) {
        assert.ok(terrain.heightAt(at, -at) >= low && terrain.heightAt(at, -at) <= high);
    }
    assert.equal(await terrain.world.loadArea(x, z, x, z), true);
    assert.equal(terrain.heightAt(x, z), nativeHeight(document, [x, z]));
    terrain.addBrush({mode: 'set', position: [x, 75, z], innerRadius: 5});
    terrain.commit();
    assert.equal(terrain.heightAt(x, z), 75);
    assert.ok(terrain.world.info.memory <= 32 << 20);

    const waiting = terrain.world.loadArea(0, 0, 1, 1);
    terrain.dispose();
    await assert.rejects(waiting, {code: 'KST-1101'});
});

test('a streamed document is fetched and eroded once, and has the ground of the whole', async () => {
    const heights = new Float32Array(321 * 65).map((_, i) => 9 * Math.sin((i % 321) / 20) + i / 2000);
    const document = documentWith({
        size: {width: 320, depth: 64},
        resolution: [321, 65],
        heightmap: {source: 'h.r32'},
        erosion: {},
        scatter: [{mesh: 'rock', density: 0.01}],
    });
    const {url, requests} = await serve(writeFiles({'a.terrain.json': document, 'h.r32': heights}));
    const loadWith = async (options) => {
        const steps = [];
        const onProgress = (step) => /erosion/.test(step) && steps.push(step);
        return {terrain: await loadTerrain(`${url}a.terrain.json`, {onProgress, ...options}), steps};
    };
    const streamed = await loadWith({stream: true});
    await streamed.terrain.world.loadArea(-160, -32, 160, 32);
    assert.equal(requests.filter((path) => path === '/h.r32').length, 1);
    const whole = await loadWith({});
    assert.ok(whole.steps.length > 0);
    assert.deepEqual(streamed.steps, whole.steps);
    const facts = ({terrain}) => [
        terrain.hash(),
        terrain.hashRegion({x: 0, z: 0, width: 320, depth: 64}),
        terrain.scatter(),
    ];
    assert.deepEqual(facts(streamed), facts(whole));
});

test('Node waits for the tiles that it is asked for, and then ends without a dispose()', () => {
    const script = `import {loadTerrain} from ${inPackage('index.js')};
        const terrain = await loadTerrain(${JSON.stringify(noiseOf(1024))}, {stream: true});
        console.log(await terrain.world.loadArea(9, 9, 10, 10));`;
    const run = spawnSync(process.execPath, ['--input-type=module', '-e', script], {
        encoding: 'utf8',
        timeout: 120_000,
    });
    assert.deepEqual([run.status, run.stdout, run.stderr], [0, 'true\n', '']);
});

test('a page streams a document, digs in it and draws the pit', async (context) => {
    const plainImage = (color) => encode({width: 1, height: 1, channels: 3, data: new Uint8Array(color)});
    const ground = noiseOf(2 ** 15);
    const [x, z] = [9000.5, -7000.5];
    const y = nativeHeight(ground, [x, z]);
    const site = writeFiles({
        'a.terrain.json': {
            ...ground,
            layers: [
                {name: 'grass', albedo: 'grass.png'},
                {name: 'rock', albedo: 'rock.png'},
            ],
            // The ground is gentle, so only the walls of a pit are rock.
            splatRules: [{layer: 'rock', slope: [40, 90]}],
        },
        'grass.png': plainImage([20, 200, 20]),
        'rock.png': plainImage([220, 10, 10]),
    });
    const script = `import {loadTerrain} from ${inPackage('index.js')};
        import {createRenderer} from ${inPackage('render/index.js')};
        window.karst = {loadTerrain, createRenderer};`;
    await buildPage(script, {outDir: site});
    const browser = await launchBrowser();
    context.after(() => browser.close());
    const page = await browser.newPage({viewport: {width: 96, height: 64}});
    page.setDefaultTimeout(180_000);
    await page.goto(`${(await serve(site)).url}index.html`);

    const height = await page.evaluate(
        async (target) => {
            const {loadTerrain, createRenderer} = globalThis.karst;
            const terrain = await loadTerrain('a.terrain.json', {stream: true});
            const camera = {eye: {x: target.x, y: target.y + 16, z: target.z - 20}, target};
            const renderer = await createRenderer(globalThis.document.querySelector('canvas'), terrain);
            Object.assign(renderer.camera, camera, {near: 0.5});
            Object.assign(globalThis, {terrain, renderer});
            renderer.draw();
            await terrain.world.wait();
            renderer.draw();
            return terrain.heightAt(target.x, target.z);
        },
        {x, y, z},
    );
    assert.equal(height, y);
    assert.equal(page.workers().length, 1);
    const [redBefore] = await sharesOf(page, [isRed]);

    const floor = await page.evaluate(() => {
        const {terrain, renderer} = globalThis;
        const {target} = renderer.camera;
        terrain.dab({tool: 'dig', position: target, radius: 8});
        terrain.commit();
        renderer.draw();
        return terrain.floorAt(target);
    });
    assert.ok(Math.abs(y - 8 - floor) < 0.2, `the pit's floor is at ${floor}`);
    const [red, green] = await sharesOf(page, [isRed, isGreen]);
    assert.ok(redBefore < 0.01 && red > 0.04 && green > 0.5, `${redBefore}, then ${red} red and ${green} green`);
});
