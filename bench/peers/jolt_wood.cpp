#include "peers/jolt_wood.h"

#include "peers/jolt_shapes.hpp"

#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayer.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace {

class OneLayer final : public JPH::BroadPhaseLayerInterface {
  public:
    JPH::uint GetNumBroadPhaseLayers() const override {
        return 1;
    }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer) const override {
        return JPH::BroadPhaseLayer(0);
    }
};

JPH::ShapeRefC hull_of(const karst_object_shape *shape) {
    JPH::Array<JPH::Vec3> points;
    for (const float *at = shape->positions; at < shape->positions + size_t(3) * shape->vertex_count; at += 3) {
        points.emplace_back(at[0], at[1], at[2]);
    }
    return JPH::ConvexHullShapeSettings(points).Create().Get();
}

} // namespace

struct jolt_wood {
    JPH::ShapeRefC ground; // First, as making it starts Jolt.
    OneLayer layers;
    JPH::ObjectVsBroadPhaseLayerFilter broad_filter;
    JPH::ObjectLayerPairFilter pair_filter;
    JPH::PhysicsSystem system;
    JPH::TempAllocatorImpl scratch{1 << 20};
    JPH::Array<JPH::Ref<JPH::CharacterVirtual>> characters;

    explicit jolt_wood(JPH::ShapeRefC shape) : ground(std::move(shape)) {
    }
};

jolt_wood *jolt_wood_create(const peer_ground *ground, const karst_objects *objects) {
    auto *wood = new jolt_wood(jolt_ground_shape(ground, 2));
    karst_collider_desc desc = karst_collider_desc_default();
    desc.conventions = KARST_RIGHT_HANDED;
    size_t count = 0;
    karst_objects_colliders(objects, &desc, nullptr, 0, &count, nullptr);
    JPH::Array<karst_object_collider> colliders(count);
    karst_objects_colliders(objects, &desc, colliders.data(), count, &count, nullptr);
    wood->system.Init(JPH::uint(count + 1), 0, 1024, 1024, wood->layers, wood->broad_filter, wood->pair_filter);
    JPH::BodyInterface &bodies = wood->system.GetBodyInterfaceNoLock();
    JPH::Array<JPH::BodyID> ids;
    const auto add = [&](const JPH::Shape *shape, JPH::RVec3 position, JPH::Quat rotation) {
        ids.push_back(bodies.CreateBody({shape, position, rotation, JPH::EMotionType::Static, 0})->GetID());
    };
    add(wood->ground, JPH::RVec3::sZero(), JPH::Quat::sIdentity());
    JPH::ShapeRefC hulls[KARST_MAX_SCATTER_ENTRIES];
    for (const karst_object_collider &each : colliders) {
        const karst_object_shape *shape = karst_objects_get_shape(objects, each.object.entry, desc.conventions);
        JPH::ShapeRefC made;
        if (shape->kind == KARST_SHAPE_CAPSULE) {
            made = new JPH::CapsuleShape(float(shape->half_height * each.scale), float(shape->radius * each.scale));
        } else {
            JPH::ShapeRefC &hull = hulls[each.object.entry];
            hull = hull != nullptr ? hull : hull_of(shape);
            made = new JPH::ScaledShape(hull, JPH::Vec3::sReplicate(float(each.scale)));
        }
        const double *turn = each.rotation;
        add(made, {float(each.position.x), float(each.position.y), float(each.position.z)},
            JPH::Quat(float(turn[0]), float(turn[1]), float(turn[2]), float(turn[3])).Normalized());
    }
    const int body_count = int(ids.size());
    bodies.AddBodiesFinalize(ids.data(), body_count, bodies.AddBodiesPrepare(ids.data(), body_count),
                             JPH::EActivation::DontActivate);
    wood->system.OptimizeBroadPhase();
    return wood;
}

void jolt_wood_destroy(jolt_wood *wood) {
    delete wood;
}

void jolt_wood_cast(const jolt_wood *wood, const peer_ray *rays, size_t count, float *distances) {
    for (size_t i = 0; i < count; i++) {
        const peer_ray &ray = rays[i];
        const JPH::RRayCast cast({ray.origin[0], ray.origin[1], -ray.origin[2]},
                                 JPH::Vec3(ray.direction[0], ray.direction[1], -ray.direction[2]) * ray.length);
        JPH::RayCastResult hit;
        distances[i] =
            wood->system.GetNarrowPhaseQueryNoLock().CastRay(cast, hit) ? hit.mFraction * ray.length : PEER_MISS;
    }
}

void jolt_wood_put_characters(jolt_wood *wood, const karst_character *characters, size_t count) {
    wood->characters.clear();
    for (const karst_character *each = characters; each < characters + count; each++) {
        JPH::CharacterVirtualSettings settings;
        settings.mShape = new JPH::CapsuleShape(float(each->height / 2 - each->radius), float(each->radius));
        settings.mShapeOffset = {0, float(each->height / 2), 0};
        settings.mMaxSlopeAngle = JPH::DegreesToRadians(float(each->max_slope));
        const JPH::RVec3 position(float(each->position.x), float(each->position.y), float(-each->position.z));
        wood->characters.emplace_back(
            new JPH::CharacterVirtual(&settings, position, JPH::Quat::sIdentity(), &wood->system));
    }
}

void jolt_wood_step(jolt_wood *wood, karst_character *characters, float seconds) {
    const JPH::CharacterVirtual::ExtendedUpdateSettings settings; // Its steps and snapping are Karst's defaults too.
    const JPH::Vec3 gravity(0, -9.81F, 0);
    for (JPH::CharacterVirtual *walker : wood->characters) {
        karst_character &own = *characters++;
        const bool stands = walker->GetGroundState() == JPH::CharacterVirtual::EGroundState::OnGround;
        const JPH::Vec3 velocity(float(own.velocity.x), stands ? 0 : walker->GetLinearVelocity().GetY(),
                                 float(-own.velocity.z));
        walker->SetLinearVelocity(velocity + gravity * seconds);
        walker->ExtendedUpdate(seconds, gravity, settings, {}, {}, {}, {}, wood->scratch);
        own.position = {walker->GetPosition().GetX(), walker->GetPosition().GetY(), -walker->GetPosition().GetZ()};
    }
}
