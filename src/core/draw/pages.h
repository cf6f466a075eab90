/**
 * A virtual texture: a mip pyramid of pages over a grid, of which a pool caches those in use. terrain.wgsl reads
 * it.
 *
 * A page has 128 by 128 elements, 2^level apart, and a border of one element before and two after. It is cached only
 * while the terrain has its level in memory.
 *
 * The pool starts with the page table, coarsest level first. A level of more than 128 pages a side wraps around the
 * table. So the low 12 bits of an entry are a tag, which counts how often its page has wrapped along X and along Z. The
 * other bits are the word at which the page starts, divided by 32. An entry of 0 has no page.
 */
#ifndef KARST_CORE_DRAW_PAGES_H
#define KARST_CORE_DRAW_PAGES_H

#include "core/draw/listener.h"
#include "core/draw/lod.h"
#include "core/draw/pools.h"

enum { PAGE_SHIFT = 7, PAGE_SIZE = 1 << PAGE_SHIFT, PAGE_STRIDE = PAGE_SIZE + 3, MAX_PAGE_LEVELS = 14 };

/** Pages within PAGE_TABLE_REACH of the eye's never share an entry. */
enum { PAGE_TABLE_SHIFT = 7, PAGE_TABLE_SIDE = 1 << PAGE_TABLE_SHIFT, PAGE_TABLE_REACH = PAGE_TABLE_SIDE / 2 - 1 };

/** Enough for any karst_page_fill. */
enum { PAGE_SCRATCH_BYTES = 4 * PAGE_STRIDE * PAGE_STRIDE };

/** Writes `rows` rows of PAGE_STRIDE elements, `step` apart, from (x, z) of the grid. */
typedef void karst_page_fill(const karst_terrain *terrain, int32_t x, int32_t z, int32_t step, int32_t rows,
                             uint32_t *words, void *scratch);

/** One word an element: the bits of the height. The lowest two are about the cell to its north-east: 1 where it is a
 * hole, and at level 0, 2 where a cave replaces it. */
karst_page_fill karst_fill_height_page;
/** Two words an element, as karst_read_blend() gives them: four layers, then four weights. */
karst_page_fill karst_fill_blend_page;

typedef struct karst_pages_desc {
    const karst_terrain *terrain;
    karst_page_fill *fill;
    int32_t columns, rows; /**< Cells or texels across the terrain. */
    uint32_t element_words;
    const karst_pools *pools;
    karst_draw_pool pool;
    uint32_t most_rows;
} karst_pages_desc;

typedef struct karst_page_slot {
    int32_t level, x, z;
    uint32_t last_used; /**< A frame number; 0 when it is free. */
} karst_page_slot;

/** Cells of a level whose pages, and the coarser ones over them, are kept whichever way the eye looks. */
typedef struct karst_page_pin {
    int32_t level;
    karst_region cells;
} karst_page_pin;

enum { MOST_PAGE_PINS = 8 };

typedef struct karst_pages {
    karst_pages_desc desc;
    int32_t top; /**< The level that has one page. */
    karst_page_pin pins[MOST_PAGE_PINS];
    int32_t pin_count;
    uint32_t table_words, page_words, slot_count;
    uint32_t *table;
    uint64_t stale_rows; /**< A bit for each row of the table that the pool has yet to get. */
    karst_page_slot *slots;
    uint32_t *wanted_in; /**< For each entry of the table, the last frame that wanted it. */
    karst_page_slot *wanted;
    uint32_t frame, wanted_count;
    uint32_t *staging; /**< One page, and then the scratch. */
} karst_pages;

/** Of all levels, over a grid of this size. */
size_t karst_page_count(int32_t columns, int32_t rows);

karst_status karst_pages_create(karst_pages *pages, const karst_pages_desc *desc, karst_error *error);
void karst_pages_destroy(karst_pages *pages);

/**
 * Starts a new list of wanted pages: those in sight within `reach` * 2^(level + 1) metres, and those that are
 * pinned. Returns pages_fit().
 */
bool karst_pages_want_visible(karst_pages *pages, const karst_lod *lod, const karst_horizon *horizon, double reach);

/** Adds the page of this level that holds (x, z) of the grid. */
void karst_pages_want(karst_pages *pages, int32_t level, int32_t x, int32_t z);

static inline bool pages_fit(const karst_pages *pages) {
    return pages->wanted_count <= pages->slot_count;
}

/**
 * Brings in up to `most` wanted pages, which must fit, in place of those longest unused, and tells `listener` of
 * them unless it is NULL. Returns how many.
 */
uint32_t karst_pages_load(karst_pages *pages, uint32_t most, const karst_ground_listener *listener);

/** Rewrites the rows that a changed region touches, in the cached pages up to a level. Returns how many pages. */
uint32_t karst_pages_refresh(karst_pages *pages, karst_region changed, int32_t coarsest);

/** The word of the pool that holds (x, z) of the grid, whose page must be cached. */
uint32_t karst_pages_word(const karst_pages *pages, int32_t level, int32_t x, int32_t z);

#endif
