#include "core/surface/unedited.h"

#include "core/base/host.h"
#include "core/surface/terrain.h"

enum { SQUARE_MASK = SQUARE_SIDE - 1, SQUARE_AREA = SQUARE_SIDE * SQUARE_SIDE };

static int32_t level_at(const karst_page *pyramid, int32_t x, int32_t z) {
    return pyramid ? pyramid_find(pyramid, x, z, 0)->level : 0;
}

bool karst_unedited_cell(const karst_terrain *terrain, int32_t x, int32_t z, karst_window *spare,
                         karst_ground_cell *cell) {
    if (terrain->unedited.squares.count == 0) {
        return false;
    }
    const int32_t level = level_at(terrain->field.pyramid, x, z);
    const karst_unedited_square *square =
        karst_map_get(&terrain->unedited.squares, unedited_key(level, x >> level, z >> level));
    if (!square) {
        return false;
    }
    const int32_t column = x >> level & SQUARE_MASK, row = z >> level & SQUARE_MASK;
    karst_window coarse;
    float *samples = (level > 0 ? &coarse : spare)->samples;
    for (ptrdiff_t i = 0; i < 4; i++) {
        memcpy(samples + i * TILE_PITCH, &square->samples[row + i][column], 4 * sizeof(float));
    }
    const float *corner = samples + TILE_PITCH + 1;
    *cell = (karst_ground_cell){level > 0 ? karst_pyramid_interpolate(&terrain->field, corner, x, z, 4, spare) : corner,
                                square->stack, square->holes[row] >> column & 1};
    return true;
}

const uint8_t *karst_unedited_texel(const karst_terrain *terrain, int32_t x, int32_t z) {
    const int32_t level = level_at(terrain->weights.pyramid, x, z);
    const uint8_t *texels = karst_map_get(&terrain->unedited.texels, unedited_key(level, x >> level, z >> level));
    const int32_t index = (z >> level & SQUARE_MASK) * SQUARE_SIDE + (x >> level & SQUARE_MASK);
    return texels ? texels + (size_t)index * terrain->weights.texel_bytes : weights_texel(&terrain->weights, x, z);
}

/** The square whose first cell is (x, z), with the tile's own stack. What lies past the terrain's edge is zero. */
static void read_square(const karst_field *field, const karst_page *page, int32_t x, int32_t z,
                        karst_unedited_square *square) {
    const karst_tile *tile = page->tile;
    *square = (karst_unedited_square){.stack = (karst_stack *)tile_stack(tile, x >> STACK_SHIFT, z >> STACK_SHIFT)};
    const karst_region cells = region_intersect((karst_region){x, z, SQUARE_SIDE, SQUARE_SIDE},
                                                region_coarsen(field_cells(field), page->level));
    for (int32_t row = 0; row < cells.depth + 3; row++) {
        memcpy(square->samples[row], tile_sample(tile, (x & TILE_MASK) - 1, (z & TILE_MASK) + row - 1),
               (size_t)(cells.width + 3) * sizeof(float));
    }
    for (int32_t i = 0; tile->holes && i < SQUARE_AREA; i++) {
        square->holes[i / SQUARE_SIDE] |=
            (uint16_t)(tile_is_hole(tile, x + i % SQUARE_SIDE, z + i / SQUARE_SIDE) << i % SQUARE_SIDE);
    }
}

/** It shares the blocks. NULL when memory runs out. */
static karst_stack *copy_stack(const karst_stack *stack, const karst_host *host) {
    karst_stack *copy = karst_stack_allocate(host, stack->x, stack->z);
    for (size_t i = 0; copy && i < stack->block_count; i++) {
        stack->blocks[i]->references++;
        if (!karst_stack_append(copy, host, stack->blocks[i])) {
            karst_stack_release(copy, host);
            return NULL;
        }
    }
    if (copy) {
        copy->kinds = stack->kinds;
    }
    return copy;
}

static bool add_copy(karst_terrain *terrain, karst_map *map, uint64_t key, const void *data, size_t size) {
    void *copy = karst_map_reserve(map, &terrain->host, 1) ? karst_duplicate(&terrain->host, data, 1, size) : NULL;
    if (copy) {
        karst_map_put(map, key, copy);
        terrain->unedited.bytes += size;
    }
    return copy != NULL;
}

static bool is_same_square(const karst_field *field, const karst_unedited_square *square, const karst_page *page,
                           int32_t x, int32_t z) {
    karst_unedited_square now;
    read_square(field, page, x, z, &now);
    return !square->stack && !now.stack &&
           memcmp(square, &now, offsetof(karst_unedited_square, holes) + sizeof now.holes) == 0;
}

static bool keep_square(karst_terrain *terrain, const karst_page *page, int32_t x, int32_t z,
                        const karst_page *edited) {
    karst_unedited_square square;
    read_square(&terrain->field, page, x, z, &square);
    if (edited && is_same_square(&terrain->field, &square, edited, x, z)) {
        return true;
    }
    const bool has_caves = square.stack != NULL;
    square.stack = has_caves ? copy_stack(square.stack, &terrain->host) : NULL;
    if ((has_caves && !square.stack) ||
        !add_copy(terrain, &terrain->unedited.squares, unedited_key(page->level, x, z), &square, sizeof square)) {
        karst_stack_release(square.stack, &terrain->host);
        return false;
    }
    terrain->unedited.bytes += karst_stack_memory(square.stack);
    return true;
}

static void read_texels(const karst_weights *layout, const karst_page *page, int32_t x, int32_t z, uint8_t *texels) {
    const karst_region square = {x, z, SQUARE_SIDE, SQUARE_SIDE};
    if (page->texels) {
        region_copy(texels, square, page->texels, tile_cells(page->x, page->z), square, layout->texel_bytes);
    } else {
        karst_weights_fill_blank(layout, texels, SQUARE_AREA);
    }
}

static bool keep_texels(karst_terrain *terrain, const karst_page *page, int32_t x, int32_t z,
                        const karst_page *edited) {
    uint8_t texels[2][SQUARE_AREA * TEXEL_MAX_BYTES];
    const size_t size = SQUARE_AREA * terrain->weights.texel_bytes;
    read_texels(&terrain->weights, page, x, z, texels[0]);
    if (edited) {
        read_texels(&terrain->weights, edited, x, z, texels[1]);
    }
    return (edited && memcmp(texels[0], texels[1], size) == 0) ||
           add_copy(terrain, &terrain->unedited.texels, unedited_key(page->level, x, z), texels[0], size);
}

bool karst_unedited_keep(karst_terrain *terrain, const karst_page *page, karst_region cells, karst_region texels,
                         const karst_page *edited) {
    bool done = true;
    for (int of_texels = 0; of_texels < (terrain->info.layer_count > 1 ? 2 : 1); of_texels++) {
        const karst_region squares =
            region_coarsen(region_intersect(of_texels ? texels : cells, tile_cells(page->x, page->z)), SQUARE_SHIFT);
        for (size_t i = 0; done && i < region_area(squares); i++) {
            const int32_t x = region_part(squares, 0, i).x * SQUARE_SIDE;
            const int32_t z = region_part(squares, 0, i).z * SQUARE_SIDE;
            done = karst_map_get(of_texels ? &terrain->unedited.texels : &terrain->unedited.squares,
                                 unedited_key(page->level, x, z)) ||
                   (of_texels ? keep_texels : keep_square)(terrain, page, x, z, edited);
        }
    }
    return done;
}

static void release_square(karst_terrain *terrain, karst_unedited_square *square) {
    if (square) {
        terrain->unedited.bytes -= sizeof *square + karst_stack_memory(square->stack);
        karst_stack_release(square->stack, &terrain->host);
        karst_release(&terrain->host, square);
    }
}

static uint64_t key_of_part(int32_t level, karst_region region, size_t index) {
    const karst_region part = region_part(region, SQUARE_SHIFT, index);
    return unedited_key(level, part.x, part.z);
}

void karst_unedited_forget(karst_terrain *terrain, int32_t level, karst_region cells, karst_region texels) {
    karst_unedited *unedited = &terrain->unedited;
    for (size_t i = 0; unedited->squares.count > 0 && i < region_part_count(cells, SQUARE_SHIFT); i++) {
        release_square(terrain, karst_map_remove(&unedited->squares, key_of_part(level, cells, i)));
    }
    for (size_t i = 0; unedited->texels.count > 0 && i < region_part_count(texels, SQUARE_SHIFT); i++) {
        const void *removed = karst_map_remove(&unedited->texels, key_of_part(level, texels, i));
        unedited->bytes -= removed ? SQUARE_AREA * terrain->weights.texel_bytes : 0;
        karst_release(&terrain->host, removed);
    }
}

void karst_unedited_prune(karst_terrain *terrain, const karst_page *page, karst_region cells, karst_region texels) {
    karst_unedited *unedited = &terrain->unedited;
    cells = region_round_out(region_intersect(cells, tile_cells(page->x, page->z)), SQUARE_SHIFT);
    for (size_t i = 0; i < region_part_count(cells, SQUARE_SHIFT); i++) {
        const karst_region part = region_part(cells, SQUARE_SHIFT, i);
        const karst_unedited_square *square =
            karst_map_get(&unedited->squares, unedited_key(page->level, part.x, part.z));
        if (square && is_same_square(&terrain->field, square, page, part.x, part.z)) {
            karst_unedited_forget(terrain, page->level, part, (karst_region){0});
        }
    }
    texels = region_round_out(region_intersect(texels, tile_cells(page->x, page->z)), SQUARE_SHIFT);
    for (size_t i = 0; unedited->texels.count > 0 && i < region_part_count(texels, SQUARE_SHIFT); i++) {
        const karst_region part = region_part(texels, SQUARE_SHIFT, i);
        const uint8_t *kept = karst_map_get(&unedited->texels, unedited_key(page->level, part.x, part.z));
        uint8_t now[SQUARE_AREA * TEXEL_MAX_BYTES];
        read_texels(&terrain->weights, page, part.x, part.z, now);
        if (kept && memcmp(kept, now, SQUARE_AREA * terrain->weights.texel_bytes) == 0) {
            karst_unedited_forget(terrain, page->level, (karst_region){0}, part);
        }
    }
    if (unedited->bytes == 0) {
        karst_unedited_release(terrain);
    }
}

void karst_unedited_release(karst_terrain *terrain) {
    KARST_EACH_ENTRY(entry, &terrain->unedited.squares) {
        release_square(terrain, entry->value);
    }
    KARST_EACH_ENTRY(entry, &terrain->unedited.texels) {
        karst_release(&terrain->host, entry->value);
    }
    karst_map_release(&terrain->unedited.squares, &terrain->host);
    karst_map_release(&terrain->unedited.texels, &terrain->host);
}
