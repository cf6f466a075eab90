// Keeps Jolt's colliders up with a streamed world. A ball rests on a rock, falls when the rock is removed, falls again
// into a pit, and stays there when the world is moved. Each time, it must rest where Karst's own sweep says.
#include <karst/karst.h>

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace {

constexpr JPH::ObjectLayer STILL = 0, MOVING = 1;
constexpr float BALL_RADIUS = 0.5F;
constexpr double TOLERANCE = 0.05;

karst_error error;

void require(karst_status status) {
    if (status != KARST_OK) {
        char text[KARST_ERROR_TEXT_SIZE];
        std::fprintf(stderr, "%s\n", karst_error_format(&error, text, sizeof text));
        std::exit(1);
    }
}

JPH::Vec3 to_jolt(karst_vec3 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

/* What a game needs: from Karst's shapes to Jolt's bodies. */

JPH::Quat rotation_of(const karst_physics_shape &shape) {
    const double *q = shape.rotation;
    return JPH::Quat(JPH::Vec4(to_jolt({q[0], q[1], q[2]}), static_cast<float>(q[3])));
}

JPH::ShapeSettings::ShapeResult make_shape(const karst_physics_shape &shape) {
    if (const karst_collider_field *field = shape.field) {
        const auto side = static_cast<uint32_t>(field->samples_x);
        return JPH::HeightFieldShapeSettings(field->heights, JPH::Vec3::sZero(), to_jolt(field->scale), side).Create();
    }
    if (shape.kind == KARST_SHAPE_CAPSULE) {
        return JPH::CapsuleShapeSettings(static_cast<float>(shape.half_height), static_cast<float>(shape.radius))
            .Create();
    }
    JPH::VertexList vertices;
    JPH::Array<JPH::Vec3> corners;
    for (const float *p = shape.positions; vertices.size() < shape.vertex_count; p += 3) {
        vertices.emplace_back(p[0], p[1], p[2]);
        corners.emplace_back(p[0], p[1], p[2]);
    }
    JPH::IndexedTriangleList triangles;
    for (const uint32_t *i = shape.indices; triangles.size() < shape.triangle_count; i += 3) {
        triangles.emplace_back(i[0], i[1], i[2], 0);
    }
    return shape.kind == KARST_SHAPE_HULL ? JPH::ConvexHullShapeSettings(corners).Create()
                                          : JPH::MeshShapeSettings(vertices, triangles).Create();
}

// Jolt lets a body sleep on when the ground under it changes.
void wake_around(JPH::BodyInterface &bodies, const karst_physics_shape &shape) {
    JPH::AABox box(to_jolt(shape.bounds.min), to_jolt(shape.bounds.max));
    box.ExpandBy(JPH::Vec3::sReplicate(0.1F));
    bodies.ActivateBodiesInAABox(box, {}, {});
}

void apply(const karst_physics_changes &changes, JPH::BodyInterface &bodies) {
    for (uint32_t i = 0; i < changes.removed_count; i++) {
        const JPH::BodyID body(static_cast<uint32_t>(changes.removed[i]->user));
        if (!body.IsInvalid()) {
            bodies.RemoveBody(body);
            bodies.DestroyBody(body);
        }
        wake_around(bodies, *changes.removed[i]);
    }
    for (uint32_t i = 0; i < changes.added_count; i++) {
        karst_physics_shape &shape = *changes.added[i];
        const JPH::ShapeSettings::ShapeResult made = make_shape(shape);
        JPH::BodyID body; // Jolt refuses a mesh whose triangles are all slivers, and nothing can rest on that.
        if (made.IsValid()) {
            body = bodies.CreateAndAddBody(
                {made.Get(), to_jolt(shape.position), rotation_of(shape), JPH::EMotionType::Static, STILL},
                JPH::EActivation::DontActivate);
        }
        shape.user = body.GetIndexAndSequenceNumber();
    }
    for (uint32_t i = 0; i < changes.moved_count; i++) {
        const karst_physics_shape &shape = *changes.moved[i];
        bodies.SetPositionAndRotation(JPH::BodyID(static_cast<uint32_t>(shape.user)), to_jolt(shape.position),
                                      rotation_of(shape), JPH::EActivation::DontActivate);
        wake_around(bodies, shape);
    }
}

/* The scene */

struct physics_scene {
    karst_world *world = nullptr;
    karst_terrain *terrain = nullptr;
    karst_objects *objects = nullptr;
    karst_physics *physics = nullptr;
    JPH::PhysicsSystem jolt;
    JPH::BodyID ball;
};

// 8 km of hills with pines, and one rock at `place`.
void open_world(physics_scene &game, karst_vec3 place) {
    karst_noise_desc noise = karst_noise_desc_default();
    noise.height = 30;
    karst_terrain_desc ground = karst_terrain_desc_default();
    ground.samples_x = ground.samples_z = 8193;
    ground.width = ground.depth = 8192;
    ground.noise = &noise;
    karst_world_desc world = karst_world_desc_default();
    world.terrain = &ground;
    require(karst_world_open(&world, &game.world, &error));
    game.terrain = karst_world_get_terrain(game.world);

    karst_instance_desc rock = karst_instance_desc_default();
    rock.position = place;
    rock.scale = 3;
    karst_scatter_entry entries[] = {karst_scatter_entry_default(), karst_scatter_entry_default()};
    karst_scatter_entry_use_mesh(&entries[0], "rock");
    entries[0].density = 0;
    entries[0].placed = &rock;
    entries[0].placed_count = 1;
    karst_scatter_entry_use_mesh(&entries[1], "pine");
    entries[1].density = 0.005;
    karst_scatter_desc scatter = karst_scatter_desc_default();
    scatter.entries = entries;
    scatter.entry_count = 2;
    require(karst_objects_create(game.terrain, &scatter, &game.objects, &error));

    karst_physics_desc physics = karst_physics_desc_default();
    physics.engine = KARST_PHYSICS_JOLT;
    physics.objects = game.objects;
    require(karst_physics_create(game.terrain, &physics, &game.physics, &error));
}

karst_vec3 ball_position(const physics_scene &game) {
    const JPH::RVec3 at = game.jolt.GetBodyInterface().GetPosition(game.ball);
    return {at.GetX(), at.GetY(), at.GetZ()};
}

// Steps until the ball sleeps, and checks that it lies on what Karst finds under it, which it returns.
karst_object settle(physics_scene &game, const char *event) {
    JPH::TempAllocatorMalloc memory;
    JPH::JobSystemSingleThreaded jobs(JPH::cMaxPhysicsJobs);
    JPH::BodyInterface &bodies = game.jolt.GetBodyInterface();
    uint32_t added = 0, removed = 0, moved = 0;
    do {
        const karst_focus focus = {ball_position(game), 40};
        require(karst_world_set_focus(game.world, &focus, 1, &error));
        require(karst_world_update(game.world, &error));
        const karst_physics_changes *changes = nullptr;
        require(karst_physics_update(game.physics, &focus, 1, &changes, &error));
        apply(*changes, bodies);
        added += changes->added_count;
        removed += changes->removed_count;
        moved += changes->moved_count;
        if (karst_physics_covers(game.physics, focus.position.x, focus.position.z)) {
            game.jolt.Update(1.0F / 60, 1, &memory, &jobs);
        } else {
            require(karst_world_wait(game.world, &error)); // A game would draw its next frame instead.
        }
    } while (bodies.IsActive(game.ball));

    const karst_vec3 at = ball_position(game);
    const karst_ray from_above = {{at.x, at.y + 1, at.z}, {0, -1, 0}, INFINITY};
    const karst_capsule sphere = {{0, 0, 0}, BALL_RADIUS};
    karst_hit hit;
    karst_object under;
    const bool rests = karst_objects_sweep(game.objects, &from_above, &sphere, &hit, &under) &&
                       std::fabs(hit.distance - 1) < TOLERANCE;
    std::printf("%s: %u shapes added, %u removed and %u moved. The ball %s %s, at a height of %.2f m\n", event, added,
                removed, moved, rests ? "rests on" : "IS OFF", under.entry == KARST_NO_ENTRY ? "the ground" : "a rock",
                at.y);
    if (!rests) {
        std::exit(1);
    }
    return under;
}

void play() {
    JPH::BroadPhaseLayerInterfaceTable layers(2, 2);
    layers.MapObjectToBroadPhaseLayer(MOVING, JPH::BroadPhaseLayer(1));
    const JPH::ObjectVsBroadPhaseLayerFilter any_layer;
    const JPH::ObjectLayerPairFilter any_pair;
    physics_scene game;
    game.jolt.Init(4096, 0, 1024, 1024, layers, any_layer, any_pair);
    open_world(game, {1000, 0, -700});

    JPH::BodyInterface &bodies = game.jolt.GetBodyInterface();
    JPH::BodyCreationSettings ball(new JPH::SphereShape(BALL_RADIUS), {1000, 36, -700}, JPH::Quat::sIdentity(),
                                   JPH::EMotionType::Dynamic, MOVING);
    ball.mAllowedDOFs = JPH::EAllowedDOFs::TranslationY; // So that it does not roll away.
    ball.mMotionQuality = JPH::EMotionQuality::LinearCast;
    game.ball = bodies.CreateAndAddBody(ball, JPH::EActivation::Activate);
    const karst_object rock = settle(game, "Dropped");

    const karst_scatter *scatter = karst_objects_get_scatter(game.objects);
    require(karst_scatter_remove(scatter, game.terrain, nullptr, rock.entry, rock.id, &error));
    require(karst_terrain_commit(game.terrain, &error));
    settle(game, "Cleared");

    karst_dab_desc dig = karst_dab_desc_default();
    dig.tool = KARST_TOOL_DIG;
    dig.position = ball_position(game);
    dig.radius = 4;
    require(karst_terrain_dab(game.terrain, &dig, &error));
    require(karst_terrain_commit(game.terrain, &error));
    settle(game, "Dug");

    // A large game moves its origin to the player now and then, as Jolt's positions are floats.
    const karst_transform shift = {{-1000, 0, 700}, {1, 1, 1}, 0};
    require(karst_terrain_set_transform(game.terrain, &shift, &error));
    bodies.SetPosition(game.ball, to_jolt(ball_position(game)) + to_jolt(shift.position), JPH::EActivation::Activate);
    settle(game, "Moved");

    karst_physics_destroy(game.physics);
    karst_objects_destroy(game.objects);
    karst_world_close(game.world);
}

} // namespace

int main() {
    JPH::RegisterDefaultAllocator();
    JPH::Factory factory;
    JPH::Factory::sInstance = &factory;
    JPH::RegisterTypes();
    play();
    JPH::UnregisterTypes();
}
