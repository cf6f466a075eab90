// A game in three.js: walk a streamed world, and dig the ground away from under Rapier's crates.
import RAPIER from '@dimforge/rapier3d-compat';
import type {Vec3} from 'karst-terrain';
import {addEnvironment, createThreeTerrain, type ThreeTerrain} from 'karst-terrain/three';
import {watchTerrain} from 'karst-terrain/watch';
import {PerspectiveCamera, Raycaster, Scene, Vector2, Vector3, WebGLRenderer} from 'three';
import {Crates} from './crates.js';
import {Player} from './player.js';
import {collideInRapier} from './rapier.js';

const STEP_SECONDS = 1 / 60;
const LONGEST_FRAME = 0.25;
const DIG_RADIUS = 2.5;

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const output = document.querySelector('output') as HTMLOutputElement;
const renderer = new WebGLRenderer({canvas, antialias: true});
renderer.shadowMap.enabled = true;
const camera = new PerspectiveCamera(60, 1, 0.1, 6000);

await RAPIER.init();
const [player, crates] = [new Player(), new Crates()];
const scene = new Scene().add(player, crates);
const stackFoot = new Vector3(0, 0, -8);

const held = new Set<string>();
addEventListener('keydown', ({code}) => held.add(code));
addEventListener('keyup', ({code}) => held.delete(code));
addEventListener('blur', held.clear.bind(held));

function dig(field: ThreeTerrain, position: Vec3 | undefined): void {
    if (position) {
        field.dab({tool: 'dig', position, radius: DIG_RADIUS});
        field.commit();
    }
}

function draw(field: ThreeTerrain): void {
    if (canvas.width !== canvas.clientWidth || canvas.height !== canvas.clientHeight) {
        renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
    }
    camera.aspect = canvas.width / canvas.height;
    camera.updateProjectionMatrix();
    player.aim(camera, field);
    renderer.render(scene, camera); // This also pages the world in around the camera.

    const fallen = crates.children.filter(({position}) => position.y < stackFoot.y && !field.solidAt(position));
    const place = player.position.toArray().map((metres) => metres.toFixed(1));
    output.value = `${fallen.length} of ${crates.children.length} crates are in the pit. You are at ${place.join(', ')}`;
}

// Under `vite dev` this runs again when the document is saved. The old terrain then takes its own parts out of the scene.
await watchTerrain('terrain/valley.terrain.json', {stream: true, hot: import.meta.hot}, async (terrain, previous) => {
    if (previous) {
        terrain.decodeEdits(previous.encodeState());
        terrain.commit();
    }
    await terrain.world?.loadArea(-20, -20, 20, 20);
    const field = await createThreeTerrain(terrain);
    const objects = await field.createObjects();
    const physics = await collideInRapier(crates.world, field, objects);
    await addEnvironment(scene.add(field), field);
    if (!previous) {
        player.position.y = field.heightAt(0, 0);
        crates.stack(stackFoot.setY(field.heightAt(stackFoot.x, stackFoot.z)));
    }
    const character = objects.createCharacter({position: player.position});

    onkeydown = ({code}) => {
        dig(field, code === 'KeyG' ? player.ahead(DIG_RADIUS + 0.5) : undefined);
    };
    canvas.onclick = ({offsetX, offsetY}) => {
        const pointer = new Raycaster();
        pointer.setFromCamera(new Vector2((2 * offsetX) / canvas.width - 1, 1 - (2 * offsetY) / canvas.height), camera);
        dig(field, pointer.intersectObject(field)[0]?.point);
    };

    let played = 0;
    renderer.setAnimationLoop((milliseconds) => {
        const now = milliseconds / 1000;
        for (played = Math.max(played, now - LONGEST_FRAME); played < now; played += STEP_SECONDS) {
            player.step(character, held, STEP_SECONDS);
            crates.step(physics);
        }
        draw(field);
    });
});
