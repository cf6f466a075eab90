// What the manual points to exists, and its lists are whole.
import assert from 'node:assert/strict';
import {existsSync} from 'node:fs';
import {basename, dirname, join} from 'node:path';
import {test} from 'node:test';
import {blocks, filesIn, KARST, matchesOf, pages, read, ROOT, run} from './support/manual.mjs';

const manual = pages.map(({text}) => text).join('\n');
const sources = ['include', 'src', 'web']
    .flatMap(filesIn)
    .filter((path) => /\.(c|h|ts|wgsl)$/.test(path))
    .map(read)
    .join('\n');

function assertAllIn(wanted, present) {
    assert.notEqual(wanted.length, 0);
    assert.deepEqual(
        wanted.filter((item) => !present.includes(item)),
        [],
    );
}

/** As GitHub makes them from headings. */
const anchorsOf = ({prose}) =>
    matchesOf(prose.toLowerCase(), /^#+ (.*)$/gm).map((title) => title.replace(/[^\w -]/g, '').replaceAll(' ', '-'));

const changelog = {path: 'CHANGELOG.md', prose: read('CHANGELOG.md')};

const links = [...pages, changelog].flatMap(({path, prose}) =>
    matchesOf(prose, /\]\((?!https?:)([^)]+)\)/g).map((link) => {
        const [file, anchor] = link.split('#');
        return {from: path, link, target: file ? join(dirname(path), file) : path, anchor};
    }),
);

test('each relative link and anchor resolves', () => {
    const resolves = ({target, anchor}) =>
        existsSync(join(ROOT, target)) &&
        (!anchor || anchorsOf(pages.find(({path}) => path === target)).includes(anchor));
    assert.deepEqual(
        links.filter((link) => !resolves(link)).map(({from, link}) => `${from}: ${link}`),
        [],
    );
});

test('each page that the source names exists', () => {
    assertAllIn(matchesOf(sources + manual, /(?<!\w\/)docs\/[\w-]+\.md\b/g), filesIn('docs'));
});

test('the README and the index link to every page, and every picture is shown', () => {
    const targetsOf = (some) => some.map(({target}) => target);
    const docs = filesIn('docs');
    assertAllIn(docs, targetsOf(links));
    for (const start of ['README.md', 'docs/index.md']) {
        assertAllIn(
            docs.filter((path) => path.endsWith('.md') && path !== start),
            targetsOf(links.filter(({from}) => from === start)),
        );
    }
});

test('errors.md has every code of the source, and no other', () => {
    const documented = matchesOf(read('docs/errors.md'), /^\| ((?:KST|IGX)-\d{4}) \|/gm);
    const raised = matchesOf(sources, /["'`]((?:KST|IGX)-\d{4})["'`]/g);
    assertAllIn(raised, documented);
    assertAllIn(documented, raised);
    assertAllIn(matchesOf(manual + sources, /(?:KST|IGX)-\d{4}/g), documented);
});

test('each karst_ name in the manual is in the source', () => {
    const name = /\bkarst_[a-z]\w*[a-z0-9]\b/g;
    const defaults = matchesOf(sources, /KARST_DECLARE_DEFAULT\((\w+)\)/g).map((type) => `${type}_default`);
    assertAllIn(matchesOf(manual, name), [...matchesOf(sources, name), ...defaults]);
});

test('c-api.md has every public header', () => {
    assertAllIn(
        filesIn('include/karst').map((path) => basename(path)),
        matchesOf(read('docs/c-api.md'), /\w+\.h\b/g),
    );
});

const schema = run(KARST, ['schema']);
const quotedIn = (text) => matchesOf(matchesOf(text, /`([^`]+)`/g).join(' '), /[\w$]+/g);

test('documents.md has every top-level key of a document', () => {
    const {prose} = pages.find(({path}) => path === 'docs/documents.md');
    assertAllIn(Object.keys(JSON.parse(schema).properties), quotedIn(prose));
});

test('the schema describes every key of a document, or else the manual does', () => {
    const undescribed = [];
    JSON.parse(schema, (key, value) => {
        if (key === 'properties') {
            undescribed.push(...Object.keys(value).filter((name) => !value[name].description));
        }
        return value;
    });
    const quoted = pages.flatMap(({prose}) => quotedIn(prose));
    assert.deepEqual(
        undescribed.filter((name) => !quoted.includes(name)),
        [],
    );
});

test('no example is in a language that goes unchecked', () => {
    const known = ['c', 'ts', 'json', 'jsonc', 'wgsl', 'glsl', 'sh', 'console', 'cmake', ''];
    assertAllIn(
        blocks.map(({language}) => language),
        known,
    );
});
