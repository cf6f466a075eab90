#include "render/ground/pages.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/region.h"
#include "karst/maps.h"

/** WebGPU's default maxStorageBufferBindingSize. */
#define MAX_POOL_BYTES (128U << 20)

static karst_region all_pages(const karst_pages *pages, int32_t level) {
    return (karst_region){0, 0, divide_up(pages->desc.columns, PAGE_SIZE << level),
                          divide_up(pages->desc.rows, PAGE_SIZE << level)};
}

static uint32_t table_index(const karst_pages *pages, int32_t level, int32_t x, int32_t z) {
    const int32_t side = 1 << (pages->top - level);
    return (uint32_t)((side * side - 1) / 3 + z * side + x);
}

karst_status karst_pages_create(karst_pages *pages, karst_gpu *gpu, const karst_pages_desc *desc, karst_error *error) {
    *pages = (karst_pages){.desc = *desc, .page_words = PAGE_STRIDE * PAGE_STRIDE * desc->element_words};
    size_t total = 1;
    for (; region_area(all_pages(pages, pages->top)) > 1; pages->top++) {
        total += region_area(all_pages(pages, pages->top));
    }
    pages->table_words = table_index(pages, -1, 0, 0);
    const uint32_t most_words = (uint32_t)(desc->most_bytes < MAX_POOL_BYTES ? desc->most_bytes : MAX_POOL_BYTES) / 4;
    pages->slot_count =
        (uint32_t)min_int((int32_t)total, (int32_t)((most_words - pages->table_words) / pages->page_words));
    pages->table = karst_allocate_zeroed(&gpu->host, pages->table_words, sizeof *pages->table);
    pages->wanted_in = karst_allocate_zeroed(&gpu->host, pages->table_words, sizeof *pages->wanted_in);
    pages->slots = karst_allocate_zeroed(&gpu->host, pages->slot_count, sizeof *pages->slots);
    pages->wanted = karst_allocate(&gpu->host, pages->slot_count, sizeof *pages->wanted);
    pages->staging = karst_allocate(&gpu->host, pages->page_words + PAGE_SCRATCH_BYTES / 4, 4);
    if (!pages->table || !pages->wanted_in || !pages->slots || !pages->wanted || !pages->staging) {
        return KARST_FAIL_MEMORY(error);
    }
    return karst_buffer_create(gpu, 4 * (uint64_t)(pages->table_words + pages->slot_count * pages->page_words),
                               WGPUBufferUsage_Storage, &pages->buffer, error);
}

void karst_pages_destroy(karst_pages *pages, karst_gpu *gpu) {
    karst_buffer_destroy(gpu, &pages->buffer);
    karst_release(&gpu->host, pages->table);
    karst_release(&gpu->host, pages->wanted_in);
    karst_release(&gpu->host, pages->slots);
    karst_release(&gpu->host, pages->wanted);
    karst_release(&gpu->host, pages->staging);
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

/** In field space, with a margin for the short shadow rays that leave the view. */
static karst_box page_box(const karst_pages *pages, int32_t level, int32_t x, int32_t z) {
    const karst_terrain_info *info = karst_terrain_get_info(pages->desc.terrain);
    const double width = (PAGE_SIZE << level) * (info->samples_x - 1.0) / pages->desc.columns;
    const double depth = (PAGE_SIZE << level) * (info->samples_z - 1.0) / pages->desc.rows;
    // A square of the min/max tree is quick to ask about, and most pages are one.
    const karst_range heights = karst_sample_range(
        pages->desc.terrain, region_between((int32_t)(x * width), (int32_t)(z * depth),
                                            (int32_t)ceil((x + 1) * width) + 1, (int32_t)ceil((z + 1) * depth) + 1));
    const double margin = 0.125;
    return (karst_box){{(x - margin) * width, heights.low, (z - margin) * depth},
                       {(x + 1 + margin) * width, heights.high, (z + 1 + margin) * depth}};
}

static void visit(karst_pages *pages, const karst_viewpoint *viewpoint, double reach, int32_t level, int32_t x,
                  int32_t z) {
    const karst_region all = all_pages(pages, level);
    if (x >= all.width || z >= all.depth || !pages_fit(pages)) {
        return;
    }
    if (level < pages->desc.kept_level && level < pages->top) {
        const karst_box box = page_box(pages, level, x, z);
        if (!karst_viewpoint_sees(viewpoint, box) || karst_viewpoint_distance(viewpoint, box) > reach * (2 << level)) {
            return;
        }
    }
    want_page(pages, level, x, z);
    for (int32_t child = 0; child < 4 && level > 0; child++) {
        visit(pages, viewpoint, reach, level - 1, 2 * x + child % 2, 2 * z + child / 2);
    }
}

void karst_pages_want_visible(karst_pages *pages, const karst_viewpoint *viewpoint, double reach) {
    pages->frame++;
    pages->wanted_count = 0;
    visit(pages, viewpoint, reach, pages->top, 0, 0);
}

/** Rows count from the first of the apron. */
static void write_rows(karst_pages *pages, karst_gpu *gpu, uint32_t slot, int32_t first_row, int32_t rows) {
    const karst_page_slot *page = &pages->slots[slot];
    const int32_t step = 1 << page->level;
    const uint32_t row_words = PAGE_STRIDE * pages->desc.element_words;
    pages->desc.fill(pages->desc.terrain, (page->x * PAGE_SIZE - 1) * step,
                     (page->z * PAGE_SIZE - 1 + first_row) * step, step, rows, pages->staging,
                     pages->staging + pages->page_words);
    const uint64_t first_word = pages->table_words + slot * pages->page_words + (uint32_t)first_row * row_words;
    wgpuQueueWriteBuffer(gpu->queue, pages->buffer, 4 * first_word, pages->staging, 4 * (size_t)rows * row_words);
}

static uint32_t evict_oldest(karst_pages *pages) {
    uint32_t oldest = 0;
    for (uint32_t slot = 1; slot < pages->slot_count; slot++) {
        oldest = pages->slots[slot].last_used < pages->slots[oldest].last_used ? slot : oldest;
    }
    const karst_page_slot *page = &pages->slots[oldest];
    if (page->last_used != 0) {
        pages->table[table_index(pages, page->level, page->x, page->z)] = 0;
    }
    return oldest;
}

uint32_t karst_pages_load(karst_pages *pages, karst_gpu *gpu, uint32_t most) {
    for (uint32_t slot = 0; slot < pages->slot_count; slot++) {
        karst_page_slot *page = &pages->slots[slot];
        if (page->last_used != 0 &&
            pages->wanted_in[table_index(pages, page->level, page->x, page->z)] == pages->frame) {
            page->last_used = pages->frame;
        }
    }
    uint32_t written = 0;
    for (uint32_t i = 0; i < pages->wanted_count && written < most; i++) {
        const karst_page_slot *page = &pages->wanted[i];
        uint32_t *entry = &pages->table[table_index(pages, page->level, page->x, page->z)];
        if (*entry == 0) {
            const uint32_t slot = evict_oldest(pages);
            pages->slots[slot] = *page;
            *entry = pages->table_words + slot * pages->page_words;
            write_rows(pages, gpu, slot, 0, PAGE_STRIDE);
            written++;
        }
    }
    if (written > 0) {
        wgpuQueueWriteBuffer(gpu->queue, pages->buffer, 0, pages->table, 4 * (size_t)pages->table_words);
    }
    return written;
}

uint32_t karst_pages_refresh(karst_pages *pages, karst_gpu *gpu, karst_region changed) {
    uint32_t written = 0;
    for (uint32_t slot = 0; slot < pages->slot_count && !region_is_empty(changed); slot++) {
        const karst_page_slot *page = &pages->slots[slot];
        const karst_region held = {page->x * PAGE_SIZE - 1, page->z * PAGE_SIZE - 1, PAGE_STRIDE, PAGE_STRIDE};
        karst_region touched = region_grow(region_coarsen(changed, page->level), 1);
        // Past the terrain's edge a page repeats it.
        touched.width += changed.x + changed.width >= pages->desc.columns ? PAGE_STRIDE : 0;
        touched.depth += changed.z + changed.depth >= pages->desc.rows ? PAGE_STRIDE : 0;
        touched = region_intersect(touched, held);
        if (page->last_used != 0 && !region_is_empty(touched)) {
            write_rows(pages, gpu, slot, touched.z - held.z, touched.depth);
            written++;
        }
    }
    return written;
}

uint32_t karst_pages_word(const karst_pages *pages, int32_t level, int32_t x, int32_t z) {
    const int32_t column = x >> level;
    const int32_t row = z >> level;
    const int32_t element = (row % PAGE_SIZE + 1) * PAGE_STRIDE + column % PAGE_SIZE + 1;
    return pages->table[table_index(pages, level, column / PAGE_SIZE, row / PAGE_SIZE)] +
           (uint32_t)element * pages->desc.element_words;
}
