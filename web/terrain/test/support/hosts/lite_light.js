// A mirrored shore in Babylon Lite, from a camera that holds still while its sun and fog change, and go.
import {enableMirroredMeshes, registerSceneWithShadowSupport, renderFrame} from '@babylonjs/lite';
import {addEnvironment, addTerrain} from 'karst-terrain/lite';
import {reviseTerrain} from '../../../dist/watch/revise.js';
import {aim, createScene} from './lite.js';

export async function play(canvas, read, load) {
    const {engine, scene} = await createScene(canvas);
    const terrain = await load('shore');
    const document = await (await fetch('shore.terrain.json')).json();
    const field = await addTerrain(scene, terrain, {anisotropy: 1, caveRows: 256, scatter: false, parts: {sea: false}});
    field.node.scaling.x = -1;
    const first = await addEnvironment(scene, field, {sky: false, shadowMapSize: 0});
    aim(scene, {eye: {x: 0, y: 6, z: -28}, target: {x: 0, y: 6, z: 0}, fieldOfView: 50});
    await enableMirroredMeshes(scene);
    await registerSceneWithShadowSupport(scene);
    const draw = () => {
        renderFrame(engine, 0);
        return read();
    };
    const noon = draw();
    document.environment.sun = {azimuth: 0, elevation: 2};
    await reviseTerrain(terrain, new TextEncoder().encode(JSON.stringify(document)));
    const dusk = draw();
    field.node.position.set(24, 8, 0);
    const underWater = draw();
    field.node.position.set(0, 0, 0);
    await first.dispose();
    const unlit = draw();
    const second = await addEnvironment(scene, field, {shadowMapSize: 256});
    await second.setSun(180, 60);
    const relit = draw();
    await second.dispose();
    return {noon, dusk, underWater, unlit, relit, unlitAgain: draw()};
}
