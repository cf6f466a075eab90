/** The terrain's batches of queries, in an engine's scene. */
import type {RayResults} from '../terrain/batches.js';
import type {Terrain} from '../terrain/terrain.js';
import {vec3, type Floats, type Vec3} from '../types.js';
import {shapeToTerrain} from './rays.js';
import type {SceneSpace} from './space.js';

export type SceneBatches = Pick<Terrain, Extract<keyof Terrain, `${string}Batch`>>;

const vector = vec3();

/** Changes a vector in each group of `stride` numbers, from `first` up to `end`. With two axes it has no Y. */
function change(numbers: Floats, axes: 2 | 3, first: number, stride: number, end: number, work: (v: Vec3) => void) {
    for (let i = first; i + axes <= end; i += stride) {
        vector.x = numbers[i] as number;
        vector.y = axes === 3 ? (numbers[i + 1] as number) : 0;
        vector.z = numbers[i + axes - 1] as number;
        work(vector);
        numbers[i] = vector.x;
        numbers[i + 1] = vector.y;
        numbers[i + axes - 1] = vector.z;
    }
}

/** Each makes one copy of its input. */
export function sceneBatches(terrain: Terrain, space: SceneSpace): SceneBatches {
    const toTerrain = (given: Floats, axes: 2 | 3, stride: number = axes): Float64Array => {
        const copy = new Float64Array(given);
        const checked = axes === 2 ? space.upright() : space.follow();
        change(copy, axes, 0, stride, copy.length, (point) => checked.toTerrain(point, point));
        return copy;
    };
    const heightsToScene = <T extends Floats>(heights: T, count: number): T => {
        for (let i = 0; i < count; i++) {
            heights[i] = space.heightToScene(heights[i] as number);
        }
        return heights;
    };
    const normalAtBatch = <T extends Floats>(points: Floats, out: T): T => {
        terrain.normalAtBatch(toTerrain(points, 2), out);
        change(out, 3, 0, 3, 1.5 * points.length, (normal) => space.normalToScene(normal));
        return out;
    };
    const castAll = (given: Floats, out: RayResults, cast: (rays: Float64Array) => number): number => {
        const rays = toTerrain(given, 3, 7);
        change(rays, 3, 3, 7, rays.length, (direction) => space.directionToTerrain(direction, direction));
        const lengthAt = (numbers: Floats, i: number) =>
            Math.hypot(numbers[i] as number, numbers[i + 1] as number, numbers[i + 2] as number);
        const stretchOf = (ray: number) => lengthAt(rays, 7 * ray + 3) / lengthAt(given, 7 * ray + 3) || 1;
        for (let ray = 0; 7 * ray < rays.length; ray++) {
            rays[7 * ray + 6] = (rays[7 * ray + 6] as number) * stretchOf(ray);
        }
        const hitCount = cast(rays);
        const {distances, points, normals} = out;
        const pointToScene = (point: Vec3) => space.toScene(point, point);
        const normalToScene = (normal: Vec3) => space.normalToScene(normal);
        for (let ray = 0; 7 * ray < rays.length; ray++) {
            distances[ray] = (distances[ray] as number) / stretchOf(ray);
            if (points && distances[ray] !== Infinity) {
                change(points, 3, 3 * ray, 3, 3 * ray + 3, pointToScene);
            }
            if (normals && distances[ray] !== Infinity) {
                change(normals, 3, 3 * ray, 3, 3 * ray + 3, normalToScene);
            }
        }
        return hitCount;
    };
    return {
        normalAtBatch,
        heightAtBatch: (points, out) =>
            heightsToScene(terrain.heightAtBatch(toTerrain(points, 2), out), points.length / 2),
        slopeAtBatch(points, out) {
            terrain.slopeAtBatch(toTerrain(points, 2), out);
            const normals = space.isUniform ? [] : normalAtBatch(points, new Float64Array(1.5 * points.length));
            for (let i = 0; 3 * i < normals.length; i++) {
                out[i] = (Math.acos(normals[3 * i + 1] as number) * 180) / Math.PI;
            }
            return out;
        },
        holeAtBatch: (points, out) => terrain.holeAtBatch(toTerrain(points, 2), out),
        layerAtBatch: (points, out) => terrain.layerAtBatch(toTerrain(points, 2), out),
        weightsAtBatch: (points, out) => terrain.weightsAtBatch(toTerrain(points, 2), out),
        floorAtBatch(points, out) {
            space.upright();
            return heightsToScene(terrain.floorAtBatch(toTerrain(points, 3), out), points.length / 3);
        },
        solidAtBatch: (points, out) => terrain.solidAtBatch(toTerrain(points, 3), out),
        surfaceWeightsAtBatch: (points, out) => terrain.surfaceWeightsAtBatch(toTerrain(points, 3), out),
        lineOfSightBatch: (from, to, clear) => terrain.lineOfSightBatch(toTerrain(from, 3), toTerrain(to, 3), clear),
        waterAtBatch(points, out) {
            const wetCount = terrain.waterAtBatch(toTerrain(points, 2), out);
            const {depths, levels, flows} = out;
            for (let i = 0; 2 * i < points.length; i++) {
                if (levels && (depths[i] as number) > 0) {
                    levels[i] = space.heightToScene(levels[i] as number);
                }
                depths[i] = (depths[i] as number) * space.heightScale;
            }
            if (flows) {
                change(flows, 2, 0, 2, points.length, (flow) => space.directionToScene(flow, flow));
            }
            return wetCount;
        },
        raycastBatch: (given, out) => castAll(given, out, (rays) => terrain.raycastBatch(rays, out)),
        sweepBatch: (shape, given, out) =>
            castAll(given, out, (rays) => terrain.sweepBatch(shapeToTerrain(space, shape), rays, out)),
    };
}
