#include "core/base/quaternion.h"
#include "peers/ray_peer.h"
#include "support/harness.h"

#include <embree4/rtcore.h>
#include <stdlib.h>

struct embree_peer {
    RTCDevice device;
    RTCScene scene;
    ssize_t bytes;
};

static bool count_memory(void *user, ssize_t bytes, bool after) {
    (void)after;
    ((embree_peer *)user)->bytes += bytes;
    return true;
}

static void add_triangles(RTCGeometry geometry, uint32_t samples) {
    const size_t count = (size_t)2 * (samples - 1) * (samples - 1);
    uint32_t *index =
        rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof *index, count);
    for (uint32_t z = 0; z + 1 < samples; z++) {
        for (uint32_t corner = z * samples; corner + 1 < (z + 1) * samples; corner++) {
            const uint32_t both[6] = {corner,     corner + 1,           corner + samples,
                                      corner + 1, corner + samples + 1, corner + samples};
            for (int i = 0; i < 6; i++) {
                *index++ = both[i];
            }
        }
    }
}

embree_peer *embree_create(const peer_ground *ground, bool triangles) {
    embree_peer *peer = bench_allocate(1, sizeof *peer);
    peer->device = rtcNewDevice("threads=1");
    bench_require(peer->device != NULL, "Embree has no device");
    rtcSetDeviceMemoryMonitorFunction(peer->device, count_memory, peer);
    peer->scene = rtcNewScene(peer->device);
    RTCGeometry geometry =
        rtcNewGeometry(peer->device, triangles ? RTC_GEOMETRY_TYPE_TRIANGLE : RTC_GEOMETRY_TYPE_GRID);

    const uint32_t samples = (uint32_t)ground->samples;
    const float half = (float)(samples - 1) / 2;
    float *vertex = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 3 * sizeof *vertex,
                                            (size_t)samples * samples);
    for (uint32_t z = 0; z < samples; z++) {
        for (uint32_t x = 0; x < samples; x++) {
            *vertex++ = ((float)x - half) * ground->spacing;
            *vertex++ = ground->heights[(size_t)z * samples + x];
            *vertex++ = ((float)z - half) * ground->spacing;
        }
    }
    if (triangles) {
        add_triangles(geometry, samples);
    } else {
        struct RTCGrid *grid =
            rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_GRID, 0, RTC_FORMAT_GRID, sizeof *grid, 1);
        *grid =
            (struct RTCGrid){.stride = samples, .width = (unsigned short)samples, .height = (unsigned short)samples};
    }
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(peer->scene, geometry);
    rtcReleaseGeometry(geometry);
    return peer;
}

static karst_vec3 posed(const karst_object_collider *collider, karst_vec3 point) {
    const double *turn = collider->rotation;
    return vec3_along(collider->position,
                      quaternion_turn((karst_quaternion){{turn[0], turn[1], turn[2]}, turn[3]}, point),
                      collider->scale);
}

/** A capsule has two vertices and one index, and a triangle three of each. Every vertex has a radius. */
static void add_shapes(embree_peer *peer, const karst_objects *objects, const karst_object_collider *colliders,
                       size_t count, bool are_capsules) {
    const size_t corners = are_capsules ? 2 : 3;
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        const karst_object_shape *shape = karst_objects_get_shape(objects, colliders[i].object.entry, 0);
        total += are_capsules ? shape->kind == KARST_SHAPE_CAPSULE : shape->triangle_count;
    }
    RTCGeometry geometry =
        rtcNewGeometry(peer->device, are_capsules ? RTC_GEOMETRY_TYPE_ROUND_LINEAR_CURVE : RTC_GEOMETRY_TYPE_TRIANGLE);
    float *vertices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0,
                                              are_capsules ? RTC_FORMAT_FLOAT4 : RTC_FORMAT_FLOAT3, 4 * sizeof(float),
                                              corners * total);
    uint32_t *indices =
        rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, are_capsules ? RTC_FORMAT_UINT : RTC_FORMAT_UINT3,
                                (are_capsules ? 1 : 3) * sizeof(uint32_t), total);
    size_t next = 0;
    for (const karst_object_collider *each = colliders; each < colliders + count; each++) {
        const karst_object_shape *shape = karst_objects_get_shape(objects, each->object.entry, 0);
        const size_t own = !are_capsules                        ? 3 * (size_t)shape->triangle_count
                           : shape->kind == KARST_SHAPE_CAPSULE ? 2
                                                                : 0;
        for (size_t i = 0; i < own; i++, next++) {
            const float *at = are_capsules ? (float[]){0, (float)(i ? shape->half_height : -shape->half_height), 0}
                                           : shape->positions + 3 * (size_t)shape->indices[i];
            store_vec3(vertices + 4 * next, posed(each, (karst_vec3){at[0], at[1], at[2]}));
            vertices[4 * next + 3] = (float)(shape->radius * each->scale);
            indices[are_capsules ? next / 2 : next] = (uint32_t)(are_capsules ? next - i : next);
        }
    }
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(peer->scene, geometry);
    rtcReleaseGeometry(geometry);
}

void embree_add_objects(embree_peer *peer, const karst_objects *objects) {
    size_t count;
    MUST(karst_objects_colliders(objects, NULL, NULL, 0, &count, &error));
    karst_object_collider *colliders = bench_allocate(count, sizeof *colliders);
    MUST(karst_objects_colliders(objects, NULL, colliders, count, &count, &error));
    add_shapes(peer, objects, colliders, count, true);
    add_shapes(peer, objects, colliders, count, false);
    free(colliders);
}

void embree_build(embree_peer *peer) {
    rtcCommitScene(peer->scene);
    bench_require(rtcGetDeviceError(peer->device) == RTC_ERROR_NONE, "Embree could not build its tree");
}

void embree_destroy(embree_peer *peer) {
    if (peer) {
        rtcReleaseScene(peer->scene);
        rtcReleaseDevice(peer->device);
        free(peer);
    }
}

size_t embree_memory(const embree_peer *peer) {
    return (size_t)peer->bytes;
}

static struct RTCRay to_embree(const peer_ray *ray) {
    return (struct RTCRay){.org_x = ray->origin[0],
                           .org_y = ray->origin[1],
                           .org_z = ray->origin[2],
                           .dir_x = ray->direction[0],
                           .dir_y = ray->direction[1],
                           .dir_z = ray->direction[2],
                           .tfar = ray->length,
                           .mask = ~0U};
}

static float distance_of(embree_call call, float far, unsigned geometry) {
    if (call == EMBREE_ANY_HIT) {
        return far < 0 ? 0 : PEER_MISS;
    }
    return geometry == RTC_INVALID_GEOMETRY_ID ? PEER_MISS : far;
}

static void cast_packet(const embree_peer *peer, const peer_ray *rays, float *distances) {
    _Alignas(64) int valid[EMBREE_PACKET];
    struct RTCRayHit16 query;
    for (int i = 0; i < EMBREE_PACKET; i++) {
        valid[i] = -1;
        query.ray.org_x[i] = rays[i].origin[0];
        query.ray.org_y[i] = rays[i].origin[1];
        query.ray.org_z[i] = rays[i].origin[2];
        query.ray.dir_x[i] = rays[i].direction[0];
        query.ray.dir_y[i] = rays[i].direction[1];
        query.ray.dir_z[i] = rays[i].direction[2];
        query.ray.tnear[i] = query.ray.time[i] = 0;
        query.ray.tfar[i] = rays[i].length;
        query.ray.mask[i] = ~0U;
        query.ray.flags[i] = 0;
        query.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
    }
    struct RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
    rtcIntersect16(valid, peer->scene, &query, &arguments);
    for (int i = 0; i < EMBREE_PACKET; i++) {
        distances[i] = distance_of(EMBREE_PACKETS, query.ray.tfar[i], query.hit.geomID[i]);
    }
}

void embree_cast(const embree_peer *peer, embree_call call, const peer_ray *rays, size_t count, float *distances) {
    size_t i = 0;
    for (; call == EMBREE_PACKETS && i + EMBREE_PACKET <= count; i += EMBREE_PACKET) {
        cast_packet(peer, rays + i, distances + i);
    }
    for (; i < count; i++) {
        struct RTCRayHit query;
        query.ray = to_embree(&rays[i]);
        query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        if (call == EMBREE_ANY_HIT) {
            rtcOccluded1(peer->scene, &query.ray, NULL);
        } else {
            rtcIntersect1(peer->scene, &query, NULL);
        }
        distances[i] = distance_of(call, query.ray.tfar, query.hit.geomID);
    }
}
