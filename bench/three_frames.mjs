// Runs three_page.js in Chromium, and prints the FIGURES of three_bench.c. Times are the CPU time of the page's thread.
import {copyFileSync, symlinkSync, writeFileSync} from 'node:fs';
import {fileURLToPath} from 'node:url';
import {build, preview} from '../web/node_modules/vite/dist/node/index.js';
import {launchBrowser} from '../web/test-support/browser.js';

const PLACES = [
    [-500, -600],
    [-100, -700],
    [100, -400],
    [300, -500],
    [0, 0],
    [-400, 300],
    [500, 200],
];
const [FRAMES, DIGS, IDLE_UPDATES] = [240, 8, 20000];

const root = process.argv[3] ?? '';
copyFileSync(new URL('three_page.js', import.meta.url), `${root}/main.js`);
symlinkSync(fileURLToPath(new URL('../web/node_modules', import.meta.url)), `${root}/node_modules`);
writeFileSync(`${root}/index.html`, '<canvas></canvas><script type="module" src="main.js"></script>');
/** @type {import('../web/node_modules/vite/dist/node/index.js').InlineConfig} */
const config = {root, configFile: false, logLevel: 'error', publicDir: 'assets', preview: {host: '127.0.0.1', port: 0}};
await build(config);
const server = await preview(config);
const browser = await launchBrowser();
try {
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls?.local[0] ?? '');
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Performance.enable', {timeDomain: 'threadTicks'});
    /** @type {(call: string) => Promise<any>} */
    const run = (call) => page.evaluate(`bench.${call}`);
    const clock = async () =>
        (await devtools.send('Performance.getMetrics')).metrics.find(({name}) => name === 'ThreadTime')?.value ?? NaN;
    /** @type {(call: string) => Promise<number>} Milliseconds. */
    const time = async (call) => {
        const start = await clock();
        await run(call);
        return 1000 * ((await clock()) - start);
    };
    /** @type {(numbers: number[]) => number} */
    const median = (numbers) => numbers.sort((a, b) => a - b)[numbers.length >> 1] ?? NaN;

    await run('load()');
    const creation = await time('create()');
    const [walking, digs, commits, overheads] = /** @type {number[][]} */ ([[], [], [], []]);
    for (const [x, z] of PLACES) {
        await run(`goTo(${x}, ${z})`);
        await run(`walk(${FRAMES / 8})`);
        walking.push((await time(`walk(${FRAMES})`)) / FRAMES);
        await run('settle()');
        for (let i = 0; i < DIGS; i++) {
            overheads.push(await time('stand(0)'));
            commits.push(await time(`dig(${i / DIGS})`));
            digs.push(commits[commits.length - 1] + (await time('stand(1)')));
        }
    }
    await run(`stand(${FRAMES})`);
    const still = (await time(`stand(${FRAMES})`)) / FRAMES;
    const garbage = [];
    for (let round = 0; round < 4; round++) {
        await devtools.send('HeapProfiler.collectGarbage');
        await devtools.send('HeapProfiler.startSampling', {
            samplingInterval: 256,
            includeObjectsCollectedByMajorGC: true,
            includeObjectsCollectedByMinorGC: true,
        });
        await run(`update(${IDLE_UPDATES})`);
        const {samples} = (await devtools.send('HeapProfiler.stopSampling')).profile;
        garbage.push(samples.reduce((sum, {size}) => sum + size, 0) / IDLE_UPDATES);
    }
    const {calls, seenCalls, triangles} = await run('most');
    const overhead = median(overheads); // Of asking the page for anything.
    const frames = [walking.reduce((sum, each) => sum + each) / walking.length, Math.max(...walking), still];
    const dig = [median(digs) - 2 * overhead, median(commits) - overhead];
    console.log(calls, seenCalls, triangles, ...frames, Math.min(...garbage), ...dig, creation);
} finally {
    await browser.close();
    await server.close();
}
