// The ground against black, lit only by a white image of the sky, and far off lost in blue fog.
import {
    createEngine,
    createFreeCamera,
    createSceneContext,
    loadHdrEnvironment,
    registerScene,
    setFog,
    startEngine,
    stopEngine,
} from '@babylonjs/lite';
import {loadTerrain} from 'karst-terrain';
import {addTerrain} from 'karst-terrain/lite';
import {createThreeTerrain} from 'karst-terrain/three';
import {DataTexture, EquirectangularReflectionMapping, Fog, PerspectiveCamera, Scene, WebGLRenderer} from 'three';

const FOG = {start: 60, end: 110};
const canvas = document.querySelector('canvas');
const terrain = await loadTerrain('terrain/island.terrain.json');

async function drawInLite() {
    const engine = await createEngine(canvas);
    const scene = createSceneContext(engine);
    scene.clearColor = {r: 0, g: 0, b: 0, a: 1};
    scene.camera = createFreeCamera({x: 60, y: 35, z: -120}, {x: 60, y: 5, z: -50});
    await loadHdrEnvironment(scene, 'white.hdr', {faceSize: 4, skipSkybox: true, skipGround: true});
    setFog(scene, {...FOG, mode: 3, density: 0, color: [0, 0, 1]});
    await addTerrain(scene, terrain);
    await registerScene(scene);
    await startEngine(engine);
    stopEngine(engine);
}

async function drawInThree() {
    const scene = new Scene().add(await createThreeTerrain(terrain, {textureSize: 32}));
    const sky = new DataTexture(new Uint8Array(4 * 64 * 32).fill(255), 64, 32);
    scene.environment = Object.assign(sky, {mapping: EquirectangularReflectionMapping, needsUpdate: true});
    scene.fog = new Fog('blue', FOG.start, FOG.end);
    const camera = new PerspectiveCamera();
    camera.position.set(60, 35, 120);
    camera.lookAt(60, 5, 50);
    const renderer = new WebGLRenderer({canvas});
    renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
    renderer.render(scene, camera);
}

await (location.search === '?lite' ? drawInLite() : drawInThree());
document.querySelector('output').textContent = 'drawn';
