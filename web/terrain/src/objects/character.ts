/** The character controller of include/karst/character.h. */
import type {Terrain} from '../terrain/terrain.js';
import {vec3, type Vec3} from '../types.js';
import * as c from '../wasm/bindings.js';
import type {Address} from '../wasm/marshal.js';

/** Lengths are world metres. */
export interface CharacterOptions {
    /** Of its lowest point. */
    position?: Readonly<Vec3>;
    /** By default 0.3. */
    radius?: number;
    /** From sole to crown; by default 1.8. */
    height?: number;
    /** The highest ledge that it walks up; by default 0.4. */
    stepHeight?: number;
    /** Degrees; by default 50. It cannot climb steeper ground, and slides down it. */
    maxSlope?: number;
    /** The deepest drop that it walks down without falling; by default 0.5. */
    snapDistance?: number;
    /** By default 9.81. With 0 it flies, and ignores water. */
    gravity?: number;
    /** The share of its height that is under water as it floats; by default 0.72. With 0 it sinks. */
    swimDepth?: number;
    /** The share of its speed over the map that it keeps as it swims; by default 0.5. */
    swimPace?: number;
}

const {size: SIZE, at: AT} = c.karst_character;

/** An upright capsule. Any field may be changed between steps, and there is nothing to dispose of. */
export class Character {
    radius: number;
    height: number;
    stepHeight: number;
    maxSlope: number;
    snapDistance: number;
    gravity: number;
    swimDepth: number;
    swimPace: number;
    position: Vec3;
    /** Metres a second. Set X and Z to walk, and Y to jump or dive. A step changes only Y. */
    velocity = vec3();
    /** Clear it after moving the character by hand, or it may snap to the ground. */
    onGround = false;
    hitWall = false;
    hitCeiling = false;
    swimming = false;
    /** It has not moved, as its world does not yet have the ground there at full detail. */
    waiting = false;
    groundNormal = vec3(0, 1, 0);
    readonly #terrain: Terrain;
    readonly #objects: () => Address;

    /** @internal */
    constructor(terrain: Terrain, objects: () => Address, options: CharacterOptions) {
        const {runtime} = terrain.loaded;
        c.karst_character.write(runtime, runtime.scratch, {});
        const defaults = c.karst_character.read(runtime, runtime.scratch);
        const {x, y, z} = options.position ?? defaults.position;
        this.position = vec3(x, y, z);
        this.radius = options.radius ?? defaults.radius;
        this.height = options.height ?? defaults.height;
        this.stepHeight = options.stepHeight ?? defaults.stepHeight;
        this.maxSlope = options.maxSlope ?? defaults.maxSlope;
        this.snapDistance = options.snapDistance ?? defaults.snapDistance;
        this.gravity = options.gravity ?? defaults.gravity;
        this.swimDepth = options.swimDepth ?? defaults.swimDepth;
        this.swimPace = options.swimPace ?? defaults.swimPace;
        this.#terrain = terrain;
        this.#objects = objects;
    }

    /** Moves it on by so many seconds. A number that is out of range or not finite is KST-0001. */
    step(seconds: number): void {
        const objects = this.#objects();
        const {runtime, terrain} = this.#terrain.loaded;
        const {view, scratch} = runtime;
        view.setUint32(scratch, SIZE, true);
        view.setFloat64(scratch + AT.radius, this.radius, true);
        view.setFloat64(scratch + AT.height, this.height, true);
        view.setFloat64(scratch + AT.stepHeight, this.stepHeight, true);
        view.setFloat64(scratch + AT.maxSlope, this.maxSlope, true);
        view.setFloat64(scratch + AT.snapDistance, this.snapDistance, true);
        view.setFloat64(scratch + AT.gravity, this.gravity, true);
        view.setFloat64(scratch + AT.swimDepth, this.swimDepth, true);
        view.setFloat64(scratch + AT.swimPace, this.swimPace, true);
        view.setUint8(scratch + AT.onGround, this.onGround ? 1 : 0);
        runtime.putVec3(scratch + AT.position, this.position);
        runtime.putVec3(scratch + AT.velocity, this.velocity);
        runtime.putVec3(scratch + AT.groundNormal, this.groundNormal);
        runtime.check(runtime.core.karst_character_step(scratch, terrain, objects, seconds, runtime.error));
        this.waiting = view.getUint8(scratch + AT.waiting) !== 0;
        if (this.waiting) {
            return;
        }
        runtime.getVec3(scratch + AT.position, this.position);
        runtime.getVec3(scratch + AT.velocity, this.velocity);
        runtime.getVec3(scratch + AT.groundNormal, this.groundNormal);
        this.onGround = view.getUint8(scratch + AT.onGround) !== 0;
        this.hitWall = view.getUint8(scratch + AT.hitWall) !== 0;
        this.hitCeiling = view.getUint8(scratch + AT.hitCeiling) !== 0;
        this.swimming = view.getUint8(scratch + AT.swimming) !== 0;
    }
}
