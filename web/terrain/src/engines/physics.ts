/** The colliders of `karst-terrain/physics`, in an engine's scene. They follow the terrain's node too. */
import {createPhysics, type Physics, type PhysicsOptions} from '../physics/physics.js';
import type {PhysicsShape, ShapePose} from '../physics/shapes.js';
import type {Terrain} from '../terrain/terrain.js';
import {vec3, type Box, type Vec3} from '../types.js';
import type {Focus} from '../terrain/world.js';
import {mapPose, stretched} from './colliders.js';
import type {SceneObjects} from './objects.js';
import {boxAround, type SceneSpace} from './space.js';

export interface ScenePhysicsOptions<Body> extends Omit<PhysicsOptions<Body>, 'rightHanded' | 'objects'> {
    /** The terrain's trees and rocks. Without them there is only the ground. */
    objects?: SceneObjects | undefined;
}

export type ScenePhysics = Pick<Physics, 'update' | 'covers' | 'dispose'>;

/** A shape as the terrain has it, and what the engine has for it. */
interface Placed<Body> {
    shape: PhysicsShape;
    body: Body;
    bounds: Box;
    /** The node's, when the body was made. */
    scale: number;
}

/** A node's scale wavers by less than this share as it turns. */
const SAME_SCALE = 1e-6;

function scaled(shape: PhysicsShape, scale: number): PhysicsShape {
    switch (shape.kind) {
        case 'heightfield':
            return {...shape, scale: stretched(shape.scale, vec3(scale, scale, scale))};
        case 'capsule':
            return {...shape, radius: shape.radius * scale, halfHeight: shape.halfHeight * scale};
        default:
            return {...shape, positions: shape.positions.map((metres) => metres * scale)};
    }
}

class FollowingPhysics<Body> implements ScenePhysics {
    #physics!: Physics;
    readonly #placed = new Set<Placed<Body>>();
    /** Of the space, when the shapes were placed. */
    #version = -1;
    readonly #focuses: {position: Vec3; radius: number}[] = [];
    readonly #point = vec3();

    constructor(
        private readonly space: SceneSpace,
        private readonly options: ScenePhysicsOptions<Body>,
    ) {}

    async open(terrain: Terrain): Promise<this> {
        const {options} = this;
        this.#physics = await createPhysics<Placed<Body>>(terrain, {
            ...options,
            objects: options.objects?.objects,
            rightHanded: this.space.rightHanded,
            add: (shape) => this.#add({shape}),
            move: (placed, pose) => {
                Object.assign(placed.shape, pose);
                this.#move(placed);
            },
            remove: (placed) => {
                this.#remove(placed);
            },
        });
        return this;
    }

    update(focuses: readonly Focus[]): void {
        const space = this.space.rigid();
        this.#focuses.length = focuses.length;
        for (let i = 0; i < focuses.length; i++) {
            const [given, own] = [focuses[i] as Focus, (this.#focuses[i] ??= {position: vec3(), radius: 0})];
            this.#mirror(space.toTerrain(given.position, own.position));
            own.radius = given.radius / space.heightScale;
        }
        for (const placed of this.#version === space.version ? [] : [...this.#placed]) {
            if (Math.abs(placed.scale / space.heightScale - 1) < SAME_SCALE) {
                this.#move(placed);
            } else {
                this.#remove(placed);
                this.#add(placed);
            }
        }
        this.#version = space.version;
        this.#physics.update(this.#focuses);
    }

    covers(x: number, z: number): boolean {
        const point = this.#point;
        point.x = x;
        point.y = 0;
        point.z = z;
        this.#mirror(this.space.upright().toTerrain(point, point));
        return this.#physics.covers(point.x, point.z) && this.#version === this.space.version;
    }

    dispose(): void {
        this.#physics.dispose();
    }

    /** In place, between Karst's axes and the engine's. */
    #mirror(point: Vec3): Vec3 {
        point.z *= this.space.rightHanded ? -1 : 1;
        return point;
    }

    #poseOf(shape: PhysicsShape): ShapePose {
        const toScene = (point: Readonly<Vec3>) => this.space.toScene(this.#mirror({...point}));
        const {position, rotation} = mapPose(shape, toScene);
        return {position, rotation, bounds: boxAround(shape.bounds, toScene)};
    }

    #add(given: Pick<Placed<Body>, 'shape'>): Placed<Body> {
        const [scale, pose] = [this.space.heightScale, this.#poseOf(given.shape)];
        const body = this.options.add({...scaled(given.shape, scale), ...pose});
        const placed = Object.assign(given, {body, bounds: pose.bounds, scale});
        this.#placed.add(placed);
        return placed;
    }

    #move(placed: Placed<Body>): void {
        if (this.#placed.has(placed)) {
            const pose = this.#poseOf(placed.shape);
            placed.bounds = pose.bounds;
            this.options.move(placed.body, pose);
        }
    }

    #remove(placed: Placed<Body>): void {
        if (this.#placed.delete(placed)) {
            this.options.remove(placed.body, placed.bounds);
        }
    }
}

export function createScenePhysics<Body>(
    terrain: Terrain,
    space: SceneSpace,
    options: ScenePhysicsOptions<Body>,
): Promise<ScenePhysics> {
    return new FollowingPhysics(space, options).open(terrain);
}
