#include "karst/maps.h"

#include "core/query/grid/gradient.h"
#include "core/surface/tree.h"

#include <string.h>

/** The columns or the rows that a read visits, on a grid that has `size` of them. */
typedef struct stride {
    int64_t first, step;
    int32_t count, size;
} stride;

static stride columns_of(karst_region region, int32_t step, int32_t size) {
    return (stride){region.x, step, step > 0 && region.width > 0 ? divide_up(region.width, step) : 0, size};
}

static stride rows_of(karst_region region, int32_t step, int32_t size) {
    return columns_of((karst_region){region.z, region.x, region.depth, region.width}, step, size);
}

static int32_t stride_at(stride along, int32_t index) {
    const int64_t at = along.first + index * along.step;
    return at < 0 ? 0 : at < along.size ? (int32_t)at : along.size - 1;
}

/** Reads as many of `count` samples as one tile holds in a row, and returns how many. */
static int32_t read_run(const karst_field *field, int32_t x, int32_t z, int32_t step, int32_t count, float *heights) {
    if (field->pyramid) {
        return karst_pyramid_read(field, x, z, step, count, heights);
    }
    const int32_t run = min_int(divide_up(min_int(TILE_CELLS - (x & TILE_MASK), field->cells_x + 1 - x), step), count);
    karst_window spare;
    const float *from = field_sample(field, x, z, &spare);
    for (int32_t k = 0; k < run; k++) {
        heights[k] = from[k * step];
    }
    return run;
}

void karst_read_heights(const karst_terrain *terrain, karst_region samples, int32_t step, float *heights) {
    const stride columns = columns_of(samples, step, terrain->info.samples_x);
    const stride rows = rows_of(samples, step, terrain->info.samples_z);
    for (int32_t j = 0; j < rows.count; j++) {
        const int32_t z = stride_at(rows, j);
        for (int32_t i = 0; i < columns.count;) {
            const int32_t x = stride_at(columns, i);
            const bool is_past_edge = x != columns.first + i * columns.step;
            const int32_t run = read_run(&terrain->field, x, z, step, is_past_edge ? 1 : columns.count - i, heights);
            heights += run;
            i += run;
        }
    }
}

void karst_read_normals(const karst_terrain *terrain, karst_region samples, int32_t step, float *normals) {
    const stride columns = columns_of(samples, step, terrain->info.samples_x);
    const stride rows = rows_of(samples, step, terrain->info.samples_z);
    for (int32_t j = 0; j < rows.count; j++) {
        for (int32_t i = 0; i < columns.count; i++) {
            const int32_t x = stride_at(columns, i), z = stride_at(rows, j);
            karst_window spare;
            const karst_vec3 normal = sample_normal(terrain, field_sample(&terrain->field, x, z, &spare), x, z);
            *normals++ = (float)normal.x;
            *normals++ = (float)normal.y;
            *normals++ = (float)normal.z;
        }
    }
}

void karst_read_holes(const karst_terrain *terrain, karst_region cells, int32_t step, uint8_t *holes) {
    const stride columns = columns_of(cells, step, terrain->field.cells_x);
    const stride rows = rows_of(cells, step, terrain->field.cells_z);
    if (terrain->info.hole_count == 0 && !terrain->info.streamed && columns.count > 0 && rows.count > 0) {
        memset(holes, 0, (size_t)columns.count * (size_t)rows.count);
        return;
    }
    for (int32_t j = 0; j < rows.count; j++) {
        for (int32_t i = 0; i < columns.count; i++) {
            *holes++ = field_is_hole(&terrain->field, stride_at(columns, i), stride_at(rows, j)) ? 255 : 0;
        }
    }
}

void karst_read_blend(const karst_terrain *terrain, karst_region texels, int32_t step, uint8_t *layers,
                      uint8_t *weights) {
    const stride columns = columns_of(texels, step, terrain->info.texels_x);
    const stride rows = rows_of(texels, step, terrain->info.texels_z);
    const int32_t level = ilogb(max_int(step, 1));
    const karst_weights *grid = &terrain->weights;
    uint32_t last[2] = {0};
    for (int32_t j = 0; j < rows.count; j++) {
        const int32_t z = stride_at(rows, j);
        const karst_page *page = NULL;
        for (int32_t i = 0, page_column = -1; i < columns.count; i++, layers += BLEND_SLOTS, weights += BLEND_SLOTS) {
            // A world's page is looked for once in each row of it.
            const int32_t x = stride_at(columns, i);
            if (grid->pyramid && level > 0 && x >> TILE_SHIFT >> level != page_column) {
                page = pyramid_find(grid->pyramid, x, z, level);
                page_column = x >> TILE_SHIFT >> level;
            }
            const uint8_t *texel = page ? weights_of_page(grid, page, x, z) : weights_texel(grid, x, z);
            // Most texels are the same as their neighbour, and so need no sorting. Each has four bytes or eight.
            uint32_t words[2];
            memcpy(&words[0], texel, 4);
            memcpy(&words[1], texel + grid->texel_bytes - 4, 4);
            if (i > 0 && words[0] == last[0] && words[1] == last[1]) {
                memcpy(layers, layers - BLEND_SLOTS, BLEND_SLOTS);
                memcpy(weights, weights - BLEND_SLOTS, BLEND_SLOTS);
            } else {
                karst_texel_blend(grid, texel, layers, weights);
                memcpy(last, words, sizeof last);
            }
        }
    }
}

void karst_read_control(const karst_terrain *terrain, karst_region texels, int32_t step, uint32_t map, uint8_t *rgba) {
    const stride columns = columns_of(texels, step, terrain->info.texels_x);
    const stride rows = rows_of(texels, step, terrain->info.texels_z);
    for (int32_t j = 0; j < rows.count; j++) {
        for (int32_t i = 0; i < columns.count; i++, rgba += 4) {
            const uint8_t *texel = weights_texel(&terrain->weights, stride_at(columns, i), stride_at(rows, j));
            if (weights_are_dense(&terrain->weights) && map < terrain->weights.texel_bytes / 4) {
                memcpy(rgba, texel + (size_t)4 * map, 4);
                continue;
            }
            const karst_shares shares = karst_texel_shares(&terrain->weights, texel);
            memset(rgba, 0, 4);
            for (uint32_t k = 0; k < shares.count; k++) {
                if (shares.layers[k] / 4U == map) {
                    rgba[shares.layers[k] % 4] = shares.weights[k];
                }
            }
        }
    }
}

karst_range karst_sample_range(const karst_terrain *terrain, karst_region samples) {
    if (region_is_empty(samples)) {
        return (karst_range){NAN, NAN};
    }
    const stride columns = columns_of(samples, 1, terrain->info.samples_x);
    const stride rows = rows_of(samples, 1, terrain->info.samples_z);
    return karst_tree_range(&terrain->field, region_between(stride_at(columns, 0), stride_at(rows, 0),
                                                            stride_at(columns, columns.count - 1) + 1,
                                                            stride_at(rows, rows.count - 1) + 1));
}
