// Making a landscape in the editor, beside a text editor.
import assert from 'node:assert/strict';
import {existsSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {after, test} from 'node:test';
import {encode} from 'fast-png';
import {launchBrowser} from '../../test-support/browser.js';
import {Scene} from '../dist/editor/scene/scene.js';
import {parseDocument} from '../dist/editor/text/json.js';
import {Terrain} from '../dist/index.js';
import {openEditor} from './support/editor_page.js';
import {documentWith, jsonLines, karst, writeFiles} from './support/fixtures.js';

const browser = await launchBrowser();
after(() => browser.close());
const near = (actual, expected, tolerance) =>
    assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);

test('a blank project becomes a valley with a lake, a road to a plateau, a mine and a wood', async (context) => {
    const [project, name] = [writeFiles({}), 'valley.terrain.json'];
    const {page, click, settle, text, query, measure} = await openEditor(context, browser, project);
    await page.locator('button:focus', {hasText: 'Make a terrain'}).waitFor();
    await page.keyboard.press('Enter');
    await page.locator('dialog input:focus').waitFor();
    await page.keyboard.press('Enter');
    await settle();
    const [first, [corner]] = [text(name), query(name, {at: [-400, 400]})];
    const use = async (tool, ...spots) => {
        await page.getByRole('button', {name: tool, exact: true}).click();
        for (const spot of spots) {
            await click(spot);
        }
    };
    await use('Lake', [0.3, 0.55]);
    await use('Plateau', [0.7, 0.5]);
    await use('Road', [0.8, 0.66], [0.78, 0.58], [0.7, 0.5], [0.7, 0.5]);
    await use('Tunnel', [0.54, 0.54], [0.57, 0.46]);
    await page.keyboard.press('Enter');
    await use('Wood', [0.35, 0.45]);
    await settle();
    assert.deepEqual(await page.locator('.items span').allTextContents(), [
        'Lake bed',
        'Plateau',
        'Road',
        'Tunnel',
        'Pine wood',
        'Lake',
    ]);
    assert.deepEqual(await page.locator('.problems li').allTextContents(), []);
    assert.ok(
        await page.evaluate(
            () => document.body.scrollWidth <= 1024 && document.querySelector('.toolbar').scrollHeight <= 570,
        ),
    );

    // The old lines stand, but for a comma, and the new ones are short and have no more digits than a person would write.
    const lines = text(name).split('\n');
    assert.deepEqual(
        first.split('\n').filter((line) => !lines.includes(line) && !lines.includes(`${line},`)),
        [],
    );
    assert.ok(
        lines.length < 40 &&
            lines.every(({length}) => length <= 120) &&
            !/\d\.\d{2,}/.test(text(name).split('"brushes"')[1]),
        text(name),
    );

    const {
        brushes: [, plateau, road, mine, wood],
        water,
    } = parseDocument(text(name));
    const [top, track, lake, far] = query(
        name,
        {at: [plateau.position[0] - 20, plateau.position[2] + 12]},
        {at: road.path[1]},
        {at: water.lakes[0].at},
        {at: [-400, 400]},
    );
    near(top.height, plateau.position[1], 0.01);
    assert.equal(track.layers.gravel, 1);
    assert.ok(lake.water.kind === 'lake' && lake.water.depth > 1);
    assert.equal(far.height, corner.height, 'the lake does not change how the rest erodes');
    const along = Array.from({length: 20}, (_, i) =>
        mine.path[0].map((start, axis) => start + ((mine.path[1][axis] - start) * i) / 19),
    );
    const roofs = query(name, ...along.map((origin) => ({origin, direction: [0, 1, 0]})));
    assert.ok(
        roofs.some(({hit, distance}) => hit && Math.abs(distance - 4) < 0.5) && roofs.some(({hit}) => !hit),
        text(name),
    );
    const trees = jsonLines(karst(['scatter', join(project, 'assets', name), '--name', 'pine wood']).stdout);
    assert.ok(
        trees.length > 50 &&
            trees.every(
                ({position}) => Math.hypot(position[0] - wood.position[0], position[2] - wood.position[2]) < 75,
            ),
    );

    for (const spot of [
        [0.72, 0.51],
        [0.45, 0.6],
    ]) {
        const {at, height} = await measure(spot);
        near(query(name, {at})[0].height, height, 0.03);
    }
});

const FLAT = `{
  "format": "karst.terrain", "formatVersion": 2, "size": { "width": 128, "depth": 128, "height": 1 }, "resolution": 129,
  "layers": [{ "name": "<b>moss" }],
  // Ground to stand on.
  "noise": { "seed": 1 },
  "scatter": [{ "name": "rocks", "mesh": "rock", "density": 0, "place": [{ "position": [30, 30] }] }],
  "brushes": [
    // The mound.
    { "mode": "set", "position": [0, 6, 0], "innerRadius": 10 }
  ]
}
`;

test('drags, panels and strokes share one undo, and nothing overwrites another program', async (context) => {
    const name = 'a.terrain.json';
    const project = writeFiles({[`assets/${name}`]: FLAT});
    const sculpt = join(project, 'assets/a.terrain.sculpt');
    const {page, point, click, settle, frames, shows, text, query, measure} = await openEditor(
        context,
        browser,
        project,
    );
    const save = (changed) => writeFiles({[`assets/${name}`]: changed}, project);
    const mound = () => parseDocument(text(name)).brushes[0];
    const centreOf = async (selector) => {
        const {x, y, width, height} = await page.locator(selector).boundingBox();
        return [x + width / 2, y + height / 2];
    };
    const drag = async (selector, right, meanwhile = () => undefined) => {
        const [x, y] = await centreOf(selector);
        await page.mouse.move(x, y);
        await page.mouse.down();
        await page.mouse.move(x + right, y + 10, {steps: 2});
        await frames();
        await meanwhile();
        await page.mouse.up();
    };
    const stroke = async (key, [x, y]) => {
        await page.keyboard.press(key);
        await page.mouse.move(x, y);
        await page.mouse.down();
        await frames(3);
        await page.mouse.up();
    };
    await settle();

    await context.test('the ground follows a drag, and a save from elsewhere in the middle of it is kept', async () => {
        const revision = () => page.locator('.overlay').getAttribute('data-revision');
        const before = await revision();
        await drag('.marker.brush', -80, async () => {
            assert.notEqual(await revision(), before);
            assert.equal(text(name), FLAT);
            save(FLAT.replace('"seed": 1', '"seed": 2'));
            await frames();
        });
        await drag('.knob.size', 15);
        await page.keyboard.press('.');
        await page.keyboard.press('PageUp');
        await settle();
        const {
            position: [x, , z],
            innerRadius,
        } = mound();
        assert.ok(x < -10 && innerRadius > 12);
        const line = `[${x}, 7, ${z}], "innerRadius": ${innerRadius}, "rotation": 15 }`;
        assert.equal(
            text(name),
            FLAT.replace('"seed": 1', '"seed": 2').replace('[0, 6, 0], "innerRadius": 10 }', line),
        );
    });

    await context.test(
        'a panel shows what is wrong, saves nothing until it is right, and merges by choice',
        async () => {
            await page.getByRole('button', {name: 'Settings'}).click();
            await page.getByRole('button', {name: 'Noise', exact: true}).click();
            const [saved, seed] = [text(name), page.getByLabel('Seed', {exact: true})];
            await seed.fill('-3');
            await seed.press('Enter');
            await shows('.problems .error', /\/noise\/seed/);
            await shows('.help', /\w{4}/);
            assert.equal(text(name), saved);
            save(saved.replace('"seed": 2', '"seed": 4').replace('The mound', 'A mound'));
            await page.getByRole('button', {name: "Keep the file's lines"}).click();
            await page.getByRole('button', {name: 'Undo merge'}).click();
            assert.equal(await seed.inputValue(), '-3');
            save(text(name).replace('"seed": 4', '"seed": 7'));
            await page.getByRole('button', {name: 'Keep my lines'}).click();
            await seed.fill('5');
            await seed.press('Enter');
            await settle();
            assert.equal(text(name), saved.replace('"seed": 2', '"seed": 5').replace('The mound', 'A mound'));
            await page.route('**/manifest', () => undefined); // A load that never ends.
            await seed.fill('6');
            await page.keyboard.press('Enter');
            await frames();
            await page.getByRole('button', {name: 'Cancel'}).click();
            await page.unroute('**/manifest');
            await settle();
            assert.equal(await seed.inputValue(), '5');
        },
    );

    await context.test('strokes go to the sculpt file, and are undone in turn with the text', async () => {
        const {at, height, layers} = await measure([0.6, 0.6]);
        assert.equal(layers, '<b>moss 100%');
        const rocks = () => karst(['scatter', join(project, 'assets', name)]).stdout.trim().length > 0;
        const [saved, rock] = [text(name), await centreOf('.marker.plant')];
        await point([0.6, 0.6]);
        await stroke('1', await centreOf('.surface').then(([x, y]) => [x + 62, y + 57]));
        await settle();
        const raised = query(name, {at})[0].height;
        assert.ok(raised > height + 0.5 && existsSync(sculpt) && text(name) === saved);

        // This stroke is made on a preview, and then again on the ground that the new text gives.
        await page.keyboard.press('v');
        await page.locator('.marker.brush').click();
        await page.keyboard.press('Delete');
        await stroke('8', rock);
        await settle();
        assert.ok(!rocks() && !mound());
        await page.keyboard.press('Control+z');
        await settle();
        assert.ok(rocks() && !mound());
        await page.keyboard.press('Control+z');
        await page.keyboard.press('Control+z');
        await settle();
        assert.equal(text(name), saved);
        near(query(name, {at})[0].height, height, 0.01);
        await page.keyboard.press('Control+y');
        await settle();
        assert.equal(query(name, {at})[0].height, raised);

        // Another program puts this sculpting back in the middle of a later stroke, and both are kept.
        const theirs = readFileSync(sculpt);
        await page.keyboard.press('Control+z');
        await settle();
        await page.keyboard.press('8');
        await page.mouse.move(...rock);
        await page.mouse.down();
        writeFiles({'assets/a.terrain.sculpt': theirs}, project);
        await frames(3);
        await page.mouse.up();
        await settle();
        assert.ok(!rocks() && query(name, {at})[0].height === raised);
    });

    const brushes = () => parseDocument(text(name)).brushes;
    await context.test('the selection stays on its item, and a drag keeps a number that was being typed', async () => {
        await page.getByRole('button', {name: 'Items'}).click();
        await page.locator('.items span', {hasText: 'Plateau'}).click();
        save(text(name).replace('[\n', '[\n    { "mode": "lower", "position": [40, 0, 40] },\n'));
        await shows('.items span', 'Hollow');
        assert.equal(await page.locator('.inspector h2').textContent(), 'Plateau');
        await page.getByLabel('Inner radius', {exact: true}).fill('9');
        await page.keyboard.press('Escape');
        await page.getByLabel('Rotation', {exact: true}).fill('40');
        const [, before] = brushes();
        await drag('.knob.move', 20);
        await settle();
        const [, {rotation, innerRadius, position}] = brushes();
        assert.deepEqual([rotation, innerRadius], [40, before.innerRadius]);
        assert.ok(position[0] > before.position[0]);
    });

    await context.test('the keyboard alone places a plateau, wherever the focus was', async () => {
        for (const key of ['Space', 'Enter']) {
            await page.getByRole('button', {name: 'Items'}).focus();
            await page.keyboard.press('p');
            await page.keyboard.press(key);
        }
        await settle();
        assert.deepEqual(
            brushes().map(({mode}) => mode),
            ['lower', 'set', 'set', 'set'],
        );
        await page.keyboard.press('Control+z');
        await page.keyboard.press('Control+z');
        await settle();
    });

    await context.test('saves come and go while a path is unfinished, and a double click ends it', async () => {
        await page.getByRole('button', {name: 'River', exact: true}).press('Enter');
        await page.keyboard.press('Space');
        await shows('.knob.point', '');
        await page.keyboard.press('Backspace');
        await click([0.7, 0.6]);
        await click([0.62, 0.52]);
        save(text(name).replace('"lower"', '"raise"'));
        await shows('.items span', 'Hill');
        await page.getByRole('button', {name: 'Settings'}).click();
        await page.getByRole('button', {name: 'Add chunks'}).click();
        await settle();
        assert.ok(parseDocument(text(name)).chunks && brushes().length === 2);
        await click([0.62, 0.52]);
        await settle();
        assert.equal(brushes()[2].path.length, 2);
    });
});

test('a change is saved before it is drawn, and redoes only what it touches', async (context) => {
    const name = 'a.terrain.json';
    const windows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n').replaceAll('  ', '\t')}`;
    const first = FLAT.replace(
        '"<b>moss"',
        '"moss", "albedo": "moss.png" }, { "name": "rock" }], "splatRules": [{ "layer": "moss"',
    ).replace('  "brushes"', '  "environment": { "haze": 1 /* Thin. */ },\n  "brushes"');
    const moss = (green) => encode({width: 8, height: 8, data: new Uint8Array(8 * 8 * 4).fill(green)});
    const project = writeFiles({[`assets/${name}`]: windows(first), 'assets/moss.png': moss(90)});
    const {page, tabs, settle, frames, text, measure} = await openEditor(context, browser, project);
    const workOf = async (act) => {
        await page.evaluate(() => (globalThis.work = {pipelines: 0, texels: 0, workers: 0}));
        await act();
        await settle();
        return page.evaluate(() => globalThis.work);
    };
    const openPanels = async (tab, ...names) => {
        for (const name of ['Settings', ...names]) {
            await tab.getByRole('button', {name, exact: true}).click();
        }
    };
    const type = async (tab, label, value) => {
        await tab.getByLabel(label, {exact: true}).fill(value);
        await tab.keyboard.press('Enter');
    };
    const saved = async (wanted) => {
        for (let waits = 0; text(name) !== windows(wanted) && waits < 600; waits++) {
            await frames(1);
        }
        assert.equal(text(name), windows(wanted));
    };
    await settle();
    const opening = await page.evaluate(() => globalThis.work);
    await openPanels(page, 'Noise', 'Environment');

    const light = await workOf(() => type(page, 'Haze', '2'));
    assert.deepEqual([light.workers, light.pipelines], [0, 0]);
    const hazy = first.replace('"haze": 1', '"haze": 2');
    await saved(hazy);

    const ground = await workOf(async () => {
        await page.evaluate(() => {
            const gpuIsDone = new Promise((resolve) => (globalThis.letGpuFinish = resolve));
            GPUQueue.prototype.onSubmittedWorkDone = () => gpuIsDone;
        });
        await type(page, 'Seed', '2');
        await saved(hazy.replace('"seed": 1', '"seed": 2'));
        await page.evaluate(() => globalThis.letGpuFinish());
    });
    assert.deepEqual([ground.workers, ground.pipelines], [1, 0]);
    assert.ok(ground.texels < opening.texels / 4, 'the images and impostors are kept');

    const texture = await workOf(async () => {
        writeFiles({'assets/moss.png': moss(200)}, project);
        await page.waitForFunction(() => globalThis.work.workers > 0);
    });
    assert.equal(texture.texels - ground.texels, 2 * (4 * 4 + 2 * 2 + 1)); // The colours of both layers.

    const ruled = text(name).replace('"layer": "moss"', '"layer": "rock"');
    const unruled = text(name);
    for (const [changed, layers] of [
        [ruled, 'rock 100%'],
        [unruled, 'moss 100%'],
    ]) {
        const rule = await workOf(async () => {
            writeFiles({[`assets/${name}`]: changed}, project);
            for (let tries = 0; (await measure([0.6, 0.6])).layers !== layers; tries++) {
                assert.ok(tries < 100, `the ground is not ${layers}`);
            }
        });
        assert.deepEqual(rule, {pipelines: 0, texels: 0, workers: 0});
    }

    await context.test('two tabs and a text editor that save at once all keep their change', async () => {
        const other = await tabs.newPage();
        await other.goto(page.url());
        await other.locator('.surface[data-shown=true]').waitFor();
        await openPanels(other, 'Environment');
        const theirs = (text) => text.replace('"resolution": 129', '"resolution": 65');
        await other.getByLabel('Haze', {exact: true}).fill('3');
        await page.getByLabel('Seed', {exact: true}).fill('3');
        writeFiles({[`assets/${name}`]: theirs(text(name))}, project);
        await Promise.all([page, other].map((tab) => tab.keyboard.press('Enter')));
        await saved(theirs(first).replace('"haze": 1', '"haze": 3').replace('"seed": 1', '"seed": 3'));
    });
});

test('undoing a stroke that touched nothing leaves the one before it', async () => {
    const terrain = new Terrain();
    await terrain.load(join(writeFiles({'a.terrain.json': documentWith({})}), 'a.terrain.json'));
    const scene = new Scene({text: '{}'}, terrain);
    const dab = {position: {x: 0, y: 0, z: 0}, radius: 5, strength: 1};
    const [raise, paint] = [{tool: 'raise'}, {tool: 'paint', layer: 'gone'}].map((own) => ({
        touches: [{dab: {...dab, ...own}}],
    }));
    const before = terrain.heightAt(0, 0);
    scene.replay(raise);
    scene.replay(paint);
    scene.undo(paint);
    near(terrain.heightAt(0, 0), before + 1, 0.01);
    assert.ok(scene.undo(raise));
    assert.equal(terrain.heightAt(0, 0), before);
    terrain.dispose();
});
