// The game of web/example, played in Chromium.
import assert from 'node:assert/strict';
import {cpSync, readFileSync} from 'node:fs';
import {test} from 'node:test';
import {fileURLToPath} from 'node:url';
import {serve} from '../terrain/test/support/fixtures.js';
import {launchBrowser} from '../test-support/browser.js';
import {isRed, sharesOf} from '../test-support/pictures.js';
import {build, emptyFolder, linkTo, write} from '../vite-plugin/test/support.js';

const inWeb = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const MAP = 'assets/terrain/valley.terrain.json';
const CLEARING_HEIGHT = 60;

const isGrass = (red, green, blue) => green > 1.1 * red && green > 1.3 * blue;
const isOrange = (red, green, blue) => red > 1.15 * green && green > 1.5 * blue;

/** Runs in the page. Frames then come only when asked for, a quarter of a second apart, however slow the machine is. */
function holdFrames() {
    let milliseconds = 1000;
    window.dueFrames = [];
    window.requestAnimationFrame = (callback) => window.dueFrames.push(callback);
    window.showFrames = async (count) => {
        for (let i = 0; i < count; i++, milliseconds += 250) {
            await new Promise((resolve) => setTimeout(resolve));
            window.dueFrames.splice(0).forEach((callback) => callback(milliseconds));
        }
        return document.querySelector('output').value;
    };
}

test('the hiker walks to the crates and digs, they fall into the pit, and the hiker follows', async (context) => {
    const root = emptyFolder();
    cpSync(inWeb('example'), root, {recursive: true});
    // Plants would take the software driver most of the time.
    const bare = readFileSync(inWeb(`example/${MAP}`), 'utf8').replace(/"density": [\d.]+/g, '"density": 0');
    write(root, {node_modules: linkTo(inWeb('node_modules')), [MAP]: bare});
    const {url} = await serve((await build(root)).dist);

    const browser = await launchBrowser();
    context.after(() => browser.close());
    const page = await browser.newPage({viewport: {width: 128, height: 108}});
    page.setDefaultTimeout(300_000);
    const failed = new Promise((_, reject) => page.on('pageerror', reject));
    await page.addInitScript(holdFrames);
    await page.goto(`${url}index.html`);
    await Promise.race([failed, page.waitForFunction(() => window.dueFrames.length > 0, null, {polling: 100})]);

    /** Returns what the page then tells. */
    async function play(seconds) {
        const told = await Promise.race([failed, page.evaluate((frames) => window.showFrames(frames), 4 * seconds)]);
        const [fallen, , x, y, z] = told.match(/-?\d+(\.\d)?/g).map(Number);
        return {fallen, x, y, z};
    }

    assert.deepEqual(await play(0.5), {fallen: 0, x: 0, y: CLEARING_HEIGHT, z: 0});
    const [grass, jacket, crates] = await sharesOf(page, [isGrass, isRed, isOrange]);
    assert.ok(grass > 0.3 && jacket > 0.001 && crates > 0.005, `${grass}, ${jacket} and ${crates} of the picture`);

    await page.keyboard.down('KeyW');
    const {z, ...walked} = await play(1);
    assert.ok(Math.abs(z + 4) < 0.15, `a second at 4 m/s leads to ${z}`);
    assert.deepEqual(walked, {fallen: 0, x: 0, y: CLEARING_HEIGHT});
    await page.keyboard.up('KeyW');
    await page.keyboard.press('KeyG');
    assert.ok((await play(1.5)).fallen >= 8);
    await page.keyboard.down('KeyW');
    const {y} = await play(1);
    assert.ok(y < CLEARING_HEIGHT - 1 && y > CLEARING_HEIGHT - 2.6, `the hiker is at a height of ${y}`);
});
