// Both tarballs, installed in a copy of web/example outside the checkout, and run in Chromium under a sub-path.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {cpSync, readdirSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {after, test} from 'node:test';
import {fileURLToPath} from 'node:url';
import {encode} from 'fast-png';
import * as vite from 'vite';
import {launchBrowser} from '../test-support/browser.js';
import {isBlue, isBrown, isGreen, isMagenta, isRed, sharesOf} from '../test-support/pictures.js';
import {pyramidGlb} from '../test-support/models.js';
import {emptyFolder, write} from '../vite-plugin/test/support.js';

const inWeb = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const plainImage = (color) => Buffer.from(encode({width: 1, height: 1, channels: 3, data: new Uint8Array(color)}));
const levelAt = (metres) => Buffer.from(new Float32Array(33 * 33).fill(metres).buffer);
const surface = (body) => `// @ignifx surface\nfn composite(input: SurfaceInput, lit: vec3f) -> vec3f { ${body} }\n`;

/** Green ground. What leaves it is red rock. */
const DOCUMENT = {
    format: 'karst.terrain',
    formatVersion: 1,
    size: {width: 256, depth: 256},
    resolution: 33,
    heightmap: {source: 'level.r32'},
    chunks: {size: 8, lodLevels: 2},
    layers: [
        {name: 'grass', albedo: 'grass.png'},
        {name: 'rock', albedo: 'rock.png'},
    ],
    splatRules: [{layer: 'rock', slope: [60, 90]}],
    material: {shader: 'ground.surface.wgsl'},
};

const WITH_BALL = {
    ...DOCUMENT,
    brushes: [
        {mode: 'fill', position: [-50, 50, -40], innerRadius: 25},
        {mode: 'carve', position: [0, -30, 0], innerRadius: 12}, // Out of sight, it deepens the wall under the edge.
    ],
};

const WHITE_SKY = Buffer.from(
    `#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n${'\x80\x80\x80\x81'.repeat(8)}`,
    'latin1',
);

const root = emptyFolder();
cpSync(inWeb('example'), root, {recursive: true});
cpSync(inWeb('test/pages'), root, {recursive: true});
write(root, {
    'package.json': {type: 'module'},
    'assets/terrain/island.terrain.json': DOCUMENT,
    'assets/terrain/level.r32': levelAt(5),
    'assets/terrain/grass.png': plainImage([20, 200, 20]),
    'assets/terrain/rock.png': plainImage([220, 10, 10]),
    'public/white.hdr': WHITE_SKY,
    'assets/terrain/ground.surface.wgsl': surface('return lit;'),
});
// What the two depend on is linked from the workspace, so that no registry is asked.
const tarballs = readdirSync(inWeb('../build/web')).filter((name) => name.endsWith('.tgz'));
const linked = ['vite', 'fast-png', 'three', '@babylonjs/lite'].map((name) => inWeb(`node_modules/${name}`));
const packages = [...tarballs.map((name) => inWeb(`../build/web/${name}`)), ...linked];
execFileSync('npm', ['install', '--offline', '--ignore-scripts', '--no-audit', '--loglevel=error', ...packages], {
    cwd: root,
});

const address = {host: '127.0.0.1', port: 0};
const config = {root, base: '/games/one/', logLevel: 'silent', server: address, preview: address};
const browser = await launchBrowser();
after(() => browser.close());

async function open(context, url, prepare) {
    const page = await browser.newPage({viewport: {width: 128, height: 100}});
    context.after(() => page.close());
    page.setDefaultTimeout(180_000);
    const seen = {requests: [], errors: [], lines: []};
    page.on('request', (request) => seen.requests.push(request.url()));
    page.on('pageerror', (error) => seen.errors.push(error.message));
    page.on('console', (message) =>
        (['warning', 'error'].includes(message.type()) ? seen.errors : seen.lines).push(message.text()),
    );
    await prepare?.(page);
    await page.goto(url);
    return {page, ...seen, says: (text) => page.locator('output', {hasText: text}).waitFor({state: 'attached'})};
}

test('each package has the README, the licence and the description that npm shows', () => {
    for (const name of ['karst-terrain', 'vite-plugin-karst']) {
        const read = (file) => readFileSync(join(root, 'node_modules', name, file), 'utf8');
        const {description, license} = JSON.parse(read('package.json'));
        assert.ok(description.length > 20 && license === 'Apache-2.0', name);
        assert.match(read('README.md'), new RegExp(`^# ${name}\\n.*npm install.*${name}`, 's'));
        assert.match(read('LICENSE'), /Apache License\s+Version 2\.0/);
        assert.match(read('NOTICE'), /Karst/);
    }
});

test('in dev the canvas shows terrain, each save redoes only its part, and each error shows in the overlay', async (context) => {
    const server = await vite.createServer({...config, optimizeDeps: {entries: ['index.html']}});
    context.after(() => server.close());
    const {page, says, errors, requests} = await open(context, (await server.listen()).resolvedUrls.local[0]);
    await says('5.00 m, after 1 loads and 0 looks');
    const [green] = await sharesOf(page, [isGreen]);
    assert.ok(green > 0.15, `${green} is green`);
    assert.deepEqual(errors, []);

    await page.evaluate(() => (window.marked = true));
    /** Returns the project's files that the page fetched for this save. */
    async function save(files, outcome) {
        requests.length = 0;
        write(root, files);
        await says(outcome);
        return requests.flatMap((url) => /assets\/terrain\/(.*)/.exec(url)?.[1] ?? []).sort();
    }
    const overlay = page.locator('vite-error-overlay .message');

    const rocky = {...DOCUMENT, splatRules: [...DOCUMENT.splatRules, {layer: 'rock', height: [0, 10]}]};
    const rule = {'assets/terrain/island.terrain.json': rocky};
    assert.deepEqual(await save(rule, '1 loads and 0 looks, and 1 changes'), ['island.terrain.json']);
    assert.ok((await sharesOf(page, [isRed]))[0] > 0.15);
    await save({'assets/terrain/island.terrain.json': DOCUMENT}, '1 loads and 0 looks, and 2 changes');

    const texture = {'assets/terrain/grass.png': plainImage([200, 20, 20])};
    assert.deepEqual(await save(texture, '1 loads and 1 looks'), ['grass.png']);
    assert.ok((await sharesOf(page, [isRed]))[0] > 0.15);

    const fetched = await save(
        {
            'assets/terrain/pyramid.glb': await pyramidGlb([255, 0, 255], {scale: [12, 12, 12]}),
            'assets/terrain/island.terrain.json': {
                ...DOCUMENT,
                scatter: [{mesh: 'pyramid.glb', density: 0.0002, castShadows: false}],
            },
            'assets/terrain/level.r32': levelAt(7),
        },
        /^7\.00 m, after/,
    );
    assert.ok(fetched.includes('pyramid.glb') && !fetched.some((name) => name.endsWith('.png')), String(fetched));
    const [stillGreen, red, models] = await sharesOf(page, [isGreen, isRed, isMagenta]);
    assert.ok(models > 0.002, `${models} shows the scattered model`);
    assert.ok(stillGreen === 0 && red > 0.15, `${stillGreen} is green and ${red} red`);

    write(root, {'assets/terrain/ground.surface.wgsl': surface('return lit +;')});
    assert.match(await overlay.innerText(), /ground\.surface\.wgsl:2.*IGX-0654/s);
    // The pipeline takes this one, and only the browser's compiler refuses it.
    write(root, {'assets/terrain/ground.surface.wgsl': surface('return vec2f(1);')});
    await overlay.filter({hasText: /ground\.surface\.wgsl:2.*KST-0603/s}).waitFor();
    const shader = {'assets/terrain/ground.surface.wgsl': surface('return vec3f(0, 0, 1);')};
    assert.deepEqual(await save(shader, '2 looks'), ['ground.surface.wgsl']);
    await overlay.waitFor({state: 'detached'});
    assert.ok((await sharesOf(page, [isBlue]))[0] > 0.15);
    assert.equal(await page.evaluate(() => window.marked), true);
});

test('a hashed build, previewed under a strict content security policy', async (context) => {
    write(root, {
        'assets/terrain/island.terrain.json': WITH_BALL,
        'assets/terrain/grass.png': plainImage([20, 200, 20]),
        'assets/terrain/level.r32': levelAt(5),
        'assets/terrain/ground.surface.wgsl': surface('return lit;'),
    });
    await vite.build({...config, build: {rolldownOptions: {input: ['haze.html']}}});
    const headers = {'Content-Security-Policy': "default-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:"};
    const server = await vite.preview({...config, preview: {...address, headers}});
    context.after(() => server.close());
    const [url] = server.resolvedUrls.local;
    assert.match(readFileSync(join(root, 'dist/assets.manifest.json'), 'utf8'), /level\.[0-9a-f]{8}\.r32/);

    await context.test("draws with Karst's renderer, without cross-origin isolation", async (context) => {
        const {page, says, errors} = await open(context, url);
        await says(/^5\.00 m, after/);
        const [green, red, wall] = await sharesOf(page, [isGreen, isRed, isBrown]);
        assert.ok(green > 0.15 && red > 0.002, `${green} is green and ${red} red`);
        assert.ok(wall > 0.1, `${wall} shows the rock under the terrain's edge`);
        assert.deepEqual([errors, await page.evaluate(() => crossOriginIsolated)], [[], false]);
    });

    await context.test('says so without WebGPU, answers queries, and fetches only the core module', async (context) => {
        const hideGpu = (page) => page.addInitScript(() => delete Navigator.prototype.gpu);
        const {page, says, requests} = await open(context, url, hideGpu);
        assert.match(await page.locator('.karst-notice').innerText(), /no WebGPU/);
        await says(/^5\.00 m at the origin$/);
        assert.deepEqual(
            requests.flatMap((request) => /(\w+)-[\w-]{8}\.wasm$/.exec(request)?.[1] ?? []),
            ['core'],
        );
    });

    await context.test("draws ground, caves and sky in the example's Lite page", async (context) => {
        const prepare = async (page) => {
            // Lite fetches its sky from a URL, so the page needs this much more.
            const policy = `${headers['Content-Security-Policy']}; connect-src 'self' blob:`;
            await page.route('**/lite.html', async (route) =>
                route.fulfill({
                    response: await route.fetch(),
                    headers: {'Content-Type': 'text/html', 'Content-Security-Policy': policy},
                }),
            );
            // One frame is enough, and more would keep the software driver busy.
            await page.addInitScript(() => {
                const once = requestAnimationFrame;
                window.requestAnimationFrame = (draw) => ((window.requestAnimationFrame = () => 0), once(draw));
            });
        };
        const {page, says, errors} = await open(context, `${url}lite.html`, prepare);
        await says(/^5\.00 m at the origin, [2-4] draw calls/);
        const [green, red, sky] = await sharesOf(page, [isGreen, isRed, (r, g, b) => b > g && g > r && b > 150]);
        assert.ok(green > 0.2 && red > 0.02 && sky > 0.02, `${green} is green, ${red} red and ${sky} sky`);
        assert.deepEqual(errors, []);
    });

    for (const engine of ['lite', 'three']) {
        await context.test(`takes the image-based light and the fog of ${engine}`, async (context) => {
            const {page, says} = await open(context, `${url}haze.html?${engine}`);
            await says('drawn');
            const [lit, foggy] = await sharesOf(page, [isGreen, isBlue]);
            assert.ok(lit > 0.1 && foggy > 0.05, `${lit} is lit and ${foggy} in fog`);
        });
    }
});
