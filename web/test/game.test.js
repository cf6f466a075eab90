// examples/game, played in Chromium on the map of the native game's test.
import assert from 'node:assert/strict';
import {cpSync, mkdirSync, symlinkSync} from 'node:fs';
import {join} from 'node:path';
import {test} from 'node:test';
import {setTimeout} from 'node:timers/promises';
import {fileURLToPath} from 'node:url';
import {build} from 'vite';
import {serve, writeFiles} from '../terrain/test/support/fixtures.js';
import {launchBrowser} from '../test-support/browser.js';
import {sharesOf} from '../test-support/pictures.js';

const inCheckout = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const assertNear = (actual, expected, tolerance) =>
    assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);

/** The rock is bluish, so only firelight is orange. */
const isOrange = (red, _green, blue) => red > blue + 40;

/**
 * The second visit has the rules alone, as drawing would compile all the shaders again. The player backs out of the
 * cave to the lake, axe in hand, through where the tree stood.
 */
const AGAIN = `<link rel="icon" href="data:,"><script type="module">
import {loadTerrain} from 'karst-terrain';
import {createObjects} from 'karst-terrain/objects';
import {openSave} from 'karst-terrain/save';
import {Game} from './play.ts';

const terrain = await loadTerrain('island.terrain.json', {stream: true, manifest: false});
const game = new Game(terrain, await createObjects(terrain), await openSave(terrain, 'camp'));
await terrain.world.loadArea(-9, -9, 9, 40);
for (let i = 0; i < 600 && game.activity !== 'Swimming'; i++) {
    game.step({walk: {x: 0, z: -4}, chops: true});
}
</script>`;

async function buildGame() {
    const root = writeFiles({'again.html': AGAIN});
    cpSync(inCheckout('examples/game'), root, {recursive: true, filter: (path) => !path.endsWith('node_modules')});
    cpSync(inCheckout('tests/cli/game.terrain.json'), join(root, 'public/island.terrain.json'));
    mkdirSync(join(root, 'node_modules'));
    symlinkSync(inCheckout('web/terrain'), join(root, 'node_modules/karst-terrain'));
    const input = ['index.html', 'again.html'].map((name) => join(root, name));
    await build({root, logLevel: 'error', build: {rolldownOptions: {input}}});
    return join(root, 'dist');
}

async function startGame(profile, url) {
    const page = await profile.newPage();
    page.setDefaultTimeout(300_000);
    const lines = [];
    page.on('console', (message) => lines.push(message.text()));
    page.on('pageerror', (error) => lines.push(`Failed: ${error.message}`));
    await page.goto(`${url}index.html`);

    /** Waits for the `number`-th line, from 1, that tells of this event. */
    async function placeOf(event, number = 1) {
        for (let attempt = 0; attempt < 15_000 && !lines.some((line) => line.startsWith('Failed')); attempt++) {
            const line = lines.filter((line) => line.startsWith(`${event} at `))[number - 1];
            if (line) {
                const [x, y, z] = line.match(/-?\d+\.\d+/g).map(Number);
                return {x, y, z};
            }
            await setTimeout(20);
        }
        assert.fail(`no event ${number} of "${event}" in:\n${lines.join('\n')}`);
    }
    const hold = (...keys) => Promise.all(keys.map((key) => page.keyboard.down(key)));
    return {page, lines, placeOf, hold};
}

test('a player swims, fells, digs, lights a fire, and finds it all again', async (context) => {
    const {url} = await serve(await buildGame());
    const browser = await launchBrowser();
    context.after(() => browser.close());
    const profile = await browser.newContext({viewport: {width: 96, height: 64}});

    // Each tool acts once it can, so the story is the same at any frame rate.
    const game = await startGame(profile, url);
    assertNear((await game.placeOf('Walking')).y, 10, 0.02);
    await game.hold('KeyE', 'ShiftLeft', 'KeyW');
    assertNear((await game.placeOf('Swimming')).z, 4, 2);
    assertNear((await game.placeOf('Walking', 2)).z, 8, 2);
    assertNear((await game.placeOf('Felled')).z, 14 - 0.24, 0.02);
    assert.ok((await sharesOf(game.page, [isOrange]))[0] < 0.1);
    await game.hold('KeyF', 'KeyG');
    assertNear((await game.placeOf('Dug')).z, 19.5, 0.5);
    const fire = await game.placeOf('Lit');
    assertNear(fire.y, 10, 1.5); // On the cave's floor, and not on the hill, which is 22 m high.
    assert.ok(fire.z > 19);
    await game.page.keyboard.up('KeyG');
    assert.ok((await game.placeOf('Caving')).z > 19);
    let orange = 0;
    for (let attempt = 0; attempt < 10 && orange <= 0.1; attempt++) {
        [orange] = await sharesOf(game.page, [isOrange]);
    }
    assert.ok(orange > 0.1, `${orange} of the picture is in firelight`);

    await game.page.goto(`${url}again.html`);
    assert.deepEqual(await game.placeOf('Still burning'), fire);
    assert.ok((await game.placeOf('Caving', 2)).z > 19);
    assertNear((await game.placeOf('Swimming', 2)).z, 8, 2);
    assert.equal(game.lines.filter((line) => line.startsWith('Felled')).length, 1);
});
