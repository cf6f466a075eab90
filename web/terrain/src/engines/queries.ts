/** The terrain's queries and edits, asked and answered in an engine's scene. */
import type {Hit} from '../terrain/queries.js';
import type {Instances, ScatterQuery} from '../terrain/scatter.js';
import type {Terrain} from '../terrain/terrain.js';
import {vec3, type Range, type Vec3} from '../types.js';
import type {Focus} from '../terrain/world.js';
import {sceneBatches, type SceneBatches} from './batches.js';
import {sceneColliders, type SceneColliders} from './colliders.js';
import {sceneEdits, type SceneEdits} from './edits.js';
import {sceneGrids, type ScenePlace, type SceneGrids} from './grids.js';
import type {SceneObjects} from './objects.js';
import type {ScenePhysics, ScenePhysicsOptions} from './physics.js';
import {castInScene, raysInScene, type Rays} from './rays.js';
import {boxAround, type SceneSpace} from './space.js';

type AtPlaces = 'heightAt' | 'normalAt' | 'slopeAt' | 'holeAt' | 'layerAt' | 'weightsAt' | 'waterAt';
type AtPoints = 'floorAt' | 'solidAt' | 'surfaceWeightsAt' | 'underWater';

/** As the terrain's own. Those that take a place on the map need a node that is not tilted. */
export interface SceneQueries
    extends
        Pick<Terrain, AtPlaces | AtPoints | 'raycastWater' | 'bounds'>,
        Rays<Hit>,
        SceneBatches,
        SceneEdits,
        SceneGrids,
        SceneColliders {
    /** Under a node that is turned, it is of the terrain's own rectangle around this one. */
    heightRange(x0: number, z0: number, x1: number, z1: number, out?: Range): Range;
    /** The instances of one entry, or of all, whose X and Z are from `min` up to `max`. */
    scatter(query?: {name?: string; min?: ScenePlace; max?: ScenePlace}): Instances;
    /** For a world: where the game needs full detail, besides around the camera. */
    setFocus(...focuses: Focus[]): void;
    /** For a world: updates until this rectangle is at full detail. Any other terrain has it already. */
    loadArea(x0: number, z0: number, x1: number, z1: number): Promise<boolean>;
    /** Fetches `karst-terrain/objects`. */
    createObjects(): Promise<SceneObjects>;
    /** Fetches `karst-terrain/physics`. Its focuses and shapes are in the scene's space, and follow the node. */
    createPhysics<Body>(options: ScenePhysicsOptions<Body>): Promise<ScenePhysics>;
}

const point = vec3();

/** West, south, east and north of the terrain's rectangle around one of the scene. */
function rectangle(space: SceneSpace, min: ScenePlace, max: ScenePlace): [number, number, number, number] {
    const box = {min: vec3(min.x, 0, min.z), max: vec3(max.x, 0, max.z)};
    const around = boxAround(box, (corner) => space.upright().toTerrain(corner));
    return [around.min.x, around.min.z, around.max.x, around.max.z];
}

function scatterInScene(
    terrain: Terrain,
    space: SceneSpace,
    query: ScatterQuery,
    min: ScenePlace,
    max: ScenePlace,
): Instances {
    // A margin keeps those on a side that is in here, and out in the terrain's own axes.
    const [west, south, east, north] = rectangle(space, {x: min.x - 1, z: min.z - 1}, {x: max.x + 1, z: max.z + 1});
    const all = terrain.scatter({...query, west, south, east, north});
    const read = (numbers: Float64Array, i: number) => vec3(numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]);
    let count = 0;
    for (let i = 0; i < all.count; i++) {
        const {x, y, z} = space.toScene(read(all.positions, i));
        if (x >= min.x && x < max.x && z >= min.z && z < max.z) {
            const up = space.normalToScene(read(all.ups, i));
            all.positions.set([x, y, z], 3 * count);
            all.ups.set([up.x, up.y, up.z], 3 * count);
            all.yaws[count] = space.yawToScene(all.yaws[i] as number);
            all.scales[count] = (all.scales[i] as number) * space.heightScale;
            all.ids[count] = all.ids[i] as bigint;
            all.entries[count++] = all.entries[i] as number;
        }
    }
    return {
        count,
        positions: all.positions.subarray(0, 3 * count),
        ups: all.ups.subarray(0, 3 * count),
        yaws: all.yaws.subarray(0, count),
        scales: all.scales.subarray(0, count),
        ids: all.ids.subarray(0, count),
        entries: all.entries.subarray(0, count),
    };
}

/** Its members need no `this`, so an adapter can take them as its own. */
export function sceneQueries(terrain: Terrain, space: SceneSpace): SceneQueries {
    /** Leaves the terrain's own place in `point`. */
    const locate = (x: number, z: number): void => {
        point.x = x;
        point.y = 0;
        point.z = z;
        space.upright().toTerrain(point, point);
    };
    const normalAt = (x: number, z: number, out = vec3()): Vec3 => {
        locate(x, z);
        return space.normalToScene(terrain.normalAt(point.x, point.z, out));
    };
    const bounds = () => boxAround(terrain.bounds(), (corner) => space.toScene(corner));
    const queries: Omit<SceneQueries, keyof SceneBatches> = {
        ...raysInScene<Hit>(space, terrain),
        ...sceneEdits(terrain, space),
        ...sceneGrids(terrain, space),
        ...sceneColliders(terrain, space),
        raycastWater: castInScene<Hit>(space, terrain.raycastWater.bind(terrain)),
        normalAt,
        bounds,
        heightAt(x, z) {
            locate(x, z);
            return space.heightToScene(terrain.heightAt(point.x, point.z));
        },
        slopeAt(x, z) {
            locate(x, z);
            return space.isUniform
                ? terrain.slopeAt(point.x, point.z)
                : (Math.acos(normalAt(x, z, point).y) * 180) / Math.PI;
        },
        holeAt(x, z) {
            locate(x, z);
            return terrain.holeAt(point.x, point.z);
        },
        layerAt(x, z) {
            locate(x, z);
            return terrain.layerAt(point.x, point.z);
        },
        weightsAt(x, z, out) {
            locate(x, z);
            return terrain.weightsAt(point.x, point.z, out);
        },
        waterAt(x, z, out) {
            locate(x, z);
            const water = terrain.waterAt(point.x, point.z, out);
            if (water) {
                water.level = space.heightToScene(water.level);
                water.depth *= space.heightScale;
                point.x = water.flow.x;
                point.y = 0;
                point.z = water.flow.z;
                water.flow.x = space.directionToScene(point, point).x;
                water.flow.z = point.z;
            }
            return water;
        },
        heightRange(x0, z0, x1, z1, out) {
            const range = terrain.heightRange(...rectangle(space, {x: x0, z: z0}, {x: x1, z: z1}), out);
            range.low = space.heightToScene(range.low);
            range.high = space.heightToScene(range.high);
            return range;
        },
        floorAt: (given) => space.upright().heightToScene(terrain.floorAt(space.toTerrain(given, point))),
        solidAt: (given) => terrain.solidAt(space.toTerrain(given, point)),
        underWater: (given) => terrain.underWater(space.toTerrain(given, point)),
        surfaceWeightsAt: (given, out) => terrain.surfaceWeightsAt(space.toTerrain(given, point), out),
        scatter({min, max, ...query} = {}) {
            const all = bounds();
            const low = {x: Math.max(min?.x ?? -Infinity, all.min.x), z: Math.max(min?.z ?? -Infinity, all.min.z)};
            const high = {
                x: Math.min(max?.x ?? Infinity, all.max.x + 1),
                z: Math.min(max?.z ?? Infinity, all.max.z + 1),
            };
            return scatterInScene(terrain, space, query, low, high);
        },
        setFocus(...focuses) {
            const convert = ({position, radius}: Focus) => ({
                position: space.toTerrain(position),
                radius: radius / space.levelScale,
            });
            terrain.world?.setFocus(...focuses.map(convert));
        },
        loadArea: async (x0, z0, x1, z1) =>
            (await terrain.world?.loadArea(...rectangle(space, {x: x0, z: z0}, {x: x1, z: z1}))) ?? true,
        createObjects: async () => (await import('./objects.js')).createSceneObjects(terrain, space),
        createPhysics: async (options) => (await import('./physics.js')).createScenePhysics(terrain, space, options),
    };
    return {...queries, ...sceneBatches(terrain, space)};
}
