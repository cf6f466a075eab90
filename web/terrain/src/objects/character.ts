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
    /** By default 9.81. Use 0 to swim or fly. */
    gravity?: number;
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
    position: Vec3;
    /** Metres a second. Set X and Z to walk, and Y to jump. A step changes only Y. */
    velocity = vec3();
    /** Clear it after moving the character by hand, or it may snap to the ground. */
    onGround = false;
    hitWall = false;
    hitCeiling = false;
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
        view.setUint8(scratch + AT.onGround, this.onGround ? 1 : 0);
        runtime.putVec3(scratch + AT.position, this.position);
        runtime.putVec3(scratch + AT.velocity, this.velocity);
        runtime.putVec3(scratch + AT.groundNormal, this.groundNormal);
        runtime.check(runtime.core.karst_character_step(scratch, terrain, objects, seconds, runtime.error));
        runtime.getVec3(scratch + AT.position, this.position);
        runtime.getVec3(scratch + AT.velocity, this.velocity);
        runtime.getVec3(scratch + AT.groundNormal, this.groundNormal);
        this.onGround = view.getUint8(scratch + AT.onGround) !== 0;
        this.hitWall = view.getUint8(scratch + AT.hitWall) !== 0;
        this.hitCeiling = view.getUint8(scratch + AT.hitCeiling) !== 0;
    }
}
