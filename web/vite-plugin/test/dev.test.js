import assert from 'node:assert/strict';
import {createHash} from 'node:crypto';
import {join} from 'node:path';
import {test} from 'node:test';
import {
    HASH_OF_ABC,
    assertFails,
    develop,
    extension,
    makeProject,
    build,
    filesUnder,
    linkTo,
    preview,
    read,
} from './support.js';

const manifestOf = async (dev, path = '/assets.manifest.json') => JSON.parse((await dev.get(path)).body);

test('every URL of the manifest is served, under any base and from any asset root', async (context) => {
    const names = ['a.png', 'b.json', 'a#b.png', 'what?.txt', '100%.txt', 'é e.wgsl', 'LICENSE'];
    const places = [
        ['/', 'assets'],
        ['/my game/', 'assets'],
        ['/game/', '../art'],
    ];
    for (const [base, assetRoot] of places) {
        const root = makeProject({
            ...Object.fromEntries(names.map((name) => [`${assetRoot}/${name}`, JSON.stringify(name)])),
            ...extension('@ignifx/physics', {'wasm/Havok.wasm': '"Havok.wasm"', 'decoder.js': '"decoder.js"'}),
        });
        const dev = await develop(context, root, {assetRoot, validate: false}, {base});
        const {entries} = await manifestOf(dev, `${encodeURI(base)}assets.manifest.json?fresh`);
        assert.equal(entries.length, names.length + 2);
        for (const {address, url} of entries) {
            assert.equal((await dev.get(new URL(url, dev.url()).pathname)).body, JSON.stringify(address), url);
        }
        const wasm = `${encodeURI(base)}assets/Havok.wasm`;
        const {headers} = await dev.get(wasm);
        assert.equal(headers['content-type'], 'application/wasm');
        assert.equal((await dev.get(wasm, {'if-none-match': headers.etag})).status, 304);
    }
});

test("fetch() gets an asset's own bytes, while an import still goes through Vite", async (context) => {
    const names = ['a.js', 'b.css', 'c.ts', 'd.html', 'e.tar.gz'];
    const root = makeProject(Object.fromEntries(names.map((name) => [`assets/${name}`, '/* text */'])));
    const dev = await develop(context, root);
    for (const name of names) {
        const {body, headers} = await dev.get(`/assets/${name}`, {'sec-fetch-dest': 'empty'});
        assert.deepEqual([body, headers['content-encoding']], ['/* text */', undefined], name);
    }
    assert.match((await dev.get('/assets/b.css', {'sec-fetch-dest': 'script'})).body, /import/);
});

test("the plugin's own answers obey Vite's rules, and follow an extension's file", async (context) => {
    const root = makeProject({'assets/secret': 'abc', ...extension('@ignifx/physics', {'a.wasm': 'old'})});
    const dev = await develop(context, root, {}, {server: {fs: {deny: ['secret']}}});
    assert.notEqual((await dev.get('/assets/secret')).body, 'abc');
    assert.equal((await dev.get('/assets.manifest.json', {host: 'foreign.example'})).status, 403);
    const {etag} = (await dev.get('/assets/a.wasm')).headers;
    await dev.change({'node_modules/@ignifx/physics/a.wasm': 'newer'});
    assert.equal((await dev.get('/assets/a.wasm', {'if-none-match': etag})).body, 'newer');
    await dev.change({'node_modules/@ignifx/physics/a.wasm': null});
    assert.equal((await dev.get('/assets/a.wasm')).status, 404);
});

test('an unpublished asset is served but not listed, and a missing one is a 404', async (context) => {
    const root = makeProject({
        'assets/a.png': 'abc',
        'assets/a.png.meta.json': {publish: false},
        'public/assets/b.txt': 'b',
    });
    const dev = await develop(context, root);
    assert.deepEqual((await manifestOf(dev)).entries, []);
    assert.equal((await dev.get('/assets/a.png')).body, 'abc');
    assert.equal((await dev.get('/assets/b.txt')).body, 'b');
    const missing = await dev.get('/assets/none.png', {accept: '*/*'});
    assert.deepEqual([missing.status, missing.headers['content-type']], [404, 'text/plain']);
    assert.equal((await dev.get('/some/route', {accept: 'text/html'})).status, 200);
});

test('after whenIdle, the manifest and its module hold every change', async (context) => {
    const dev = await develop(context, makeProject({}));
    const imported = async () => (await dev.server.ssrLoadModule('virtual:ignifx/manifest')).manifest;
    assert.deepEqual((await imported()).entries, []);
    for (let round = 0; round < 20; round++) {
        await dev.change({[`assets/new/${round}.txt`]: 'abc'});
        assert.equal((await manifestOf(dev)).entries.length, round + 1);
        assert.deepEqual(await imported(), await manifestOf(dev));
    }
    const entry = {
        address: 'new/0.txt',
        url: '/assets/new/0.txt',
        bytes: 3,
        hash: HASH_OF_ABC,
        type: 'text',
        groups: [],
    };
    assert.deepEqual((await imported()).entries[0], entry);
});

test('problems go to the terminal and the server runs on, unless validation is off', async (context) => {
    const root = makeProject({'assets/a.wgsl': '\nfn ('});
    const dev = await develop(context, root);
    assert.match(dev.log.join(), /assets\/a\.wgsl:2: .*IGX-0654/);
    await dev.change({'assets/b.json': '{'});
    assert.match(dev.log.at(-1), /^2 problems:\n.*IGX-0650.*\n.*IGX-0654/);
    assert.deepEqual((await develop(context, root, {validate: false})).log, []);
});

test('valid settings restart the server, and broken ones do not', async (context) => {
    const root = makeProject({
        'assets/a.txt': '',
        'step.js': 'export default 3;',
        'main.js': 'export default import.meta.env.IGNIFX_CONFIG;',
    });
    const options = {schemas: {settings: {properties: {time: {type: 'number'}}}}};
    // With no watcher of Vite's, each step is taken by whenIdle alone.
    const dev = await develop(context, root, options, {server: {watch: null}});
    const config = "import time from './step.js'; export default {time};";
    const steps = [
        [{'ignifx.settings.json': {time: 1}}, {time: 1}],
        [{'ignifx.settings.json': '{'}, /ignifx\.settings\.json:1: .*IGX-0554/],
        [{'ignifx.settings.json': {time: 'soon'}}, /\/time: .*IGX-0554/],
        [{'ignifx.settings.json': null}, {}],
        [{'ignifx.config.ts': config}, {time: 3}],
        [{'step.js': 'export default 4;'}, {time: 4}],
        [{'ignifx.config.ts': "throw new Error('oops');"}, /oops.*IGX-0554/],
        [{'ignifx.config.ts': null}, {}],
    ];
    let settings = {};
    for (const [files, expected] of steps) {
        const before = dev.server.config;
        await dev.change(files);
        assert.equal(dev.server.config === before, expected instanceof RegExp, JSON.stringify(files));
        if (expected instanceof RegExp) {
            assert.match(dev.log.at(-1), expected);
        } else {
            settings = expected;
        }
        assert.deepEqual((await dev.server.ssrLoadModule('/main.js')).default, settings);
    }
    await dev.change({'assets/b.txt': ''});
    assert.equal((await manifestOf(dev)).entries.length, 2);
    await assertFails(
        develop(context, makeProject({'ignifx.settings.json': {time: ''}}), options),
        '/time',
        'IGX-0554',
    );
});

test('the viewer is served under the base too, with the manifest and no other file', async (context) => {
    const dev = await develop(context, makeProject({'assets/a.txt': 'abc'}), {}, {base: '/game/'});
    assert.equal((await dev.get('/game/@karst')).headers.location, '/game/@karst/viewer/');
    assert.match((await dev.get('/game/@karst/viewer/')).body, /<title>Karst</);
    assert.deepEqual(await manifestOf(dev, '/@karst/manifest'), await manifestOf(dev, '/game/assets.manifest.json'));
    assert.equal((await dev.get('/@karst/viewer/../index.js')).status, 404);
});

test("only the editor's own page writes, only terrains, and neither a build nor its preview does", async (context) => {
    const [old, next] = ['a', 'b'].map((name) => JSON.stringify({format: 'karst.terrain', formatVersion: 2, name}));
    const root = makeProject({'assets/a.terrain.json': old, 'assets/a.json': '{}', 'b.terrain.json': old});
    const tag = `"${createHash('sha256').update(old).digest('hex')}"`;
    const dev = await develop(context, root);
    const ask = (method, url, headers, body) => fetch(url, {method, headers, body});
    const [own, tokenUrl] = [{origin: new URL(dev.url()).origin}, `${dev.url()}@karst/token`];
    const trusted = {...own, 'karst-token': await (await ask('POST', tokenUrl, own)).text(), 'if-match': tag};
    const put = async (address, headers, top = dev.url()) =>
        (await ask('PUT', `${top}@karst/files/${address}`, headers, next)).status;
    for (const origin of ['http://localhost:1', 'null', 'http://foreign.example']) {
        assert.equal((await ask('POST', tokenUrl, {origin})).status, 401);
        assert.equal(await put('a.terrain.json', {...trusted, origin}), 401);
    }
    assert.equal(await put('a.terrain.json', {...trusted, 'karst-token': ''}), 401);
    await dev.change({'assets/linked.terrain.json': linkTo('../b.terrain.json')});
    for (const address of ['a.json', '..%2Fb.terrain.json', 'linked.terrain.json', 'a.terrain.json%00.txt']) {
        assert.equal(await put(address, trusted), 403, address);
    }
    assert.deepEqual([await put('a.terrain.json', trusted), await put('a.terrain.json', trusted)], [204, 412]);
    assert.deepEqual([read(root, 'assets/a.terrain.json'), read(root, 'b.terrain.json')], [next, old]);

    await dev.change({'assets/linked.terrain.json': null, 'assets/a.terrain.json': old});
    await build(root);
    assert.ok(!filesUnder(join(root, 'dist')).some((name) => read(root, 'dist', name).includes('Karst-Token')));
    const top = (await preview(context, root)).url();
    assert.equal(await put('a.terrain.json', {...trusted, origin: new URL(top).origin}, top), 404);
});
