/** A whole scene in Jolt: the ground and every object as static bodies, with rays and characters among them. */
#ifndef KARST_BENCH_PEERS_JOLT_WOOD_H
#define KARST_BENCH_PEERS_JOLT_WOOD_H

#include "karst/character.h"
#include "peers/ray_peer.h"

typedef struct jolt_wood jolt_wood;

KARST_EXTERN jolt_wood *jolt_wood_create(const peer_ground *ground, const karst_objects *objects);
KARST_EXTERN void jolt_wood_destroy(jolt_wood *wood);
KARST_EXTERN void jolt_wood_cast(const jolt_wood *wood, const peer_ray *rays, size_t count, float *distances);

/** Makes a CharacterVirtual like each of these, in place of any that there were. */
KARST_EXTERN void jolt_wood_put_characters(jolt_wood *wood, const karst_character *characters, size_t count);

/** One step of each, with stairs and snapping. Their positions are written back. */
KARST_EXTERN void jolt_wood_step(jolt_wood *wood, karst_character *characters, float seconds);

#endif
