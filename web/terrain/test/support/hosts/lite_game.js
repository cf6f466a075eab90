// A streamed shore in Babylon Lite, under the document's light: the pictures and counts that hosts.test.js asks about.
import {onBeforeRender, registerSceneWithShadowSupport, renderFrame} from '@babylonjs/lite';
import {addEnvironment, addTerrain} from 'karst-terrain/lite';
import {aim, createScene} from './lite.js';
import {openSavedGame} from './saved.js';

/** Counts the bytes written to pools, and keeps the textures that have not been destroyed. */
function watchGpu() {
    const seen = {uploaded: 0, textures: new Set()};
    const after = (type, name, note) => {
        const own = type.prototype[name];
        type.prototype[name] = function (...given) {
            const result = own.apply(this, given);
            note(this, given, result);
            return result;
        };
    };
    after(GPUQueue, 'writeTexture', (_, [{texture}, , , {width, height}]) => {
        seen.uploaded += texture.format === 'r32uint' ? 4 * width * height : 0;
    });
    after(GPUDevice, 'createTexture', (_, __, texture) => seen.textures.add(texture));
    after(GPUTexture, 'destroy', (texture) => seen.textures.delete(texture));
    return seen;
}

export async function play(canvas, read, load) {
    const {engine, scene} = await createScene(canvas);
    const seen = watchGpu();
    const terrain = await load('shore', {stream: true});
    // The camera arrives in a callback that Lite runs after the terrain's own, as it does its camera controls.
    const [east, up, north] = [1000, 50, -300];
    const view = {eye: {x: east, y: up + 45, z: north - 0.01}, target: {x: east, y: up, z: north}, fieldOfView: 50};
    onBeforeRender(scene, () => scene.camera ?? aim(scene, view));
    const field = await addTerrain(scene, terrain, {anisotropy: 1, shadowDistance: 60, caveRows: 256});
    const held = [...seen.textures];
    field.settings.time = 0;
    field.node.position.set(east, up, north);
    const {sun} = await addEnvironment(scene, field, {sky: false, shadowMapSize: 256});
    sun.direction.set(0, -Math.tan((35 * Math.PI) / 180), -1);
    await registerSceneWithShadowSupport(scene);
    const draw = () => {
        seen.uploaded = 0;
        renderFrame(engine, 0);
        return {pixels: read(), uploaded: seen.uploaded, chunks: field.visibleChunks};
    };
    const first = draw();
    await terrain.world.wait();
    draw();
    const shots = {first, whole: draw()};
    await openSavedGame(terrain, load, 'shore');
    shots.saved = draw();
    field.dab({tool: 'dig', position: {x: east - 16, y: up, z: north - 12}, radius: 6});
    field.commit();
    shots.dug = draw();
    Object.assign(field.parts, {trees: false, sea: false});
    shots.bare = draw();
    const floor = field.raycast({x: east - 16, y: up + 9, z: north - 12}, {x: 0, y: -1, z: 0}).point.y - up;
    terrain.dispose();
    // Lite frees what a frame used once the GPU is done with it.
    for (let tries = 0; tries < 100 && held.some((texture) => seen.textures.has(texture)); tries++) {
        draw();
        await new Promise((resolve) => setTimeout(resolve, 20));
    }
    const left = held.filter((texture) => seen.textures.has(texture)).length;
    return {shots, floor, held: held.length, left, meshes: scene.meshes.length};
}
