/**
 * The flood: where edits and caves make the water differ from what the network's table says.
 *
 * It is kept in squares of samples, only where there is such a difference. Under each sample is a column of air spans:
 * caves, and last the open sky. A span is wet if it is joined to a lake or a river below that one's level.
 * flooding.h works this out, and the calls here read it. On the web they are in a library, so they are only for a
 * terrain that has a network.
 */
#ifndef KARST_CORE_WATER_FLOOD_H
#define KARST_CORE_WATER_FLOOD_H

#include "core/base/map.h"
#include "core/surface/caves.h"
#include "core/surface/lattice.h"
#include "karst/water.h"

/** A square is the samples that one stack of caves starts its cells on. */
enum { FLOOD_SHIFT = STACK_SHIFT, FLOOD_SIDE = STACK_SIDE, FLOOD_COLUMNS = STACK_CELLS };

/** The numbers are stored in files. */
enum {
    SPAN_IS_SOURCE = 1,  /**< It is part of a lake or a river as the table has it, and keeps the table's level. */
    SPAN_OF_RIVER = 2,   /**< Its water is a river's, or runs downhill. */
    SPAN_COVERS_CELL = 4 /**< On a column's last span: the flood, and not the table, has the cell north-east of it. */
};

/** Local metres. */
typedef struct karst_air_span {
    float floor, ceiling;
    float level; /**< -INFINITY where no water reaches it. */
    uint32_t flags;
} karst_air_span;

/** It never changes once a flood has it. */
typedef struct karst_flood_square {
    size_t references;
    karst_range levels;           /**< Holds every surface that the flood has here; inside out if it has none. */
    float natural[FLOOD_COLUMNS]; /**< The ground before edits. In a late river it is at least the river's level. */
    /** At the corners of the cells that the flood has: the open water's level, or on dry ground at most its height. */
    float surface[FLOOD_COLUMNS];
    uint32_t starts[FLOOD_COLUMNS + 1]; /**< Column n has the spans from `starts[n]` to before `starts[n + 1]`. */
    karst_air_span spans[];             /**< From the lowest. */
} karst_flood_square;

/** Start from all zeros. */
typedef struct karst_flood {
    karst_map squares;
    karst_region extent; /**< Holds the squares, by their indices. */
    karst_range levels;  /**< Holds theirs, while there are any. */
    size_t bytes;
} karst_flood;

static inline uint64_t flood_key(int32_t x, int32_t z) {
    return (uint64_t)(uint32_t)z << 32 | (uint32_t)x;
}

static inline karst_region flood_key_square(uint64_t key) {
    return (karst_region){(int32_t)(uint32_t)key, (int32_t)(key >> 32), 1, 1};
}

static inline karst_region flood_square_samples(int32_t x, int32_t z) {
    return (karst_region){x * FLOOD_SIDE, z * FLOOD_SIDE, FLOOD_SIDE, FLOOD_SIDE};
}

/** Both take a square's indices. The first is false where there is certainly none, and the second NULL. */
static inline bool flood_is_near(const karst_flood *flood, int32_t x, int32_t z) {
    return (uint32_t)(x - flood->extent.x) < (uint32_t)flood->extent.width &&
           (uint32_t)(z - flood->extent.z) < (uint32_t)flood->extent.depth;
}

static inline karst_flood_square *flood_square(const karst_flood *flood, int32_t x, int32_t z) {
    return flood_is_near(flood, x, z) ? karst_map_get(&flood->squares, flood_key(x, z)) : NULL;
}

/** Whether the flood has any corner of a cell of level 0. Its extent alone would soon be the whole map. */
static inline bool flood_has_corner(const karst_flood *flood, int32_t x, int32_t z) {
    for (int32_t row = z >> FLOOD_SHIFT; row <= (z + 1) >> FLOOD_SHIFT; row++) {
        for (int32_t column = x >> FLOOD_SHIFT; column <= (x + 1) >> FLOOD_SHIFT; column++) {
            if (flood_square(flood, column, row)) {
                return true;
            }
        }
    }
    return false;
}

static inline size_t flood_square_bytes(size_t span_count) {
    return sizeof(karst_flood_square) + span_count * sizeof(karst_air_span);
}

static inline bool span_is_wet(const karst_air_span *span) {
    return span->level > span->floor;
}

/** The height over which water passes between two spans that are side by side; INFINITY if they do not meet. */
static inline float sill_between(const karst_air_span *a, const karst_air_span *b) {
    const float sill = max_float(a->floor, b->floor);
    return sill < min_float(a->ceiling, b->ceiling) ? sill : INFINITY;
}

/** Drops a reference. NULL is allowed. */
void karst_flood_square_release(karst_flood_square *square, const karst_host *host);

/** Fills an empty flood with another's squares, and makes room for `more`. False when memory runs out. */
bool karst_flood_copy(karst_flood *copy, const karst_flood *flood, size_t more, const karst_host *host);

/** Takes over a reference to a square, for which there is room, or with NULL removes the one that is there. */
void karst_flood_put(karst_flood *flood, int32_t x, int32_t z, karst_flood_square *square, const karst_host *host);

/** Works out a square's `levels`. */
void karst_flood_square_measure(karst_flood_square *square);

/** Whether the flood has a square over some samples that `other`, which may be NULL, lacks. */
bool karst_flood_adds_to(const karst_flood *flood, const karst_flood *other, karst_region samples);

/** Holds the surfaces that the flood has over the cells of a square. */
karst_range karst_flood_levels(const karst_flood *flood, int32_t x, int32_t z);

/** Corrects the table's water at a sample of level 0, if the flood knows better there. */
void karst_flood_correct(const karst_flood *flood, const karst_lattice *samples, int32_t x, int32_t z,
                         karst_water_sample *water);

/** Some water that lies in a cave over one cell. Corners run west to east, and then south to north. */
typedef struct karst_cave_pool {
    float levels[4], floors[4];
    bool is_river;
} karst_cave_pool;

/** The pool that the air at a height over a cell belongs to; false where that air is dry. */
bool karst_flood_pool_at(const karst_flood *flood, int32_t x, int32_t z, double y, karst_cave_pool *pool);

/** Tells of each pool over a cell that has air above it, unless it is the edge of water under the open sky. */
void karst_flood_visit_pools(const karst_flood *flood, int32_t x, int32_t z,
                             void (*visit)(void *user, const karst_cave_pool *pool), void *user);

/** The water of a pool at a place within its cell, from 0 to 1 each way. */
karst_water_sample karst_pool_sample(const karst_cave_pool *pool, const karst_lattice *samples, karst_vec2 within);

#endif
