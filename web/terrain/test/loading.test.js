import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {test} from 'node:test';
import {pathToFileURL} from 'node:url';
import {loadTerrain, Terrain} from 'karst-terrain';
import {documentWith, karst, RAMP, serve, writeFiles} from './support/fixtures.js';

const isRamp = (terrain) => assert.equal(terrain.heightAt(8, -16), 10);
const ODD = {...RAMP.document, heightmap: {source: '..\\höhen 100%\\#1?.R32'}};
const ERODED = documentWith({resolution: 257, noise: {seed: 2}, erosion: {}});

test('odd names, a byte-order mark, comments and CRLF load from a path, a file URL and HTTP', async () => {
    const text = `\ufeff// A ramp\n${JSON.stringify(ODD, null, 1).replace(/\n}$/, ',\n}')}`.replaceAll('\n', '\r\n');
    const folder = writeFiles({'my maps#2/a.terrain.json': text, 'höhen 100%/#1?.R32': RAMP.heights});
    const path = join(folder, 'my maps#2/a.terrain.json');
    isRamp(await loadTerrain(path));
    isRamp(await loadTerrain(pathToFileURL(path)));
    const terrain = await loadTerrain(`${(await serve(folder, {base: '/game/'})).url}my%20maps%232/a.terrain.json?v=3`);
    isRamp(terrain);
    assert.equal(terrain.info.name, 'a');
});

test('a hashed build under a sub-path loads through its manifest', async () => {
    const project = writeFiles({
        'assets/terrain/a.terrain.json': RAMP.document,
        'assets/terrain/ramp.r32': RAMP.heights,
    });
    const out = join(project, 'dist');
    const {status, stderr} = karst(['build', project, '--out', out, '--base', '/game/']);
    assert.equal(status, 0, stderr);
    const path = join(out, 'assets.manifest.json');
    const {url, requests} = await serve(out, {base: '/game/'});
    const manifest = `${url}assets.manifest.json`;
    isRamp(await loadTerrain('terrain/a.terrain.json', {manifest}));
    assert.deepEqual(
        requests.map((request) => request.replace(/\.[0-9a-f]{8}\./, '.HASH.')),
        [
            '/game/assets.manifest.json',
            '/game/assets/terrain/a.HASH.terrain.json',
            '/game/assets/terrain/ramp.HASH.r32',
        ],
    );
    isRamp(await loadTerrain(new URL(requests[1], url), {manifest}));
    isRamp(await loadTerrain('terrain/a.terrain.json', {manifest: path, base: '/game/'}));
    await assert.rejects(loadTerrain('terrain/a.terrain.json', {manifest: path, base: '/other/'}), {code: 'KST-1103'});
    await assert.rejects(loadTerrain('terrain/a.terrain.json', {manifest: join(project, 'assets/terrain/ramp.r32')}), {
        code: 'KST-1103',
    });

    const entries = JSON.parse(readFileSync(path, 'utf8')).entries.slice(0, 1);
    writeFiles({'short.json': {entries}}, out);
    await assert.rejects(loadTerrain('terrain/a.terrain.json', {manifest: `${url}short.json`}), {
        code: 'KST-0201',
        pointer: '/heightmap/source',
        message: /not in the manifest/,
    });
});

test('a sculpt file that a manifest lists must be there', async () => {
    const names = ['a.terrain.json', 'ramp.r32', 'a.terrain.sculpt'];
    const entries = names.map((address) => ({address, url: `/${address}`}));
    const folder = writeFiles({'a.terrain.json': RAMP.document, 'ramp.r32': RAMP.heights, 'list.json': {entries}});
    for (const options of [{}, {fallback: '<!doctype html>'}]) {
        const manifest = `${(await serve(folder, options)).url}list.json`;
        await assert.rejects(loadTerrain('a.terrain.json', {manifest, worker: false}), {message: /a\.terrain\.sculpt/});
    }
});

test("a single-page server's fallback is not taken for a sculpt file", async () => {
    const folder = writeFiles({'a.terrain.json': RAMP.document, 'ramp.r32': RAMP.heights});
    isRamp(await loadTerrain(`${(await serve(folder, {fallback: '<!doctype html>'})).url}a.terrain.json`));
});

test("a single-page server's fallback for a heightmap is called a page", async () => {
    const {url} = await serve(writeFiles({'a.terrain.json': RAMP.document}), {fallback: '<!doctype html>'});
    await assert.rejects(loadTerrain(`${url}a.terrain.json`, {worker: false}), {
        pointer: '/heightmap/source',
        message: /ramp\.r32: this looks like an HTML page/,
    });
});

test('errors and warnings cross from the Worker whole', async () => {
    const folder = writeFiles({
        'bad.json': '{"format": "karst.terrain",\n"sise": {}}',
        'odd.json': '{"resolution": 65,\n"sise": {}}',
    });
    const file = join(folder, 'bad.json');
    await assert.rejects(loadTerrain(file), {name: 'KarstError', code: 'IGX-1601', file, line: 2, pointer: '/sise'});
    const warnings = [];
    await loadTerrain(join(folder, 'odd.json'), {onWarning: (warning) => warnings.push(warning)});
    assert.deepEqual(
        warnings.map(({line, pointer}) => [line, pointer]),
        [[2, '/sise']],
    );
});

test('use before loading is IGX-1609, and after disposal KST-1101', async () => {
    const terrain = new Terrain();
    const uses = [() => terrain.heightAt(0, 0), () => terrain.info, () => terrain.commit(), () => terrain.scatter()];
    await assert.rejects(terrain.load({resolution: 100}), {code: 'IGX-1602'});
    const loading = terrain.load(RAMP.document, {files: {'ramp.r32': RAMP.heights}});
    uses.forEach((use) => assert.throws(use, {code: 'IGX-1609'}));
    isRamp(await loading);
    await assert.rejects(terrain.load(RAMP.document), {code: 'KST-0001'});
    terrain.dispose();
    terrain.dispose();
    uses.forEach((use) => assert.throws(use, {code: 'KST-1101'}));
    await assert.rejects(terrain.load(RAMP.document), {code: 'KST-1101'});
    await assert.rejects(loadTerrain(undefined), {code: 'KST-0001'});
});

test('erosion runs off this thread with progress, and a cache spares doing it again', async () => {
    const cache = new Map();
    let turns = 0;
    const timer = setInterval(() => turns++, 0);
    const reports = [];
    const first = await loadTerrain(ERODED, {
        cache,
        onProgress: (step, fraction) => reports.push({step, fraction, turns}),
    });
    clearInterval(timer);
    const eroding = reports.filter(({step}) => /erosion/.test(step));
    assert.equal(eroding.at(-1).fraction, 1);
    assert.ok(eroding.at(-1).turns > eroding[0].turns, 'timers ran while it eroded');

    const steps = [];
    const second = await loadTerrain(ERODED, {cache, onProgress: (step) => steps.push(step)});
    assert.ok(steps.filter((step) => /erosion/.test(step)).length < eroding.length / 2);
    assert.equal(second.hash(), first.hash());
    assert.equal((await loadTerrain(ERODED, {worker: false})).hash(), first.hash());
});

test('a signal, or disposal, stops the loading', async () => {
    const controller = new AbortController();
    await assert.rejects(loadTerrain(ERODED, {signal: controller.signal, onProgress: () => controller.abort()}), {
        name: 'AbortError',
    });
    const terrain = new Terrain();
    await assert.rejects(terrain.load(ERODED, {onProgress: () => terrain.dispose()}), {code: 'KST-1101'});
});
