// From Karst's shapes to Rapier's colliders. A game can copy this file as it is.
import RAPIER from '@dimforge/rapier3d-compat';
import type {PhysicsShape} from 'karst-terrain/physics';
import type {SceneObjects, ScenePhysics, ThreeTerrain} from 'karst-terrain/three';

function describe(shape: PhysicsShape): RAPIER.ColliderDesc {
    switch (shape.kind) {
        case 'heightfield':
            return RAPIER.ColliderDesc.heightfield(shape.samplesZ - 1, shape.samplesX - 1, shape.heights, shape.scale);
        case 'mesh':
            return RAPIER.ColliderDesc.trimesh(shape.positions, shape.indices);
        case 'hull':
            return new RAPIER.ColliderDesc(new RAPIER.ConvexPolyhedron(shape.positions));
        case 'capsule':
            return RAPIER.ColliderDesc.capsule(shape.halfHeight, shape.radius);
    }
}

/** In three.js's space. Rapier itself wakes the bodies that touch a collider which is moved or removed. */
export function collideInRapier(
    world: RAPIER.World,
    field: ThreeTerrain,
    objects?: SceneObjects,
): Promise<ScenePhysics> {
    return field.createPhysics<RAPIER.Collider>({
        engine: 'rapier',
        objects,
        add(shape) {
            const {x, y, z} = shape.position;
            return world.createCollider(describe(shape).setTranslation(x, y, z).setRotation(shape.rotation));
        },
        move(collider, {position, rotation}) {
            collider.setTranslation(position);
            collider.setRotation(rotation);
        },
        remove(collider) {
            world.removeCollider(collider, true);
        },
    });
}
