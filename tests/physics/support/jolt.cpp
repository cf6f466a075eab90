#include "engines.h"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>

static JPH::Vec3 to_jolt(karst_vec3 v) {
    return {float(v.x), float(v.y), float(v.z)};
}

// The default settings ignore back faces, so a triangle that is wound the wrong way is missed.
static void cast(const JPH::ShapeSettings &settings, JPH::Mat44Arg place, const karst_ray *rays, size_t count,
                 double *distances) {
    const JPH::ShapeRefC shape = settings.Create().Get();
    for (size_t i = 0; i < count; i++) {
        const JPH::RayCast ray(to_jolt(rays[i].origin), to_jolt(rays[i].direction) * float(rays[i].max_distance));
        JPH::ClosestHitCollisionCollector<JPH::CastRayCollector> hit;
        shape->CastRay(ray.Transformed(place.InversedRotationTranslation()), {}, {}, hit);
        distances[i] = fmin(distances[i], hit.HadHit() ? hit.mHit.mFraction * rays[i].max_distance : INFINITY);
    }
}

void cast_in_jolt(const karst_collider *collider, const karst_ray *rays, size_t count, double *distances) {
    JPH::RegisterDefaultAllocator();
    for (uint32_t i = 0; i < collider->field_count; i++) {
        const karst_collider_field *field = collider->fields[i];
        const JPH::HeightFieldShapeSettings settings(field->heights, JPH::Vec3::sZero(), to_jolt(field->scale),
                                                     uint32_t(field->samples_x));
        const JPH::Quat rotation(0, float(field->rotation[1]), 0, float(field->rotation[3]));
        cast(settings, JPH::Mat44::sRotationTranslation(rotation, to_jolt(field->position)), rays, count, distances);
    }
    if (const karst_mesh *mesh = collider->mesh) {
        JPH::VertexList vertices;
        JPH::IndexedTriangleList triangles;
        for (const float *p = mesh->positions; vertices.size() < mesh->vertex_count; p += 3) {
            vertices.emplace_back(p[0], p[1], p[2]);
        }
        for (const uint32_t *i = mesh->indices; triangles.size() < mesh->triangle_count; i += 3) {
            triangles.emplace_back(i[0], i[1], i[2], 0);
        }
        cast(JPH::MeshShapeSettings(vertices, triangles), JPH::Mat44::sTranslation(to_jolt(mesh->origin)), rays, count,
             distances);
    }
}
