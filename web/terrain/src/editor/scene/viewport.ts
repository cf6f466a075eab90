/** The canvas, and the loop that moves the camera and draws whichever scene is on show. */
import {signal, type ReadonlySignal} from '@preact/signals';
import type {VIEWS} from '../../render/renderer.js';
import {Projection} from './geometry.js';
import {Pilot} from './pilot.js';
import type {Scene} from './scene.js';

const LAMP_METRES = 30;
/** A GPU that is slower than this draws only when something has changed, and its water and clouds stand still. */
const SLOW_MILLISECONDS = 100;

export interface ViewportListener {
    /** Before each frame. */
    onTick(scene: Scene, seconds: number): void;
    onDeviceLost(): void;
    onFailure(thrown: unknown): void;
}

export class Viewport {
    readonly canvas = Object.assign(document.createElement('canvas'), {ariaHidden: 'true'});
    readonly pilot = new Pilot();
    readonly view = signal<(typeof VIEWS)[number]>('shaded');
    /** A new one whenever the camera or the canvas has changed. */
    readonly projection = signal<Projection | undefined>(undefined);
    /** Grows whenever the ground or its look has changed. */
    readonly revision = signal(0);
    #shown: Scene | undefined;
    #isBroken = false;
    #drawn = '';
    #pose = '';
    #gpu: 'idle' | 'slow' | 'busy' = 'slow';
    #time = 0;

    start(scene: ReadonlySignal<Scene | undefined>, listener: ViewportListener): void {
        let last = performance.now();
        const tick = (now: number) => {
            requestAnimationFrame(tick);
            const seconds = Math.max(now - last, 0) / 1000;
            last = now;
            if (scene.value !== this.#shown) {
                this.#adopt(scene.value, listener);
            }
            try {
                if (this.#shown && !this.#isBroken) {
                    this.pilot.move(this.#shown, seconds);
                    this.#project(this.#shown);
                    listener.onTick(this.#shown, seconds);
                    this.#draw(this.#shown, seconds);
                }
            } catch (thrown) {
                this.#isBroken = true;
                listener.onFailure(thrown);
            }
        };
        requestAnimationFrame(tick);
    }

    #adopt(scene: Scene | undefined, listener: ViewportListener): void {
        this.#shown = scene;
        this.#isBroken = false;
        this.revision.value++;
        scene?.terrain.onChange(() => this.revision.value++);
        scene?.terrain.onLookChange(() => this.revision.value++);
        const self = scene && new WeakRef(scene); // The device outlives its scenes, and must not keep them.
        void scene?.renderer.device.lost.then(this.#loseDevice.bind(this, self, listener));
    }

    #loseDevice(scene: WeakRef<Scene> | undefined, listener: ViewportListener): void {
        if (this.#shown && scene?.deref() === this.#shown) {
            this.#isBroken = true;
            listener.onDeviceLost();
        }
    }

    #project({renderer: {camera}}: Scene): void {
        const {clientWidth, clientHeight} = this.canvas;
        const pose = JSON.stringify([camera, clientWidth, clientHeight]);
        if (pose !== this.#pose) {
            this.#pose = pose;
            this.projection.value = new Projection(camera, clientWidth / clientHeight);
        }
    }

    #draw({terrain, renderer}: Scene, seconds: number): void {
        terrain.world?.update();
        const state = JSON.stringify([this.#pose, this.revision.value, this.view.value, renderer.cursor]);
        if (this.#gpu === 'busy' || (this.#gpu === 'slow' && state === this.#drawn)) {
            return;
        }
        const {eye} = renderer.camera;
        renderer.lampReach = eye.y < terrain.heightAt(eye.x, eye.z) ? LAMP_METRES : 0;
        renderer.view = this.view.value;
        this.#time += this.#gpu === 'slow' ? 0 : seconds;
        this.#drawn = state;
        renderer.draw(this.#time);

        // A quick GPU is given frames without a wait, until one of them takes long.
        const start = performance.now();
        const setBusy = () => (this.#gpu = 'busy');
        const timer = setTimeout(setBusy, this.#gpu === 'slow' ? 0 : SLOW_MILLISECONDS);
        const finish = () => {
            clearTimeout(timer);
            this.#gpu = performance.now() - start > SLOW_MILLISECONDS ? 'slow' : 'idle';
        };
        renderer.device.queue.onSubmittedWorkDone().then(finish, finish);
    }
}
