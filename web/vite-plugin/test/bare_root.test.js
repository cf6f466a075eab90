// The packed plugin's tests, in a root that holds Node, the C and C++ runtimes that Node needs, and Vite.
import assert from 'node:assert/strict';
import {execFileSync, spawnSync} from 'node:child_process';
import {cpSync, existsSync, mkdirSync, readdirSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {test} from 'node:test';
import {PACKAGE, emptyFolder, filesUnder, write} from './support.js';

const MODULES = join(PACKAGE, '../node_modules');
const TARBALLS = join(PACKAGE, '../../build/web');
const skip =
    spawnSync('unshare', ['--map-root-user', '--root=/', 'true']).status !== 0 && 'unshare may not change the root';

const root = emptyFolder();
const installed = join(root, 'game/node_modules/vite-plugin-karst');
const tarball = readdirSync(TARBALLS).find((name) => name.startsWith('vite-plugin-karst'));
mkdirSync(installed, {recursive: true});
execFileSync('tar', ['-xf', join(TARBALLS, tarball), '--strip-components=1', '-C', installed]);

function copyPackage(name) {
    const [from, to] = [join(MODULES, name), join(installed, '..', name)];
    if (existsSync(from) && !existsSync(to)) {
        cpSync(from, to, {recursive: true});
        const {dependencies, optionalDependencies} = JSON.parse(readFileSync(join(from, 'package.json'), 'utf8'));
        Object.keys({...dependencies, ...optionalDependencies}).forEach(copyPackage);
    }
}

test('the package has no native file and no install script', () => {
    assert.deepEqual(
        filesUnder(installed).filter(
            (name) => !/\.(js|cjs|ts|json|wasm|html|css|md|txt)$|^(LICENSE|NOTICE)$/.test(name),
        ),
        [],
    );
    assert.deepEqual(Object.keys(JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8')).scripts), ['build']);
});

test('it passes its tests, and the command runs, where there is only Node', {skip}, () => {
    copyPackage('vite');
    const addons = filesUnder(root).filter((name) => name.endsWith('.node'));
    const needed = execFileSync('ldd', [process.execPath, ...addons], {cwd: root, encoding: 'utf8'}).match(
        /\/\S+(?= \()/g,
    );
    for (const file of new Set([process.execPath, ...needed])) {
        cpSync(file, join(root, file), {dereference: true});
    }
    write(root, {'tmp/.keep': ''});
    cpSync(join(PACKAGE, 'test'), join(installed, 'test'), {recursive: true});

    const enter = ['--map-root-user', `--root=${root}`, '--wd=/game/node_modules/vite-plugin-karst', process.execPath];
    for (const [line, expected] of [
        ['test/build.test.js', /^# fail 0$/m],
        ['test/dev.test.js', /^# fail 0$/m],
        ['test/privacy.test.js', /^# fail 0$/m],
        ['dist/command.js schema', /karst\.terrain/],
    ]) {
        const words = [...enter, '--test-reporter=tap', ...line.split(' ')];
        const {status, stdout, stderr} = spawnSync('unshare', words, {env: {PATH: process.env.PATH}, encoding: 'utf8'});
        assert.equal(status, 0, stdout + stderr);
        assert.match(stdout, expected);
    }
});
