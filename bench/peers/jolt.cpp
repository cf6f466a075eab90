#include "peers/jolt_shapes.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/RegisterTypes.h>

struct jolt_peer {
    JPH::ShapeRefC ground, capsule;
};

JPH::ShapeRefC jolt_ground_shape(const peer_ground *ground, int block_size) {
    if (JPH::Factory::sInstance == nullptr) {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory();
        JPH::RegisterTypes();
    }
    const auto side = size_t(ground->samples);
    JPH::Array<float> mirrored(side * side);
    for (size_t z = 0; z < side; z++) {
        std::copy_n(ground->heights + (side - 1 - z) * side, side, &mirrored[z * side]);
    }
    const float half = float(side - 1) * ground->spacing / 2;
    JPH::HeightFieldShapeSettings settings(mirrored.data(), {-half, 0, -half}, {ground->spacing, 1, ground->spacing},
                                           uint32_t(side));
    settings.mBlockSize = uint32_t(block_size);
    return settings.Create().Get();
}

jolt_peer *jolt_create(const peer_ground *ground, int block_size, float half_height, float radius) {
    return new jolt_peer{jolt_ground_shape(ground, block_size), new JPH::CapsuleShape(half_height, radius)};
}

void jolt_destroy(jolt_peer *peer) {
    delete peer;
}

void jolt_sweep(const jolt_peer *peer, const peer_ray *paths, size_t count, float *distances) {
    const JPH::ShapeCastSettings settings;
    const JPH::ShapeFilter filter;
    for (size_t i = 0; i < count; i++) {
        const peer_ray &path = paths[i];
        const JPH::ShapeCast cast(peer->capsule, JPH::Vec3::sOne(),
                                  JPH::Mat44::sTranslation({path.origin[0], path.origin[1], -path.origin[2]}),
                                  JPH::Vec3(path.direction[0], path.direction[1], -path.direction[2]) * path.length);
        // Straight to the shape, which spares Jolt its broad phase.
        JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> hit;
        JPH::CollisionDispatch::sCastShapeVsShapeLocalSpace(cast, settings, peer->ground, JPH::Vec3::sOne(), filter,
                                                            JPH::Mat44::sIdentity(), {}, {}, hit);
        distances[i] = hit.HadHit() ? hit.mHit.mFraction * path.length : PEER_MISS;
    }
}
