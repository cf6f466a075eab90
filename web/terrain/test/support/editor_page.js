// The editor in Chromium, served by `karst dev`, and the things that a user does there.
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {createInterface} from 'node:readline';
import {jsonLines, karst, KARST} from './fixtures.js';

export async function serve(project, port = 0) {
    const server = spawn(KARST, ['dev', project, '--port', port, '--json'], {stdio: ['ignore', 'pipe', 'ignore']});
    const [greeting] = await once(createInterface(server.stdout), 'line');
    const ended = once(server, 'exit');
    return {port: JSON.parse(greeting).data.port, stop: () => server.kill() && ended};
}

/** The software GPU takes many seconds to compile and to draw, so it gets no work. The plugin's test has it draw. */
function skipDrawing() {
    const nothing = () => new Proxy({}, {get: (_, key) => (['then', 'toJSON'].includes(key) ? undefined : nothing)});
    for (const name of ['createShaderModule', 'createRenderPipeline', 'createComputePipeline', 'createBindGroup']) {
        GPUDevice.prototype[name] = nothing;
    }
    globalThis.work = {pipelines: 0, texels: 0, workers: 0};
    GPUDevice.prototype.createComputePipeline = () => nothing(globalThis.work.pipelines++);
    GPUQueue.prototype.writeTexture = ({mipLevel}, _, __, {width, height}) => {
        globalThis.work.texels += mipLevel > 0 ? width * height : 0; // Only images and impostors have mip levels.
    };
    globalThis.Worker = class extends Worker {
        number = globalThis.work.workers++;
    };
    GPUCommandEncoder.prototype.beginRenderPass = GPUCommandEncoder.prototype.beginComputePass = nothing;
    const {requestDevice} = GPUAdapter.prototype;
    globalThis.devices = [];
    GPUAdapter.prototype.requestDevice = async function (options) {
        return globalThis.devices[globalThis.devices.push(await requestDevice.call(this, options)) - 1];
    };
    // Frames come at a sixth of the usual rate, and are small.
    globalThis.requestAnimationFrame = (callback) => setTimeout(() => callback(performance.now()), 100);
    Object.defineProperty(globalThis, 'devicePixelRatio', {value: 0.1});
}

export async function openEditor(context, browser, project) {
    const state = {server: await serve(project)};
    const tabs = await browser.newContext({viewport: {width: 1024, height: 640}});
    context.after(() => Promise.all([tabs.close(), state.server.stop()]));
    tabs.setDefaultTimeout(120_000);
    await tabs.addInitScript(skipDrawing);
    const page = await tabs.newPage();
    await page.goto(`http://127.0.0.1:${state.server.port}/`);
    const box = await page.getByRole('application').boundingBox();
    const pixels = ([u, v]) => [box.x + u * box.width, box.y + v * box.height];
    const shows = (selector, text) => page.locator(selector, {hasText: text}).first().waitFor({state: 'attached'});
    const frames = (count = 2) => page.waitForTimeout(110 * count);
    const eye = async () => (await page.getByLabel('Eye').textContent()).split(', ').map(Number);
    return Object.assign(state, {
        page,
        tabs,
        shows,
        frames,
        eye,
        text: (address) => readFileSync(join(project, 'assets', address), 'utf8'),
        query: (address, ...lines) =>
            jsonLines(
                karst(['query', join(project, 'assets', address)], lines.map((line) => JSON.stringify(line)).join('\n'))
                    .stdout,
            ),
        click: (spot) => page.mouse.click(...pixels(spot)),
        point: (spot) => page.mouse.move(...pixels(spot)),
        /** Until the page's text is loaded and saved. */
        async settle() {
            await page.locator('.surface[data-shown=true]').waitFor();
            await page.waitForFunction(
                () => !document.querySelector('.progress') && document.querySelector('[data-state=Saved]'),
            );
            await frames();
        },
        /** Holds keys down until the eye meets a condition. */
        async hold(keys, isThere) {
            for (const key of keys) {
                await page.keyboard.down(key);
            }
            for (let waits = 0; !isThere(await eye(), waits); waits++) {
                if (waits > 600) {
                    throw new Error(`the eye stays at ${await eye()}`);
                }
                await frames(1);
            }
            for (const key of keys) {
                await page.keyboard.up(key);
            }
            await frames();
        },
        /** What the page says of the ground at a spot of the picture. */
        async measure(spot) {
            await page.getByRole('button', {name: 'Select', exact: true}).click();
            await page.mouse.click(...pixels(spot));
            const [at, height, , , layers] = await page
                .locator('.probe dd')
                .first()
                .waitFor()
                .then(() => page.locator('.probe dd').allTextContents());
            return {at: at.split(', ').map(Number), height: parseFloat(height), layers};
        },
    });
}
