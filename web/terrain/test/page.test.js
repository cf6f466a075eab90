// What a page downloads, where from, and what it keeps on the GPU, in Chromium.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {after, test} from 'node:test';
import {gzipSync} from 'node:zlib';
import {launchBrowser} from '../../test-support/browser.js';
import {isRed, sharesOf} from '../../test-support/pictures.js';
import {documentWith, RAMP, serve, writeFiles} from './support/fixtures.js';
import {buildPage, inPackage} from './support/pages.js';

const QUERIES = `import * as karst from ${inPackage('index.js')}; window.karst = karst;`;
const DRAWS = `${QUERIES} window.loadRender = () => import(${inPackage('render/index.js')});`;
const WOODED = documentWith({noise: {}, erosion: {}, scatter: [{mesh: 'rock', density: 0.01}]});

const browser = await launchBrowser();
after(() => browser.close());

async function open(context, url) {
    const page = await browser.newPage({viewport: {width: 96, height: 64}});
    context.after(() => page.close());
    await page.goto(`${url}index.html`);
    return page;
}

test('a page that only queries downloads at most 250 kB gzipped, with erosion and scatter', async (context) => {
    const site = await buildPage(QUERIES);
    const {url, requests} = await serve(site);
    const page = await open(context, url);
    const count = await page.evaluate(
        async (document) => (await globalThis.karst.loadTerrain(document)).scatter().count,
        WOODED,
    );
    assert.ok(count > 0);
    const files = requests.filter((path) => path !== '/favicon.ico');
    assert.deepEqual(files.map((path) => path.split('.').pop()).sort(), ['html', 'js', 'js', 'js', 'wasm']);
    const decodesPng = (path) => readFileSync(join(site, path)).includes('wrong PNG signature');
    assert.equal(files.filter(decodesPng).length, 1, 'the page and the Worker share one PNG decoder');
    const size = files.reduce((sum, path) => sum + gzipSync(readFileSync(join(site, path))).length, 0);
    context.diagnostic(`${size} bytes`);
    assert.ok(size <= 250_000, `${size} bytes`);
});

test('a saved game in IndexedDB has the edits and the values of its last write', async (context) => {
    const {url} = await serve(
        await buildPage(`${QUERIES} import * as saves from ${inPackage('save/index.js')}; window.saves = saves;`),
    );
    const page = await open(context, url);
    const map = documentWith({noise: {}, layers: [{name: 'grass'}, {name: 'rock'}]});
    const found = await page.evaluate(async (map) => {
        const {karst, saves, IDBTransaction} = globalThis;
        const codeOf = (promise) =>
            promise.then(
                () => 'none',
                ({code}) => code,
            );
        async function visit(document, name, work) {
            const terrain = await karst.loadTerrain(document, {worker: false, onWarning() {}});
            const result = await work(terrain, await saves.openSave(terrain, name));
            terrain.dispose();
            return result;
        }
        function play(terrain, save, tool, round) {
            terrain.dab({tool, position: {x: 9 * round, y: terrain.heightAt(9 * round, 0), z: 0}, radius: 4, layer: 1});
            terrain.commit();
            save.set('round', {round});
            return `${terrain.hash()} ${terrain.hashRegion({x: 0, z: 0, width: 64, depth: 64})}`;
        }
        const read = (terrain, save) => [
            `${terrain.hash()} ${terrain.hashRegion({x: 0, z: 0, width: 64, depth: 64})}`,
            save.get('round'),
        ];

        await visit(map, 'river', (terrain, save) => {
            const path = [-20, 20].map((x) => [x, 0]);
            terrain.addBrush({mode: 'lower', path, follow: {downhill: true, offset: -2}, water: {depth: 1}});
            terrain.commit();
            return save.write();
        });
        const river = await visit(map, 'river', (terrain) => terrain.waterAt(0, 0)?.kind);

        const codes = [];
        const saved = await visit(map, 'game', async (terrain, save) => {
            play(terrain, save, 'dig', -2);
            await save.write();
            const path = [
                [-30, 20],
                [30, 20],
            ];
            terrain.addBrush({mode: 'lower', path, follow: {downhill: true, offset: -2}, water: {depth: 1}});
            terrain.commit();
            await terrain.committed();
            // As when the disk is full. The next write makes up for it.
            const {commit} = IDBTransaction.prototype;
            IDBTransaction.prototype.commit = IDBTransaction.prototype.abort;
            codes.push(await codeOf(save.write()));
            IDBTransaction.prototype.commit = commit;
            const hash = play(terrain, save, 'paint', 2);
            await save.write();
            play(terrain, save, 'raise', 3);
            codes.push(await codeOf(visit(map, 'game', read)));
            return hash;
        });
        codes.push(await codeOf(visit({...map, size: {width: 33, depth: 33}}, 'game', read)));
        const reopened = await visit(map, 'game', read);
        await visit({...map, layers: [{name: 'grass'}, {name: 'sand'}]}, 'game', (_, save) => save.write());
        await saves.deleteSave('game');
        return {
            river,
            codes,
            saved,
            reopened,
            backup: await visit(map, 'game.bak', read),
            fresh: await visit(map, 'game', read),
        };
    }, map);
    assert.deepEqual(found.codes, ['KST-0202', 'KST-1302', 'KST-1301']);
    assert.deepEqual(found.reopened, [found.saved, {round: 2}]);
    assert.equal(found.river, 'river');
    assert.deepEqual(found.backup, found.reopened);
    assert.ok(found.fresh[0] !== found.saved && found.fresh[1] === undefined);
});

test('scripts and assets on another origin load', async (context) => {
    const site = writeFiles({
        'assets.manifest.json': {
            entries: [
                {address: 'ramp.terrain.json', url: 'hashed/1.json'},
                {address: 'ramp.r32', url: 'hashed/2.r32'},
            ],
        },
        'hashed/1.json': RAMP.document,
        'hashed/2.r32': RAMP.heights,
    });
    const cdn = await serve(site, {base: '/game/', headers: {'access-control-allow-origin': '*'}});
    await buildPage(QUERIES, {base: cdn.url, outDir: site});
    const onlyPage = writeFiles({'index.html': readFileSync(join(site, 'index.html'))});
    const policy = `default-src 'self' 'wasm-unsafe-eval' ${cdn.url}`;

    async function loadUnder(headers) {
        const page = await open(context, (await serve(onlyPage, {headers})).url);
        const fetchedByPage = () => performance.getEntriesByType('resource').some(({name}) => name.endsWith('.r32'));
        const result = await page.evaluate(async () => {
            const warnings = [];
            const onWarning = ({code}) => warnings.push(code);
            const terrain = await globalThis.karst.loadTerrain('ramp.terrain.json', {onWarning});
            return {height: terrain.heightAt(8, -16), warnings};
        });
        return {...result, inWorker: !(await page.evaluate(fetchedByPage))};
    }

    const inWorker = {height: 10, warnings: [], inWorker: true};
    assert.deepEqual(await loadUnder({}), inWorker);
    assert.deepEqual(await loadUnder({'content-security-policy': `${policy}; worker-src blob: ${cdn.url}`}), inWorker);
    assert.deepEqual(await loadUnder({'content-security-policy': policy}), {
        height: 10,
        warnings: ['KST-1102'],
        inWorker: false,
    });
});

test('GPU memory is destroyed on resize and on dispose, by a renderer that is imported late', async (context) => {
    const page = await open(context, (await serve(await buildPage(DRAWS))).url);
    const seen = await page.evaluate(async (document) => {
        const terrain = await globalThis.karst.loadTerrain(document);
        const device = await (await navigator.gpu.requestAdapter()).requestDevice();
        const [alive, errors] = [new Set(), []];
        device.onuncapturederror = ({error}) => errors.push(error.message);
        for (const method of ['createBuffer', 'createTexture', 'createQuerySet']) {
            device[method] = (descriptor) => {
                const resource = GPUDevice.prototype[method].call(device, descriptor);
                const destroy = resource.destroy.bind(resource);
                resource.destroy = () => (alive.delete(resource), destroy());
                alive.add(resource);
                return resource;
            };
        }
        const canvas = globalThis.document.querySelector('canvas');
        const renderer = await (await globalThis.loadRender()).createRenderer(canvas, terrain, {device});
        const drawAt = async (width) => {
            canvas.style.width = `${width}px`;
            renderer.draw();
            await device.queue.onSubmittedWorkDone();
        };
        const countAt = (width) => [...alive].filter((texture) => texture.width === width).length;
        await drawAt(90);
        const before = countAt(90);
        await drawAt(70);
        const [old, resized] = [countAt(90), countAt(70)];
        terrain.dab({tool: 'dig', position: terrain.sampleToWorld(32, 32)});
        terrain.commit();
        await drawAt(70);
        await drawAt(70); // It would throw whatever the device refused in the frame before.
        terrain.dispose();
        return {before, old, resized, left: alive.size, errors};
    }, WOODED);
    assert.ok(seen.before > 0);
    assert.deepEqual(seen, {before: seen.before, old: 0, resized: seen.before, left: 0, errors: []});
});

test('a lake that a Worker built is drawn, and floods a canal that the page digs', async (context) => {
    const page = await open(context, (await serve(await buildPage(DRAWS))).url);
    const basin = documentWith({
        layers: [{name: 'clay', color: [1, 0.1, 0.1]}],
        brushes: [
            {mode: 'set', position: [0, 10, 0], innerRadius: 99},
            {mode: 'lower', position: [-15, 0, 0], innerRadius: 8},
        ],
        water: {lakes: [{at: [-15, 0], level: 9}]},
    });
    await page.evaluate(async (document) => {
        const terrain = await globalThis.karst.loadTerrain(document);
        const canvas = globalThis.document.querySelector('canvas');
        const renderer = await (await globalThis.loadRender()).createRenderer(canvas, terrain);
        Object.assign(globalThis, {terrain, renderer});
    }, basin);
    async function lookDownAt(x) {
        const water = await page.evaluate(async (x) => {
            Object.assign(globalThis.renderer.camera, {eye: {x, y: 13, z: -1}, target: {x, y: 0, z: 0}});
            globalThis.renderer.draw();
            await new Promise((resolve) => globalThis.requestAnimationFrame(resolve));
            return globalThis.terrain.waterAt(x, 0)?.kind;
        }, x);
        const [red] = await sharesOf(page, [isRed]);
        return [water, red < 0.1 ? 'water' : red > 0.9 ? 'clay' : red];
    }
    assert.deepEqual(await lookDownAt(-15), ['lake', 'water']);
    assert.deepEqual(await lookDownAt(15), [undefined, 'clay']);
    await page.evaluate(() => {
        globalThis.terrain.addBrush({mode: 'lower', position: [0, 0, 0], halfSize: [15, 0], innerRadius: 8});
        globalThis.terrain.commit();
    });
    assert.deepEqual(await lookDownAt(15), ['lake', 'water']);
});
