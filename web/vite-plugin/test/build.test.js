import assert from 'node:assert/strict';
import {join} from 'node:path';
import {test} from 'node:test';
import {pathToFileURL} from 'node:url';
import {HASH_OF_ABC, assertFails, build, extension, filesUnder, makeProject, read, write} from './support.js';

const WITHOUT_PAGE = {build: {rolldownOptions: {input: 'main.js', output: {entryFileNames: 'assets/main.js'}}}};

/** Runs the built main.js, and gives what it left in `globalThis.result`. */
async function resultOf(root, options, config = {}) {
    const {dist, log} = await build(root, options, {...WITHOUT_PAGE, ...config});
    await import(`${pathToFileURL(join(dist, 'assets/main.js'))}?${JSON.stringify([options, config])}`);
    return {value: globalThis.result, dist, log};
}

test('a build has hashed copies, and a manifest that the virtual module repeats', async () => {
    const root = makeProject({
        'art/sprites/hero.png': 'abc',
        'art/sprites/hero.png.meta.json': '{"groups": ["boot"], "__proto__": {"a": 1}}',
        'art/source.png': '',
        'art/source.png.meta.json': {publish: false},
        'main.js': "import {manifest} from 'virtual:ignifx/manifest'; globalThis.result = manifest;",
    });
    const options = {assetRoot: 'art', publicPath: 'static', manifestFileName: 'list.json', hashLength: 6, unknown: 1};
    const {value, dist} = await resultOf(root, options, {base: '/game/'});
    assert.deepEqual(filesUnder(dist), ['assets/main.js', 'list.json', 'static/sprites/hero.ba7816.png']);
    assert.equal(read(dist, 'static/sprites/hero.ba7816.png'), 'abc');
    assert.equal(read(dist, 'list.json'), `${JSON.stringify(value, null, 2)}\n`);
    assert.equal(value.entries[0].url, '/game/static/sprites/hero.ba7816.png');
});

test('older assets stay when Vite is told not to empty the output', async () => {
    const root = makeProject({'assets/a.txt': 'abc'});
    const config = {build: {emptyOutDir: false}};
    await build(root, {manifestFileName: 'deep/list.json'}, config);
    write(root, {'assets/a.txt': 'other'});
    const {dist} = await build(root, {manifestFileName: 'deep/list.json'}, config);
    assert.equal(read(dist, `assets/a.${HASH_OF_ABC}.txt`), 'abc');
});

test('without writing, the assets are in the result', async () => {
    const root = makeProject({'assets/a.txt': 'abc'});
    const {result} = await build(root, {}, {build: {write: false}});
    const sources = Object.fromEntries(
        result.output.map(({fileName, source}) => [fileName, Buffer.from(source ?? '').toString()]),
    );
    assert.equal(sources[`assets/a.${HASH_OF_ABC}.txt`], 'abc');
    assert.equal(JSON.parse(sources['assets.manifest.json']).entries.length, 1);
    assert.throws(() => filesUnder(join(root, 'dist')), {code: 'ENOENT'});
});

test('a missing asset root is a warning, and an empty manifest', async () => {
    const {dist, log} = await build(makeProject({}));
    assert.match(log.join(), /IGX-0550/);
    assert.deepEqual(JSON.parse(read(dist, 'assets.manifest.json')).entries, []);
});

test('every problem fails the build at once and leaves the last one, unless validation is off', async () => {
    const root = makeProject({'assets/a.txt': 'abc'});
    const {dist} = await build(root);
    const before = filesUnder(dist);
    write(root, {
        'assets/a.json': '{',
        'assets/b.material.json': {},
        'assets/levels/level1.scene.json': {format: 'ignifx.scene', formatVersion: 1, entities: [{}]},
        'assets/c.wgsl': 'fn (',
        'assets/d.wgsl': 'fn a() {}',
    });
    // Longer than a command line may be.
    const scene = {description: 'a'.repeat(300_000), properties: {entities: {items: {required: ['uid']}}}};
    const line = 'levels/level1.scene.json:1 /entities/0: missing required property "uid" (IGX-0652)';
    await assertFails(
        build(root, {schemas: {scene}}),
        '5 problems',
        line,
        'IGX-0650',
        'IGX-0651',
        'IGX-0654',
        'IGX-0655',
    );
    await assertFails(build(root, {schemas: {scene: {pattern: 'a'}}}), 'IGX-0653');
    assert.deepEqual(filesUnder(dist), before);
    await build(root, {schemas: {scene}, validate: false});
    assert.equal(JSON.parse(read(dist, 'assets.manifest.json')).entries.length, 6);
});

test('an outDir in the asset root is refused before Vite empties it', async () => {
    const root = makeProject({'assets/a.txt': 'abc'});
    await assertFails(build(root, {}, {build: {outDir: 'assets'}}), 'KST-0505');
    assert.equal(read(root, 'assets/a.txt'), 'abc');
});

test("a name that the bundler also writes, or an asset's change during the build, is an error", async () => {
    const root = makeProject({'assets/a.txt': 'abc'});
    await assertFails(build(root, {manifestFileName: 'assets/main.js'}, WITHOUT_PAGE), 'IGX-0552');
    const meddler = {name: 'meddler', renderStart: () => write(root, {'assets/a.txt': 'other'})};
    await assertFails(build(root, {}, {plugins: [meddler]}), 'changed during the build');
});

test('scripts are the classes with a typeId, by module path', async () => {
    const root = makeProject({
        'src/scripts/b.ts':
            "export class B { static typeId: string = 'b' }; export class Plain {}; export const data = {typeId: 'x'};",
        'src/scripts/a/z.ts': "export default class { static typeId = 'a/z' }",
        'src/scripts/B.ts': "export class C { static typeId = 'B' }; export class Numbered { static typeId = 1 }",
        "it's/other.js": "export class Other { static typeId = 'other' }",
        'main.js': `import {scripts, acceptHotReload} from 'virtual:ignifx/scripts';
            acceptHotReload({})();
            globalThis.result = scripts.map((script) => script.typeId);`,
    });
    assert.deepEqual((await resultOf(root)).value, ['B', 'a/z', 'b']);
    assert.deepEqual((await resultOf(root, {scripts: "./it's/*.js"})).value, ['other']);
});

const SHOW_SETTINGS = {'main.js': 'globalThis.result = import.meta.env.IGNIFX_CONFIG;'};

test('the config replaces whole sections of the settings, with a warning where they differ', async () => {
    const root = makeProject({
        ...SHOW_SETTINGS,
        'ignifx.settings.json': {time: {step: 1, scale: 2}, layers: ['$&', '</script>']},
        'ignifx.config.ts': `import {defineConfig} from 'vite-plugin-karst';
            import settings from './ignifx.settings.json';
            const step: number = 1 / 4;
            export default defineConfig({...settings, time: {step}, gone: undefined});`,
        'other/settings.json': {other: 1},
        'other/config.mjs': 'export default {code: 2};',
    });
    const {value, log} = await resultOf(root);
    assert.deepEqual(value, {time: {step: 0.25}, layers: ['$&', '</script>']});
    const warnings = log.filter((line) => line.includes('IGX-0554'));
    assert.equal(warnings.length, 1);
    assert.match(warnings[0], /ignifx\.settings\.json:1 \/time/);
    assert.deepEqual((await resultOf(root, {config: false})).value.time, {step: 1, scale: 2});
    assert.deepEqual((await resultOf(root, {config: false, settingsFile: false})).value, {});
    const named = {config: 'other/config.mjs', settingsFile: 'other/settings.json'};
    assert.deepEqual((await resultOf(root, named)).value, {other: 1, code: 2});
});

test('the config is the first of .ts, .mts, .js and .mjs', async () => {
    const endings = ['ts', 'mts', 'js', 'mjs'];
    while (endings.length > 0) {
        const files = endings.map((ending) => [`ignifx.config.${ending}`, `export default {from: '${ending}'};`]);
        const {value} = await resultOf(makeProject({...SHOW_SETTINGS, ...Object.fromEntries(files)}));
        assert.deepEqual(value, {from: endings.shift()});
    }
});

test('a config that is not a plain object is IGX-0554', async () => {
    for (const source of [
        'export default [];',
        'export const a = 1;',
        'const a = {}; a.a = a; export default a;',
        'throw 1;',
        '}{',
    ]) {
        await assertFails(build(makeProject({'ignifx.config.js': source})), 'ignifx.config.js', 'IGX-0554');
    }
});

test('the schema fails a misspelt key of the settings, and only warns of a section that it does not list', async () => {
    const schemas = {settings: {properties: {time: {properties: {fixedDeltaTime: {}}, additionalProperties: false}}}};
    const root = makeProject({'ignifx.config.js': 'export default {time: {fixedDeltaTim: 1}};'});
    await assertFails(build(root, {schemas}), 'ignifx.config.js /time/fixedDeltaTim', 'IGX-0554');
    await build(root, {schemas, validate: false});
    write(root, {'ignifx.config.js': 'export default {weather: {}};'});
    assert.match((await build(root, {schemas})).log.join(), /"weather" is not in the schema/);
});

const WASM = Buffer.alloc(5000, 7);

test("an extension's file ships once, unhashed, and the bundler's reference points at it", async () => {
    const root = makeProject({
        ...extension('@ignifx/physics', {'wasm/HavokPhysics.wasm': WASM}),
        'havok/Renamed.wasm': WASM,
        'havok/Other.wasm': Buffer.alloc(5000, 8),
        'main.js': `globalThis.result = [new URL('./havok/Renamed.wasm', import.meta.url), new URL('./havok/Other.wasm', import.meta.url)];`,
    });
    for (const [base, publicPath] of [
        ['/game/', 'assets/'],
        ['./', 'static/deep/'],
        ['/', 'static/'],
    ]) {
        const {value, dist} = await resultOf(root, {publicPath}, {base});
        const name = `${publicPath}HavokPhysics.wasm`;
        assert.equal(value[0].pathname, base === './' ? join(dist, name) : base + name);
        assert.match(value[1].pathname, /assets\/Other-[\w-]+\.wasm$/);
        assert.deepEqual(
            filesUnder(dist).filter((file) => read(dist, file) === WASM.toString()),
            [name],
        );
        assert.equal(JSON.parse(read(dist, 'assets.manifest.json')).entries[0].url, base + name);
    }
    write(root, {'assets/HavokPhysics.wasm': ''});
    await assertFails(build(root), 'IGX-0552');
    write(root, {assets: null, ...extension('rival', {'HavokPhysics.wasm': ''}, {keywords: ['ignifx-extension']})});
    await assertFails(build(root), 'IGX-0553');
});

test("a worker's copy of an extension's file is dropped too", async () => {
    const root = makeProject({
        ...extension('@ignifx/physics', {'HavokPhysics.wasm': WASM}),
        'Renamed.wasm': WASM,
        'worker.js': "console.log(new URL('./Renamed.wasm', import.meta.url));",
        'main.js': "new Worker(new URL('./worker.js', import.meta.url), {type: 'module'});",
    });
    const {dist} = await build(root);
    const files = filesUnder(dist);
    assert.deepEqual(
        files.filter((file) => file.endsWith('.wasm')),
        ['assets/HavokPhysics.wasm'],
    );
    assert.match(
        read(
            dist,
            files.find((file) => file.includes('worker')),
        ),
        /assets\/HavokPhysics\.wasm/,
    );
});
