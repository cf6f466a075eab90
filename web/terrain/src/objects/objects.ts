/** Trees and rocks as solid things, with the answers of include/karst/objects.h. */
import {CODE, KarstError} from '../error.js';
import {fetchFiles} from '../load/files.js';
import {compile} from '../platform/fetching.js';
import {modelConverter} from '../render/model_converter.js';
import {castRays, MOST_RAYS, requireRoom, testLines, type RayResults} from '../terrain/batches.js';
import {conventionBits} from '../terrain/conventions.js';
import {describeCollider, type ColliderOptions} from '../terrain/geometry.js';
import type {History} from '../terrain/history.js';
import {createHit, getHit, putRay, putShape, type Hit, type SweptShape} from '../terrain/queries.js';
import type {ScatterQuery} from '../terrain/scatter.js';
import type {Terrain} from '../terrain/terrain.js';
import {vec3, type Floats, type Quaternion, type Vec3} from '../types.js';
import * as c from '../wasm/bindings.js';
import {loadLibrary} from '../wasm/library.js';
import {u32, u64, type Address} from '../wasm/marshal.js';
import {Character, type CharacterOptions} from './character.js';

/** Names one instance of a scatter entry. */
export interface ScatterObject {
    readonly name: string;
    readonly id: bigint;
    /** Its index in `terrain.scatterNames`, which tells entries of one name apart. */
    readonly entry?: number;
}

/** An instance, and where it stands in world space. */
export interface PlacedObject extends ScatterObject {
    position: Vec3;
    /** Straight up, or the ground's normal when its entry is aligned to that. */
    up: Vec3;
    /** Degrees clockwise from above. */
    yaw: number;
    scale: number;
}

/** Where raycastBatch() writes. Only `distances` is needed. */
export interface ObjectRayResults extends RayResults {
    /** One a ray: an index in `terrain.scatterNames`, or -1 for the ground and for a miss. */
    entries?: Int8Array;
    ids?: BigUint64Array;
}

export interface ObjectHit extends Hit {
    /** null for the ground. */
    object: ScatterObject | null;
}

/** Makes a hit to pass as `out`. Only a hit on an object then makes garbage. */
export function createObjectHit(): ObjectHit {
    return {...createHit(), object: null};
}

export interface Placement {
    /** In world space. Without a `y` it stands on the ground, and rides on it. */
    position: {readonly x: number; readonly y?: number; readonly z: number};
    /** Degrees clockwise from above. */
    yaw?: number;
    /** Default 1. */
    scale?: number;
}

/** Metres at a scale of 1. A capsule lies along its own Y, and is twice `halfHeight + radius` long. */
export type ObjectShape =
    | {kind: 'capsule'; radius: number; halfHeight: number}
    | {kind: 'hull' | 'mesh'; positions: Float32Array; indices: Uint32Array};

/** Scale the shape, turn it, and move it. */
export interface ObjectCollider extends ScatterObject {
    /** The same object for all of an entry's instances in one list. */
    shape: ObjectShape;
    position: Vec3;
    rotation: Quaternion;
    scale: number;
}

const OBJECT = c.karst_object.at;

/** Queries see the ground too, and follow commits by themselves. Edits only queue: call `terrain.commit()`. */
export class Objects {
    #objects: Address;
    /** Room for the objects that one piece of a batch of rays hits. */
    #found: Address = 0;
    readonly #names: readonly string[];

    /** @internal */
    constructor(readonly terrain: Terrain) {
        const {runtime, terrain: ground, document} = terrain.loaded;
        this.#names = terrain.scatterNames;
        this.#objects = c.karst_objects_create(runtime, ground, c.karst_document_get_info(runtime, document).scatter);
    }

    /** @internal The karst_objects, or 0 once they are disposed of. */
    get address(): Address {
        return this.#objects;
    }

    raycast(
        origin: Readonly<Vec3>,
        direction: Readonly<Vec3>,
        maxDistance = Infinity,
        out?: ObjectHit,
    ): ObjectHit | null {
        const objects = this.#updated();
        const {runtime} = this.terrain.loaded;
        const hit = putRay(runtime, origin, direction, maxDistance);
        const found = runtime.core.karst_objects_raycast(objects, runtime.scratch, hit, hit + c.karst_hit.size);
        return found ? this.#getHit(hit, out) : null;
    }

    sweep(
        shape: SweptShape,
        origin: Readonly<Vec3>,
        direction: Readonly<Vec3>,
        maxDistance = Infinity,
        out?: ObjectHit,
    ): ObjectHit | null {
        const objects = this.#updated();
        const {runtime} = this.terrain.loaded;
        const capsule = putRay(runtime, origin, direction, maxDistance);
        const hit = putShape(runtime, capsule, shape);
        const found = runtime.core.karst_objects_sweep(objects, runtime.scratch, capsule, hit, hit + c.karst_hit.size);
        return found ? this.#getHit(hit, out) : null;
    }

    /** True when neither the ground nor an object touches the segment. */
    lineOfSight(from: Readonly<Vec3>, to: Readonly<Vec3>): boolean {
        const objects = this.#updated();
        const {runtime} = this.terrain.loaded;
        const start = runtime.putVec3(runtime.scratch, from);
        return (
            runtime.core.karst_objects_line_of_sight(objects, start, runtime.putVec3(start + c.karst_vec3.size, to)) !==
            0
        );
    }

    /** As the terrain's own, which has the layout of `rays`. Returns the number of hits. */
    raycastBatch(rays: Floats, out: ObjectRayResults): number {
        const objects = this.#updated();
        const {runtime} = this.terrain.loaded;
        const {entries, ids} = out;
        requireRoom(entries, Math.floor(rays.length / 7));
        requireRoom(ids, Math.floor(rays.length / 7));
        const found = (this.#found ||= runtime.allocate(MOST_RAYS * c.karst_object.size));
        let done = 0;
        const cast = (_: Address, piece: Address, count: number, hits: Address): number => {
            const hitCount = runtime.core.karst_objects_raycast_batch(objects, piece, count, hits, found);
            for (let at = found; at < found + count * c.karst_object.size; at += c.karst_object.size, done++) {
                if (entries) {
                    entries[done] = runtime.view.getInt32(at + OBJECT.entry, true);
                }
                if (ids) {
                    ids[done] = runtime.view.getBigUint64(at + OBJECT.id, true);
                }
            }
            return hitCount;
        };
        return castRays(runtime, objects, cast, rays, out);
    }

    /** As the terrain's own. Returns the number of clear lines. */
    lineOfSightBatch(from: Floats, to: Floats, clear: Uint8Array): number {
        const {runtime} = this.terrain.loaded;
        return testLines(runtime, this.#updated(), runtime.core.karst_objects_line_of_sight_batch, from, to, clear);
    }

    /** What `terrain.scatter()` finds, as plain objects, which remove() takes. For many thousands, use its arrays. */
    list(query?: ScatterQuery): PlacedObject[] {
        const {count, entries, ids, positions, ups, yaws, scales} = this.terrain.scatter(query);
        const vector = (numbers: Floats, i: number) => vec3(numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]);
        return Array.from({length: count}, (_, i) => ({
            name: this.#names[entries[i] as number] ?? '',
            id: ids[i] as bigint,
            entry: entries[i] as number,
            position: vector(positions, i),
            up: vector(ups, i),
            yaw: yaws[i] as number,
            scale: scales[i] as number,
        }));
    }

    createCharacter(options: CharacterOptions = {}): Character {
        return new Character(this.terrain, () => this.#updated(), options);
    }

    /** An id that the entry lacks is KST-0805. With a `history`, each edit is part of its stroke. */
    remove(object: ScatterObject, history?: History): void {
        c.karst_scatter_remove(...this.#editing(object, history), object.id);
    }

    /** Brings back an instance that was removed. */
    restore(object: ScatterObject, history?: History): void {
        c.karst_scatter_restore(...this.#editing(object, history), object.id);
    }

    /** Adds an instance to the first entry with this name. It makes no room for itself. */
    place(name: string, {position: {x, y, z}, yaw, scale}: Placement, history?: History): ScatterObject {
        const {runtime} = this.terrain.loaded;
        const editing = this.#editing({name}, history);
        const desc = {position: {x, y: y ?? 0, z}, onGround: y === undefined, yaw, scale};
        c.karst_scatter_place(...editing, desc, runtime.scratch);
        return {name, id: u64.read(runtime, runtime.scratch), entry: editing[4]};
    }

    /** Those that stand on the ground that `terrain.collider()` gives for the same options, in the same space. */
    colliders(options: ColliderOptions = {}): ObjectCollider[] {
        const objects = this.#updated();
        const {runtime} = this.terrain.loaded;
        const desc = describeCollider(options);
        c.karst_objects_colliders(runtime, objects, desc, 0, 0, runtime.scratch);
        const count = u32.read(runtime, runtime.scratch);
        const shapes: (ObjectShape | undefined)[] = [];
        return runtime.withTemporaries(() => {
            const list = runtime.temporary(count * c.karst_object_collider.size);
            c.karst_objects_colliders(runtime, objects, desc, list, count, runtime.scratch);
            return Array.from({length: count}, (_, i) => {
                const {object, position, rotation, scale} = c.karst_object_collider.read(
                    runtime,
                    list + i * c.karst_object_collider.size,
                );
                const [x = 0, y = 0, z = 0, w = 1] = rotation;
                const shape = (shapes[object.entry] ??= this.#readShape(object.entry, conventionBits(options)));
                return {
                    ...object,
                    name: this.#names[object.entry] ?? '',
                    shape,
                    position,
                    rotation: {x, y, z, w},
                    scale,
                };
            });
        });
    }

    /** Frees its memory. Disposing of the terrain does so too. */
    dispose(): void {
        if (this.terrain.isLoaded) {
            this.terrain.loaded.runtime.core.karst_objects_destroy(this.#objects);
            this.terrain.loaded.runtime.core.free(this.#found);
        }
        this.#objects = this.#found = 0;
    }

    #updated(): Address {
        if (!this.#objects) {
            throw new KarstError(CODE.disposed, 'the objects have been disposed of');
        }
        const {runtime} = this.terrain.loaded;
        runtime.check(runtime.core.karst_objects_update(this.#objects, runtime.error));
        return this.#objects;
    }

    /** The arguments that every edit starts with. */
    #editing({name, entry = this.#names.indexOf(name)}: Omit<ScatterObject, 'id'>, history: History | undefined) {
        const {runtime, terrain} = this.terrain.loaded;
        if (this.#names[entry] !== name) {
            throw new KarstError(
                CODE.argument,
                `there is no scatter entry "${name}" among [${this.#names.join(', ')}]`,
            );
        }
        const scatter = runtime.core.karst_objects_get_scatter(this.#updated());
        return [runtime, scatter, terrain, history?.address ?? 0, entry] as const;
    }

    /** The karst_object follows the hit. */
    #getHit(hit: Address, out = createObjectHit()): ObjectHit {
        const {runtime} = this.terrain.loaded;
        const entry = runtime.view.getInt32(hit + c.karst_hit.size + OBJECT.entry, true);
        getHit(runtime, hit, out);
        out.object =
            entry < 0
                ? null
                : {name: this.#names[entry] ?? '', id: u64.read(runtime, hit + c.karst_hit.size + OBJECT.id), entry};
        return out;
    }

    #readShape(entry: number, conventions: number): ObjectShape {
        const {runtime} = this.terrain.loaded;
        const shape = c.karst_objects_get_shape(runtime, this.#objects, entry, conventions);
        return shape.kind === c.KARST_SHAPE_CAPSULE
            ? {kind: 'capsule', radius: shape.radius, halfHeight: shape.halfHeight}
            : {
                  kind: shape.kind === c.KARST_SHAPE_HULL ? 'hull' : 'mesh',
                  positions: new Float32Array(runtime.copyOut(shape.positions, 12 * shape.vertexCount)),
                  indices: new Uint32Array(runtime.copyOut(shape.indices, 12 * shape.triangleCount)),
              };
    }
}

/** Fetches the code, and any `.glb` that the document scatters, as its collider comes from that. */
export async function createObjects(terrain: Terrain): Promise<Objects> {
    const {runtime, document, source} = terrain.loaded;
    await Promise.all([
        compile(new URL('../wasm/objects.wasm', import.meta.url)).then((module) => loadLibrary(runtime, module)),
        fetchFiles(runtime, document, 'models', source, modelConverter(runtime)),
    ]);
    return new Objects(terrain);
}
