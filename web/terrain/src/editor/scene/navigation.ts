/** Moving the camera by what it looks at. */
import {vec3} from '../../types.js';
import {
    bearingOf,
    distanceOnMap,
    lengthOf,
    plus,
    turned,
    type ItemShape,
    type Projection,
    type Spot,
} from './geometry.js';
import {shiftEye} from './pilot.js';
import type {Scene} from './scene.js';

const NEAREST_ZOOM = 2;

/** Metres to the ground at a spot, or about to the terrain when there is none. */
function reachAt({renderer, terrain}: Scene, {u, v}: Spot): number {
    return renderer.pick(u, v)?.distance ?? Math.min(lengthOf(renderer.camera.eye), terrain.info.width);
}

/** From above, and from the side that the camera is on. */
export function frameShape({renderer}: Scene, view: Projection, {centre, points, radius}: ItemShape): void {
    const reach = points.reduce(
        (most, point) => Math.max(most, distanceOnMap(point, centre)),
        Math.max(2 * radius, 10),
    );
    Object.assign(renderer.camera, {
        eye: plus(centre, turned(vec3(0, 1.8, -2.2), bearingOf(view.ahead)), reach),
        target: centre,
    });
}

/** Scales the distance to the ground at a spot. */
export function zoom(scene: Scene, view: Projection, spot: Spot, factor: number): void {
    const direction = view.directionOf(spot);
    const metres = (1 - factor) * Math.max(reachAt(scene, spot), NEAREST_ZOOM);
    shiftEye(scene, plus(vec3(), direction, metres / lengthOf(direction)));
}

/** The ground at a spot follows the pointer, which has moved by these shares of the picture's height. */
export function pan(scene: Scene, view: Projection, spot: Spot, right: number, down: number): void {
    shiftEye(scene, plus(vec3(), plus(plus(vec3(), view.right, -right), view.up, down), reachAt(scene, spot)));
}
