#include "engines.h"

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/CollisionShapes/btTriangleIndexVertexArray.h>

static btVector3 to_bullet(karst_vec3 v) {
    return {btScalar(v.x), btScalar(v.y), btScalar(v.z)};
}

static void cast(btCollisionShape *shape, const btTransform &place, const karst_ray *rays, size_t count,
                 double *distances) {
    btCollisionObject object;
    for (size_t i = 0; i < count; i++) {
        const btVector3 from = to_bullet(rays[i].origin);
        const btVector3 to = from + to_bullet(rays[i].direction) * btScalar(rays[i].max_distance);
        btCollisionWorld::ClosestRayResultCallback hit(from, to);
        btCollisionWorld::rayTestSingle(btTransform(btQuaternion::getIdentity(), from),
                                        btTransform(btQuaternion::getIdentity(), to), &object, shape, place, hit);
        distances[i] = fmin(distances[i], hit.hasHit() ? hit.m_closestHitFraction * rays[i].max_distance : INFINITY);
    }
}

void cast_in_bullet(const karst_collider *collider, const karst_ray *rays, size_t count, double *distances) {
    for (uint32_t i = 0; i < collider->field_count; i++) {
        const karst_collider_field *field = collider->fields[i];
        btHeightfieldTerrainShape shape(field->samples_x, field->samples_z, field->heights, btScalar(field->range.low),
                                        btScalar(field->range.high), 1, field->flip_quad_edges);
        shape.setLocalScaling(to_bullet(field->scale));
        cast(&shape, btTransform(btQuaternion::getIdentity(), to_bullet(field->position)), rays, count, distances);
    }
    if (const karst_mesh *mesh = collider->mesh) {
        btTriangleIndexVertexArray triangles(int(mesh->triangle_count), reinterpret_cast<int *>(mesh->indices), 12,
                                             int(mesh->vertex_count), mesh->positions, 12);
        btBvhTriangleMeshShape shape(&triangles, true);
        cast(&shape, btTransform(btQuaternion::getIdentity(), to_bullet(mesh->origin)), rays, count, distances);
    }
}
