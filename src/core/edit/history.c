/**
 * Undo and redo. A stroke keeps the blocks of sculpting that it touched as they were, and undoing swaps them back. Its
 * digs are taken back and made again.
 */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/edit/digs.h"
#include "core/edit/sculpt.h"
#include "core/edit/wire/sculpt_file.h"
#include "core/terrain/terrain.h"

#include <string.h>

typedef struct kept_block {
    karst_channel channel;
    karst_region region;
    void *items;
} kept_block;

typedef struct stroke {
    kept_block *blocks;
    size_t count, capacity;
    karst_dab_desc *digs;
    size_t dig_count, dig_capacity;
    size_t bytes;
} stroke;

struct karst_history {
    karst_host host;
    size_t max_bytes;
    uint32_t grid_signature;
    stroke *strokes; /**< Oldest first. Those from `done` on have been undone. */
    size_t count, capacity, done;
    bool is_open; /**< The last stroke is still being made. */
};

karst_status karst_history_create(size_t max_bytes, const karst_host *given, karst_history **history,
                                  karst_error *error) {
    if (!history) {
        return KARST_FAIL_ARGUMENT(error, "karst_history_create needs a place for the history");
    }
    karst_host host;
    KARST_TRY(karst_host_read(&host, given, error));
    *history = karst_allocate(&host, 1, sizeof **history);
    if (!*history) {
        return KARST_FAIL_MEMORY(error);
    }
    **history = (karst_history){.host = host, .max_bytes = max_bytes};
    return KARST_OK;
}

static void release_stroke(const karst_host *host, const stroke *old) {
    for (size_t i = 0; i < old->count; i++) {
        karst_release(host, old->blocks[i].items);
    }
    karst_release(host, old->blocks);
    karst_release(host, old->digs);
}

static void keep_first(karst_history *history, size_t count) {
    while (history->count > count) {
        release_stroke(&history->host, &history->strokes[--history->count]);
    }
    history->done = count;
}

void karst_history_destroy(karst_history *history) {
    if (history) {
        const karst_host host = history->host;
        keep_first(history, 0);
        karst_release(&host, history->strokes);
        karst_release(&host, history);
    }
}

void karst_history_end_stroke(karst_history *history) {
    history->is_open = false;
    size_t bytes = 0;
    size_t forgotten = history->count;
    for (; forgotten > 0; forgotten--) {
        bytes += history->strokes[forgotten - 1].bytes;
        if (bytes > history->max_bytes && forgotten < history->done) {
            break;
        }
    }
    for (size_t i = 0; i < forgotten; i++) {
        release_stroke(&history->host, &history->strokes[i]);
    }
    if (forgotten > 0) {
        history->count -= forgotten;
        history->done -= forgotten;
        memmove(history->strokes, history->strokes + forgotten, history->count * sizeof(stroke));
    }
}

/** Makes sure that the kept blocks suit this terrain, and that its committed sculpting is its latest. */
static karst_status meet(karst_history *history, const karst_terrain *terrain, karst_error *error) {
    const uint32_t signature = karst_grid_signature(terrain);
    if (signature != history->grid_signature) {
        keep_first(history, 0);
        history->is_open = false;
        history->grid_signature = signature;
    }
    if (!history->is_open && terrain->queue.count > 0) {
        return KARST_FAIL_ARGUMENT(error, "edits are still queued; commit them before a stroke, an undo or a redo");
    }
    return KARST_OK;
}

static void read_block(const karst_terrain *terrain, const kept_block *block) {
    const karst_blocks *sculpted = &terrain->stages.sculpted[block->channel];
    memset(block->items, 0, region_area(block->region) * sculpted->item_bytes);
    karst_blocks_read(sculpted, block->region, block->items);
}

static bool keep_block(const karst_host *host, stroke *open, const karst_terrain *terrain, kept_block block) {
    for (size_t i = open->count; i-- > 0;) {
        const kept_block *kept = &open->blocks[i];
        if (kept->channel == block.channel && kept->region.x == block.region.x && kept->region.z == block.region.z) {
            return true;
        }
    }
    const size_t bytes = region_area(block.region) * terrain->stages.sculpted[block.channel].item_bytes;
    if (!karst_reserve(host, &open->blocks, &open->capacity, open->count + 1, sizeof block)) {
        return false;
    }
    block.items = karst_allocate(host, bytes, 1);
    if (block.items) {
        read_block(terrain, &block);
        open->blocks[open->count++] = block;
        open->bytes += bytes;
    }
    return block.items != NULL;
}

static karst_status add_dig(const karst_host *host, stroke *open, karst_terrain *terrain, const karst_dab_desc *dab,
                            karst_error *error) {
    if (!karst_reserve(host, &open->digs, &open->dig_capacity, open->dig_count + 1, sizeof *dab)) {
        return KARST_FAIL_MEMORY(error);
    }
    KARST_TRY(karst_dig_queue(terrain, dab, error));
    open->digs[open->dig_count++] = *dab;
    open->bytes += sizeof *dab;
    return KARST_OK;
}

static karst_status add_dab(const karst_host *host, stroke *open, karst_terrain *terrain, const karst_dab_desc *dab,
                            karst_error *error) {
    if (dab_is_a_dig(dab)) {
        return add_dig(host, open, terrain, dab, error);
    }
    for (karst_channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        const karst_region region = karst_dab_region(terrain, dab, channel);
        for (int32_t i = 0; i < block_part_count(region); i++) {
            const karst_region part = block_part(region, i);
            const kept_block block = {channel, blocks_whole(&terrain->stages.sculpted[channel], part.x, part.z), NULL};
            if (!keep_block(host, open, terrain, block)) {
                return KARST_FAIL_MEMORY(error);
            }
        }
    }
    return open->count > 0 ? karst_terrain_dab(terrain, dab, error) : KARST_OK;
}

karst_status karst_history_dab(karst_history *history, karst_terrain *terrain, const karst_dab_desc *given,
                               karst_error *error) {
    karst_dab_desc dab;
    KARST_TRY(karst_dab_read(terrain, given, &dab, error));
    KARST_TRY(meet(history, terrain, error));
    if (history->is_open) {
        return add_dab(&history->host, &history->strokes[history->count - 1], terrain, &dab, error);
    }
    if (!karst_reserve(&history->host, &history->strokes, &history->capacity, history->done + 1, sizeof(stroke))) {
        return KARST_FAIL_MEMORY(error);
    }
    stroke fresh = {0};
    const karst_status status = add_dab(&history->host, &fresh, terrain, &dab, error);
    if (status != KARST_OK || fresh.count + fresh.dig_count == 0) {
        release_stroke(&history->host, &fresh);
        return status;
    }
    keep_first(history, history->done);
    history->strokes[history->count++] = fresh;
    history->done = history->count;
    history->is_open = true;
    return KARST_OK;
}

static karst_status swap(const stroke *kept, bool undoes, karst_terrain *terrain, karst_error *error) {
    karst_status status = undoes ? karst_digs_take_back(terrain, kept->digs, kept->dig_count, error) : KARST_OK;
    for (size_t i = 0; !undoes && status == KARST_OK && i < kept->dig_count; i++) {
        status = karst_dig_queue(terrain, &kept->digs[i], error);
    }
    for (size_t i = 0; status == KARST_OK && i < kept->count; i++) {
        const kept_block *block = &kept->blocks[i];
        status = karst_queue_add_sculpted(terrain, block->channel, block->region, block->items, error);
    }
    KARST_TRY(karst_queue_settle(terrain, 0, status));
    for (size_t i = 0; i < kept->count; i++) {
        read_block(terrain, &kept->blocks[i]);
    }
    return KARST_OK;
}

karst_status karst_history_undo(karst_history *history, karst_terrain *terrain, karst_error *error) {
    karst_history_end_stroke(history);
    KARST_TRY(meet(history, terrain, error));
    if (history->done > 0) {
        KARST_TRY(swap(&history->strokes[history->done - 1], true, terrain, error));
        history->done--;
    }
    return KARST_OK;
}

karst_status karst_history_redo(karst_history *history, karst_terrain *terrain, karst_error *error) {
    karst_history_end_stroke(history);
    KARST_TRY(meet(history, terrain, error));
    if (history->done < history->count) {
        KARST_TRY(swap(&history->strokes[history->done], false, terrain, error));
        history->done++;
    }
    return KARST_OK;
}

size_t karst_history_undo_count(const karst_history *history) {
    return history->done;
}

size_t karst_history_redo_count(const karst_history *history) {
    return history->count - history->done;
}
