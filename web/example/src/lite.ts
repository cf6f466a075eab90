// Loads a terrain, looks at it under a sun that casts shadows, and asks it some questions.
import {
    addToScene,
    createCsmDirectionalShadowGenerator,
    createDirectionalLight,
    createEngine,
    createFreeCamera,
    createHemisphericLight,
    createSceneContext,
    registerSceneWithShadowSupport,
    setShadowTaskCasterMeshes,
    startEngine,
} from '@babylonjs/lite';
import {loadTerrain} from 'karst-terrain';
import {addTerrain} from 'karst-terrain/lite';

const canvas = document.querySelector('canvas');
if (!(canvas instanceof HTMLCanvasElement)) {
    throw new Error('The page has no canvas to draw on.');
}

const engine = await createEngine(canvas);
const scene = createSceneContext(engine);

const island = await loadTerrain('terrain/island.terrain.json');

const eye = createFreeCamera({x: 0, y: 70, z: -160}, {x: 0, y: 0, z: 0});
scene.camera = Object.assign(eye, {fov: Math.PI / 3, nearPlane: 0.5, farPlane: 2000});

const sun = createDirectionalLight([1, -1.4, 0.6], 3);
sun.shadowGenerator = createCsmDirectionalShadowGenerator(engine, sun, {shadowMaxZ: 600, worldSpaceBias: 0.5});
addToScene(scene, sun);
addToScene(scene, createHemisphericLight([0, 1, 0], 0.3));

const field = await addTerrain(scene, island, {lodBias: 1, receiveShadows: true});
setShadowTaskCasterMeshes(sun.shadowGenerator, field.meshes);

await registerSceneWithShadowSupport(scene);
await startEngine(engine);

console.info('height at the origin:', field.heightAt(0, 0), 'slope:', field.slopeAt(0, 0));
console.info('chunks:', field.visibleChunks, 'of', field.chunkCount, 'draw calls:', field.drawCalls);
