/** Colliders that follow a game: include/karst/physics.h, with its changes told through callbacks. */
import {CODE, KarstError} from '../error.js';
import type {Objects} from '../objects/objects.js';
import {compile} from '../platform/fetching.js';
import {conventionBits} from '../terrain/conventions.js';
import {engineNumber, type PhysicsEngine} from '../terrain/geometry.js';
import type {Terrain} from '../terrain/terrain.js';
import type {Box} from '../types.js';
import * as c from '../wasm/bindings.js';
import {loadLibrary} from '../wasm/library.js';
import {pointer, u32, type Address} from '../wasm/marshal.js';
import type {Focus} from '../terrain/world.js';
import {readPose, readShape, type PhysicsShape, type ShapePose} from './shapes.js';

/** A `Body` is whatever stands for a shape in your engine. */
export interface PhysicsOptions<Body> {
    engine: PhysicsEngine;
    /** North is -Z, as in three.js. It holds for the focuses and for covers() too. */
    rightHanded?: boolean;
    /** The terrain's trees and rocks, from createObjects(). Without them there is only the ground. */
    objects?: Objects | undefined;
    /** The ground comes in squares of so many cells a side, 16 to 1024; default 32. */
    squareSize?: number;
    add(shape: PhysicsShape): Body;
    /** The terrain's transform has changed, or the ground under an object has. */
    move(body: Body, pose: ShapePose): void;
    remove(body: Body, bounds: Box): void;
}

const FOCUS = c.karst_focus;
const CHANGES = c.karst_physics_changes.at;

export class Physics<Body = unknown> {
    #physics: Address;
    readonly #options: PhysicsOptions<Body>;
    /** By the address of the shape. */
    readonly #bodies = new Map<Address, Body>();
    readonly #life = new AbortController();

    /** @internal */
    constructor(
        readonly terrain: Terrain,
        options: PhysicsOptions<Body>,
    ) {
        const {runtime, terrain: ground} = terrain.loaded;
        if (options.objects && options.objects.terrain !== terrain) {
            throw new KarstError(CODE.argument, 'the objects belong to another terrain');
        }
        this.#options = options;
        this.#physics = c.karst_physics_create(runtime, ground, {
            engine: engineNumber(options.engine),
            conventions: conventionBits(options),
            squareSize: options.squareSize,
            objects: options.objects?.address,
        });
        terrain.life.addEventListener('abort', this.dispose.bind(this), {signal: this.#life.signal});
    }

    /**
     * Call it before each step of the engine. There are then shapes for everything within each focus's radius on the
     * map. It also pages a world in around the focuses. If a callback throws, the others are still called.
     */
    update(focuses: readonly Focus[]): void {
        this.#requireAlive();
        if (this.#options.objects?.address === 0) {
            throw new KarstError(CODE.disposed, 'the objects have been disposed of');
        }
        const {world} = this.terrain;
        if (world) {
            world.focusFor(this, this.#focusesOfWorld(focuses));
            world.update();
        }
        this.#follow(focuses);
    }

    /** Whether the shapes at a place are there, up to date and at full detail. Hold a body still until they are. */
    covers(x: number, z: number): boolean {
        this.#requireAlive();
        return this.terrain.loaded.runtime.core.karst_physics_covers(this.#physics, x, z) !== 0;
    }

    /** Removes every shape. Disposing of the terrain does so too, so keep the engine's world until then. */
    dispose(): void {
        if (this.#life.signal.aborted) {
            return;
        }
        this.#life.abort();
        this.terrain.world?.focusFor(this, []);
        try {
            this.#follow([]);
        } finally {
            this.terrain.loaded.runtime.core.karst_physics_destroy(this.#physics);
            this.#physics = 0;
        }
    }

    #requireAlive(): void {
        if (this.#life.signal.aborted) {
            throw new KarstError(CODE.disposed, 'the physics, or its terrain, has been disposed of');
        }
    }

    /** They lie below any ground, as a world gives less detail to a focus above it. */
    #focusesOfWorld(focuses: readonly Focus[]): Focus[] {
        const {info, transform} = this.terrain;
        const margin = 2 * Math.max(info.spacingX * transform.scale.x, info.spacingZ * transform.scale.z);
        return focuses.map(({position: {x, z}, radius}) => ({
            position: {x, y: -Number.MAX_VALUE, z: this.#options.rightHanded ? -z : z},
            radius: radius + margin,
        }));
    }

    /** It makes no garbage unless something has changed. */
    #follow(focuses: readonly Focus[]): void {
        const {runtime} = this.terrain.loaded;
        const list = runtime.allocate(focuses.length * FOCUS.size);
        try {
            for (let i = 0; i < focuses.length; i++) {
                const {position, radius} = focuses[i] as Focus;
                runtime.putVec3(list + i * FOCUS.size + FOCUS.at.position, position);
                runtime.view.setFloat64(list + i * FOCUS.size + FOCUS.at.radius, radius, true);
            }
            const {core, scratch, error} = runtime;
            runtime.check(core.karst_physics_update(this.#physics, list, focuses.length, scratch, error));
        } finally {
            runtime.core.free(list);
        }
        const changes = pointer.read(runtime, runtime.scratch);
        const count =
            u32.read(runtime, changes + CHANGES.removedCount) +
            u32.read(runtime, changes + CHANGES.addedCount) +
            u32.read(runtime, changes + CHANGES.movedCount);
        if (count > 0) {
            this.#tell(c.karst_physics_changes.read(runtime, changes));
        }
    }

    #tell(changes: c.karst_physics_changes): void {
        const {runtime} = this.terrain.loaded;
        const [options, bodies] = [this.#options, this.#bodies];
        const names = options.objects ? this.terrain.scatterNames : [];
        const failures: unknown[] = [];
        const forEach = (list: Address, count: number, tell: (shape: Address) => void) => {
            for (const shape of new Uint32Array(runtime.copyOut(list, pointer.size * count))) {
                try {
                    tell(shape);
                } catch (thrown) {
                    failures.push(thrown);
                }
            }
        };
        // A shape whose add() threw has no body.
        forEach(changes.removed, changes.removedCount, (shape) => {
            const body = bodies.get(shape) as Body;
            if (bodies.delete(shape)) {
                options.remove(body, readPose(runtime, shape).bounds);
            }
        });
        forEach(changes.added, changes.addedCount, (shape) => {
            bodies.set(shape, options.add(readShape(runtime, shape, names)));
        });
        forEach(changes.moved, changes.movedCount, (shape) => {
            if (bodies.has(shape)) {
                options.move(bodies.get(shape) as Body, readPose(runtime, shape));
            }
        });
        if (failures.length > 0) {
            throw failures[0];
        }
    }
}

/** Fetches the code. There are no shapes until the first update(). */
export async function createPhysics<Body>(terrain: Terrain, options: PhysicsOptions<Body>): Promise<Physics<Body>> {
    const {runtime} = terrain.loaded;
    await loadLibrary(runtime, await compile(new URL('../wasm/physics.wasm', import.meta.url)));
    return new Physics(terrain, options);
}
