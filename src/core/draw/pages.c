#include "core/draw/pages.h"

#include "core/base/error.h"
#include "core/base/host.h"

static karst_region all_pages(const karst_pages *pages, int32_t level) {
    return (karst_region){0, 0, divide_up(pages->desc.columns, PAGE_SIZE << level),
                          divide_up(pages->desc.rows, PAGE_SIZE << level)};
}

enum { WORD_ALIGNMENT = 32, TAG_BITS = 6 };

static uint32_t table_index(const karst_pages *pages, int32_t level, int32_t x, int32_t z) {
    const int32_t shift = min_int(pages->top - level, PAGE_TABLE_SHIFT);
    const int32_t side = 1 << shift;
    return (uint32_t)((side * side - 1) / 3 + ((pages->top - level - shift) * side + z % side) * side + x % side);
}

static uint32_t tag_of(int32_t x, int32_t z) {
    return (uint32_t)((z >> PAGE_TABLE_SHIFT) << TAG_BITS | x >> PAGE_TABLE_SHIFT);
}

static uint32_t first_word_of(uint32_t entry) {
    return (entry >> 2 * TAG_BITS) * WORD_ALIGNMENT;
}

static uint32_t aligned(uint32_t words) {
    return whole_rows(words) * KARST_POOL_WIDTH;
}

/** The grid under a page. */
static karst_region page_region(const karst_pages *pages, int32_t level, int32_t x, int32_t z) {
    const int32_t side = PAGE_SIZE << level;
    return region_intersect((karst_region){x * side, z * side, side, side},
                            (karst_region){0, 0, pages->desc.columns, pages->desc.rows});
}

/** Terrain cells per element of level 0, along X and Z. */
static karst_vec2 element_size(const karst_pages *pages) {
    const karst_region all = all_cells(pages->desc.terrain);
    return (karst_vec2){(double)all.width / pages->desc.columns, (double)all.depth / pages->desc.rows};
}

/** False where the terrain has only coarser levels in memory, so the page would add nothing. */
static bool has_source(const karst_pages *pages, int32_t level, int32_t x, int32_t z) {
    const karst_vec2 size = element_size(pages);
    const karst_region grid = page_region(pages, level, x, z);
    const karst_region middle = {(int32_t)((grid.x + grid.width / 2.0) * size.x),
                                 (int32_t)((grid.z + grid.depth / 2.0) * size.z), 1, 1};
    const karst_world_levels levels = resident_levels(pages->desc.terrain, middle);
    return level == pages->top ||
           (pages->desc.fill == karst_fill_height_page ? levels.heights : levels.weights) <= level;
}

size_t karst_page_count(int32_t columns, int32_t rows) {
    size_t count = 1;
    for (karst_region pages = region_coarsen((karst_region){0, 0, columns, rows}, PAGE_SHIFT); region_area(pages) > 1;
         pages = region_coarsen(pages, 1)) {
        count += region_area(pages);
    }
    return count;
}

karst_status karst_pages_create(karst_pages *pages, const karst_pages_desc *desc, karst_error *error) {
    *pages = (karst_pages){.desc = *desc, .page_words = aligned(PAGE_STRIDE * PAGE_STRIDE * desc->element_words)};
    const karst_host *host = &desc->pools->host;
    const size_t total = karst_page_count(desc->columns, desc->rows);
    while (region_area(all_pages(pages, pages->top)) > 1) {
        pages->top++;
    }
    pages->table_words = aligned(table_index(pages, -1, 0, 0));
    const uint32_t most_words = desc->most_rows * KARST_POOL_WIDTH;
    pages->slot_count =
        (uint32_t)min_int((int32_t)total, (int32_t)((most_words - pages->table_words) / pages->page_words));
    pages->table = karst_allocate_zeroed(host, pages->table_words, sizeof *pages->table);
    pages->wanted_in = karst_allocate_zeroed(host, pages->table_words, sizeof *pages->wanted_in);
    pages->slots = karst_allocate_zeroed(host, pages->slot_count, sizeof *pages->slots);
    pages->wanted = karst_allocate(host, pages->slot_count, sizeof *pages->wanted);
    pages->staging = karst_allocate_zeroed(host, pages->page_words + PAGE_SCRATCH_BYTES / 4, 4);
    if (!pages->table || !pages->wanted_in || !pages->slots || !pages->wanted || !pages->staging) {
        return KARST_FAIL_MEMORY(error);
    }
    pages->stale_rows = (UINT64_C(1) << whole_rows(pages->table_words)) - 1;
    return desc->pools->resize(desc->pools->user, desc->pool,
                               whole_rows(pages->table_words + pages->slot_count * pages->page_words), error);
}

void karst_pages_destroy(karst_pages *pages) {
    if (!pages->desc.pools) {
        return;
    }
    const karst_host *host = &pages->desc.pools->host;
    karst_release(host, pages->table);
    karst_release(host, pages->wanted_in);
    karst_release(host, pages->slots);
    karst_release(host, pages->wanted);
    karst_release(host, pages->staging);
}

static void want_page(karst_pages *pages, int32_t level, int32_t x, int32_t z) {
    const uint32_t index = table_index(pages, level, x, z);
    if (pages->wanted_in[index] == pages->frame) {
        return;
    }
    pages->wanted_in[index] = pages->frame;
    if (pages->wanted_count < pages->slot_count) {
        pages->wanted[pages->wanted_count] = (karst_page_slot){level, x, z, pages->frame};
    }
    pages->wanted_count++;
}

void karst_pages_want(karst_pages *pages, int32_t level, int32_t x, int32_t z) {
    want_page(pages, level, x >> (PAGE_SHIFT + level), z >> (PAGE_SHIFT + level));
}

typedef struct page_search {
    karst_pages *pages;
    const karst_lod *lod;
    const karst_horizon *horizon;
    double reach;
    karst_vec2 element_size;
} page_search;

/** In field space, with a margin for the short shadow rays that leave the view. */
static karst_box page_box(const page_search *search, int32_t level, int32_t x, int32_t z) {
    const double width = (PAGE_SIZE << level) * search->element_size.x;
    const double depth = (PAGE_SIZE << level) * search->element_size.z;
    const karst_region cells = region_between((int32_t)(x * width), (int32_t)(z * depth),
                                              (int32_t)ceil((x + 1) * width), (int32_t)ceil((z + 1) * depth));
    const karst_range heights = karst_lod_heights(search->lod, cells);
    const double margin = 0.125;
    return (karst_box){{(x - margin) * width, heights.low, (z - margin) * depth},
                       {(x + 1 + margin) * width, heights.high, (z + 1 + margin) * depth}};
}

/** Whether the page table has room for a page, along an axis of `count` pages on which the eye is at `eye`. */
static bool is_within_reach(int32_t page, int32_t count, double eye) {
    return count <= PAGE_TABLE_SIDE || fabs(page - floor(clamp_double(eye, 0, count - 1))) <= PAGE_TABLE_REACH;
}

static bool is_in_view(const page_search *search, int32_t level, int32_t x, int32_t z) {
    const karst_viewpoint *viewpoint = search->horizon->viewpoint;
    const karst_region all = all_pages(search->pages, level);
    const double side = PAGE_SIZE << level;
    if (!is_within_reach(x, all.width, viewpoint->eye.x / search->element_size.x / side) ||
        !is_within_reach(z, all.depth, viewpoint->eye.z / search->element_size.z / side)) {
        return false;
    }
    const karst_box box = page_box(search, level, x, z);
    return karst_viewpoint_sees(viewpoint, box) &&
           karst_viewpoint_distance(viewpoint, box) <= search->reach * (2 << level) &&
           !karst_horizon_hides(search->horizon, box);
}

static void want_under(const page_search *search, int32_t level, int32_t x, int32_t z) {
    karst_pages *pages = search->pages;
    if (!regions_meet(all_pages(pages, level), (karst_region){x, z, 1, 1}) || !pages_fit(pages)) {
        return;
    }
    bool pinned = level == pages->top;
    for (const karst_page_pin *pin = pages->pins; pin < pages->pins + pages->pin_count; pin++) {
        pinned |=
            pin->level <= level && regions_meet(cells_under(pin->cells, pin->level), page_region(pages, level, x, z));
    }
    if (!(pinned || is_in_view(search, level, x, z)) || !has_source(pages, level, x, z)) {
        return;
    }
    want_page(pages, level, x, z);
    for (int32_t child = 0; child < 4 && level > 0; child++) {
        want_under(search, level - 1, 2 * x + child % 2, 2 * z + child / 2);
    }
}

bool karst_pages_want_visible(karst_pages *pages, const karst_lod *lod, const karst_horizon *horizon, double reach) {
    pages->frame++;
    pages->wanted_count = 0;
    want_under(&(page_search){pages, lod, horizon, reach, element_size(pages)}, pages->top, 0, 0);
    return pages_fit(pages);
}

/** Rows count from the first row of the border. */
static void write_rows(karst_pages *pages, uint32_t slot, int32_t first_row, int32_t rows) {
    const karst_page_slot *page = &pages->slots[slot];
    const int32_t step = 1 << page->level;
    const uint32_t row_words = PAGE_STRIDE * pages->desc.element_words;
    pages->desc.fill(pages->desc.terrain, (page->x * PAGE_SIZE - 1) * step,
                     (page->z * PAGE_SIZE - 1 + first_row) * step, step, rows, pages->staging,
                     pages->staging + pages->page_words);
    // A whole page takes its padding along, which makes it one upload.
    pools_write(pages->desc.pools, pages->desc.pool,
                pages->table_words + slot * pages->page_words + (uint32_t)first_row * row_words, pages->staging,
                rows == PAGE_STRIDE ? pages->page_words : (size_t)rows * row_words);
}

static void upload_table(karst_pages *pages) {
    for (uint32_t first = 0; pages->stale_rows != 0; first += KARST_POOL_WIDTH, pages->stale_rows >>= 1) {
        if (pages->stale_rows & 1) {
            pools_write(pages->desc.pools, pages->desc.pool, first, pages->table + first, KARST_POOL_WIDTH);
        }
    }
}

static void write_entry(karst_pages *pages, const karst_page_slot *page, uint32_t entry) {
    const uint32_t index = table_index(pages, page->level, page->x, page->z);
    pages->table[index] = entry;
    pages->stale_rows |= UINT64_C(1) << index / KARST_POOL_WIDTH;
}

static void evict(karst_pages *pages, karst_page_slot *page) {
    if (page->last_used != 0) {
        write_entry(pages, page, 0);
        page->last_used = 0;
    }
}

static uint32_t find_oldest(const karst_pages *pages) {
    uint32_t oldest = 0;
    for (uint32_t slot = 1; slot < pages->slot_count; slot++) {
        oldest = pages->slots[slot].last_used < pages->slots[oldest].last_used ? slot : oldest;
    }
    return oldest;
}

/** The slot that a page's entry points to. It holds that page, or one with another tag. NULL for an empty entry. */
static karst_page_slot *slot_at_entry(const karst_pages *pages, const karst_page_slot *page) {
    const uint32_t entry = pages->table[table_index(pages, page->level, page->x, page->z)];
    return entry != 0 ? &pages->slots[(first_word_of(entry) - pages->table_words) / pages->page_words] : NULL;
}

uint32_t karst_pages_load(karst_pages *pages, uint32_t most, const karst_ground_listener *listener) {
    for (const karst_page_slot *page = pages->wanted; page < pages->wanted + pages->wanted_count; page++) {
        karst_page_slot *cached = slot_at_entry(pages, page);
        if (cached && cached->x == page->x && cached->z == page->z) {
            cached->last_used = pages->frame;
        } else if (cached) {
            evict(pages, cached);
        }
    }
    uint32_t written = 0;
    for (uint32_t i = 0; i < pages->wanted_count && written < most; i++) {
        const karst_page_slot *page = &pages->wanted[i];
        if (pages->table[table_index(pages, page->level, page->x, page->z)] == 0) {
            const uint32_t slot = find_oldest(pages);
            evict(pages, &pages->slots[slot]);
            pages->slots[slot] = *page;
            const uint32_t first_word = pages->table_words + slot * pages->page_words;
            write_entry(pages, page, first_word / WORD_ALIGNMENT << 2 * TAG_BITS | tag_of(page->x, page->z));
            write_rows(pages, slot, 0, PAGE_STRIDE);
            if (listener) {
                listener->heights_changed(listener->user, page_region(pages, page->level, page->x, page->z),
                                          page->level);
            }
            written++;
        }
    }
    upload_table(pages);
    return written;
}

uint32_t karst_pages_refresh(karst_pages *pages, karst_region changed, int32_t coarsest) {
    uint32_t written = 0;
    for (uint32_t slot = 0; slot < pages->slot_count && !region_is_empty(changed); slot++) {
        karst_page_slot *page = &pages->slots[slot];
        const karst_region held = {page->x * PAGE_SIZE - 1, page->z * PAGE_SIZE - 1, PAGE_STRIDE, PAGE_STRIDE};
        karst_region touched = region_grow(region_coarsen(changed, page->level), 1);
        // Past the terrain's edge a page repeats it.
        touched.width += changed.x + changed.width >= pages->desc.columns ? PAGE_STRIDE : 0;
        touched.depth += changed.z + changed.depth >= pages->desc.rows ? PAGE_STRIDE : 0;
        touched = region_intersect(touched, held);
        if (page->last_used == 0 || page->level > coarsest || region_is_empty(touched)) {
            continue;
        }
        if (has_source(pages, page->level, page->x, page->z)) {
            write_rows(pages, slot, touched.z - held.z, touched.depth);
            written++;
        } else {
            evict(pages, page);
        }
    }
    return written;
}

uint32_t karst_pages_word(const karst_pages *pages, int32_t level, int32_t x, int32_t z) {
    const int32_t column = x >> level;
    const int32_t row = z >> level;
    const int32_t element = (row % PAGE_SIZE + 1) * PAGE_STRIDE + column % PAGE_SIZE + 1;
    return first_word_of(pages->table[table_index(pages, level, column / PAGE_SIZE, row / PAGE_SIZE)]) +
           (uint32_t)element * pages->desc.element_words;
}
