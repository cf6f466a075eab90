// What only a page can see: hot updates, the overlay, and the reload after a restart.
import assert from 'node:assert/strict';
import {after, test} from 'node:test';
import {decode} from 'fast-png';
import {launchBrowser} from '../../test-support/browser.js';
import {GOOD_SHADER, develop, makeProject, write, read} from './support.js';

const browser = await launchBrowser();
after(() => browser.close());

const MAIN = `import {acceptHotReload} from 'virtual:ignifx/scripts';
    window.heard = [];
    window.settings = import.meta.env.IGNIFX_CONFIG;
    import.meta.hot.on('ignifx:asset-changed', (change) => heard.push(change));
    window.stop = acceptHotReload({hotReload: {apply: ([{types}]) => heard.push(types.map((type) => type.typeId))}});
    import.meta.hot.on('vite:afterUpdate', ({updates}) => (window.updates = (window.updates ?? 0) + updates.length));
    import.meta.hot.on('test:pong', () => (window.ready = true));
    import.meta.hot.send('test:ping');`;

const script = (name) => `export class Script { static typeId = '${name}'; }`;

async function open(context, files) {
    const root = makeProject({'main.js': MAIN, 'assets/a.wgsl': GOOD_SHADER, ...files});
    const answerer = {
        name: 'answerer',
        configureServer: ({ws}) => ws.on('test:ping', (_, client) => client.send('test:pong')),
    };
    const page = await browser.newPage();
    context.after(() => page.close());
    page.setDefaultTimeout(120_000);
    const dev = await develop(context, root, {}, {plugins: [answerer]});
    await page.goto(dev.url());
    await page.waitForFunction(() => window.ready);
    /** Saves, and gives what the page hears next. It is lost if the page loads again. */
    async function save(changes) {
        write(root, changes);
        return (await page.waitForFunction(() => window.heard.shift())).jsonValue();
    }
    return {root, page, save, overlay: page.locator('vite-error-overlay')};
}

test('assets and scripts reach the page without a load', async (context) => {
    const {root, page, save} = await open(context, {'src/scripts/a.ts': script('first')});
    await page.evaluate(() => (window.marked = true));
    const change = (kind) => ({address: 'new/b.txt', kind, url: '/assets/new/b.txt'});
    assert.deepEqual(await save({'assets/new/b.txt': 'b'}), change('added'));
    assert.deepEqual(await save({'assets/new/b.txt': 'c'}), change('changed'));
    assert.deepEqual(await save({'assets/new/b.txt': null}), change('removed'));
    assert.deepEqual(await save({'src/scripts/a.ts': script('second')}), ['second']);
    assert.deepEqual(await save({'src/scripts/b.ts': script('third')}), ['second', 'third']);
    assert.equal(await page.evaluate(() => window.marked), true);

    await page.evaluate(() => (window.stop(), (window.updates = 0), (window.heard = [])));
    await page.waitForTimeout(100); // Vite's watcher drops a change within 50 ms of the last to the same file.
    write(root, {'src/scripts/a.ts': script('unheard')});
    await page.waitForFunction(() => window.updates > 0);
    assert.deepEqual(await page.evaluate(() => window.heard), []);
});

test('the overlay shows a bad shader until it is mended, also to a page opened later', async (context) => {
    const {page, save, overlay} = await open(context, {});
    await page.evaluate(() => (window.marked = true));
    assert.equal((await save({'assets/a.wgsl': '\nfn <b>('})).kind, 'changed');
    assert.match(await overlay.locator('.message').innerText(), /\[plugin:ignifx\].*assets\/a\.wgsl:2: .*IGX-0654/s);
    await save({'assets/a.wgsl': GOOD_SHADER});
    await overlay.waitFor({state: 'detached'});
    assert.equal(await page.evaluate(() => window.marked), true);
    await save({'assets/b.scene.json': {}});
    await page.reload();
    assert.match(await overlay.locator('.message').innerText(), /IGX-0651/);
});

test('broken settings show in the overlay and keep the old ones, and mended ones reload the page', async (context) => {
    const {root, page, overlay} = await open(context, {'ignifx.settings.json': {name: '$&'}});
    write(root, {'ignifx.settings.json': '{'});
    assert.match(await overlay.locator('.message').innerText(), /IGX-0554/);
    assert.deepEqual(await page.evaluate(() => window.settings), {name: '$&'});
    write(root, {'ignifx.settings.json': {name: 'new'}});
    await page.waitForFunction(() => window.settings?.name === 'new');
});

test('the editor at /@karst/ draws a terrain, writes it, and follows its saves and errors', async (context) => {
    const levelAt = (metres) => ({
        format: 'karst.terrain',
        formatVersion: 2,
        size: {width: 64, depth: 64, height: 20},
        resolution: 65,
        brushes: [{mode: 'set', position: [0, metres, 0], innerRadius: 99}],
    });
    const root = makeProject({'assets/a.terrain.json': levelAt(3)});
    const dev = await develop(context, root, {}, {base: '/game/'});
    const page = await browser.newPage({viewport: {width: 520, height: 160}});
    context.after(() => page.close());
    page.setDefaultTimeout(180_000);
    const shows = (selector, text) => page.locator(selector, {hasText: text}).waitFor({state: 'attached'});
    await page.goto(new URL('/@karst/', dev.url()).href);
    await page.locator('.surface[data-shown=true]').waitFor();
    await page.getByLabel('View').selectOption('layers');
    await page.keyboard.press('g');
    await shows('[aria-label=Eye]', ', 4.7, ');
    // The first layer is red in this view.
    const clip = await page.locator('canvas').boundingBox();
    for (let red = 0, green = 0, tries = 0; red < green + 60; tries++) {
        assert.ok(tries < 100, 'the ground is not drawn');
        const {data} = decode(
            await page.screenshot({clip: {x: clip.x, y: clip.y + clip.height - 2, width: 1, height: 1}}),
        );
        [red, green] = data;
    }
    await dev.change({'assets/b.json': '{'});
    await shows('.problems', /b\.json.*IGX-0650/);
    await dev.change({'assets/b.json': null});
    await page.locator('.problems').waitFor({state: 'hidden'});
    await page.getByRole('button', {name: /^Plateau -?0/}).dispatchEvent('click');
    await page.keyboard.press('PageUp');
    await shows('[aria-label=Eye]', ', 5.7, ');
    await page.locator('[data-state=Saved]').waitFor();
    assert.deepEqual(JSON.parse(read(root, 'assets/a.terrain.json')), levelAt(4));
});
