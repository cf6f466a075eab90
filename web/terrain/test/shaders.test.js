// Users' shaders in Chromium, whose compiler is stricter than the native one.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {createInterface} from 'node:readline';
import {test} from 'node:test';
import {decode, encode} from 'fast-png';
import {launchBrowser} from '../../test-support/browser.js';
import {isGreen, isRed, sharesOf} from '../../test-support/pictures.js';
import {documentWith, karst, KARST, writeFiles} from './support/fixtures.js';

// The west is green, from a texture, and the east is red, unless a call that `&&` must skip makes it blue.
const SURFACE = `diagnostic(error, derivative_uniformity);
// @ignifx surface
// @ignifx texture paint
var<private> calls: f32;
fn count() -> bool { calls += 1.0; return true; }
fn composite(input: SurfaceInput, lit: vec3f) -> vec3f {
    if input.uv.x < 0.5 {
        return textureSample(paint, paintSampler, input.uv).rgb * textureSampleBias(paint, paintSampler, input.uv, 1.0).g;
    }
    var slope = 0.0;
    for (var x = 0.5; x < input.uv.x; x += 0.25) {
        slope += dpdx(input.uv.x) + dpdyFine(input.uv.y) + fwidth(input.uv.x);
    }
    if input.uv.x < 0.0 && count() { slope = 0.0; }
    return vec3f(1.0 - calls, min(abs(slope), 0.01), calls);
}`;

const POST = `// @ignifx post
fn mainFragment(input: PostInput) -> vec4f {
    if input.uv.y < 0.02 { return vec4f(0.0, 0.0, 0.0, 1.0); }
    return textureSample(inputTexture, inputTextureSampler, input.uv);
}`;

const FILES = {
    'assets/a.terrain.json': documentWith({
        size: {width: 64, depth: 64, height: 1},
        material: {shader: 'a.surface.wgsl', post: ['a.post.wgsl'], textures: {paint: 'green.png'}},
    }),
    'assets/a.surface.wgsl': SURFACE,
    'assets/a.post.wgsl': POST,
    'assets/green.png': encode({width: 1, height: 1, channels: 3, data: new Uint8Array([0, 255, 0])}),
};

test('derivatives under a branch draw in Chromium as they do natively, and errors name the true fault', async (context) => {
    const project = writeFiles(FILES);
    const picture = join(project, 'native.png');
    const drawn = karst(['render', join(project, 'assets/a.terrain.json'), '-o', picture, '--size', '96x64']);
    assert.equal(drawn.status, 0, drawn.stderr);
    const {data} = decode(readFileSync(picture));
    const pixels = Array.from({length: 96 * 64}, (_, i) => data.subarray(3 * i, 3 * i + 3));
    const colors = [isGreen, isRed];
    const native = colors.map((passes) => pixels.filter((pixel) => passes(...pixel)).length / pixels.length);

    const server = spawn(KARST, ['dev', project, '--port', '0', '--json'], {stdio: ['ignore', 'pipe', 'ignore']});
    context.after(() => server.kill());
    const [greeting] = await once(createInterface(server.stdout), 'line');
    const browser = await launchBrowser();
    context.after(() => browser.close());
    const page = await browser.newPage({viewport: {width: 96, height: 64}});
    page.setDefaultTimeout(180_000);
    await page.goto(`http://127.0.0.1:${JSON.parse(greeting).data.port}/`);
    const onlyPicture =
        'main {position: fixed !important; inset: 0} body > :not(main), .card, .overlay {visibility: hidden}';
    await page.addStyleTag({content: onlyPicture});
    const errors = page.locator('.problems .error');
    await page.locator('.surface[data-shown=true]').or(errors).first().waitFor({state: 'attached'});
    assert.deepEqual(await errors.allTextContents(), []);
    await page.keyboard.press('f');
    const agrees = (shares) => native.every((share, i) => share > 0.05 && Math.abs(shares[i] - share) < 0.02);
    // The editor streams, so its first frames may be coarse.
    for (let shares, tries = 0; !agrees((shares = await sharesOf(page, colors))); tries++) {
        assert.ok(tries < 100, `${shares} in Chromium, and ${native} natively`);
    }

    const mistakes = [
        ['fn composite(i: SurfaceInput, lit: vec3f) -> vec3f {\nreturn i.uv; }', /wgsl:4: return statement type/],
        ['\nfn composite(i: SurfaceInput) -> vec3f { return vec3f(); }', /wgsl:4: declare it as fn composite/],
    ];
    let previous = 'no error yet';
    for (const [code, message] of mistakes) {
        writeFiles({'assets/a.surface.wgsl': `// @ignifx surface\n// @ignifx texture paint\n${code}`}, project);
        const fresh = errors.filter({hasText: /\(\w+-\d+\)/, hasNotText: previous});
        previous = (await fresh.textContent()).trim();
        assert.match(previous, message);
    }
});
