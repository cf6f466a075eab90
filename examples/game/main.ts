/** Camp in a page. This file has the keys and the picture. */
import {compassDirection, loadTerrain} from 'karst-terrain';
import {createObjects} from 'karst-terrain/objects';
import {createRenderer} from 'karst-terrain/render';
import {openSave} from 'karst-terrain/save';
import {above, along, Game, STEP_SECONDS} from './play.js';

const WALKING_SPEED = 4;
const RUNNING_SPEED = 9;
const DEGREES_A_PIXEL = 0.15;
const DEGREES_A_SECOND = 70;
const LONGEST_FRAME = 0.25;

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const output = document.querySelector('output') as HTMLOutputElement;
let problem: string | undefined;
addEventListener('error', ({message}) => (output.value = problem = message));
addEventListener('unhandledrejection', ({reason}) => (output.value = problem = String(reason)));

const terrain = await loadTerrain('island.terrain.json', {stream: true, manifest: false});
const game = new Game(terrain, await createObjects(terrain), await openSave(terrain, 'camp'));
const {progress} = game;
const renderer = await createRenderer(canvas, terrain);
const flame = await renderer.loadModel('flame.gltf');
document.addEventListener('visibilitychange', () => void game.save());

const held = new Set<string>();
addEventListener('keydown', ({code}) => held.add(code));
addEventListener('keyup', ({code}) => held.delete(code));
addEventListener('blur', () => {
    held.clear();
});
const axis = (positive: string, negative: string): number => Number(held.has(positive)) - Number(held.has(negative));

function turn(right: number, up: number): void {
    progress.bearing += right;
    progress.pitch = Math.min(Math.max(progress.pitch + up, -89), 89);
}

canvas.addEventListener('click', () => void canvas.requestPointerLock().catch(console.warn));
canvas.addEventListener('mousemove', ({movementX, movementY}) => {
    if (document.pointerLockElement) {
        turn(movementX * DEGREES_A_PIXEL, -movementY * DEGREES_A_PIXEL);
    }
});

function step(): void {
    const angle = DEGREES_A_SECOND * STEP_SECONDS;
    turn(axis('ArrowRight', 'ArrowLeft') * angle, axis('ArrowUp', 'ArrowDown') * angle);
    const [forward, right] = [axis('KeyW', 'KeyS'), axis('KeyD', 'KeyA')];
    const speed = (held.has('ShiftLeft') ? RUNNING_SPEED : WALKING_SPEED) / Math.max(Math.hypot(forward, right), 1);
    const {x: east, z: north} = compassDirection(progress.bearing);
    game.step({
        walk: {x: speed * (forward * east + right * north), z: speed * (forward * north - right * east)},
        jumps: held.has('Space'),
        chops: held.has('KeyE'),
        digs: held.has('KeyG'),
        lights: held.has('KeyF'),
    });
}

/** Each fire is a flame, which is an actor, and a light that flickers with it. */
function showFires(time: number): void {
    const flicker = 1 + 0.15 * Math.sin(13 * time) * Math.sin(7.3 * time);
    const scale = {x: 1, y: flicker, z: 1};
    renderer.actors = progress.fires.map((position) => ({model: flame, position, scale, yaw: 200 * time}));
    renderer.lights = progress.fires.map((fire) => ({
        position: above(fire, 0.8),
        color: [1, 0.65, 0.3],
        intensity: 3 * flicker,
    }));
}

// The renderer pages the world in around its camera.
let unplayed = 0;
renderer.start((elapsed) => {
    for (unplayed = Math.min(unplayed + elapsed, LONGEST_FRAME); unplayed > 0; unplayed -= STEP_SECONDS) {
        step();
    }
    Object.assign(renderer.camera, {eye: game.eye, target: along(game.eye, game.look, 1), fieldOfView: 65});
    showFires(performance.now() / 1000);
    output.value = problem ?? `${game.activity}. Wood: ${progress.wood}\nE fell  G dig  F fire`;
});
