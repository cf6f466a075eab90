/** What Karst's own renderer hears from a draw list, so that its light can follow the ground and the caves. */
#ifndef KARST_CORE_DRAW_LISTENER_H
#define KARST_CORE_DRAW_LISTENER_H

#include "karst/base.h"

struct karst_cave_chunk;

/** A list has either all of a pair of callbacks, or neither. */
typedef struct karst_ground_listener {
    void *user;
    void (*heights_changed)(void *user, karst_region samples, int32_t level); /**< At this level and finer ones. */
    void (*masks_changed)(void *user, karst_region cells);
} karst_ground_listener;

typedef struct karst_cave_listener {
    void *user;
    uint32_t reserved_words; /**< At the start of the pool of cave vertices, for its own use. */
    /** A chunk has been uploaded over its `stale` cells. False asks for room, and it is called again. */
    bool (*chunk_changed)(void *user, struct karst_cave_chunk *chunk, karst_box old_box);
    void (*chunk_evicted)(void *user, struct karst_cave_chunk *chunk);
} karst_cave_listener;

#endif
