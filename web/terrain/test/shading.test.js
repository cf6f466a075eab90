// karst-terrain/shading: the material's data in Node, and its shader libraries under Chromium's compilers.
import assert from 'node:assert/strict';
import {createServer} from 'node:http';
import {test} from 'node:test';
import {encode} from 'fast-png';
import {loadTerrain} from 'karst-terrain';
import {createShading, loadShaderLibrary} from 'karst-terrain/shading';
import {launchBrowser} from '../../test-support/browser.js';
import {documentWith} from './support/fixtures.js';

const SURFACE = `// @ignifx surface
// @ignifx uniform level: f32 = 0.25
// @ignifx texture moss
fn surface(input: SurfaceInput, ground: ptr<function, Surface>) {
    (*ground).baseColor *= surfaceUniforms.level * textureSample(moss, mossSampler, input.uv).rgb;
}`;

async function shadingOf(shader) {
    const document = documentWith({
        layers: [{name: 'red', albedo: 'red.png', tiling: 5, relief: 0.5}, {name: 'plain'}],
        ...(shader && {material: {shader: 'a.surface.wgsl'}}),
    });
    const files = {
        'red.png': encode({
            width: 2,
            height: 2,
            channels: 3,
            data: new Uint8Array(12).map((_, i) => (i % 3 ? 0 : 255)),
        }),
        'a.surface.wgsl': new TextEncoder().encode(shader),
    };
    return createShading(await loadTerrain(document, {files, worker: false}));
}

test('a shading has the textures and the uniforms that its shaders read', async () => {
    const shading = await shadingOf(SURFACE);
    const named = Object.fromEntries(shading.textures.map((texture) => [texture.name, texture]));
    const {levels, depth, format} = named.karst_layer_colors;
    assert.deepEqual([depth, format, levels.map(({length}) => length)], [2, 'rgba8unorm-srgb', [32, 8]]);
    assert.deepEqual([...levels[1].subarray(0, 3), ...levels[1].subarray(4, 7)], [255, 0, 0, 255, 255, 255]);
    assert.equal(shading.displacement, 0.5);

    const {vertex, fragment} = await shading.loadShaders('wgsl');
    assert.ok(fragment.bindings.includes(`var<uniform> karst_uniforms: array<vec4i, ${shading.uniforms.length / 4}>;`));
    for (const binding of [...vertex.bindings, ...fragment.bindings].filter((text) => text.includes('<f32>'))) {
        assert.ok(named[/var (\w+)/.exec(binding)[1]], binding);
    }

    const view = {rightHanded: true, eye: {x: 1, y: 2, z: 3}, pictureHeight: 512, time: 0};
    const table = named.karst_layer_table.levels[0].slice();
    shading.update({view, frame: {uniforms: new Uint32Array(64), focalPixels: 256}});
    const floats = new Float32Array(shading.uniforms.buffer);
    assert.deepEqual([...floats.subarray(0, 4)], [1, 2, -3, 1 / 256]);
    assert.notDeepEqual(named.karst_layer_table.levels[0], table);
    const level = floats.lastIndexOf(0.25);
    shading.setUniform('level', 0.75);
    assert.equal(floats[level], 0.75);
    assert.throws(() => shading.setUniform('lvel', 1), {code: 'KST-0602'});
    shading.dispose();
    assert.throws(() => shading.setUniform('level', 1), {code: 'KST-1101'});
});

test('a surface file with a wrong type, and an unknown library, are refused', async () => {
    const shading = await shadingOf(SURFACE.replace('.rgb', '.rg'));
    await assert.rejects(shading.loadShaders('glsl300es'), {code: 'KST-0603', message: /baseColor/});
    await assert.rejects(loadShaderLibrary('grund', 'glsl300es'), {code: 'KST-0001', message: /ground/});
});

/** In the page: what its compilers say of each stage of the libraries. */
async function complaints({glsl, wgsl}) {
    const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    const said = [];
    for (const [stage, type, main] of [
        [
            'vertex',
            gl.VERTEX_SHADER,
            '-> @builtin(position) vec4f { return vec4f(karst_place_cave_vertex(0).position, 1); }',
        ],
        ['fragment', gl.FRAGMENT_SHADER, '-> @location(0) vec4f { return karst_ground_surface(vec3f()).albedo.rgbb; }'],
    ]) {
        const shader = gl.createShader(type);
        gl.shaderSource(shader, `#version 300 es\n${glsl[stage].code}void main() {}`);
        gl.compileShader(shader);
        said.push(gl.getShaderParameter(shader, gl.COMPILE_STATUS) ? '' : gl.getShaderInfoLog(shader));
        const bindings = wgsl[stage].bindings.map((text, i) => `@group(0) @binding(${i}) ${text}\n`).join('');
        const module = device.createShaderModule({code: `${bindings}${wgsl[stage].code}@${stage} fn main() ${main}`});
        said.push(...(await module.getCompilationInfo()).messages.map(({message}) => message));
    }
    return said.join('');
}

test('Chromium accepts the libraries, with and without a surface file', async (context) => {
    const server = createServer((_, response) => response.end('')).listen(0, '127.0.0.1');
    const browser = await launchBrowser();
    context.after(() => browser.close().then(() => server.close()));
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`); // WebGPU needs a secure origin.
    for (const shading of [await shadingOf(), await shadingOf(SURFACE)]) {
        const libraries = {glsl: await shading.loadShaders('glsl300es'), wgsl: await shading.loadShaders('wgsl')};
        assert.equal(await page.evaluate(complaints, libraries), '');
    }
});
