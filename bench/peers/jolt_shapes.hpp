/** What the Jolt peers share. */
#ifndef KARST_BENCH_PEERS_JOLT_SHAPES_HPP
#define KARST_BENCH_PEERS_JOLT_SHAPES_HPP

#include "peers/ray_peer.h"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/Shape/Shape.h>

/** Starts Jolt if need be. Jolt splits its cells along the other diagonal, so it gets all things mirrored along Z. */
JPH::ShapeRefC jolt_ground_shape(const peer_ground *ground, int block_size);

#endif
