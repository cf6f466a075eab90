/** The little vector maths that the editor needs. X is east, Y is up and Z is north. */
import type {Camera} from '../../render/renderer.js';
import {vec3, type Vec3} from '../../types.js';

export const RADIANS = Math.PI / 180;

/** A place in the picture, from (0, 0) at its top left to (1, 1). */
export interface Spot {
    readonly u: number;
    readonly v: number;
}

/** Where an item lies, and how large it is. */
export interface ItemShape {
    readonly centre: Vec3;
    /** A path's points, and none for other items. */
    readonly points: readonly Vec3[];
    /** How far it reaches at full strength from its centre, or to each side of its path. 0 when it has no size. */
    readonly radius: number;
    readonly rotation: number;
    /** It has a height of its own, and does not just lie on the ground. */
    readonly hasHeight: boolean;
}

export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);
export const plus = (a: Vec3, b: Vec3, times = 1): Vec3 =>
    vec3(a.x + b.x * times, a.y + b.y * times, a.z + b.z * times);
export const minus = (a: Vec3, b: Vec3): Vec3 => plus(a, b, -1);
export const lengthOf = ({x, y, z}: Vec3): number => Math.hypot(x, y, z);
export const distanceOnMap = (a: Vec3, b: Vec3): number => Math.hypot(a.x - b.x, a.z - b.z);
const dot = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z;

/** In degrees, clockwise from north. */
export const bearingOf = ({x, z}: Vec3): number => Math.atan2(x, z) / RADIANS;

/** Clockwise from above. */
export function turned({x, y, z}: Vec3, degrees: number): Vec3 {
    const [sine, cosine] = [Math.sin(degrees * RADIANS), Math.cos(degrees * RADIANS)];
    return vec3(x * cosine + z * sine, y, z * cosine - x * sine);
}

/** Between points of the world and places in the picture, for a camera that does not roll. */
export class Projection {
    readonly eye: Vec3;
    readonly ahead: Vec3;
    readonly right: Vec3;
    readonly up: Vec3;
    /** Of the picture, at one metre. */
    readonly #width: number;
    readonly #height: number;

    constructor({eye, target, fieldOfView}: Camera, aspect: number) {
        const view = minus(target, eye);
        const [bearing, pitch] = [bearingOf(view), Math.atan2(view.y, Math.hypot(view.x, view.z))];
        this.eye = {...eye};
        this.ahead = turned(vec3(0, Math.sin(pitch), Math.cos(pitch)), bearing);
        this.right = turned(vec3(1, 0, 0), bearing);
        this.up = turned(vec3(0, Math.cos(pitch), -Math.sin(pitch)), bearing);
        this.#height = 2 * Math.tan((fieldOfView * RADIANS) / 2);
        this.#width = this.#height * aspect;
    }

    /** Undefined behind the eye. */
    spotOf(point: Vec3): Spot | undefined {
        const offset = minus(point, this.eye);
        const depth = dot(offset, this.ahead);
        const [across, up] = [dot(offset, this.right) / this.#width, dot(offset, this.up) / this.#height];
        return depth > 0.1 ? {u: 0.5 + across / depth, v: 0.5 - up / depth} : undefined;
    }

    directionOf({u, v}: Spot): Vec3 {
        return plus(plus(this.ahead, this.right, (u - 0.5) * this.#width), this.up, (0.5 - v) * this.#height);
    }

    /** Where the ray of a spot meets a plane. Undefined where it runs nearly along that, and would leap far away. */
    onPlane(spot: Spot, through: Vec3, normal: Vec3): Vec3 | undefined {
        const direction = this.directionOf(spot);
        const depth = dot(minus(through, this.eye), normal) / dot(direction, normal);
        return depth > 0 && depth < 8 * lengthOf(minus(through, this.eye))
            ? plus(this.eye, direction, depth)
            : undefined;
    }
}
