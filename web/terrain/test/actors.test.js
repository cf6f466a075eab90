// A game's own things in Chromium, whose shader compiler is stricter than the native one.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {test} from 'node:test';
import {Document, NodeIO} from '@gltf-transform/core';
import {encode} from 'fast-png';
import {launchBrowser} from '../../test-support/browser.js';
import {isBlue, isGreen, isRed, sharesOf} from '../../test-support/pictures.js';
import {documentWith, serve, writeFiles} from './support/fixtures.js';
import {buildPage, inPackage} from './support/pages.js';

/** Upright squares of 2 m with a red image, one for each mode of alpha, that an animation lifts by 100 m. */
async function makeModel() {
    const document = new Document();
    const buffer = document.createBuffer();
    const floats = (type, ...numbers) =>
        document.createAccessor('', buffer).setType(type).setArray(new Float32Array(numbers));
    const red = document.createTexture().setMimeType('image/png');
    red.setImage(encode({width: 1, height: 1, channels: 3, data: new Uint8Array([255, 0, 0])}));
    const mesh = document.createMesh();
    for (const [z, mode] of ['OPAQUE', 'MASK', 'BLEND'].entries()) {
        const material = document.createMaterial().setBaseColorTexture(red).setMetallicFactor(0).setAlphaMode(mode);
        const corners = floats(
            'VEC3',
            ...[-1, 0, z, 1, 0, z, -1, 2, z, 1, 2, z].map((n, i) => (i % 3 === 2 ? -n / 50 : n)),
        );
        mesh.addPrimitive(
            document.createPrimitive().setMode(5).setAttribute('POSITION', corners).setMaterial(material),
        );
    }
    const node = document.createNode('panel').setMesh(mesh);
    document.createScene().addChild(node);
    const sampler = document
        .createAnimationSampler()
        .setInput(floats('SCALAR', 0, 1))
        .setOutput(floats('VEC3', 0, 0, 0, 0, 100, 0));
    const channel = document
        .createAnimationChannel()
        .setTargetNode(node)
        .setTargetPath('translation')
        .setSampler(sampler);
    document.createAnimation('rise').addSampler(sampler).addChannel(channel);
    return new NodeIO().writeBinary(document);
}

const OWN_WGSL = `
struct Point { @builtin(position) clip: vec4f, @location(0) position: vec3f }
@vertex fn place(@builtin(vertex_index) index: u32) -> Point {
    let position = karst_from_host(vec3f(1.5 + 2.0 * f32(index & 1u), f32(index & 2u) - 1.0, 6.0));
    return Point(karst_clip_position(position), position);
}
@fragment fn paint(point: Point) -> @location(0) vec4f {
    let mirrored = karst_screen_reflection(point.position, vec3f(0.0, 1.0, 0.0)) + karst_glow(point.position, vec3f(1.0));
    return karst_opaque(point.position, karst_matt_surface(vec3f(0.0, 0.6, 0.0), vec3f(0.0, 0.0, -1.0))) + vec4f(1e-6 * mirrored.rgb, 0.0);
}`;

test('actors, lights, the sun and the steps work in a page', async (context) => {
    const site = writeFiles({'panel.glb': await makeModel()});
    const script = `import {loadTerrain} from ${inPackage('index.js')}; import {createRenderer} from ${inPackage('render/index.js')};
        window.karst = {loadTerrain, createRenderer};`;
    const {url} = await serve(await buildPage(script, {outDir: site}));
    const browser = await launchBrowser();
    context.after(() => browser.close());
    const page = await browser.newPage({viewport: {width: 96, height: 64}});
    await page.goto(`${url}index.html`);
    const level = documentWith({size: {width: 64, depth: 64, height: 0.001}, environment: {sea: {level: -2}}});
    const names = await page.evaluate(
        async ([level, own]) => {
            const {karst, document} = globalThis;
            const renderer = await karst.createRenderer(
                document.querySelector('canvas'),
                await karst.loadTerrain(level),
            );
            Object.assign(renderer.camera, {eye: {x: 0, y: 1, z: -6}, target: {x: 0, y: 1, z: 0}});
            renderer.setSun(180, 40);
            const model = await renderer.loadModel('panel.glb');
            renderer.actors.push({model, position: {x: -2, y: 0, z: 0}, pose: model.createPose()});

            const {device, lightLibrary} = renderer;
            const module = device.createShaderModule({code: lightLibrary.wgsl + own});
            const step = (format, count, fragment) => {
                const pipeline = device.createRenderPipeline({
                    layout: device.createPipelineLayout({bindGroupLayouts: [lightLibrary.layout]}),
                    vertex: {module},
                    fragment,
                    primitive: {topology: 'triangle-strip'},
                    depthStencil: {format, depthWriteEnabled: true, depthCompare: 'greater'},
                    multisample: {count},
                });
                return ({pass}) => (pass.setPipeline(pipeline), pass.draw(4));
            };
            renderer.steps = {
                shadow: step(lightLibrary.shadowFormat, 1),
                opaque: step(lightLibrary.depthFormat, 4, {module, targets: [{format: lightLibrary.colorFormat}]}),
            };
            globalThis.renderer = renderer;
            return [model.nodes, model.animations];
        },
        [level, OWN_WGSL],
    );
    assert.deepEqual(names, [['panel'], [{name: 'rise', duration: 1}]]);

    const manual = readFileSync(new URL('../../../docs/actors.md', import.meta.url), 'utf8');
    const complaints = await page.evaluate(
        async (example) => {
            const {device, lightLibrary} = globalThis.renderer;
            const {messages} = await device
                .createShaderModule({code: lightLibrary.wgsl + example})
                .getCompilationInfo();
            return messages.map(({message}) => message);
        },
        /```wgsl\n(.*?)```/s.exec(manual)[1],
    );
    assert.deepEqual(complaints, []);

    async function sharesAfter(change) {
        await page.evaluate(change);
        await page.evaluate(async () => {
            const {renderer} = globalThis;
            renderer.draw();
            await renderer.device.queue.onSubmittedWorkDone();
            const encoder = renderer.device.createCommandEncoder();
            renderer.draw(0, encoder); // It would throw whatever the device refused in the frame before.
            renderer.device.queue.submit([encoder.finish()]);
            await renderer.device.queue.onSubmittedWorkDone();
        });
        return sharesOf(page, [isRed, isGreen, isBlue]);
    }

    // A square of 2 m, 6 m away, is 22.9 pixels a side.
    const square = 22.9 ** 2 / (96 * 64);
    const [red, green] = await sharesAfter(() => undefined);
    assert.ok(Math.abs(red - square) < 0.015 && Math.abs(green - square) < 0.015, `${red} and ${green}`);
    const [lifted, dark, blue] = await sharesAfter(() => {
        const {renderer} = globalThis;
        const [{model, pose}] = renderer.actors;
        model.animate(pose, 'rise', 0.5);
        renderer.setSun(180, -30);
        renderer.lights.push({position: {x: 0, y: 2, z: -2}, color: [0, 0, 1], intensity: 20});
    });
    assert.ok(lifted === 0 && dark === 0 && blue > 0.3, `${[lifted, dark, blue]}`);

    const thrown = await page.evaluate(async () => {
        const {renderer} = globalThis;
        const messageOf = (attempt) => {
            try {
                attempt();
            } catch ({message}) {
                return message;
            }
        };
        const [{model, pose}] = renderer.actors;
        renderer.steps = {opaque: () => JSON.parse('{')};
        const messages = [() => model.animate(pose, 'fall', 0), () => renderer.draw()].map(messageOf);
        renderer.steps = {opaque: ({pass}) => pass.setViewport(0, 0, -1, -1, 0, 1)};
        renderer.draw();
        renderer.steps = {};
        renderer.device.pushErrorScope('validation');
        await renderer.device.popErrorScope();
        messages.push(messageOf(() => renderer.draw())); // A browser tells late of what it refused.
        model.dispose();
        return [...messages, messageOf(() => renderer.draw())];
    });
    assert.match(thrown.join('\n'), /it has "rise".*\n.*JSON.*\n.*GPU refused.*disposed/s);
});
