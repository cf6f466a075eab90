// Drops balls and crates on Karst ground in Bullet, and checks that they rest where Karst's queries say.
#include <karst/karst.h>

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <btBulletDynamicsCommon.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <deque>

namespace {

constexpr int BODIES_A_SIDE = 7;
constexpr float HALF_SIZE = 0.5F;
constexpr double TOLERANCE = 0.02;

void require(karst_status status, const karst_error &error) {
    if (status != KARST_OK) {
        char text[KARST_ERROR_TEXT_SIZE];
        std::fprintf(stderr, "%s\n", karst_error_format(&error, text, sizeof text));
        std::exit(1);
    }
}

// Oblong and bumpy, so that a swapped axis or the wrong diagonal would show.
karst_terrain *make_terrain() {
    karst_noise_desc noise = karst_noise_desc_default();
    noise.height = 10;
    noise.frequency = 0.02;
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = 41;
    desc.samples_z = 37;
    desc.width = 200;
    desc.depth = 150;
    desc.noise = &noise;
    karst_terrain *terrain = nullptr;
    karst_error error;
    require(karst_terrain_create(&desc, &terrain, &error), error);
    return terrain;
}

btVector3 to_bullet(karst_vec3 v) {
    return {static_cast<btScalar>(v.x), static_cast<btScalar>(v.y), static_cast<btScalar>(v.z)};
}

// How far a body is above the ground: at a ball's contact, or at a crate's lowest corner.
double clearance(const karst_terrain *terrain, const btRigidBody &body, bool is_ball) {
    const btVector3 centre = body.getCenterOfMassPosition();
    if (is_ball) {
        const karst_ray from_above = {{centre.x(), centre.y() + 5, centre.z()}, {0, -1, 0}, INFINITY};
        karst_hit hit;
        return karst_sweep_sphere(terrain, &from_above, HALF_SIZE, &hit) ? hit.distance - 5 : HUGE_VAL;
    }
    double least = HUGE_VAL;
    for (int i = 0; i < 8; i++) {
        const btVector3 signs((i & 1) ? 1 : -1, (i & 2) ? 1 : -1, (i & 4) ? 1 : -1);
        const btVector3 corner = body.getCenterOfMassTransform() * (signs * HALF_SIZE);
        least = std::fmin(least, corner.y() - karst_height_at(terrain, corner.x(), corner.z()));
    }
    return least;
}

} // namespace

int main() {
    karst_terrain *terrain = make_terrain();
    karst_collider *collider = nullptr;
    karst_error error;
    require(karst_collider_create(terrain, KARST_PHYSICS_BULLET, nullptr, &collider, &error), error);

    // Ground with no holes or caves is one heightfield. With them, add every field, and collider->mesh.
    const karst_collider_field *field = collider->fields[0];
    btHeightfieldTerrainShape ground_shape(field->samples_x, field->samples_z, field->heights,
                                           static_cast<btScalar>(field->range.low),
                                           static_cast<btScalar>(field->range.high), 1, field->flip_quad_edges);
    ground_shape.setLocalScaling(to_bullet(field->scale));
    ground_shape.setMargin(0);
    btSphereShape ball(HALF_SIZE);
    btBoxShape crate({HALF_SIZE, HALF_SIZE, HALF_SIZE});
    crate.setMargin(0.005F);

    std::deque<btRigidBody> bodies;
    btRigidBody ground(0, nullptr, &ground_shape);
    ground.getWorldTransform().setOrigin(to_bullet(field->position));
    ground.setFriction(2);

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);
    world.addRigidBody(&ground);

    for (int i = 0; i < BODIES_A_SIDE * BODIES_A_SIDE; i++) {
        const std::div_t place = std::div(i, BODIES_A_SIDE);
        const double x = place.rem * 23.7 - 70;
        const double z = place.quot * 17.3 - 50;
        btCollisionShape *shape = i % 2 ? static_cast<btCollisionShape *>(&ball) : &crate;
        // With no inertia a ball cannot roll away.
        btVector3 inertia(0, 0, 0);
        if (shape == &crate) {
            shape->calculateLocalInertia(1, inertia);
        }
        btRigidBody &body = bodies.emplace_back(1, nullptr, shape, inertia);
        body.setCenterOfMassTransform(
            btTransform(btQuaternion::getIdentity(), to_bullet({x, karst_height_at(terrain, x, z) + 2, z})));
        world.addRigidBody(&body);
    }
    for (int step = 0; step < 5 * 240; step++) {
        world.stepSimulation(1.0F / 240, 0);
    }

    double worst = 0;
    for (btRigidBody &body : bodies) {
        worst = std::fmax(worst, std::fabs(clearance(terrain, body, body.getCollisionShape() == &ball)));
        world.removeRigidBody(&body);
    }
    world.removeRigidBody(&ground);
    std::printf("%zu bodies rest within %.1f mm of Karst's ground\n", bodies.size(), worst * 1000);
    karst_collider_destroy(collider);
    karst_terrain_destroy(terrain);
    return worst <= TOLERANCE ? 0 : 1;
}
