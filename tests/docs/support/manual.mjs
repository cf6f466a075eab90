// The Markdown pages of the checkout, their examples, and the programs that try them.
import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import {mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {dirname, join} from 'node:path';
import {fileURLToPath} from 'node:url';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
export const KARST = join(ROOT, 'build/bin/karst');

const FENCE = /^```(\w*)\n([^]*?)^```$/gm;

export const read = (path) => readFileSync(join(ROOT, path), 'utf8');

/** The paths of all files below a folder of the checkout, but for what is built or installed. */
export function filesIn(folder) {
    return readdirSync(join(ROOT, folder), {withFileTypes: true})
        .filter(({name}) => name !== 'node_modules' && name !== 'dist')
        .flatMap((entry) => (entry.isDirectory() ? filesIn(`${folder}/${entry.name}`) : [`${folder}/${entry.name}`]));
}

export const pages = ['README.md', ...['docs', 'examples', 'web'].flatMap(filesIn)]
    .filter((path) => path.endsWith('.md'))
    .map((path) => ({path, text: read(path), prose: read(path).replace(FENCE, '')}));

export const blocks = pages.flatMap(({path, text}) =>
    [...text.matchAll(FENCE)].map(({1: language, 2: code, index}) => {
        const line = text.slice(0, index).split('\n').length + 1;
        return {path, line, language, code, name: `${path.replaceAll('/', '-')}-${line}`};
    }),
);

export function examplesIn(...languages) {
    const found = blocks.filter(({language}) => languages.includes(language));
    assert.notEqual(found.length, 0);
    return found;
}

/** Each different match, or its first group, in order. */
export const matchesOf = (text, pattern) => [...new Set([...text.matchAll(pattern)].map((m) => m[1] ?? m[0]))].sort();

/** An empty folder that is removed after the test. */
export function scratch(t) {
    const folder = mkdtempSync(join(tmpdir(), 'karst-docs-'));
    t.after(() => rmSync(folder, {recursive: true}));
    return folder;
}

export function write(path, data) {
    mkdirSync(dirname(path), {recursive: true});
    writeFileSync(path, data);
    return path;
}

/** What the program prints. Fails the test unless it succeeds. */
export function run(program, parameters, cwd = ROOT) {
    const env = {...process.env, KARST_CACHE: join(ROOT, 'build/tests/cache')};
    const {status, stdout, stderr, error} = spawnSync(program, parameters, {cwd, env, encoding: 'utf8'});
    assert.equal(status, 0, error ?? stdout + stderr);
    return stdout;
}
