// The page that `karst dev` serves, in Chromium.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {createInterface} from 'node:readline';
import {test} from 'node:test';
import {launchBrowser} from '../../test-support/browser.js';
import {documentWith, KARST, writeFiles} from './support/fixtures.js';

const DOCUMENT = 'assets/a.terrain.json';
const levelAt = (metres) =>
    documentWith({layers: [{name: '<b>moss'}], brushes: [{mode: 'set', position: [0, metres, 0], innerRadius: 99}]});

test('the viewer queries, walks, reloads with its camera kept, and shows errors', async (context) => {
    const project = writeFiles({[DOCUMENT]: levelAt(3)});
    const server = spawn(KARST, ['dev', project, '--port', '0', '--json'], {stdio: ['ignore', 'pipe', 'ignore']});
    context.after(() => server.kill());
    const [greeting] = await once(createInterface(server.stdout), 'line');
    const browser = await launchBrowser();
    context.after(() => browser.close());
    const page = await browser.newPage({viewport: {width: 96, height: 64}});
    page.setDefaultTimeout(180_000);
    await page.goto(`http://127.0.0.1:${JSON.parse(greeting).data.port}/`);
    const shows = (selector, text) => page.locator(selector, {hasText: text}).waitFor({state: 'attached'});
    const eye = async () => (await page.locator('#status').textContent()).split(' · ')[0].split(', ').map(Number);

    await shows('#status', 'triangles');
    await page.locator('canvas').dispatchEvent('click', {clientX: 48, clientY: 32});
    await shows('#query', /height {3}3\.00 m.*<b>moss 100%/s);

    await page.keyboard.press('g');
    await shows('#status', ', 4.7, ');
    const start = await eye();
    await page.keyboard.down('w');
    await page
        .locator('#status', {hasNotText: start.map((metres) => metres.toFixed(1)).join(', ')})
        .waitFor({state: 'attached'});
    await page.keyboard.up('w');

    writeFiles({[DOCUMENT]: {...levelAt(3), sise: 1}}, project);
    await shows('#errors', /a\.terrain\.json:\d+ \/sise: .*IGX-1601/);
    await shows('#status', 'triangles');
    const [x, , z] = await eye();
    writeFiles({[DOCUMENT]: levelAt(9)}, project);
    await shows('#status', ', 10.7, ');
    assert.deepEqual(await eye(), [x, 10.7, z]);
    await page.locator('#errors').waitFor({state: 'hidden'});
});
