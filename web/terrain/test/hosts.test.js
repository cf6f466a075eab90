// What each engine draws in Chromium, against Karst's own renderer. KARST_PICTURES names a folder to save them in.
import assert from 'node:assert/strict';
import {after, test} from 'node:test';
import {fileURLToPath} from 'node:url';
import {encode} from 'fast-png';
import {launchBrowser} from '../../test-support/browser.js';
import {isBlue, isGreen, isRed} from '../../test-support/pictures.js';
import {serve, writeFiles} from './support/fixtures.js';
import {difference} from './support/hosts/compare.js';
import {FILES, SIZE, VIEWS} from './support/hosts/scene.js';
import {buildPage} from './support/pages.js';

const THREE = ['WebGLRenderer', 'WebGPU', 'fallback'];
/** Each is a file of support/hosts/, and what to pass it. */
const HOSTS = [...THREE.map((variant) => ['three', variant]), ['lite']];

const script = JSON.stringify(fileURLToPath(new URL('support/hosts/page.js', import.meta.url)));
const {url} = await serve(
    writeFiles(FILES, await buildPage(`import * as calls from ${script}; Object.assign(window, calls);`)),
);
const browser = await launchBrowser();
after(() => browser.close());

async function inPage(call, host, variant) {
    const page = await browser.newPage();
    const complaints = [];
    page.on('console', (line) => ['warning', 'error'].includes(line.type()) && complaints.push(line.text()));
    try {
        await page.goto(`${url}index.html`);
        const job = {host, variant, size: SIZE, views: VIEWS};
        const result = await page.evaluate(([call, job]) => window[call](job), [call, job]);
        assert.deepEqual(
            complaints.filter((text) => !/GPU stall|404/.test(text)),
            [],
        );
        return result;
    } finally {
        await page.close();
    }
}

function save(name, pixels) {
    if (process.env.KARST_PICTURES) {
        writeFiles({[`${name}.png`]: encode({...SIZE, data: new Uint8Array(pixels)})}, process.env.KARST_PICTURES);
    }
}

let reference;

for (const [host, variant = ''] of HOSTS) {
    test(`${host} ${variant} has the albedo and the normals of Karst's renderer`, async (context) => {
        reference ??= await inPage('takePictures', 'karst');
        const pictures = await inPage('takePictures', host, variant);
        const gaps = Object.entries(reference).map(([name, expected]) => {
            save(`karst ${name}`, expected);
            save(`${host} ${variant} ${name}`, pictures[name]);
            const unlike = difference(expected, expected.slice(4 * 5).concat(expected.slice(0, 4 * 5))).mean;
            return {name, ...difference(expected, pictures[name]), unlike};
        });
        context.diagnostic(gaps.map(({name, mean}) => `${name} ${mean.toFixed(2)}`).join(', '));
        for (const {name, mean, apart, unlike} of gaps) {
            assert.ok(mean < 2 && apart < 0.02, `${name}: ${mean} apart in the mean, and ${apart} of it far apart`);
            assert.ok(unlike > 3, `${name} is too even to tell: moved by five pixels, it differs by ${unlike}`);
        }
    });
}

// The camera looks down from 45 m, with north up.
const at = ({pixels}, east, north) => {
    const scale = SIZE.height / (90 * Math.tan((25 * Math.PI) / 180));
    const [x, y] = [SIZE.width / 2 + scale * east, SIZE.height / 2 - scale * north].map(Math.floor);
    return pixels.slice(4 * (y * SIZE.width + x)).slice(0, 3);
};

function assertShowsSavedGame({whole, saved}) {
    assert.ok(isGreen(...at(whole, 4, -14)) && isBlue(...at(saved, 4, -14)), "the saved game's pit shows");
    assert.ok(isGreen(...at(whole, 3, 11)) && isRed(...at(saved, 3, 11)), `its rock is ${at(saved, 3, 11)}`);
}

for (const variant of THREE.slice(0, 2)) {
    test(`three ${variant} draws scatter, shadows and sea, follows an edit, and frees it all`, async () => {
        const {shots, held, left, children} = await inPage('play', 'three_game', variant);
        Object.entries(shots).forEach(([name, {pixels}]) => save(`three ${variant} ${name}`, pixels));
        const {whole, dug, bare} = shots;
        assert.ok(isGreen(...at(whole, 0, 0)) && isBlue(...at(whole, 24, 0)) && isGreen(...at(whole, -16, -12)));
        assert.ok(isRed(...at(whole, -17, 15)), `the rock is ${at(whole, -17, 15)}`);
        assert.ok(at(whole, -18, 8)[1] < at(bare, -18, 8)[1] / 2, 'the rock casts a shadow to the south');
        assertShowsSavedGame(shots);
        assert.ok(isBlue(...at(dug, -16, -12)), 'the sea fills the pit');
        assert.ok(isGreen(...at(bare, -17, 15)) && isGreen(...at(bare, 22, 0)));
        assert.deepEqual([whole.uploaded, bare.uploaded], [0, 0]);
        assert.ok(dug.uploaded > 0 && dug.uploaded < 400_000, `${dug.uploaded} bytes`);
        // What stays is three.js's own: its table for PBR, and WebGPURenderer's frame buffer.
        assert.ok(left.geometries <= 1 && left.textures <= 3 && held.textures >= 10, JSON.stringify({held, left}));
        assert.equal(children, 0);
    });
}

test('lite draws scatter, shadows and sea under a moved node, follows a dig, and frees it all', async () => {
    const {shots, floor, held, left, meshes} = await inPage('play', 'lite_game');
    Object.entries(shots).forEach(([name, {pixels}]) => save(`lite ${name}`, pixels));
    const {first, whole, dug, bare} = shots;
    assert.ok(first.chunks > 0 && isGreen(...at(first, 0, 0)), 'it follows the camera in the same frame');
    assert.ok(isGreen(...at(whole, 0, 0)) && isBlue(...at(whole, 24, 0)) && isGreen(...at(whole, -16, -12)));
    assert.ok(isRed(...at(whole, -17, 15)), `the rock is ${at(whole, -17, 15)}`);
    assert.ok(at(whole, -16, 4)[1] < at(bare, -16, 4)[1] / 2, 'the rock casts a shadow to the south');
    assertShowsSavedGame(shots);
    assert.ok(isBlue(...at(dug, -16, -12)) && Math.abs(floor + 6) < 0.5, `the sea fills a pit ${floor} m deep`);
    assert.ok(isGreen(...at(bare, -17, 15)) && isGreen(...at(bare, 22, 0)) && isGreen(...at(bare, -14, -14)));
    assert.deepEqual([whole.uploaded, bare.uploaded], [0, 0]);
    assert.ok(dug.uploaded > 0 && dug.uploaded < 400_000, `${dug.uploaded} bytes`);
    assert.deepEqual({held: held >= 10, left, meshes}, {held: true, left: 0, meshes: 0});
});

test('lite lights a mirrored node, and its sun and fog change while the camera holds still', async () => {
    const shots = await inPage('play', 'lite_light');
    Object.entries(shots).forEach(([name, pixels]) => save(`lite ${name}`, pixels));
    const ground = (pixels) => pixels.slice(4 * (44 * SIZE.width + SIZE.width / 2)).slice(0, 3);
    const {noon, dusk, underWater, unlit, relit, unlitAgain} = shots;
    assert.ok(ground(noon)[1] > 150, `ground in the sun is ${ground(noon)}`);
    assert.ok(ground(dusk)[1] < ground(noon)[1] - 30, `at dusk it is ${ground(dusk)}`);
    assert.ok(isBlue(...ground(underWater)), `the sea's floor is ${ground(underWater)}`);
    assert.ok(ground(unlit)[1] < 10, `without its environment it is ${ground(unlit)}`);
    assert.ok(ground(relit)[1] > 150, `in another it is ${ground(relit)}`);
    assert.deepEqual(unlitAgain, unlit);
});
