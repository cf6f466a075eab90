// A terrain in Babylon Lite, under its document's sun and sky. Drag to turn; a double click digs.
import {
    attachControl,
    createArcRotateCamera,
    createEngine,
    createPickingRay,
    createSceneContext,
    getViewProjectionMatrix,
    registerSceneWithShadowSupport,
    startEngine,
} from '@babylonjs/lite';
import {loadTerrain} from 'karst-terrain';
import {addEnvironment, addTerrain} from 'karst-terrain/lite';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const output = document.querySelector('output') as HTMLOutputElement;

const engine = await createEngine(canvas);
const scene = createSceneContext(engine);
const camera = createArcRotateCamera(-Math.PI / 2, 1.15, 175, {x: 0, y: 0, z: 0});
scene.camera = Object.assign(camera, {fov: Math.PI / 3, nearPlane: 0.5, farPlane: 20_000});
attachControl(camera, canvas, scene);

const field = await addTerrain(scene, await loadTerrain('terrain/island.terrain.json'));
await addEnvironment(scene, field, {shadowMapSize: 1024});

canvas.addEventListener('dblclick', ({offsetX, offsetY}) => {
    const {clientWidth: width, clientHeight: height} = canvas;
    const ray = createPickingRay(offsetX, offsetY, getViewProjectionMatrix(camera, width / height), width, height);
    const toVector = ([x, y, z]: [number, number, number]) => ({x, y, z});
    const hit = ray && field.raycast(toVector(ray.origin), toVector(ray.direction));
    if (hit) {
        field.dab({tool: 'dig', position: hit.point, radius: 12});
        field.commit();
    }
});

await registerSceneWithShadowSupport(scene);
await startEngine(engine);
output.value = `${field.heightAt(0, 0).toFixed(2)} m at the origin, ${field.drawCalls} draw calls. Double-click to dig.`;
