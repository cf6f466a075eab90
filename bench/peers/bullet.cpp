#include "peers/ray_peer.h"

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <btBulletCollisionCommon.h>

struct bullet_peer {
    btHeightfieldTerrainShape shape;
    btCollisionObject object;
};

bullet_peer *bullet_create(const peer_ground *ground, int chunk_size) {
    auto *peer = new bullet_peer{
        {ground->samples, ground->samples, ground->heights, ground->lowest, ground->highest, 1, false}, {}};
    peer->shape.setLocalScaling({ground->spacing, 1, ground->spacing});
    peer->shape.buildAccelerator(chunk_size);
    peer->object.setCollisionShape(&peer->shape);
    // Bullet centres a heightfield on the middle of its range.
    peer->object.getWorldTransform().setOrigin({0, (ground->lowest + ground->highest) / 2, 0});
    return peer;
}

void bullet_destroy(bullet_peer *peer) {
    delete peer;
}

void bullet_cast(const bullet_peer *peer, const peer_ray *rays, size_t count, float *distances) {
    auto *object = const_cast<btCollisionObject *>(&peer->object);
    btTransform from = btTransform::getIdentity();
    btTransform to = from;
    for (size_t i = 0; i < count; i++) {
        const peer_ray &ray = rays[i];
        from.setOrigin({ray.origin[0], ray.origin[1], ray.origin[2]});
        to.setOrigin(from.getOrigin() + btVector3(ray.direction[0], ray.direction[1], ray.direction[2]) * ray.length);
        // Straight to the shape, which spares Bullet its broad phase.
        btCollisionWorld::ClosestRayResultCallback result(from.getOrigin(), to.getOrigin());
        btCollisionWorld::rayTestSingle(from, to, object, &peer->shape, object->getWorldTransform(), result);
        distances[i] = result.hasHit() ? result.m_closestHitFraction * ray.length : PEER_MISS;
    }
}
