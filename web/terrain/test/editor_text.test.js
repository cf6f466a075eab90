// The editor's changes to a document's text.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {test} from 'node:test';
import {createScanner} from 'jsonc-parser';
import {parseDocument, valueAt, withValue} from '../dist/editor/text/json.js';
import {merge} from '../dist/editor/text/merge.js';
import {rewrite, swapWithNext} from '../dist/editor/text/rewrite.js';
import {seededRandom} from './support/fixtures.js';

const set = (text, path, value) => rewrite(text, withValue(parseDocument(text), path, value));
const plain = (value) => JSON.parse(JSON.stringify(value));
const ROAD = {
    mode: 'set',
    path: [
        [0, 1],
        [2.5, 3],
    ],
};
const TEXT = `{
  // The shape.
  "noise": { "seed": 8, "octaves": 6 }, // Not too rough.
  "size": {
    "width": 1e3 /* metres */
  },
  "brushes": [
    // A lookout.
    { "position": [1, 2.50, 3] }, // On the hill.
    { "mode": "lower" }
  ]
}
`;

test('each edit is the one that a person would type', () => {
    const cases = [
        [['noise', 'seed'], 9, '"seed": 8', '"seed": 9'],
        [['brushes', 0, 'position'], [1, 2.5, 4], '2.50, 3]', '2.50, 4]'],
        [['noise', 'ridged'], true, '"octaves": 6 }', '"octaves": 6, "ridged": true }'],
        [['noise', 'seed'], undefined, '"seed": 8, ', ''],
        [['noise', 'octaves'], undefined, ', "octaves": 6', ''],
        [['size', 'depth'], 5, '1e3 /* metres */\n', '1e3, /* metres */\n    "depth": 5\n'],
        [['brushes', 2], ROAD, '"lower" }\n', '"lower" },\n    { "mode": "set", "path": [[0, 1], [2.5, 3]] }\n'],
        [['brushes', 1], undefined, ', // On the hill.\n    { "mode": "lower" }\n', ' // On the hill.\n'],
        [['water', 'lakes', 0], {at: [1, 2]}, '  ]\n', '  ],\n  "water": { "lakes": [{ "at": [1, 2] }] }\n'],
        [['scatter', 0], {mesh: 'pine'}, '  ]\n', '  ],\n  "scatter": [\n    { "mesh": "pine" }\n  ]\n'],
    ];
    const asSaved = [
        (text) => text,
        (text) => text.replaceAll('\n', '\r\n'),
        (text) => text.replace(/^ +/gm, (indent) => '\t'.repeat(indent.length / 2)),
        (text) => `\uFEFF${text}`,
    ];
    for (const [path, value, from, to] of cases) {
        for (const save of asSaved) {
            assert.equal(set(save(TEXT), path, value), save(TEXT.replace(from, to)));
        }
    }
});

test('a long path is wrapped, and a brush takes its comment along when it changes places', () => {
    const path = Array.from({length: 60}, (_, i) => [100.5 * i, -i]);
    const lines = set(TEXT, ['brushes', 2], {mode: 'set', path}).split('\n');
    assert.ok(lines.every(({length}) => length <= 120) && lines.length < 24, lines.join('\n'));
    const swapped = '{ "mode": "lower" }, // On the hill.\n    // A lookout.\n    { "position": [1, 2.50, 3] }\n';
    assert.ok(swapWithNext(TEXT, ['brushes'], 0).includes(swapped));
});

function commentsOf(text) {
    const scanner = createScanner(text);
    const tokens = [];
    while (scanner.scan() && scanner.getTokenLength() > 0) {
        tokens.push(text.substr(scanner.getTokenOffset(), scanner.getTokenLength()));
    }
    return tokens.filter((token) => token.startsWith('/'));
}

test('seeded edits of oddly laid out texts give the value that was asked for, and keep every comment', () => {
    const random = seededRandom(7);
    const pick = (list) => list[Math.floor(random(0, list.length))];
    const gap = () => pick(['', ' ', ' ', '\n  ', '\r\n\t', ' /* a, ] */ ', ' // b, }\n', '/* c\n */']);
    const some = (make) => Array.from({length: pick([0, 1, 2, 3])}, (_, i) => gap() + make(i) + gap());
    const wrap = (open, items, close) =>
        open + items.join(',') + (items.length > 0 ? pick(['', '', `,${gap()}`]) : gap()) + close;
    const object = (depth) =>
        wrap(
            '{',
            some((i) => `"k${i}"${gap()}:${gap()}${value(depth - 1)}`),
            '}',
        );
    const value = (depth) =>
        pick([
            () => '1',
            () => '"// ,"',
            ...(depth > 0
                ? [
                      object,
                      () =>
                          wrap(
                              '[',
                              some(() => value(depth - 1)),
                              ']',
                          ),
                  ]
                : []),
        ])(depth);
    const preset = readFileSync(new URL('../../../src/files/preset/caves.terrain.json', import.meta.url), 'utf8');
    for (let round = 0; round < 1500; round++) {
        const text = round % 10 === 0 ? preset : object(3);
        const document = parseDocument(text);
        const path = [];
        let at = document;
        do {
            path.push(Array.isArray(at) ? Math.floor(random(0, at.length + 1)) : pick([...Object.keys(at), 'new']));
            at = valueAt(document, path);
        } while (at && typeof at === 'object' && random(0, 1) < 0.7);
        const wanted = withValue(document, path, pick([undefined, undefined, 2, ROAD, [[], {}]]));
        const result = rewrite(text, wanted);
        assert.deepEqual(plain(parseDocument(result) ?? null), plain(wanted), `${text}\nbecame\n${result}`);
        if (typeof at !== 'object' && (at === undefined || valueAt(wanted, path) !== undefined || round % 10 === 0)) {
            assert.deepEqual(commentsOf(result), commentsOf(text), `${text}\nbecame\n${result}`);
        }
    }
});

test('two changes of different lines are both kept, and those of one line need a winner', () => {
    const [mine, theirs] = [set(TEXT, ['noise', 'seed'], 1), set(TEXT, ['brushes', 1, 'mode'], 'set')];
    assert.equal(merge(TEXT, mine, theirs), TEXT.replace('"seed": 8', '"seed": 1').replace('lower', 'set'));
    const rival = theirs.replace('"seed": 8', '"seed": 2');
    assert.equal(merge(TEXT, mine, rival), undefined);
    assert.equal(merge(TEXT, mine, rival, 'theirs'), rival);
    assert.equal(merge(TEXT, mine, rival, 'mine'), rival.replace('"seed": 2', '"seed": 1'));
});
