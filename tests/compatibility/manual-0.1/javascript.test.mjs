// The TypeScript programs of the 0.1 manual compile against today's packages, and run in Node and in a page.
import assert from 'node:assert/strict';
import {copyFileSync, symlinkSync} from 'node:fs';
import {join} from 'node:path';
import {test} from 'node:test';
import {serve} from '../../../web/terrain/test/support/fixtures.js';
import {launchBrowser} from '../../../web/test-support/browser.js';
import {isGreen, sharesOf} from '../../../web/test-support/pictures.js';
import {read, ROOT, run, scratch, write} from '../../docs/support/manual.mjs';
import {FOLDER, programsIn, writeProject} from './programs.mjs';

const programs = programsIn('ts');

/** The height at the origin, as 0.1's C library gave it. */
const HEIGHT = /^height (\S+) m/.exec(read(`${FOLDER}/printed.txt`))[1];

/** What the fragments take for granted. */
const CONTEXT = `declare const terrain: import('karst-terrain').Terrain;
declare const createHit: typeof import('karst-terrain').createHit;
declare const canvas: HTMLCanvasElement;
declare const eye: import('karst-terrain').Vec3, direction: import('karst-terrain').Vec3;
declare function reload(change: unknown): void;
declare function show(message: string): void;`;

/** Gives those to the page, and runs a program on a fresh canvas. */
const MAIN = `import {createHit} from 'karst-terrain';
Object.assign(window, {createHit, eye: {x: 0, y: 100, z: 0}, direction: {x: 0, y: -1, z: 0}});
const programs = import.meta.glob('./programs/*.ts');
window.run = (name) => programs['./programs/' + name + '.ts']();
window.show = async (name) => {
    window.terrain?.dispose();
    document.body.innerHTML = '<canvas style="width: 48px; height: 32px"></canvas>';
    window.canvas = document.querySelector('canvas');
    window.terrain = (await run(name)).terrain;
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
};`;

function makeProject(t) {
    const folder = scratch(t);
    symlinkSync(join(ROOT, 'web/node_modules'), join(folder, 'node_modules'));
    write(join(folder, 'package.json'), '{"type": "module"}');
    writeProject(folder, 'public/worlds/continent');
    return folder;
}

test('each compiles, and the one for Node loads a terrain from the disk', (t) => {
    const folder = makeProject(t);
    programs.forEach((code, name) => write(join(folder, `${name}.mts`), code));
    write(join(folder, 'context.d.ts'), CONTEXT);
    copyFileSync(join(ROOT, 'web/example/tsconfig.json'), join(folder, 'tsconfig.json'));
    run('node_modules/.bin/tsc', [], folder);

    write(
        join(folder, 'main.js'),
        `${programs.get('terrain-readme-1')}console.log(terrain.heightAt(0, 0).toFixed(2));`,
    );
    assert.equal(run(process.execPath, ['main.js'], folder), `${HEIGHT}\n`);
});

test("those for a page build with the manual's Vite config, draw, dig and stream", async (t) => {
    const folder = makeProject(t);
    write(join(folder, 'vite.config.ts'), programs.get('vite-plugin-1'));
    write(join(folder, 'index.html'), '<script type="module" src="/main.js"></script>');
    write(join(folder, 'main.js'), MAIN);
    const results = {'web-1': 'terrain', 'web-2': 'hit', 'web-3': 'terrain', 'vite-plugin-2': 'manifest, scripts'};
    for (const [name, names] of Object.entries(results)) {
        write(join(folder, `programs/${name}.ts`), `${programs.get(name)}export {${names}};`);
    }
    run('node_modules/.bin/vite', ['build'], folder);

    const {url} = await serve(join(folder, 'dist'));
    const browser = await launchBrowser();
    t.after(() => browser.close());
    const page = await browser.newPage({viewport: {width: 64, height: 48}});
    await page.goto(`${url}index.html`);
    const show = async (name) => {
        await page.evaluate((given) => window.show(given), name);
        assert.equal(await page.evaluate('terrain.heightAt(0, 0).toFixed(2)'), HEIGHT);
        const [green] = await sharesOf(page, [isGreen]);
        assert.ok(green > 0.1, `${name} shows ${green} of green ground`);
    };

    await show('web-1');
    const depth = await page.evaluate("run('web-2').then(({hit}) => hit.point.y - terrain.heightAt(0, 0))");
    assert.ok(Math.abs(depth - 3) < 0.25, `a brush with a radius of 3 m carved ${depth} m`);

    await show('web-3');
    assert.equal(await page.evaluate('terrain.world.hasPoint(0, 0)'), true);

    const {manifest, scripts} = await page.evaluate("run('vite-plugin-2').then((exported) => ({...exported}))");
    assert.deepEqual([manifest.entries.map(({address}) => address), scripts], [['terrain/island.terrain.json'], []]);
});
