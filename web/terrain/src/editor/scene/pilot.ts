/** Flying and walking. */
import {signal} from '@preact/signals';
import type {Character} from '../../objects/character.js';
import type {Terrain} from '../../terrain/terrain.js';
import {vec3, type Vec3} from '../../types.js';
import {bearingOf, clamp, distanceOnMap, minus, plus, turned} from './geometry.js';
import type {Scene} from './scene.js';

const EYE_HEIGHT = 1.7;
const WALKING_SPEED = 5;
const SLOWEST_FLIGHT = 10;
const HURRY = 4;
const MOST_PITCH = 1.55;
const TURNS_A_SECOND = 80;
/** A slow machine's frame counts as this many seconds at most, which are walked in steps. */
const LONGEST_FRAME = 0.5;
const LONGEST_STEP = 0.05;
export const MOST_SPEED = 8;

/** The keys that it follows while they are held. */
export const PILOT_KEYS = /^(Key[WASDQE]|Arrow\w+|Shift\w+)$/;

function widthOf({info}: Terrain): number {
    return Math.max(info.width, info.depth);
}

/** The ground under the eye, or else what it looks at, or else the nearest of some places that are dry and not steep. */
function findFooting({terrain, renderer}: Scene): Vec3 {
    const {eye} = renderer.camera;
    const {min, max} = terrain.bounds();
    const onGround = (x: number, z: number) => vec3(x, terrain.heightAt(x, z), z);
    const suits = ({x, y, z}: Vec3) =>
        clamp(x, min.x, max.x) === x &&
        clamp(z, min.z, max.z) === z &&
        (y < terrain.heightAt(x, z) - 1 || (!terrain.waterAt(x, z) && terrain.slopeAt(x, z) < 45));
    const under = vec3(eye.x, terrain.floorAt(eye), eye.z);
    const seen = renderer.pick(0.5, 0.5)?.point ?? under;
    const grid = Array.from({length: 32 * 32}, (_, i) =>
        onGround(min.x + ((max.x - min.x) * ((i % 32) + 0.5)) / 32, min.z + ((max.z - min.z) * ((i >> 5) + 0.5)) / 32),
    ).sort((a, b) => distanceOnMap(a, seen) - distanceOnMap(b, seen));
    return [under, seen, ...grid].find(suits) ?? grid[0] ?? under;
}

/** Moves the eye, and keeps the way that it looks. Flight stays within a few terrains' widths. */
export function shiftEye({terrain, renderer: {camera}}: Scene, by: Vec3): void {
    const {min, max} = terrain.bounds();
    const reach = 3 * widthOf(terrain);
    const {x, y, z} = plus(camera.eye, by);
    const eye = vec3(
        clamp(x, min.x - reach, max.x + reach),
        clamp(y, min.y - reach, max.y + reach),
        clamp(z, min.z - reach, max.z + reach),
    );
    Object.assign(camera, {eye, target: plus(camera.target, minus(eye, camera.eye))});
}

export class Pilot {
    readonly isWalking = signal(false);
    /** A factor on the pace. */
    readonly speed = signal(1);
    readonly held = new Set<string>();
    #turn = {right: 0, down: 0};
    #walker: Character | undefined;
    #scene: Scene | undefined;
    /** Of the eye over the floor, in the last frame. Below 0, the user has flown into the rock on purpose. */
    #clearance = -1;

    /** In degrees. */
    turn(right: number, down: number): void {
        this.#turn = {right: this.#turn.right + right, down: this.#turn.down + down};
    }

    scaleSpeed(factor: number): void {
        this.speed.value = clamp(this.speed.value * factor, 1 / MOST_SPEED, MOST_SPEED);
    }

    move(scene: Scene, elapsed: number): void {
        const seconds = Math.min(elapsed, LONGEST_FRAME);
        const {terrain, renderer} = scene;
        const {camera} = renderer;
        this.#followGround(scene);
        const view = minus(camera.target, camera.eye);
        const turn = TURNS_A_SECOND * seconds;
        const right = this.#turn.right + turn * this.#axis('ArrowRight', 'ArrowLeft');
        const down = this.#turn.down + turn * this.#axis('ArrowDown', 'ArrowUp');
        const bearing = bearingOf(view) + right;
        const pitch = clamp(
            Math.atan2(view.y, Math.hypot(view.x, view.z)) - (down * Math.PI) / 180,
            -MOST_PITCH,
            MOST_PITCH,
        );
        this.#turn = {right: 0, down: 0};
        if (right || down) {
            camera.target = plus(camera.eye, turned(vec3(0, Math.sin(pitch), Math.cos(pitch)), bearing));
        }

        const pace = this.speed.value * (this.held.has('ShiftLeft') || this.held.has('ShiftRight') ? HURRY : 1);
        const [across, ahead] = [this.#axis('KeyD', 'KeyA'), this.#axis('KeyW', 'KeyS')];
        if (this.isWalking.value) {
            this.#walk(scene, turned(vec3(across * pace, 0, ahead * pace), bearing), seconds);
        } else {
            // Speed grows with height, so that it looks much the same from anywhere.
            const metres = seconds * pace * (SLOWEST_FLIGHT + clamp(this.#clearance, 0, widthOf(terrain) / 4));
            const way = vec3(across, ahead * Math.sin(pitch) + this.#axis('KeyE', 'KeyQ'), ahead * Math.cos(pitch));
            this.#walker = undefined;
            shiftEye(scene, plus(vec3(), turned(way, bearing), metres));
        }
        this.#clearance = terrain.solidAt(camera.eye) ? -1 : camera.eye.y - terrain.floorAt(camera.eye);
    }

    /** Since the last frame the ground may have risen over the eye, or the scene may be a new one. */
    #followGround(scene: Scene): void {
        const {terrain, renderer, objects} = scene;
        const {x, y, z} = renderer.camera.eye;
        const isBuried = this.#clearance >= 0 && terrain.solidAt(vec3(x, y, z));
        if (isBuried) {
            shiftEye(scene, vec3(0, terrain.heightAt(x, z) + Math.max(this.#clearance, EYE_HEIGHT) - y, 0));
        }
        if (isBuried || scene !== this.#scene) {
            this.#walker &&= objects.createCharacter({position: vec3(x, terrain.floorAt(renderer.camera.eye), z)});
        }
        this.#scene = scene;
    }

    #walk(scene: Scene, way: Vec3, seconds: number): void {
        const {camera} = scene.renderer;
        if (!this.#walker) {
            this.#walker = scene.objects.createCharacter({position: findFooting(scene)});
            camera.target = {...camera.target, y: camera.eye.y};
        }
        const {position, velocity} = this.#walker;
        const {min, max} = scene.terrain.bounds();
        Object.assign(velocity, {x: way.x * WALKING_SPEED, z: way.z * WALKING_SPEED});
        for (let left = seconds; left > 0; left -= LONGEST_STEP) {
            this.#walker.step(Math.min(left, LONGEST_STEP));
            Object.assign(position, {x: clamp(position.x, min.x, max.x), z: clamp(position.z, min.z, max.z)});
        }
        shiftEye(scene, minus(plus(position, vec3(0, EYE_HEIGHT, 0)), camera.eye));
    }

    #axis(positive: string, negative: string): number {
        return Number(this.held.has(positive)) - Number(this.held.has(negative));
    }
}
