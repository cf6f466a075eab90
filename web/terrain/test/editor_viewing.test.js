// Getting around in the editor, and what it does when things go wrong.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {launchBrowser} from '../../test-support/browser.js';
import {openEditor, serve} from './support/editor_page.js';
import {writeFiles} from './support/fixtures.js';

/** A mesa 60 m high with a hall in it, in a sea. Its centre is at the middle of the opening view. */
const mesa = (height, more = {}) => ({
    format: 'karst.terrain',
    formatVersion: 2,
    size: {width: 128, depth: 128, height: 1},
    resolution: 65,
    layers: [{name: 'moss'}, {name: 'rock'}],
    environment: {sea: {level: 5}},
    brushes: [
        {mode: 'set', position: [0, height, 0], innerRadius: 45},
        {mode: 'carve', position: [0, 20, 0], halfSize: [14, 6, 14]},
    ],
    ...more,
});

test('the viewer', async (context) => {
    const browser = await launchBrowser();
    context.after(() => browser.close());
    const project = writeFiles({'assets/b.terrain.json': mesa(60)});
    const editor = await openEditor(context, browser, project);
    const {page, tabs, eye, hold, frames, settle, shows, measure, point} = editor;
    const save = (name, document) => writeFiles({[`assets/${name}.terrain.json`]: document}, project);
    const problems = () => page.locator('.problems li').allTextContents();
    const speed = () => page.locator('footer .slider output').textContent();
    const frame = async (label) => {
        await page.getByRole('button', {name: label}).click();
        await page.keyboard.press('f');
        await frames();
    };
    await settle();

    await context.test('keys work after the header has been used, and the views have legends', async () => {
        for (const [view, entry] of [
            ['lod', '2 m between vertices'],
            ['layers', 'rock'],
        ]) {
            await page.getByLabel('View').focus();
            await page.getByLabel('View').selectOption(view);
            await shows('.legend li', entry);
        }
        assert.equal(
            await page.locator('.legend i').nth(1).getAttribute('style'),
            'background: color(srgb-linear 0.06 0.8 0.06);',
        );
        const [, start] = await eye();
        await hold(['w'], ([, y]) => y < start);
        assert.equal(await page.getByLabel('View').inputValue(), 'layers');
    });

    await context.test(
        'walking from the opening view starts on dry land, and a higher ground does not bury the eye',
        async () => {
            await page.keyboard.press('f');
            await page.keyboard.press('g');
            await shows('[aria-label=Eye]', ', 61.7, ');
            await page.keyboard.press('g');
            await frames();
            save('b', mesa(70));
            await shows('[aria-label=Eye]', ', 71.7, ');
        },
    );

    await context.test('one can fly down into a cave, and walk into its wall', async () => {
        await frame('Cave');
        await point([0.5, 0.5]);
        await hold(['w'], ([, y]) => y < 24);
        const [x, y, z] = await eye();
        assert.ok(Math.abs(x) < 14 && y > 14 && Math.abs(z) < 14, `${[x, y, z]}`);
        await page.keyboard.press('g');
        await hold(
            ['Shift', 'w'],
            ([east, , north], waits) => waits > 12 && Math.max(Math.abs(east), Math.abs(north)) > 12,
        );
        const [east, height, north] = await eye();
        assert.ok(height < 19 && Math.max(Math.abs(east), Math.abs(north)) < 14.5, `${[east, height, north]}`);
        await page.keyboard.press('Escape');
        await page.keyboard.press('f');
    });

    await context.test(
        "the speed is bounded and shown, a trackpad's small steps are small, and no flight runs away",
        async () => {
            await page.keyboard.down('s');
            const wheel = (deltaY, count) =>
                page.evaluate(
                    (steps) =>
                        steps.forEach((deltaY) =>
                            document.querySelector('.surface').dispatchEvent(new WheelEvent('wheel', {deltaY})),
                        ),
                    Array(count).fill(deltaY),
                );
            await wheel(2, 50);
            assert.equal(await speed(), '×0.83');
            await wheel(-100, 99);
            assert.equal(await speed(), '×8.00');
            await hold(['Shift', 's'], (_, waits) => waits > 12);
            assert.ok((await eye()).every((metres) => Math.abs(metres) < 500));
            await page.keyboard.press('f');
        },
    );

    await context.test(
        'a new file does not take the place of the one on show, and a broken one shows nothing else',
        async () => {
            save('a', mesa(9, {sise: 1}));
            await shows('[aria-label=Terrain] option', 'a.terrain.json');
            await page.getByRole('button', {name: 'Plateau 0'}).click();
            await page.keyboard.press('f');
            await page.keyboard.press('Escape');
            await frames();
            assert.equal((await measure([0.55, 0.5])).height, 70);
            await page.getByLabel('Terrain', {exact: true}).selectOption('a.terrain.json');
            await shows('.problems li', /^a\.terrain\.json:\d+ \/sise: .*IGX-1601/);
            assert.equal((await problems()).length, 1);
            assert.equal(await page.locator('canvas:visible, .probe').count(), 0);
            assert.equal(await page.getByLabel('Eye').textContent(), '');
            const [list, hint] = await Promise.all(
                ['.problems', '.hint'].map((part) => page.locator(part).boundingBox()),
            );
            assert.ok(list.y + list.height <= hint.y);
            save('a', '{\n  "name":\n    unquoted\n}');
            await shows('.problems li', /^a\.terrain\.json:3: not valid JSON/);
            save('a', mesa(9, {sise: 1}));
        },
    );

    await context.test('saves reach a seventh tab, also after the first has closed, and warnings show', async () => {
        const others = [];
        for (let i = 0; i < 6; i++) {
            others.push(await tabs.newPage());
            await others[i].goto(page.url());
        }
        await page.reload();
        await shows('.problems li', '/sise');
        await others.shift().close();
        save('a', mesa(9, {size: 'large'}));
        await Promise.all([page, ...others].map((tab) => tab.locator('.problems li', {hasText: '/size'}).waitFor()));
        await Promise.all(others.map((tab) => tab.close()));
        save('a', mesa(9, {brushes: [{position: [900, 9, 0]}]}));
        await shows('.problems .warning', 'KST-0701');
    });

    await context.test('a lost device is replaced', async () => {
        await settle();
        await page.evaluate(() => globalThis.devices[0].destroy());
        await page.waitForFunction(() => globalThis.devices.length === 2);
        await settle();
        assert.equal(await page.locator('.problems .error').count(), 0);
        const [, start] = await eye();
        await hold(['e'], ([, y]) => y > start);
    });

    await context.test('when the server stops the page says that, and saves its change when it is back', async () => {
        await editor.server.stop();
        await page.getByRole('button', {name: 'Hill'}).click();
        await page.keyboard.press('Delete');
        await shows('.save-state', 'Not saved');
        assert.match((await problems()).join('\n'), /^The dev server has stopped\..*$/);
        editor.server = await serve(project, editor.server.port);
        await settle();
        assert.deepEqual(JSON.parse(editor.text('a.terrain.json')).brushes, []);
    });
});
