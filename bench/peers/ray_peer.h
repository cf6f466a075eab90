/** Other libraries' rays and sweeps, over the same triangles as a Karst terrain, each on one thread. */
#ifndef KARST_BENCH_PEERS_RAY_PEER_H
#define KARST_BENCH_PEERS_RAY_PEER_H

#include "karst/objects.h"

/** A square field centred on the origin. The heights outlive whatever is built on them. */
typedef struct peer_ground {
    const float *heights;
    int32_t samples;
    float spacing, lowest, highest;
} peer_ground;

static inline peer_ground peer_ground_of(const karst_terrain *terrain, const float *heights) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const peer_ground ground = {heights, info->samples_x, (float)info->spacing_x, (float)info->heights.low,
                                (float)info->heights.high};
    return ground;
}

/** Already in the floats that the peers work in, with a unit direction. */
typedef struct peer_ray {
    float origin[3], direction[3], length;
} peer_ray;

static inline peer_ray peer_ray_of(const karst_ray *ray) {
    const peer_ray floats = {{(float)ray->origin.x, (float)ray->origin.y, (float)ray->origin.z},
                             {(float)ray->direction.x, (float)ray->direction.y, (float)ray->direction.z},
                             (float)ray->max_distance};
    return floats;
}

/** What a cast writes for a ray that hits nothing, in place of a distance. */
#define PEER_MISS (-1.0F)

typedef struct embree_peer embree_peer;

/** Fills Embree's vertex buffer, for one grid or for a triangle mesh. */
KARST_EXTERN embree_peer *embree_create(const peer_ground *ground, bool triangles);
/** Adds each capsule as a round line, and each hull as its triangles. */
KARST_EXTERN void embree_add_objects(embree_peer *peer, const karst_objects *objects);
/** Builds the tree. */
KARST_EXTERN void embree_build(embree_peer *peer);
KARST_EXTERN void embree_destroy(embree_peer *peer);
/** Vertices and tree, as Embree's memory monitor reports them. */
KARST_EXTERN size_t embree_memory(const embree_peer *peer);

enum { EMBREE_PACKET = 16 };

typedef enum embree_call {
    EMBREE_FIRST_HIT,
    EMBREE_ANY_HIT, /**< Occlusion, whose distances are 0 or PEER_MISS. */
    EMBREE_PACKETS  /**< First hits, of EMBREE_PACKET neighbouring rays a call. */
} embree_call;

KARST_EXTERN void embree_cast(const embree_peer *peer, embree_call call, const peer_ray *rays, size_t count,
                              float *distances);

typedef struct bullet_peer bullet_peer;

/** `chunk_size` is that of Bullet's ray accelerator; 0 turns it off. */
KARST_EXTERN bullet_peer *bullet_create(const peer_ground *ground, int chunk_size);
KARST_EXTERN void bullet_destroy(bullet_peer *peer);
KARST_EXTERN void bullet_cast(const bullet_peer *peer, const peer_ray *rays, size_t count, float *distances);

typedef struct jolt_peer jolt_peer;

/** A heightfield, and an upright capsule to sweep over it. */
KARST_EXTERN jolt_peer *jolt_create(const peer_ground *ground, int block_size, float half_height, float radius);
KARST_EXTERN void jolt_destroy(jolt_peer *peer);
KARST_EXTERN void jolt_sweep(const jolt_peer *peer, const peer_ray *paths, size_t count, float *distances);

#endif
