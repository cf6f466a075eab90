// The manual's commands exist, and the README's run.
import assert from 'node:assert/strict';
import {mkdirSync, readFileSync, symlinkSync} from 'node:fs';
import {join} from 'node:path';
import {test} from 'node:test';
import {examplesIn, KARST, matchesOf, pages, read, ROOT, run, scratch} from './support/manual.mjs';

const commands = matchesOf(run(KARST, ['--help']), /^ {2}([a-z]+(?: [a-z]+)?) {2}/gm);
const flagsIn = (text) => matchesOf(text, /(?<![\w-])--?[a-z][a-z-]*/g);
const flagsOf = new Map(commands.map((name) => [name, flagsIn(run(KARST, [...name.split(' '), '--help']))]));

test('the steps of make demo, after its build, render the picture that the README names', (t) => {
    const folder = scratch(t);
    mkdirSync(join(folder, 'build'));
    symlinkSync(join(ROOT, 'build/bin'), join(folder, 'build/bin'));
    const steps = run('make', ['--dry-run', 'demo'])
        .split('\n')
        .filter((step) => step.startsWith('build/bin/karst'));
    run('sh', ['-ec', `${steps.join('\n')} --size 32x18`], folder);
    const [, picture] = /^make demo .* (\S+\.png)$/m.exec(read('README.md'));
    const png = readFileSync(join(folder, picture));
    assert.deepEqual([png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)], ['PNG', 32, 18]);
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
