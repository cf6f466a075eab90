/**
 * A pyramid of pages over a grid, of which a GPU buffer holds those in use. terrain.wgsl reads it.
 *
 * A page has 128 by 128 elements, 2^level apart, and an apron of one before and two after. The buffer starts with a
 * table, coarsest level first. A level of more than 128 pages a side wraps around, so each entry says which lap its
 * page is of, in the low 12 bits, and above them the word at which it starts, over 32; or it is 0.
 *
 * Of a baked world, a page is held only while the tile of its level is in memory.
 */
#ifndef KARST_RENDER_GROUND_PAGES_H
#define KARST_RENDER_GROUND_PAGES_H

#include "render/gpu/resources.h"
#include "render/ground/viewpoint.h"

enum { PAGE_SHIFT = 7, PAGE_SIZE = 1 << PAGE_SHIFT, PAGE_STRIDE = PAGE_SIZE + 3, MAX_PAGE_LEVELS = 14 };

/** Pages within PAGE_TABLE_REACH of the eye's never share an entry. */
enum { PAGE_TABLE_SHIFT = 7, PAGE_TABLE_SIDE = 1 << PAGE_TABLE_SHIFT, PAGE_TABLE_REACH = PAGE_TABLE_SIDE / 2 - 1 };

/** Enough for any karst_page_fill. */
enum { PAGE_SCRATCH_BYTES = 4 * 8 * PAGE_STRIDE * PAGE_STRIDE };

/** Writes `rows` rows of PAGE_STRIDE elements, `step` apart, from (x, z) of the grid. */
typedef void karst_page_fill(const karst_terrain *terrain, int32_t x, int32_t z, int32_t step, int32_t rows,
                             uint32_t *words, void *scratch);

/** One word an element: the bits of the height, with the lowest set where the cell to its north-east is a hole. */
karst_page_fill karst_fill_height_page;
/** Two words an element, as karst_read_blend() gives them: four layers, then four weights. */
karst_page_fill karst_fill_blend_page;

typedef struct karst_pages_desc {
    const karst_terrain *terrain;
    karst_page_fill *fill;
    int32_t columns, rows; /**< Cells or texels across the terrain. */
    uint32_t element_words;
    uint64_t most_bytes;
} karst_pages_desc;

typedef struct karst_page_slot {
    int32_t level, x, z;
    uint32_t last_used; /**< A frame number; 0 when it is free. */
} karst_page_slot;

typedef struct karst_pages {
    karst_pages_desc desc;
    int32_t top;                        /**< The level that has one page. */
    karst_region kept[MAX_PAGE_LEVELS]; /**< The pages of each level that are wanted wherever the eye looks. */
    WGPUBuffer buffer;
    uint32_t table_words, page_words, slot_count;
    uint32_t *table;
    karst_page_slot *slots;
    uint32_t *wanted_in; /**< For each entry of the table, the last frame that wanted it. */
    karst_page_slot *wanted;
    uint32_t frame, wanted_count;
    karst_region written[MAX_PAGE_LEVELS]; /**< Of the grid: where each level changed, since the owner cleared this. */
    uint32_t *staging;                     /**< One page, and then the scratch. */
} karst_pages;

karst_status karst_pages_create(karst_pages *pages, karst_gpu *gpu, const karst_pages_desc *desc, karst_error *error);
void karst_pages_destroy(karst_pages *pages, karst_gpu *gpu);

/** Adds to `kept` the pages over some elements of a level, and all above them. */
void karst_pages_keep(karst_pages *pages, int32_t level, karst_region elements);

/** Starts a new list of wanted pages: the kept ones, and those of each level in view within `reach` * 2^(level + 1). */
void karst_pages_want_visible(karst_pages *pages, const karst_viewpoint *viewpoint, double reach);

/** Adds the page of this level that holds (x, z) of the grid. */
void karst_pages_want(karst_pages *pages, int32_t level, int32_t x, int32_t z);

static inline bool pages_fit(const karst_pages *pages) {
    return pages->wanted_count <= pages->slot_count;
}

/** Brings in up to `most` wanted pages, which must fit, in place of those longest unused. Returns how many. */
uint32_t karst_pages_load(karst_pages *pages, karst_gpu *gpu, uint32_t most);

/** Rewrites the rows that a changed region touches, in the held pages up to a level. Returns how many pages. */
uint32_t karst_pages_refresh(karst_pages *pages, karst_gpu *gpu, karst_region changed, int32_t coarsest);

/** Where a page that is held keeps (x, z) of the grid. */
uint32_t karst_pages_word(const karst_pages *pages, int32_t level, int32_t x, int32_t z);

#endif
