/** A game's own things in the renderer's light: models, the actors that are copies of them, and lights. */
import {CODE, KarstError} from '../error.js';
import {vec3, type Quaternion, type Vec3} from '../types.js';
import * as c from '../wasm/bindings.js';
import type {Address, CType} from '../wasm/marshal.js';
import type {Runtime} from '../wasm/runtime.js';
import type {GltfFile} from './gltf_file.js';

/**
 * A copy of a model. It is scaled, then rotated, then turned by its yaw, and then moved.
 * @experimental
 */
export interface Actor {
    model: Model;
    position: Readonly<Vec3>;
    /** Degrees clockwise from above. At 0, glTF's front faces south. */
    yaw?: number;
    rotation?: Readonly<Quaternion>;
    scale?: number | Readonly<Vec3>;
    /** Linear red, green and blue, which multiply the base colour. */
    tint?: ArrayLike<number>;
    /** From model.createPose(); by default the rest pose. */
    pose?: Float32Array;
    /** Default true. */
    castShadows?: boolean;
}

/** A point light, or with a `coneAngle` a spot light. It casts no shadows. */
export interface Light {
    position: Readonly<Vec3>;
    /** sRGB from 0 to 1; default white. */
    color?: ArrayLike<number>;
    /** At 1, a white wall one metre away shows about as bright as at noon; default 10. */
    intensity?: number;
    /** Metres at which it has faded to nothing; default 20. */
    range?: number;
    /** Metres within which it grows no brighter; default 0.1. */
    radius?: number;
    /** Of the cone; default down. */
    direction?: Readonly<Vec3>;
    /** Degrees from the axis to the cone's edge; 180, the default, shines all round. */
    coneAngle?: number;
    /** The share of that angle over which the edge fades; default 0.3. */
    coneSoftness?: number;
}

/** @experimental */
export interface AnimateOptions {
    /** Default true; otherwise it stops at its ends. */
    loop?: boolean;
    /** 1, the default, replaces what the animation moves. Less mixes it with the pose, for cross-fades. */
    weight?: number;
}

/**
 * Numbers for each node of a pose: its translation, its rotation as a quaternion, and its scale.
 * @experimental
 */
export const JOINT_LENGTH = c.karst_joint.size / 4;

/** What a model needs of its renderer. */
export interface ModelOwner {
    readonly runtime: Runtime;
    add(model: Address): number;
    remove(id: number): void;
}

function readAll<T>(runtime: Runtime, type: CType<T, never>, first: Address, count: number): T[] {
    return Array.from({length: count}, (_, i) => type.read(runtime, first + i * type.size));
}

/**
 * A glTF model on a renderer's GPU, from renderer.loadModel().
 * @experimental
 */
export class Model {
    /** The names of the file's nodes, in its order, which is that of a pose. */
    readonly nodes: readonly string[];
    /** Durations are in seconds. */
    readonly animations: readonly {readonly name: string; readonly duration: number}[];
    readonly #owner: ModelOwner;
    readonly #restPose: Float32Array;
    readonly #id: number;
    #address: Address;

    /** @internal */
    constructor(owner: ModelOwner, {text, buffers, images}: GltfFile) {
        const {runtime} = (this.#owner = owner);
        this.#address = c.web_actor_model_read(
            runtime,
            text,
            text.length,
            buffers.map((data) => ({data: data as unknown as Address, size: data.length})),
            images.map(({width, height, pixels} = {width: 0, height: 0, pixels: new Uint8Array()}) => ({
                ...{width, height, pixels},
                channels: 4,
                type: c.KARST_PIXEL_U8,
            })),
        );
        try {
            this.#id = owner.add(this.#address);
        } catch (thrown) {
            c.karst_actor_model_destroy(runtime, this.#address);
            throw thrown;
        }
        const {nodes, nodeCount, animations, animationCount, restPose} = c.karst_actor_model.read(
            runtime,
            this.#address,
        );
        this.nodes = readAll(runtime, c.karst_actor_node, nodes, nodeCount).map(({name}) => runtime.text(name));
        this.animations = readAll(runtime, c.karst_animation, animations, animationCount).map(({name, duration}) => ({
            name: runtime.text(name),
            duration,
        }));
        this.#restPose = new Float32Array(runtime.bytes.buffer, restPose, nodeCount * JOINT_LENGTH).slice();
    }

    /** A copy of the rest pose, in glTF's own axes: JOINT_LENGTH numbers for each node. */
    createPose(): Float32Array {
        return this.#restPose.slice();
    }

    /** Blends an animation, by name or index, into a pose. */
    animate(pose: Float32Array, animation: string | number, seconds: number, options: AnimateOptions = {}): void {
        const {runtime} = this.#owner;
        this.idFor(this.#owner, pose);
        const index =
            typeof animation === 'number' ? animation : this.animations.findIndex(({name}) => name === animation);
        if (!this.animations[index]) {
            const known = this.animations.map(({name}) => `"${name}"`).join(', ') || 'none';
            throw new KarstError(CODE.argument, `the model has no animation "${animation}"; it has ${known}`);
        }
        runtime.withTemporaries(() => {
            const joints = runtime.temporary(pose);
            const {loop = true, weight = 1} = options;
            c.karst_actor_model_animate(runtime, this.#address, index, seconds, loop, weight, joints);
            pose.set(new Float32Array(runtime.bytes.buffer, joints, pose.length));
        });
    }

    /** Frees its memory at once. Disposing of its renderer does too. */
    dispose(): void {
        if (this.#address) {
            this.#owner.remove(this.#id);
            c.karst_actor_model_destroy(this.#owner.runtime, this.#address);
            this.#address = 0;
        }
    }

    /** @internal Throws unless it can be drawn by that renderer in that pose. */
    idFor(owner: ModelOwner, pose?: Float32Array): number {
        if (!this.#address) {
            throw new KarstError(CODE.disposed, 'the model, or its renderer, has been disposed of');
        }
        if (owner !== this.#owner) {
            throw new KarstError(CODE.argument, "the model is another renderer's; load it with this one");
        }
        if (pose && !(pose instanceof Float32Array && pose.length === this.#restPose.length)) {
            throw new KarstError(CODE.argument, "the pose does not fit the model; start from the model's createPose()");
        }
        return this.#id;
    }
}

/** These two write C's arrays as temporaries of the runtime. */
export function lendActors(owner: ModelOwner, actors: readonly Actor[]): Address {
    const {runtime} = owner;
    const first = runtime.temporary(actors.length * c.karst_actor.size);
    actors.forEach(({model, position, yaw, rotation, scale = 1, tint, pose, castShadows}, i) => {
        c.karst_actor.write(runtime, first + i * c.karst_actor.size, {
            model: model.idFor(owner, pose),
            scale: typeof scale === 'number' ? vec3(scale, scale, scale) : scale,
            position,
            yaw,
            rotation: rotation && [rotation.x, rotation.y, rotation.z, rotation.w],
            tint,
            pose,
            castShadows,
        });
    });
    return first;
}

export function lendLights(runtime: Runtime, lights: readonly Light[]): Address {
    const first = runtime.temporary(lights.length * c.karst_light.size);
    lights.forEach((light, i) => {
        c.karst_light.write(runtime, first + i * c.karst_light.size, light);
    });
    return first;
}
