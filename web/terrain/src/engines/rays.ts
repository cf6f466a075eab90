/** Rays and sweeps in an engine's scene, against the ground alone or with its objects. */
import type {Hit, SweptShape} from '../terrain/queries.js';
import {vec3, type Vec3} from '../types.js';
import type {SceneSpace} from './space.js';

export type Cast<H> = (origin: Readonly<Vec3>, direction: Readonly<Vec3>, maxDistance?: number, out?: H) => H | null;

export interface Rays<H> {
    raycast: Cast<H>;
    sweep: (shape: SweptShape, ...ray: Parameters<Cast<H>>) => H | null;
    lineOfSight: (from: Readonly<Vec3>, to: Readonly<Vec3>) => boolean;
}

const [start, end] = [vec3(), vec3()];
const swept = {radius: 0, halfAxis: vec3()};
const STILL = vec3();

const lengthOf = ({x, y, z}: Readonly<Vec3>) => Math.sqrt(x * x + y * y + z * z);

/** Fills and returns one object that all calls share. */
export function shapeToTerrain(space: SceneSpace, {radius, halfAxis = STILL}: SweptShape): SweptShape {
    swept.radius = radius / space.uniform().heightScale;
    space.directionToTerrain(halfAxis, swept.halfAxis);
    return swept;
}

export function castInScene<H extends Hit>(space: SceneSpace, cast: Cast<H>): Cast<H> {
    return (origin, direction, maxDistance = Infinity, out) => {
        space.toTerrain(origin, start);
        const stretch = lengthOf(space.directionToTerrain(direction, end)) / lengthOf(direction) || 1;
        const hit = cast(start, end, maxDistance * stretch, out);
        if (hit) {
            hit.distance /= stretch;
            space.toScene(hit.point, hit.point);
            space.normalToScene(hit.normal);
        }
        return hit;
    };
}

export function raysInScene<H extends Hit>(space: SceneSpace, target: Rays<H>): Rays<H> {
    const sweep = castInScene<H>(space, target.sweep.bind(target, swept));
    return {
        raycast: castInScene(space, target.raycast.bind(target)),
        sweep(shape, origin, direction, maxDistance, out) {
            shapeToTerrain(space, shape);
            return sweep(origin, direction, maxDistance, out);
        },
        lineOfSight: (from, to) => target.lineOfSight(space.toTerrain(from, start), space.toTerrain(to, end)),
    };
}
