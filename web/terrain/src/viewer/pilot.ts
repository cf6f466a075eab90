/** Flying and walking, by keyboard and mouse. */
import type {Camera} from '../render/renderer.js';
import type {Terrain} from '../terrain/terrain.js';
import {vec3} from '../types.js';

const EYE_HEIGHT = 1.7;
const WALKING_SPEED = 5;
const HURRY = 4;
const RADIANS_A_PIXEL = 0.004;
const MOST_PITCH = 1.55;
const CLICK_PIXELS = 4;

export class Pilot {
    walking = false;
    #speed = 1;
    #turn = {right: 0, down: 0};
    readonly #held = new Set<string>();

    /** `onClick` gets a point of the picture, from 0 to 1. */
    constructor(canvas: HTMLCanvasElement, onClick: (u: number, v: number) => void) {
        let dragged = 0;
        canvas.addEventListener('keydown', ({code, ctrlKey, metaKey}) => ctrlKey || metaKey || this.#held.add(code));
        canvas.addEventListener('keyup', ({code}) => this.#held.delete(code));
        canvas.addEventListener('blur', this.#held.clear.bind(this.#held));
        canvas.addEventListener('wheel', ({deltaY}) => (this.#speed *= 1.2 ** -Math.sign(deltaY)), {passive: true});
        canvas.addEventListener('pointerdown', ({pointerId}) => {
            canvas.setPointerCapture(pointerId);
            dragged = 0;
        });
        canvas.addEventListener('pointermove', ({pointerId, movementX, movementY}) => {
            if (canvas.hasPointerCapture(pointerId)) {
                dragged += Math.hypot(movementX, movementY);
                this.#turn.right += movementX * RADIANS_A_PIXEL;
                this.#turn.down += movementY * RADIANS_A_PIXEL;
            }
        });
        canvas.addEventListener('click', ({offsetX, offsetY}) => {
            if (dragged < CLICK_PIXELS) {
                onClick(offsetX / canvas.clientWidth, offsetY / canvas.clientHeight);
            }
        });
    }

    move(camera: Camera, terrain: Terrain, seconds: number): void {
        const {eye, target} = camera;
        const [east, up, north] = [target.x - eye.x, target.y - eye.y, target.z - eye.z];
        const bearing = Math.atan2(east, north) + this.#turn.right;
        const tilt = Math.atan2(up, Math.hypot(east, north)) - this.#turn.down;
        const pitch = Math.min(Math.max(tilt, -MOST_PITCH), MOST_PITCH);
        this.#turn = {right: 0, down: 0};

        // In the air, speed grows with height, so that it looks much the same from anywhere.
        const pace = this.walking ? WALKING_SPEED : 10 + eye.y - terrain.heightAt(eye.x, eye.z);
        const hurry = this.#held.has('ShiftLeft') || this.#held.has('ShiftRight') ? HURRY : 1;
        const step = Math.min(seconds, 0.1) * Math.abs(pace) * this.#speed * hurry;
        const ahead = step * (this.#axis('KeyW', 'KeyS') || this.#axis('ArrowUp', 'ArrowDown'));
        const right = step * (this.#axis('KeyD', 'KeyA') || this.#axis('ArrowRight', 'ArrowLeft'));
        const standing = eye.y;
        const level = this.walking ? ahead : ahead * Math.cos(pitch);
        eye.x += level * Math.sin(bearing) + right * Math.cos(bearing);
        eye.z += level * Math.cos(bearing) - right * Math.sin(bearing);
        eye.y += ahead * Math.sin(pitch) + step * this.#axis('KeyE', 'KeyQ');
        if (this.walking) {
            const {min, max} = terrain.bounds();
            eye.x = Math.min(Math.max(eye.x, min.x), max.x);
            eye.z = Math.min(Math.max(eye.z, min.z), max.z);
            eye.y = terrain.floorAt(vec3(eye.x, standing - EYE_HEIGHT / 2, eye.z)) + EYE_HEIGHT;
        }
        const flat = Math.cos(pitch);
        camera.target = vec3(
            eye.x + flat * Math.sin(bearing),
            eye.y + Math.sin(pitch),
            eye.z + flat * Math.cos(bearing),
        );
    }

    #axis(positive: string, negative: string): number {
        return Number(this.#held.has(positive)) - Number(this.#held.has(negative));
    }
}
