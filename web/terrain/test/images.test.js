// Each kind of image file gives the ground that build/bin/karst gives, in Node and in Chromium.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {test} from 'node:test';
import {encode} from 'fast-png';
import {loadTerrain} from 'karst-terrain';
import {launchBrowser} from '../../test-support/browser.js';
import {documentWith, jsonLines, karst, seededRandom, serve, writeFiles} from './support/fixtures.js';
import {buildPage, inPackage} from './support/pages.js';

const [WIDTH, HEIGHT] = [24, 20];
const LAYERS = ['a', 'b', 'c', 'd'];
const random = seededRandom(16);
const noise = (channels, depth = 8) => {
    const data = (depth === 8 ? Uint8Array : Uint16Array).from({length: WIDTH * HEIGHT * channels}, () =>
        random(0, 2 ** depth),
    );
    return Buffer.from(encode({width: WIDTH, height: HEIGHT, channels, depth, data}));
};
const folder = writeFiles({'1.png': noise(1), '3.png': noise(3), '4.png': noise(4), 'wide.png': noise(4, 16)});
const read = (name) => readFileSync(join(folder, name));

/** GDAL writes the formats. Each option with an equals sign is one for its driver. */
function convert(from, to, ...options) {
    const words = options.flatMap((option) => (option.includes('=') ? ['-co', option] : option.split(' ')));
    execFileSync('gdal_translate', ['-q', ...words, from, to], {cwd: folder});
    return read(to);
}

const insert = (bytes, at, text) =>
    Buffer.concat([bytes.subarray(0, at), Buffer.from(text, 'latin1'), bytes.subarray(at)]);
const TURNED_BY_EXIF = '\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0';
const jpeg = convert('3.png', 'a.jpg');
const paletteTiff = () => {
    const entries = Array.from(
        {length: 256},
        (_, i) => `<Entry c1="${i}" c2="${255 - i}" c3="${(7 * i) % 256}" c4="255"/>`,
    );
    const vrt = String(convert('1.png', 'grey.vrt')).replace(
        /<ColorInterp>.*/,
        `<ColorInterp>Palette</ColorInterp><ColorTable>${entries.join('')}</ColorTable>`,
    );
    writeFiles({'palette.vrt': vrt}, folder);
    return convert('palette.vrt', 'a.tif');
};

const FILES = {
    'damaged text.png': insert(read('4.png'), 33, '\0\0\0\x03tEXtabcWHAT'),
    'damaged profile.png': insert(read('3.png'), 33, '\0\0\0\x05iCCPa\0\0bcWHAT'),
    'no end.png': read('4.png').subarray(0, -12),
    'plain.jpg': jpeg,
    'turned.jpg': insert(jpeg, 2, TURNED_BY_EXIF),
    'stray bytes.jpg': insert(jpeg, 20, '\0\0'),
    'progressive grey.jpg': convert('1.png', 'a.jpg', 'PROGRESSIVE=ON'),
    'lossy.webp': convert('3.png', 'a.webp'),
    'lossy alpha.webp': convert('4.png', 'a.webp'),
    'lossless.webp': convert('3.png', 'a.webp', 'LOSSLESS=YES'),
    'lossless alpha.webp': convert('4.png', 'a.webp', 'LOSSLESS=YES'),
    'plain.tif': convert('4.png', 'a.tif'),
    'wide.tif': convert('wide.png', 'a.tif', 'COMPRESS=LZW', 'PREDICTOR=2', 'ENDIANNESS=BIG'),
    'tiled planes.tif': convert(
        '4.png',
        'a.tif',
        'COMPRESS=DEFLATE',
        'TILED=YES',
        'BLOCKXSIZE=16',
        'BLOCKYSIZE=16',
        'INTERLEAVE=BAND',
    ),
    'wide tiles.tif': convert(
        'wide.png',
        'a.tif',
        'COMPRESS=DEFLATE',
        'PREDICTOR=2',
        'ENDIANNESS=BIG',
        'TILED=YES',
        'BLOCKXSIZE=16',
        'BLOCKYSIZE=16',
    ),
    'floats.tif': convert(
        '3.png',
        'a.tif',
        '-ot Float32 -scale 0 255 0 1',
        'PHOTOMETRIC=RGB',
        'COMPRESS=ZSTD',
        'PREDICTOR=3',
    ),
    'premultiplied.tif': convert('4.png', 'a.tif', 'ALPHA=PREMULTIPLIED', 'COMPRESS=PACKBITS', 'BIGTIFF=YES'),
    'one bit.tif': convert('1.png', 'a.tif', '-scale 0 255 0 1', 'NBITS=1', 'PHOTOMETRIC=MINISWHITE'),
    'palette.tif': paletteTiff(),
    'plain.bmp': convert('3.png', 'a.bmp'),
    'plain.tga': Buffer.from([
        0,
        0,
        2,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        2,
        0,
        2,
        0,
        32,
        8,
        ...read('4.png').subarray(100, 116),
    ]),
};
const CUT = Object.fromEntries(
    ['plain.jpg', 'lossless.webp', 'plain.tif', 'wide.tif', 'plain.bmp', 'plain.tga', 'no end.png'].map((name) => [
        `cut ${name}`,
        FILES[name].subarray(0, 0.8 * FILES[name].length),
    ]),
);
const documentOf = (name) => documentWith({layers: LAYERS.map((layer) => ({name: layer})), splat: {control: [name]}});
for (const [name, bytes] of Object.entries({...FILES, ...CUT})) {
    writeFiles({[name]: bytes, [`${name}.json`]: documentOf(name)}, folder);
}

const PLACES = Array.from({length: 200}, () => [random(-32, 32), random(-32, 32)]);
const askNatively = (name) =>
    karst(['query', join(folder, `${name}.json`)], PLACES.map((at) => JSON.stringify({at})).join('\n'));
const NATIVE = Object.keys(FILES).map((name) => [
    name,
    jsonLines(askNatively(name).stdout).map(({layers}) => LAYERS.map((layer) => Math.fround(layers[layer] ?? 0))),
]);

test('Node reads each image as the native library does', async (context) => {
    for (const [name, expected] of NATIVE) {
        await context.test(name, async () => {
            const terrain = await loadTerrain(join(folder, `${name}.json`), {worker: name === 'plain.tif'});
            assert.deepEqual(
                PLACES.map((at) => [...terrain.weightsAt(...at)]),
                expected,
            );
        });
    }
});

test('both refuse an image that is cut short', async () => {
    for (const name of Object.keys(CUT)) {
        assert.match(askNatively(name).stderr, /IGX-1606/, name);
        await assert.rejects(loadTerrain(join(folder, `${name}.json`), {worker: false}), {code: 'IGX-1606'}, name);
    }
});

test('a bundled page reads each image as the native library does', async (context) => {
    await buildPage(`import * as karst from ${inPackage('index.js')}; window.karst = karst;`, {outDir: folder});
    const {url} = await serve(folder);
    const browser = await launchBrowser();
    context.after(() => browser.close());
    const page = await browser.newPage();
    await page.goto(`${url}index.html`);
    for (const [name, expected] of NATIVE) {
        const actual = await page.evaluate(
            async ([address, places]) => {
                const terrain = await globalThis.karst.loadTerrain(address, {manifest: false});
                return places.map((at) => [...terrain.weightsAt(...at)]);
            },
            [`${name}.json`, PLACES],
        );
        assert.deepEqual(actual, expected, name);
    }
});
