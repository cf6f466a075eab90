/**
 * Working out the flood. It depends on the network and on the ground alone, and not on the order of edits, so it is
 * never saved with a game. docs/water.md has the rules.
 */
#ifndef KARST_CORE_WATER_FLOODING_H
#define KARST_CORE_WATER_FLOODING_H

#include "core/water/network.h"

/** A change of the ground at one sample can change the flood this many samples away by itself. */
enum { FLOOD_MARGIN = 3 };

typedef struct karst_flooding {
    karst_water_network *network; /**< With the flood as it was. */
    const karst_host *host;
    const uint64_t *stale; /**< The keys of the squares whose ground may have changed. */
    size_t stale_count;

    void *user;
    /** Allocates a square, and gives it its `natural`, its `starts`, and the floors and ceilings of its spans. */
    karst_status (*read)(void *user, int32_t x, int32_t z, karst_flood_square **square, karst_error *error);
    /** Told of samples around which the water has changed. False when memory runs out. */
    bool (*note_change)(void *user, karst_region samples);
} karst_flooding;

/**
 * Floods again the stale squares, and if need be all the flood that they touch. Gives a network with the new flood, or
 * NULL if that is the same as the old.
 */
karst_status karst_flood_again(const karst_flooding *job, karst_water_network **network, karst_error *error);

#endif
