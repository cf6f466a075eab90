/** Each builds an engine's shapes from a collider, and gives the distance of each ray's first hit, or infinity. */
#ifndef KARST_TESTS_PHYSICS_SUPPORT_ENGINES_H
#define KARST_TESTS_PHYSICS_SUPPORT_ENGINES_H

#include "karst/collider.h"
#include "karst/ray.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The rays have unit directions, and a finite length. */
typedef void ray_caster(const karst_collider *collider, const karst_ray *rays, size_t count, double *distances);

ray_caster cast_in_bullet, cast_in_jolt;

/** These two engines cannot be linked, so their triangles are rebuilt by the rules in their manuals and sources. */
ray_caster cast_as_godot, cast_as_physx;

#ifdef __cplusplus
}
#endif

#endif
