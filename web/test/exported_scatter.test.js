// What three.js shows of the scatter in a .glb from `karst export`.
import assert from 'node:assert/strict';
import {symlinkSync} from 'node:fs';
import {join} from 'node:path';
import {test} from 'node:test';
import {fileURLToPath} from 'node:url';
import {documentWith, karst, serve, writeFiles} from '../terrain/test/support/fixtures.js';
import {launchBrowser} from '../test-support/browser.js';
import {sharesOf} from '../test-support/pictures.js';

const PAGE = `<!doctype html><canvas></canvas>
<script type="importmap">{"imports": {"three": "./three/build/three.module.js"}}</script>
<script type="module">
import * as THREE from 'three';
import {GLTFLoader} from './three/examples/jsm/loaders/GLTFLoader.js';
const {scene} = await new GLTFLoader().loadAsync('a.glb');
scene.traverse((object) => {
    object.visible = !object.isMesh || object.material.alphaTest > 0; // Leaves alone.
});
const sun = new THREE.DirectionalLight(0xffffff, 3);
scene.add(sun, new THREE.HemisphereLight(0xbfd8ff, 0x404030, 1));
const camera = new THREE.PerspectiveCamera(40, 2, 1, 200);
camera.position.set(0, 8, 60);
const renderer = new THREE.WebGLRenderer({canvas: document.querySelector('canvas'), preserveDrawingBuffer: true});
renderer.setClearColor(0xffffff);
window.draw = (sunZ) => {
    sun.position.set(1, 2, sunZ);
    renderer.render(scene, camera);
};
</script>`;

test('leaves are green in three.js, with the sun in front of them or behind', async (t) => {
    const scatter = ['pine', 'broadleaf', 'bush'].map((mesh) => ({mesh, density: 0.002}));
    const folder = writeFiles({'a.terrain.json': documentWith({scatter}), 'index.html': PAGE});
    symlinkSync(fileURLToPath(new URL('..', import.meta.resolve('three'))), join(folder, 'three'));
    const words = ['export', join(folder, 'a.terrain.json'), '-o', join(folder, 'a.glb'), '--texture-size', '0'];
    assert.equal(karst(words).status, 0);
    const browser = await launchBrowser();
    t.after(() => browser.close());
    const page = await browser.newPage();
    await page.goto(`${(await serve(folder)).url}index.html`);
    await page.waitForFunction('window.draw');
    for (const sunZ of [1.5, -1.5]) {
        await page.evaluate(`draw(${sunZ})`);
        const [leaves, dark] = await sharesOf(page, [(red, green, blue) => blue < 200, (red, green) => green < 30]);
        assert.ok(leaves > 0.05 && dark < 0.05 * leaves, `${dark} of the picture is dark, and ${leaves} is leaves`);
    }
});
