import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import {createRequire} from 'node:module';
import {dirname, join} from 'node:path';
import {test} from 'node:test';
import * as exported from 'vite-plugin-karst';
import {HASH_OF_ABC, PACKAGE, build, develop, linkTo, makeProject, read} from './support.js';

const {EDITOR_SIDECAR_KEYS, VitePluginError, scanAssetRoot} = exported;

test('the plugin is a named factory, and the package needs only Vite 8', () => {
    const names = ['EDITOR_SIDECAR_KEYS', 'VitePluginError', 'defineConfig', 'ignifx', 'karst', 'scanAssetRoot'];
    assert.deepEqual(Object.keys(exported), names);
    assert.equal(exported.karst, exported.ignifx);
    assert.equal(exported.ignifx().name, 'ignifx');
    const {dependencies, peerDependencies} = JSON.parse(read(PACKAGE, 'package.json'));
    assert.deepEqual([dependencies, peerDependencies], [undefined, {vite: '^8.0.0'}]);
});

test("scanAssetRoot reports unpublished assets and the editor's keys, which a manifest leaves out", async () => {
    const editor = Object.fromEntries(['guid', 'importer', 'source', 'outputs', 'options'].map((key) => [key, 1]));
    assert.deepEqual(EDITOR_SIDECAR_KEYS, Object.keys(editor));
    const root = makeProject({
        'assets/a.png': 'abc',
        'assets/a.png.meta.json': {...editor, groups: ['boot'], texture: {srgb: true}},
        'assets/b.json': '{',
        'assets/b.json.meta.json': {publish: false},
    });
    const [first, second] = await scanAssetRoot(join(root, 'assets'), {hashLength: 4});
    assert.deepEqual(first, {
        address: 'a.png',
        filePath: join(root, 'assets/a.png'),
        bytes: 3,
        hash: HASH_OF_ABC.slice(0, 4),
        type: 'texture',
        groups: ['boot'],
        publish: true,
        meta: {...editor, texture: {srgb: true}},
    });
    assert.deepEqual([second.address, second.publish, second.meta], ['b.json', false, null]);
    const {entries} = JSON.parse(read((await build(root)).dist, 'assets.manifest.json'));
    assert.deepEqual(
        entries.map(({meta}) => meta),
        [{texture: {srgb: true}}],
    );
});

test('errors are VitePluginErrors with a code', async (context) => {
    const root = makeProject({'assets/a.png': '', 'assets/a.png.meta.json': {publish: 'no'}});
    const coded = (code) => (error) => error instanceof VitePluginError && error.code === code;
    await assert.rejects(scanAssetRoot(join(root, 'none/at/all')), coded('IGX-0550'));
    await assert.rejects(scanAssetRoot(join(root, 'assets')), coded('IGX-0551'));
    await assert.rejects(develop(context, root, {config: 'none.ts'}), coded('IGX-0554'));
    const outside = [
        {hashLength: 3},
        {assetRoot: ''},
        {assetRoot: 7},
        {publicPath: '../a'},
        {scripts: '../*.ts'},
        {config: 7},
        {hashLength: NaN},
    ];
    for (const options of outside) {
        await assert.rejects(develop(context, root, options), coded('IGX-0555'), JSON.stringify(options));
    }
});

test('a strict game gets its types from /client', () => {
    const require = createRequire(import.meta.url);
    const root = makeProject({
        'node_modules/vite': linkTo(dirname(require.resolve('vite/package.json'))),
        'tsconfig.json': {
            compilerOptions: {
                strict: true,
                noEmit: true,
                skipLibCheck: true,
                module: 'preserve',
                types: ['vite/client', 'vite-plugin-karst/client'],
            },
        },
        'main.ts': `
            import {manifest} from 'virtual:ignifx/manifest';
            import {acceptHotReload, scripts} from 'virtual:ignifx/scripts';
            import {defineConfig, ignifx, type AssetManifest} from 'vite-plugin-karst';
            export const copy: AssetManifest = manifest;
            export const stop: () => void = acceptHotReload({hotReload: {apply: (_: readonly {types: typeof scripts}[]) => 0}});
            export const step: number = defineConfig({layers: ['a'], time: {step: 1 / 60}}).time.step;
            export const idle: Promise<void> = ignifx({config: undefined, settingsFile: false}).api.whenIdle();
            // @ts-expect-error
            export const wrongUrl: number = manifest.entries[0].url;
            // @ts-expect-error
            export const wrongConfig: number = import.meta.env.IGNIFX_CONFIG;
            import.meta.hot?.on('ignifx:asset-changed', ({kind}) => {
                // @ts-expect-error
                const wrongKind: number = kind;
            });`,
    });
    const compiler = join(dirname(require.resolve('typescript/package.json')), 'bin/tsc');
    const {status, stdout} = spawnSync(process.execPath, [compiler, '--project', root], {encoding: 'utf8'});
    assert.equal(status, 0, stdout);
});
