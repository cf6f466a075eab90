// What a first visit to a page downloads, and what a second one is spared, in Chromium.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {after, test} from 'node:test';
import {fileURLToPath} from 'node:url';
import {gzipSync} from 'node:zlib';
import {documentWith, karst, serve} from '../terrain/test/support/fixtures.js';
import {launchBrowser} from '../test-support/browser.js';
import {sharesOf} from '../test-support/pictures.js';
import {build, linkTo, makeProject} from '../vite-plugin/test/support.js';

const inWeb = (path) => linkTo(fileURLToPath(new URL(`../${path}`, import.meta.url)));

const MAIN = `import {loadTerrain} from 'karst-terrain';
    import {addEnvironment, createThreeTerrain} from 'karst-terrain/three';
    import {PerspectiveCamera, Scene, WebGLRenderer} from 'three';

    window.load = async (source, options) => {
        const steps = new Set();
        const terrain = (window.terrain = await loadTerrain(source, {...options, onProgress: (step) => steps.add(step)}));
        return {eroded: steps.has('erosion'), ground: terrain.hashRegion({x: 0, z: 0, width: 64, depth: 64})};
    };
    window.draw = async () => {
        const field = await createThreeTerrain(terrain);
        const scene = new Scene().add(field);
        await addEnvironment(scene, field);
        const camera = new PerspectiveCamera(50, 1.5, 10, 20000);
        camera.position.set(0, 2500, 1500);
        camera.lookAt(0, 0, 0);
        const renderer = new WebGLRenderer({canvas: document.querySelector('canvas')});
        renderer.setSize(48, 32);
        renderer.render(scene, camera);
    };`;

const root = makeProject({
    'index.html': '<link rel="icon" href="data:,"><canvas></canvas><script type="module" src="/main.js"></script>',
    'main.js': MAIN,
    'node_modules/karst-terrain': inWeb('terrain'),
    'node_modules/three': inWeb('node_modules/three'),
});
assert.equal(karst(['new', root]).status, 0);
const {dist} = await build(root);
const browser = await launchBrowser();
after(() => browser.close());

/** With a browser profile of its own. */
async function visitor(context) {
    const {url, requests} = await serve(dist);
    const page = await browser.newPage({viewport: {width: 96, height: 64}});
    context.after(() => page.close());
    const visit = () => page.goto(`${url}index.html`);
    await visit();
    const load = (source, options) => page.evaluate((given) => window.load(...given), [source, options]);
    return {page, requests, visit, load};
}

test('the island of `karst new` is on screen within 2.5 MB, and a second visit does not erode it', async (context) => {
    const {page, requests, visit, load} = await visitor(context);
    const first = await load('terrain/island.terrain.json', {stream: true});
    await page.evaluate(() => window.draw());
    const [land] = await sharesOf(page, [(red, green, blue) => green > blue && green > red]);
    assert.ok(first.eroded && land > 0.03, `${land} of the picture is green`);
    assert.equal(requests.filter((path) => path.endsWith('.jpg')).length, 20);

    // A server compresses text and WebAssembly, but not pictures.
    const onWire = (path, bytes = readFileSync(join(dist, path))) => (path.endsWith('.jpg') ? bytes : gzipSync(bytes));
    const size = requests.reduce((sum, path) => sum + onWire(path).length, 0);
    context.diagnostic(`${size} bytes`);
    assert.ok(size <= 2_500_000, `${size} bytes`);

    await visit();
    assert.deepEqual(await load('terrain/island.terrain.json', {stream: true}), {...first, eroded: false});
});

/** Runs in the page. `work` is given the stores of results and of their uses. */
async function withStores(work) {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open('karst-results'));
    const transaction = database.transaction(['results', 'uses'], 'readwrite');
    const stores = [transaction.objectStore('results'), transaction.objectStore('uses')];
    const result = (0, eval)(work)(...stores, await done(stores[0].getAll()));
    await new Promise((resolve) => (transaction.oncomplete = resolve));
    database.close();
    return result;
}

test('what the browser keeps is never wrong or stale, is bounded, and may fail', async (context) => {
    const {page, load} = await visitor(context);
    const inStores = (work) => page.evaluate(withStores, String(work));
    const hills = (seed, more) => documentWith({noise: {seed}, erosion: {}, ...more});
    const {ground} = await load(hills(1), {cache: false});
    const [eroded, spared] = [true, false].map((eroded) => ({eroded, ground}));
    assert.deepEqual([await load(hills(1)), await load(hills(1))], [eroded, spared]);
    assert.deepEqual(await load(hills(1), {cache: false}), eroded);
    assert.equal(
        (await load(hills(1, {splatRules: [{layer: 'b'}], layers: [{name: 'a'}, {name: 'b'}]}))).eroded,
        false,
    );

    // Another seed, other settings, or other heights under the same name.
    const mapped = documentWith({heightmap: {source: 'h.r32'}, erosion: {}});
    const bumps = (step) => ({files: {'h.r32': new Float32Array(65 * 65).map((_, i) => (i * step) % 11)}});
    const changed = [[hills(2)], [hills(1, {erosion: {talus: 30}})], [mapped, bumps(3)], [mapped, bumps(5)]];
    for (const [source, options] of changed) {
        assert.deepEqual(await load(source, options), await load(source, {...options, cache: false}));
    }

    await inStores((results, _, all) =>
        all
            .filter(({blob}) => blob.size > 1000)
            .forEach((stored) => results.put({...stored, blob: new Blob(['?!', stored.blob.slice(2)])})),
    );
    assert.deepEqual([await load(hills(1)), await load(hills(1))], [eroded, spared]);

    // Of two that together pass 256 MiB, the one that was used longer ago goes.
    await inStores((results, uses) =>
        ['older', 'newer'].forEach((key, time) => {
            results.put({key});
            uses.put({key, time, bytes: 130 << 20});
        }),
    );
    assert.deepEqual(await load(hills(1)), spared);
    const keys = await inStores((_results, _uses, all) => all.map(({key}) => key));
    assert.deepEqual([keys.includes('older'), keys.includes('newer')], [false, true]);

    // A store that never answers: its deletion waits for a connection that stays open, and all else waits for that.
    await page.evaluate(async () => {
        window.holder = indexedDB.open('karst-results');
        await new Promise((resolve) => (window.holder.onsuccess = resolve));
        indexedDB.deleteDatabase('karst-results');
    });
    assert.deepEqual(await load(hills(1)), eroded);
});
