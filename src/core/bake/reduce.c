/** Makes a tile from its four children: every other height, so that levels share their vertices, and mean weights. */
#include "core/bake/baker.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/tile/format/squares.h"

#include <string.h>

enum { HALF = TILE_CELLS / 2 };

static float *writable_sample(karst_tile *tile, int32_t x, int32_t z) {
    return tile->samples + (ptrdiff_t)(z + 1) * TILE_PITCH + (x + 1);
}

/** Past the terrain's edge the edge repeats, and so it does in the apron, which only level 0 needs. */
static void repeat_edges(karst_tile *tile, int32_t cells_x, int32_t cells_z) {
    for (int32_t z = -1; z <= TILE_CELLS + 1; z++) {
        for (int32_t x = -1; x <= TILE_CELLS + 1; x += x == -1 && z >= 0 && z <= cells_z ? cells_x + 2 : 1) {
            *writable_sample(tile, x, z) = *tile_sample(tile, clamp_int(x, 0, cells_x), clamp_int(z, 0, cells_z));
        }
    }
}

static bool reduce_heights(const karst_baker *baker, const karst_world_tile *child, int32_t quarter,
                           karst_world_tile *parent) {
    const karst_tile *from = child->page.tile;
    karst_tile *to = parent->page.tile;
    const int32_t west = quarter % 2 * HALF;
    const int32_t south = quarter / 2 * HALF;
    for (int32_t z = 0; z <= HALF; z++) {
        for (int32_t x = 0; x <= HALF; x++) {
            *writable_sample(to, west + x, south + z) = *tile_sample(from, 2 * x, 2 * z);
        }
    }
    if (from->holes && !to->holes) {
        to->holes = karst_allocate_zeroed(&baker->host, HOLE_BYTES, 1);
    }
    for (int32_t i = 0; from->holes && to->holes && i < HALF * HALF; i++) {
        const uint32_t bit = tile_cell_index(west + i % HALF, south + i / HALF);
        to->holes[bit / 32] |= (uint32_t)tile_is_hole(from, i % HALF * 2, i / HALF * 2) << (bit % 32);
    }
    karst_squares_lift(&baker->terrain->info, child, parent, field_cells(&baker->terrain->field),
                       &baker->terrain->host);
    karst_census *census = &parent->census;
    *census = (karst_census){census->hole_count + child->census.hole_count,
                             census->cave_triangle_count + child->census.cave_triangle_count,
                             region_union(census->stacks, child->census.stacks),
                             range_union(census->cave_heights, child->census.cave_heights)};
    return !from->holes || to->holes;
}

/** With many layers, it keeps the four strongest. Rounding down leaves the rest to the fallback. */
static void mean_of_blends(const karst_weights *layout, const uint8_t *const texels[4], uint8_t *mean) {
    uint8_t layers[4 * BLEND_SLOTS];
    uint32_t sums[4 * BLEND_SLOTS] = {0};
    int count = 0;
    for (int i = 0; i < 4 * BLEND_SLOTS; i++) {
        const uint8_t *texel = texels[i / BLEND_SLOTS] + i % BLEND_SLOTS;
        int found = 0;
        layers[count] = texel[BLEND_SLOTS];
        while (layers[found] != layers[count]) {
            found++;
        }
        count += found == count;
        sums[found] += texel[0];
    }
    memset(mean, 0, BLEND_SLOTS);
    memset(mean + BLEND_SLOTS, (int)layout->fallback, BLEND_SLOTS);
    for (int i = 0; i < count; i++) {
        blend_offer(mean + BLEND_SLOTS, mean, layers[i], (uint8_t)(sums[i] / 4));
    }
}

/** Rounding the running total keeps the sum of the weights. */
static void mean_of_layers(const karst_weights *layout, const uint8_t *const texels[4], uint8_t *mean) {
    uint32_t total = 2;
    for (uint32_t layer = 0; layer < layout->layer_count; layer++) {
        const uint32_t sum = (uint32_t)(texels[0][layer] + texels[1][layer] + texels[2][layer] + texels[3][layer]);
        mean[layer] = (uint8_t)((total + sum) / 4 - total / 4);
        total += sum;
    }
}

/** `from` is texels of the child, and `to` of its parent. */
static void reduce_texels(const karst_terrain *terrain, const karst_world_tile *child, int32_t quarter,
                          const uint8_t *from, uint8_t *to) {
    const karst_weights *layout = &terrain->weights;
    const size_t size = layout->texel_bytes;
    const karst_region held = region_coarsen(place_region(&terrain->info, place_of_tile(child)), child->page.level);
    for (int32_t z = 0; z < held.depth; z += 2) {
        const size_t north = z + 1 < held.depth ? TILE_CELLS * size : 0;
        for (int32_t x = 0; x < held.width; x += 2) {
            const size_t east = x + 1 < held.width ? size : 0;
            const uint8_t *first = from + tile_cell_index(x, z) * size;
            const uint8_t *const texels[4] = {first, first + east, first + north, first + north + east};
            uint8_t *mean = to + tile_cell_index(quarter % 2 * HALF + x / 2, quarter / 2 * HALF + z / 2) * size;
            if (weights_are_dense(layout)) {
                mean_of_layers(layout, texels, mean);
            } else {
                mean_of_blends(layout, texels, mean);
            }
        }
    }
}

/** An edit paints a tile anew, so one with any paint beneath it keeps its weights before paint too. */
static bool reduce_weights(const karst_baker *baker, const karst_world_tile *child, int32_t quarter,
                           karst_world_tile *parent) {
    const karst_terrain *terrain = baker->terrain;
    if (child->unpainted && !parent->unpainted) {
        parent->unpainted =
            karst_duplicate(&baker->host, parent->page.texels, TILE_TEXELS, terrain->weights.texel_bytes);
    }
    reduce_texels(terrain, child, quarter, child->page.texels, parent->page.texels);
    if (parent->unpainted) {
        reduce_texels(terrain, child, quarter, child->unpainted ? child->unpainted : child->page.texels,
                      parent->unpainted);
    }
    return !child->unpainted || parent->unpainted;
}

static karst_status take_child(karst_bake_task *task, karst_world_tile *parent, int32_t quarter) {
    const karst_baker *baker = task->baker;
    const karst_terrain *terrain = baker->terrain;
    const karst_tile_place place = child_place(place_of_tile(parent), quarter);
    if (!baker_has_tile(baker, place)) {
        return KARST_OK;
    }
    karst_world_tile child = tile_at_place(place, *baker_id(baker, place));
    uint8_t *bytes;
    KARST_TRY(karst_baker_load(baker, &child, &bytes, &task->error));
    karst_status status = karst_tile_decode(&child, &terrain->info, &terrain->weights, bytes, child.link.size,
                                            &baker->host, &task->error);
    parent->children[quarter] = child.link;
    if (status == KARST_OK &&
        !(place.kind == TILE_OF_WEIGHTS ? reduce_weights : reduce_heights)(baker, &child, quarter, parent)) {
        status = KARST_FAIL_MEMORY(&task->error);
    }
    karst_tile_empty(&child, &baker->host);
    karst_release(&baker->host, bytes);
    return status;
}

static karst_status make_parent(karst_bake_task *task, karst_world_tile *tile) {
    const karst_baker *baker = task->baker;
    karst_page *page = &tile->page;
    if (tile->kind == TILE_OF_HEIGHTS) {
        page->tile = karst_tile_allocate(&baker->host);
    } else {
        page->texels = karst_allocate_zeroed(&baker->host, TILE_TEXELS, baker->terrain->weights.texel_bytes);
    }
    if (!page->tile && !page->texels) {
        return KARST_FAIL_MEMORY(&task->error);
    }
    if (page->tile) {
        memset(page->tile->nodes, 0, sizeof page->tile->nodes);
    }
    for (int32_t quarter = 0; quarter < 4; quarter++) {
        KARST_TRY(take_child(task, tile, quarter));
    }
    if (page->tile) {
        const karst_region cells =
            region_coarsen(place_region(&baker->terrain->info, place_of_tile(tile)), page->level);
        repeat_edges(page->tile, cells.width, cells.depth);
    }
    return karst_task_store(task, tile);
}

karst_status karst_bake_parent(karst_bake_task *task, karst_tile_kind kind) {
    const karst_tile_place place = task_place(task, kind);
    uint64_t id = (uint32_t)place.level;
    for (int32_t quarter = 0; quarter < 4; quarter++) {
        const karst_tile_place child = child_place(place, quarter);
        id = hash_with(id, baker_has_tile(task->baker, child) ? *baker_id(task->baker, child) : 0);
    }
    task->ids[kind] = id;
    if (karst_task_is_stored(task, kind)) {
        return KARST_OK;
    }
    karst_world_tile tile = tile_at_place(place, id);
    const karst_status status = make_parent(task, &tile);
    karst_tile_empty(&tile, &task->baker->host);
    return status;
}
