// The page of three_frames.mjs. All of a frame's calls reach WebGL but the draws themselves, which need a GPU.
import {loadTerrain} from 'karst-terrain';
import {addEnvironment, createThreeTerrain} from 'karst-terrain/three';
import {PerspectiveCamera, Scene, WebGLRenderer} from 'three';

const [EYE_HEIGHT, METRES_A_SECOND, RADIANS_A_SECOND, FRAME_SECONDS] = [1.7, 5, 1.5, 1 / 60];

const renderer = new WebGLRenderer({canvas: document.querySelector('canvas')});
renderer.setSize(1920, 1080, false);
renderer.shadowMap.enabled = true;
for (const name of ['clear', 'drawElements', 'drawElementsInstanced', 'drawArrays']) {
    renderer.getContext()[name] = () => {};
}
const scene = new Scene();
const camera = new PerspectiveCamera(60, 16 / 9, 0.1, 20000);
const most = {calls: 0, seenCalls: 0, triangles: 0};
let terrain, field, environment;

function draw() {
    field.settings.time += FRAME_SECONDS;
    renderer.render(scene, camera);
    most.calls = Math.max(most.calls, renderer.info.render.calls);
    most.triangles = Math.max(most.triangles, field.triangles);
}

function stand(frames) {
    for (let i = 0; i < frames; i++) {
        draw();
    }
}

async function settle() {
    draw();
    await terrain.world.wait();
    camera.position.y = field.heightAt(camera.position.x, camera.position.z) + EYE_HEIGHT;
    draw();
    await terrain.world.wait();
    field.settings.time -= FRAME_SECONDS; // Then all that is due comes at once.
    stand(30);
    most.seenCalls = Math.max(most.seenCalls, field.drawCalls);
}

window.bench = {
    most,
    stand,
    settle,
    async load() {
        terrain = await loadTerrain('terrain/island.terrain.json', {manifest: false, stream: true});
    },
    async create() {
        field = await createThreeTerrain(terrain, {renderer});
        field.settings.time = 0;
        environment = await addEnvironment(scene.add(field), field);
    },
    goTo(x, north) {
        camera.position.set(x, field.heightAt(x, -north) + EYE_HEIGHT, -north);
        return settle();
    },
    walk(frames) {
        for (let i = 0; i < frames; i++) {
            camera.position.z -= METRES_A_SECOND * FRAME_SECONDS;
            camera.position.y = field.heightAt(camera.position.x, camera.position.z) + EYE_HEIGHT;
            camera.rotation.y += RADIANS_A_SECOND * FRAME_SECONDS;
            draw();
        }
    },
    /** `turn` says where on a ring around the eye. */
    dig(turn) {
        const [x, z] = [
            camera.position.x + 8 * Math.sin(2 * Math.PI * turn),
            camera.position.z + 8 * Math.cos(2 * Math.PI * turn),
        ];
        field.dab({tool: 'dig', position: {x, y: field.heightAt(x, z), z}, radius: 2});
        field.commit();
    },
    update(times) {
        field.settings.time = undefined; // The page's own clock, as in a game.
        for (let i = 0; i < times; i++) {
            field.update(camera);
            environment.update(camera);
        }
    },
};
