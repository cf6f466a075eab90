// `npx karst` against the native command: the same words, status and files.
import assert from 'node:assert/strict';
import {execFileSync, spawn, spawnSync} from 'node:child_process';
import {once} from 'node:events';
import {existsSync, readFileSync, renameSync} from 'node:fs';
import {join} from 'node:path';
import {test} from 'node:test';
import {setTimeout} from 'node:timers/promises';
import {encode} from 'fast-png';
import {pyramidGlb} from '../../test-support/models.js';
import {PACKAGE, emptyFolder, filesUnder, linkTo, write} from './support.js';

const COMMAND = join(PACKAGE, 'dist/command.js');
const NATIVE = join(PACKAGE, '../../build/bin/karst');
const DOCUMENT = 'assets/a.terrain.json';
const QUESTIONS = '{"at":[10,-20]}\n{"origin":[0,900,0],"direction":[0.01,-1,0.02]}\n';

const terrain = (keys) => ({
    format: 'karst.terrain',
    formatVersion: 2,
    size: {width: 64, depth: 64, height: 20},
    resolution: 65,
    layers: [{name: 'grass'}],
    ...keys,
});
const fromTests = (name) => readFileSync(join(PACKAGE, '../../tests/files/data', name));
const HEIGHTS = Buffer.from(
    encode({
        width: 65,
        height: 65,
        channels: 1,
        depth: 16,
        data: new Uint16Array(65 * 65).map((_, i) => (i * 977) % 9001),
    }),
);

/** Runs each line of `commands` both ways, each time in a fresh copy of `files`. Returns what the last one gave. */
function compare(files, commands, status = 0) {
    const cwd = join(emptyFolder(), 'Mein Gelände');
    const [ours, theirs] = [[process.execPath, COMMAND], [NATIVE]].map(([program, ...start]) => {
        write(cwd, {'.keep': '', ...files});
        const env = {KARST_CACHE: emptyFolder(), PATH: ''};
        const said = commands.map((line) => {
            const ran = spawnSync(program, [...start, ...line.split(' ')], {
                cwd,
                env,
                input: QUESTIONS,
                encoding: 'utf8',
            });
            assert.equal(ran.status, status, `${line}: ${ran.stderr}`);
            // The advice after `new` names each one's own viewer, and a terrain's memory depends on the size of a pointer.
            return (ran.stdout + (line.startsWith('new') ? '' : ran.stderr)).replace(/"memory":\d+/, '');
        });
        const kept = join(emptyFolder(), 'kept');
        renameSync(cwd, kept);
        return {kept, said, names: filesUnder(kept)};
    });
    assert.deepEqual(ours.said, theirs.said);
    assert.deepEqual(ours.names, theirs.names);
    for (const name of ours.names.filter((name) => existsSync(join(ours.kept, name)))) {
        assert.ok(readFileSync(join(ours.kept, name)).equals(readFileSync(join(theirs.kept, name))), `${name} differs`);
    }
    return {said: ours.said.at(-1), names: ours.names};
}

test('new, check and build give the same project', () => {
    const {names} = compare({}, ['new . --preset dunes', 'check --json', 'build -o dist --base /game/']);
    assert.ok(names.includes('dist/assets.manifest.json'));
});

test('info, query, bake, export and import heightmap give the same bytes', () => {
    const files = {[DOCUMENT]: terrain({heightmap: {source: 'a.png'}, erosion: {}}), 'assets/a.png': HEIGHTS};
    const exports = ['glb', 'obj', 'png', 'r32', 'exr'].map((ending) => `export ${DOCUMENT} -o out.${ending}`);
    const others = [`info ${DOCUMENT} --json`, 'import heightmap assets/a.png a.r16', `bake ${DOCUMENT} -o world`];
    const {said} = compare(files, [...exports, ...others, `query ${DOCUMENT}`, 'query world']);
    assert.match(said, /"height".*\n.*"distance"/);
});

test('every kind of image, and a model, is read alike', async () => {
    const folder = emptyFolder();
    write(folder, {'a.png': HEIGHTS});
    const images = {'b44.exr': fromTests('b44.exr'), 'dwaa.exr': fromTests('dwaa.exr')};
    const kinds = {
        'a.jpg': '-ot Byte -scale',
        'a.bmp': '-ot Byte -scale',
        'a.webp': '-ot Byte -scale -b 1 -b 1 -b 1',
        'lzw.tif': '-co COMPRESS=LZW',
        'deflate.tif': '-co COMPRESS=DEFLATE -co TILED=YES',
        'zstd.tif': '-co COMPRESS=ZSTD -co PREDICTOR=2',
        'lzma.tif': '-co COMPRESS=LZMA',
        'lerc.tif': '-co COMPRESS=LERC_ZSTD -ot Float32',
        'webp.tif': '-co COMPRESS=WEBP -ot Byte -scale -b 1 -b 1 -b 1',
    };
    for (const [name, options] of Object.entries(kinds)) {
        execFileSync('gdal_translate', ['-q', ...options.split(' '), 'a.png', name], {cwd: folder});
        images[name] = readFileSync(join(folder, name));
    }
    const files = {
        'assets/tree.glb': await pyramidGlb([200, 20, 20]),
        [DOCUMENT]: terrain({scatter: [{mesh: 'tree.glb', density: 0.01}]}),
    };
    const commands = [`export ${DOCUMENT} -o trees.glb --texture-size 0`];
    for (const [name, bytes] of Object.entries(images)) {
        files[name] = bytes;
        files[`${name}.terrain.json`] = terrain({
            brushes: [{mode: 'stamp', position: [0, 0, 0], halfSize: [30, 30], stamp: {source: name, height: 9}}],
        });
        commands.push(`export ${name}.terrain.json -o ${name}.r32`);
    }
    compare(files, [...commands, 'check']);
});

test('a broken project has the same problems', async () => {
    const named = (name, keys) => ({[`assets/${name}.terrain.json`]: terrain(keys)});
    const textured = (name, bytes) => ({
        [`assets/${name}`]: bytes,
        ...named(name, {layers: [{name: 'a', albedo: name}]}),
    });
    const files = {
        'assets/a.json': '{"a": tru',
        'assets/b.wgsl': '\nfn (',
        'assets/c.txt.meta.json': {publish: false},
        'assets/dangling': linkTo('nowhere'),
        'assets/cut.glb': (await pyramidGlb([0, 0, 0])).subarray(0, 900),
        'assets/empty.gltf': {asset: {version: '2.0'}, meshes: [{primitives: [{attributes: {POSITION: 7}}]}]},
        ...named('cut', {scatter: [{mesh: 'cut.glb'}]}),
        ...named('empty', {scatter: [{mesh: 'empty.gltf'}]}),
        ...named('missing', {heightmap: {source: 'none.png'}}),
        ...textured('cut.png', HEIGHTS.subarray(0, 99)),
        ...textured('cut.exr', fromTests('dwaa.exr').subarray(0, 400)),
        ...textured('cut.jpg', Buffer.from('ffd8ffdb0004ffff', 'hex')),
    };
    const {said} = compare(files, ['build -o dist', 'info none.terrain.json', 'check --json'], 1);
    assert.ok(JSON.parse(said).problems.length >= 9, said);
});

test('its help and its refusals advise only what it can do', () => {
    const cwd = emptyFolder();
    write(cwd, {[DOCUMENT]: terrain({})});
    const run = (...words) => spawnSync(process.execPath, [COMMAND, ...words], {cwd, encoding: 'utf8'});
    const help = run('--help').stdout;
    for (const [, name] of help.split('Example:')[1].matchAll(/karst (\w+)/g)) {
        assert.match(help, new RegExp(`^  ${name} +[A-Z]`, 'm'));
    }
    assert.match(run('info', DOCUMENT, '--save', 'game.save').stderr, /needs the native command \(KST-0902\)/);
});

test('a second writer waits for the first, and Ctrl-C and a kill leave the folder usable', async () => {
    const cwd = emptyFolder();
    const slow = terrain({size: {width: 8192, depth: 8192, height: 99}, resolution: 16385, noise: {}});
    write(cwd, {'slow.terrain.json': slow, [DOCUMENT]: terrain({})});
    const bake = (name) =>
        spawn(process.execPath, [COMMAND, 'bake', name, '-o', 'world'], {cwd, env: {}, stdio: 'ignore'});
    const first = bake('slow.terrain.json');
    while (first.exitCode === null && first.signalCode === null && !existsSync(join(cwd, 'world/heights'))) {
        await setTimeout(20);
    }
    first.kill('SIGSTOP');
    const [second, third] = [bake(DOCUMENT), bake(DOCUMENT)];
    await setTimeout(2000);
    const meanwhile = [second.exitCode, third.exitCode];
    second.kill('SIGINT');
    const [interrupted] = await once(second, 'exit');
    first.kill('SIGKILL');
    assert.deepEqual(meanwhile, [null, null]);
    assert.notEqual(interrupted, 0);
    assert.deepEqual(await once(third, 'exit'), [0, null]);
    assert.ok(existsSync(join(cwd, 'world/world.karst')));
});
