// A streamed shore in three.js, under the document's light: the pictures and counts that hosts.test.js asks about.
import {addEnvironment, createThreeTerrain} from 'karst-terrain/three';
import {PerspectiveCamera, Scene} from 'three';
import {openSavedGame} from './saved.js';
import {aim, createRenderer} from './three.js';

export async function play(canvas, read, load, variant) {
    const renderer = await createRenderer(canvas, variant);
    renderer.shadowMap.enabled = true;
    const terrain = await load('swapped', {stream: true});
    const field = await createThreeTerrain(terrain, {renderer, anisotropy: 1});
    field.settings.time = 0;
    const scene = new Scene().add(field);
    const environment = await addEnvironment(scene, field, {sky: false});
    environment.sun.shadow.mapSize.set(512, 512);
    environment.shadowDistance = 10;
    environment.setSun(0, 35);
    const camera = new PerspectiveCamera(50, canvas.width / canvas.height, 1, 100);
    aim(camera, {eye: {x: 0, y: 45, z: -0.01}, target: {x: 0, y: 0, z: 0}});
    let uploaded = 0;
    const copy = renderer.copyTextureToTexture.bind(renderer);
    renderer.copyTextureToTexture = (rows, ...rest) => {
        uploaded += rows.image.data.byteLength;
        copy(rows, ...rest);
    };
    const draw = async () => {
        await new Promise(requestAnimationFrame); // WebGPURenderer draws shadows once in each.
        uploaded = 0;
        renderer.render(scene, camera);
        return {pixels: read(), uploaded};
    };
    await draw();
    await terrain.world.wait();
    await draw();
    const shots = {whole: await draw()};
    await openSavedGame(terrain, load, 'swapped');
    shots.saved = await draw();
    field.dab({tool: 'lower', position: {x: -16, y: 0, z: 12}, radius: 6, strength: 8});
    field.commit();
    shots.dug = await draw();
    Object.assign(field.parts, {trees: false, sea: false});
    shots.bare = await draw();
    const held = {...renderer.info.memory};
    terrain.dispose();
    return {shots, held, left: {...renderer.info.memory}, children: scene.children.length};
}
