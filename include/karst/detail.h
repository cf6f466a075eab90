/**
 * Detail makes the ground up to 64 times finer than its source, with gullies on slopes, sharp crests, and ledges on
 * steep rock. The result passes through every sample of the source, and level ground stays level. Give the description
 * in karst_terrain_desc. docs/landscapes.md shows it at work.
 */
#ifndef KARST_DETAIL_H
#define KARST_DETAIL_H

#include "karst/base.h"

#define KARST_MAX_DETAIL_HALVINGS 6

typedef struct karst_detail_desc {
    uint32_t struct_size;
    uint32_t seed;  /**< Chooses the pattern; default 1. */
    double spacing; /**< The grid is halved until its samples are at most this many metres apart; default 1. */
    /** From 0 to 4. At the default, 1, the new ground is as rough as the source suggests; at 0 it is smooth. */
    double strength;
} karst_detail_desc;
KARST_DECLARE_DEFAULT(karst_detail_desc)

#endif
