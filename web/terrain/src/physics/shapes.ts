/** Copies of the shapes of include/karst/physics.h. */
import type {ScatterObject} from '../objects/objects.js';
import {copyColliderField, type ColliderField} from '../terrain/geometry.js';
import type {Box, Quaternion, Vec3} from '../types.js';
import * as c from '../wasm/bindings.js';
import type {Address} from '../wasm/marshal.js';
import type {Runtime} from '../wasm/runtime.js';

/** In the engine's world space. */
export interface ShapePose {
    position: Vec3;
    rotation: Quaternion;
    /** Around the shape, for waking the bodies that rest on it. */
    bounds: Box;
}

/** Metres, with every scale applied. A capsule lies along its own Y, and is twice `halfHeight + radius` long. */
export type ShapeForm =
    | ({kind: 'heightfield'} & Omit<ColliderField, 'position' | 'rotation'>)
    /** `layers` has one for each triangle of the ground, and is empty for an object. */
    | {kind: 'mesh' | 'hull'; positions: Float32Array; indices: Uint32Array; layers: Uint8Array}
    | {kind: 'capsule'; radius: number; halfHeight: number};

/** One static shape. `object` is null for the ground and its caves. */
export type PhysicsShape = ShapeForm & ShapePose & {object: ScatterObject | null};

function poseOf({position, rotation: [x = 0, y = 0, z = 0, w = 1], bounds}: c.karst_physics_shape): ShapePose {
    return {position, rotation: {x, y, z, w}, bounds};
}

function formOf(runtime: Runtime, shape: c.karst_physics_shape): ShapeForm {
    if (shape.kind === c.KARST_SHAPE_HEIGHTFIELD) {
        return {kind: 'heightfield', ...copyColliderField(runtime, shape.field)};
    }
    if (shape.kind === c.KARST_SHAPE_CAPSULE) {
        return {kind: 'capsule', radius: shape.radius, halfHeight: shape.halfHeight};
    }
    return {
        kind: shape.kind === c.KARST_SHAPE_HULL ? 'hull' : 'mesh',
        positions: new Float32Array(runtime.copyOut(shape.positions, 12 * shape.vertexCount)),
        indices: new Uint32Array(runtime.copyOut(shape.indices, 12 * shape.triangleCount)),
        layers: new Uint8Array(runtime.copyOut(shape.layers, shape.layers ? shape.triangleCount : 0)),
    };
}

export function readPose(runtime: Runtime, address: Address): ShapePose {
    return poseOf(c.karst_physics_shape.read(runtime, address));
}

/** `names` are those of the scatter's entries. */
export function readShape(runtime: Runtime, address: Address, names: readonly string[]): PhysicsShape {
    const shape = c.karst_physics_shape.read(runtime, address);
    const name = names[shape.object.entry];
    return {...formOf(runtime, shape), ...poseOf(shape), object: name === undefined ? null : {name, ...shape.object}};
}
