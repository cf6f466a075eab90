/** Copies of the ground for a physics engine, in an engine's scene. */
import type {Collider, ColliderMesh, PhysicsEngine} from '../terrain/geometry.js';
import type {Terrain} from '../terrain/terrain.js';
import {vec3, type Vec3} from '../types.js';
import {samplesAround, type Rectangle} from './grids.js';
import type {SceneSpace} from './space.js';

export interface SceneColliderOptions extends Rectangle {
    /** Takes every n-th sample; default 1. */
    stride?: number;
}

/** As the terrain's own, but placed in the scene. They cover at least the rectangle, by default all of the terrain. */
export interface SceneColliders {
    collider(engine: PhysicsEngine, options?: SceneColliderOptions): Collider;
    colliderMesh(options?: SceneColliderOptions): ColliderMesh;
}

type Rotation = Vec3 & {w: number};
type PointMap = (point: Readonly<Vec3>) => Vec3;

function axesOf({x, y, z, w}: Rotation): Vec3[] {
    return [
        vec3(1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)),
        vec3(2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)),
        vec3(2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)),
    ];
}

/** Each row is a multiple of the quaternion. That with the largest diagonal term loses the least precision. */
function rotationOf(a: Vec3, b: Vec3, c: Vec3): Rotation {
    const rows = [
        [1 + a.x - b.y - c.z, a.y + b.x, c.x + a.z, b.z - c.y],
        [a.y + b.x, 1 - a.x + b.y - c.z, b.z + c.y, c.x - a.z],
        [c.x + a.z, b.z + c.y, 1 - a.x - b.y + c.z, a.y - b.x],
        [b.z - c.y, c.x - a.z, a.y - b.x, 1 + a.x + b.y + c.z],
    ];
    const diagonal = rows.map((row, i) => row[i] as number);
    const [x = 0, y = 0, z = 0, w = 1] = rows[diagonal.indexOf(Math.max(...diagonal))] ?? [];
    const length = Math.hypot(x, y, z, w);
    return {x: x / length, y: y / length, z: z / length, w: w / length};
}

/** Where `map` takes a shape, and by how much it stretches the shape's own axes, which must stay square. */
export function mapPose({position, rotation}: {position: Vec3; rotation: Rotation}, map: PointMap) {
    const origin = map(position);
    const lengths: number[] = [];
    const axes = axesOf(rotation).map((axis) => {
        const tip = map(vec3(position.x + axis.x, position.y + axis.y, position.z + axis.z));
        const [x, y, z] = [tip.x - origin.x, tip.y - origin.y, tip.z - origin.z];
        const length = Math.hypot(x, y, z);
        lengths.push(length);
        return vec3(x / length, y / length, z / length);
    }) as [Vec3, Vec3, Vec3];
    return {position: origin, rotation: rotationOf(...axes), axes, stretch: vec3(...lengths)};
}

export const stretched = (a: Readonly<Vec3>, b: Readonly<Vec3>): Vec3 => vec3(a.x * b.x, a.y * b.y, a.z * b.z);

/** In place. */
function mapMesh(mesh: ColliderMesh, map: PointMap): ColliderMesh {
    const {position, axes, stretch} = mapPose({position: mesh.origin, rotation: {...vec3(), w: 1}}, map);
    const [a, b, c] = axes;
    const turn = (numbers: Float32Array, scale: Vec3, isUnit: boolean) => {
        for (let i = 0; i < numbers.length; i += 3) {
            const x = (numbers[i] as number) * scale.x;
            const y = (numbers[i + 1] as number) * scale.y;
            const z = (numbers[i + 2] as number) * scale.z;
            const length = isUnit ? Math.sqrt(x * x + y * y + z * z) : 1;
            numbers[i] = (a.x * x + b.x * y + c.x * z) / length;
            numbers[i + 1] = (a.y * x + b.y * y + c.y * z) / length;
            numbers[i + 2] = (a.z * x + b.z * y + c.z * z) / length;
        }
    };
    turn(mesh.positions, stretch, false);
    turn(mesh.normals, vec3(1 / stretch.x, 1 / stretch.y, 1 / stretch.z), true);
    return {...mesh, origin: position};
}

export function sceneColliders(terrain: Terrain, space: SceneSpace): SceneColliders {
    const {rightHanded} = space;
    const toScene: PointMap = ({x, y, z}) => space.toScene(terrain.localToWorld(vec3(x, y, rightHanded ? -z : z)));
    const convert = ({stride = 1, ...rectangle}: SceneColliderOptions = {}) => ({
        samples: samplesAround(terrain, space.rigid(), rectangle),
        stride,
        rightHanded,
    });
    return {
        collider(engine, options) {
            const {fields, mesh} = terrain.collider(engine, convert(options));
            return {
                fields: fields.map((field) => {
                    const {position, rotation, stretch} = mapPose(field, toScene);
                    return {...field, position, rotation, scale: stretched(field.scale, stretch)};
                }),
                mesh: mesh && mapMesh(mesh, toScene),
            };
        },
        colliderMesh: (options) => mapMesh(terrain.colliderMesh(convert(options)), toScene),
    };
}
