#include "core/surface/pyramid.h"

#include "core/surface/cell.h"
#include "core/surface/tree.h"

/** A place along one axis of a page. */
typedef struct page_place {
    int32_t cell;
    double fraction;
} page_place;

/** Just outside the page, its slope goes on. The last cell of a field may be narrower than the others. */
static page_place place_of(int32_t sample, int32_t page_index, int32_t level, int32_t cells) {
    const int32_t first = page_index * page_span(level);
    const int32_t within = clamp_int(sample, 0, cells) - first;
    const int32_t cell = clamp_int(within, 0, min_int(page_span(level), cells - first) - 1) >> level;
    const int32_t start = cell << level;
    return (page_place){cell, (double)(within - start) / min_int(1 << level, cells - first - start)};
}

static page_place column_of(const karst_field *field, const karst_page *page, int32_t x) {
    return place_of(x, page->x, page->level, field->cells_x);
}

static page_place row_of(const karst_field *field, const karst_page *page, int32_t z) {
    return place_of(z, page->z, page->level, field->cells_z);
}

static float sample_at(const karst_page *page, page_place column, page_place row) {
    return (float)cell_bilinear(tile_sample(page->tile, column.cell, row.cell), column.fraction, row.fraction);
}

const float *karst_pyramid_interpolate(const karst_field *field, const float *coarse, int32_t cell_x, int32_t cell_z,
                                       int32_t side, karst_window *spare) {
    const karst_page *page = pyramid_find(field->pyramid, cell_x, cell_z, 0);
    const int32_t own_column = cell_x >> page->level & TILE_MASK, own_row = cell_z >> page->level & TILE_MASK;
    coarse = coarse ? coarse : tile_sample(page->tile, own_column, own_row);
    page_place columns[WINDOW_SIDE];
    for (int32_t i = 0; i < side; i++) {
        columns[i] = column_of(field, page, cell_x - 1 + i);
    }
    for (int32_t j = 0; j < side; j++) {
        const page_place row = row_of(field, page, cell_z - 1 + j);
        for (int32_t i = 0; i < side; i++) {
            const ptrdiff_t offset = (ptrdiff_t)(row.cell - own_row) * TILE_PITCH + (columns[i].cell - own_column);
            spare->samples[j * TILE_PITCH + i] =
                (float)cell_bilinear(coarse + offset, columns[i].fraction, row.fraction);
        }
    }
    return spare->samples + TILE_PITCH + 1;
}

const float *karst_pyramid_corner(const karst_field *field, int32_t cell_x, int32_t cell_z, karst_window *spare) {
    return karst_pyramid_interpolate(field, NULL, cell_x, cell_z, WINDOW_SIDE, spare);
}

bool karst_pyramid_is_hole(const karst_field *field, int32_t cell_x, int32_t cell_z) {
    const karst_page *page = pyramid_find(field->pyramid, cell_x, cell_z, 0);
    return tile_is_hole(page->tile, cell_x >> page->level, cell_z >> page->level);
}

static void include(karst_tree_node *node, int32_t slot, float low, float high) {
    node->low[slot] = min_float(node->low[slot], low);
    node->high[slot] = max_float(node->high[slot], high);
}

/** Over a square of 2^`shift` of a page's own cells, from 4 up to the whole page. */
static void include_ranges(karst_tree_node *node, int32_t slot, const karst_page *page, int32_t x, int32_t z,
                           int32_t shift) {
    const int32_t level = min_int(shift / 2, TREE_TILE_LEVEL - 1);
    const int32_t side = 1 << (shift - 2 * level);
    for (int32_t i = 0; i < side * side; i++) {
        const int32_t column = (x >> (2 * level)) + i % side;
        const int32_t row = (z >> (2 * level)) + i / side;
        const karst_tree_node *parent = &page->tile->nodes[tile_node_index(level + 1, column / 4, row / 4)];
        include(node, slot, parent->low[(row & 3) * 4 + (column & 3)], parent->high[(row & 3) * 4 + (column & 3)]);
    }
}

const karst_tree_node *karst_pyramid_node(const karst_field *field, int32_t level, int32_t x, int32_t z,
                                          karst_tree_node *spare) {
    const int32_t own_level = 2 * (level - TREE_TILE_LEVEL);
    const karst_page *page = pyramid_find(field->pyramid, x << (2 * level), z << (2 * level), max_int(own_level, 0));
    if (page->level == own_level) {
        return &page->tile->nodes[0];
    }
    const int32_t span = tree_span(level - 1);
    const int32_t shift = 2 * (level - 1) - page->level;
    for (int32_t slot = 0; slot < 16; slot++) {
        const int32_t west = (x * 4 + slot % 4) * span;
        const int32_t south = (z * 4 + slot / 4) * span;
        spare->low[slot] = INFINITY;
        spare->high[slot] = -INFINITY;
        if (west >= field->cells_x || south >= field->cells_z) {
            continue;
        }
        if (shift >= 2) {
            include_ranges(spare, slot, page, west >> page->level, south >> page->level, shift);
            continue;
        }
        // Within one of the page's cells, the extremes are at the corners.
        const int32_t step = shift == 1 ? span / 2 : span;
        for (int32_t j = 0; j <= span; j += step) {
            for (int32_t i = 0; i <= span; i += step) {
                const float height = sample_at(page, column_of(field, page, west + i), row_of(field, page, south + j));
                include(spare, slot, height, height);
            }
        }
    }
    return spare;
}

int32_t karst_pyramid_read(const karst_field *field, int32_t x, int32_t z, int32_t step, int32_t count,
                           float *heights) {
    const int32_t cell_x = min_int(x, field->cells_x - 1);
    const karst_page *page = pyramid_find(field->pyramid, cell_x, min_int(z, field->cells_z - 1), 0);
    // The next quarter of a coarse page may have a finer one.
    const int32_t span = page_span(page->level) >> (page->level > 0);
    const int32_t end = min_int((cell_x / span + 1) * span, field->cells_x + 1);
    const int32_t run = clamp_int(divide_up(end - x, step), 1, count);
    const bool has_these_samples = ((x | step | (z == field->cells_z ? 0 : z)) & ((1 << page->level) - 1)) == 0;
    if (has_these_samples) {
        const float *from = tile_sample(page->tile, (x >> page->level) - page->x * TILE_CELLS,
                                        divide_up(z, 1 << page->level) - page->z * TILE_CELLS);
        for (int32_t i = 0; i < run; i++) {
            heights[i] = from[i * (step >> page->level)];
        }
        return run;
    }
    const page_place row = row_of(field, page, z);
    for (int32_t i = 0; i < run; i++) {
        heights[i] = sample_at(page, column_of(field, page, x + i * step), row);
    }
    return run;
}
