// The manual's commands exist, and the README's run.
import assert from 'node:assert/strict';
import {readFileSync, symlinkSync} from 'node:fs';
import {join} from 'node:path';
import {test} from 'node:test';
import {examplesIn, KARST, matchesOf, pages, read, ROOT, run, scratch, write} from './support/manual.mjs';

const commands = matchesOf(run(KARST, ['--help']), /^ {2}([a-z]+(?: [a-z]+)?) {2}/gm);
const flagsIn = (text) => matchesOf(text, /(?<![\w-])--?[a-z][a-z-]*/g);
const flagsOf = new Map(commands.map((name) => [name, flagsIn(run(KARST, [...name.split(' '), '--help']))]));

/** Runs the steps of make demo after its build, and gives what they print and the picture that the README names. */
function runDemo(t, hasRenderer) {
    const folder = scratch(t);
    write(join(folder, 'build/CMakeCache.txt'), `KARST_HAS_RENDER:INTERNAL=${hasRenderer ? 'TRUE' : 'FALSE'}\n`);
    symlinkSync(join(ROOT, 'build/bin'), join(folder, 'build/bin'));
    const recipe = run('make', ['--dry-run', '--no-print-directory', 'demo']);
    const steps = recipe.slice(recipe.indexOf('build/bin/karst new')).replace('karst render', '$& --size 32x18');
    const printed = run('sh', ['-ec', steps], folder);
    const [, picture] = /^make demo .* (\S+\.png)$/m.exec(read('README.md'));
    return {folder, printed, png: readFileSync(join(folder, picture))};
}

test('the steps of make demo, after its build, render the picture that the README names', (t) => {
    const {png} = runDemo(t, true);
    assert.deepEqual([png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)], ['PNG', 32, 18]);
});

test('without the renderer they write a model and a shaded map, and say how to get it', (t) => {
    const {folder, printed, png} = runDemo(t, false);
    assert.equal(png.toString('latin1', 1, 4), 'PNG');
    assert.equal(readFileSync(join(folder, 'build/demo/island.glb')).toString('latin1', 0, 4), 'glTF');
    assert.match(printed, /To get the renderer, install micromamba/);
});

test('each make target that is named exists', () => {
    const named = [
        ...pages.flatMap(({prose}) => matchesOf(prose, /`(?:sudo )?make ([a-z]+)/g)),
        ...examplesIn('sh').flatMap(({code}) => matchesOf(code, /^make ([a-z]+)/gm)),
    ];
    const targets = matchesOf(read('Makefile'), /^(\w+):/gm);
    assert.deepEqual(
        named.filter((name) => !targets.includes(name)),
        [],
    );
});

test('each karst command in an example exists, and has the flags that it is given', () => {
    const lines = examplesIn('sh', 'console').flatMap(({code}) => matchesOf(code, /(?<![\w-])karst ([a-z][^#|\n]*)/g));
    assert.notEqual(lines.length, 0);
    for (const line of lines) {
        const command = commands.find((name) => line.startsWith(name));
        assert.ok(command, line);
        for (const flag of flagsIn(line)) {
            assert.ok(flagsOf.get(command).includes(flag), `${flag} in karst ${line}`);
        }
    }
});

test('command-line.md has every command', () => {
    const page = read('docs/command-line.md');
    assert.ok(commands.includes('import terrain'));
    assert.deepEqual(
        commands.filter((name) => !page.includes(`\`${name}`)),
        [],
    );
});
