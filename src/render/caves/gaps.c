/** Finds the gaps from where the blocks' triangles cross the upright line through each cell's middle. */
#include "render/caves/gaps.h"

#include "core/base/host.h"
#include "karst/maps.h"

#include <stdlib.h>

enum { WIDE = SQUARE_SIDE + 2 };

typedef struct face_crossing {
    uint32_t cell; /**< The square's index in its chunk times SQUARE_CELLS, plus the cell's index in the square. */
    float y;
    bool faces_up;
} face_crossing;

typedef struct face_crossings {
    const karst_host *host;
    karst_region cells; /**< Within one chunk. */
    face_crossing *items;
    size_t count, capacity;
    bool out_of_memory;
} face_crossings;

static void add_crossing(face_crossings *list, int32_t x, int32_t z, double y, bool faces_up) {
    if (!karst_reserve(list->host, &list->items, &list->capacity, list->count + 1, sizeof(face_crossing))) {
        list->out_of_memory = true;
        return;
    }
    const uint32_t square = square_in_chunk(x >> SQUARE_SHIFT, z >> SQUARE_SHIFT);
    const int32_t within = z % SQUARE_SIDE * SQUARE_SIDE + x % SQUARE_SIDE;
    list->items[list->count++] = (face_crossing){square * SQUARE_CELLS + (uint32_t)within, (float)y, faces_up};
}

/** The cells of `within` whose middles may lie in a rectangle. */
static karst_region cells_in(karst_region within, double west, double south, double east, double north) {
    const double end_x = within.x + within.width, end_z = within.z + within.depth;
    return region_between(
        (int32_t)clamp_double(west + 0.49, within.x, end_x), (int32_t)clamp_double(south + 0.49, within.z, end_z),
        (int32_t)clamp_double(east + 0.51, within.x, end_x), (int32_t)clamp_double(north + 0.51, within.z, end_z));
}

static void cross_triangle(face_crossings *list, const karst_cave_block *mesh, const uint32_t *indices) {
    const karst_cave_vertex *a = &mesh->vertices[indices[0]], *b = &mesh->vertices[indices[1]],
                            *c = &mesh->vertices[indices[2]];
    const double corner_x = mesh->x * KARST_CAVE_BLOCK_SIZE, corner_z = mesh->z * KARST_CAVE_BLOCK_SIZE;
    const karst_region cells =
        cells_in(list->cells, corner_x + min_float(min_float(a->x, b->x), c->x),
                 corner_z + min_float(min_float(a->z, b->z), c->z), corner_x + max_float(max_float(a->x, b->x), c->x),
                 corner_z + max_float(max_float(a->z, b->z), c->z));
    for (int32_t i = 0; (size_t)i < region_area(cells); i++) {
        const int32_t cell_x = cells.x + i % cells.width, cell_z = cells.z + i / cells.width;
        // The line is a little off the cell's middle, through which many edges run.
        const double x = cell_x - corner_x + 0.50131, z = cell_z - corner_z + 0.50293;
        const double of_a = (b->x - x) * (c->z - z) - (c->x - x) * (b->z - z);
        const double of_b = (c->x - x) * (a->z - z) - (a->x - x) * (c->z - z);
        const double of_c = (a->x - x) * (b->z - z) - (b->x - x) * (a->z - z);
        if (of_a * of_b > 0 && of_b * of_c > 0) {
            const double y = (of_a * a->y + of_b * b->y + of_c * c->y) / (of_a + of_b + of_c);
            add_crossing(list, cell_x, cell_z, y, of_a > 0);
        }
    }
}

static void cross_block(void *user, const karst_cave_block *mesh) {
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        cross_triangle(user, mesh, mesh->indices + 3 * i);
    }
}

static int compare_crossings(const void *first, const void *second) {
    const face_crossing *a = first, *b = second;
    if (a->cell != b->cell) {
        return a->cell < b->cell ? -1 : 1;
    }
    return a->y != b->y ? (a->y < b->y) - (a->y > b->y) : b->faces_up - a->faces_up;
}

/** The heightfield in the middle of a square's cells, and of one more all round. */
static void read_ground(const karst_terrain *terrain, karst_region cells, float tops[WIDE][WIDE]) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const karst_region wide = region_grow(cells, 1);
    float heights[WIDE + 1][WIDE + 1];
    uint8_t holes[WIDE][WIDE];
    karst_read_heights(terrain, (karst_region){wide.x, wide.z, WIDE + 1, WIDE + 1}, 1, heights[0]);
    karst_read_holes(terrain, wide, 1, holes[0]);
    for (int32_t z = 0; z < WIDE; z++) {
        for (int32_t x = 0; x < WIDE; x++) {
            const bool exists =
                region_fits((karst_region){wide.x + x, wide.z + z, 1, 1}, info->samples_x - 1, info->samples_z - 1);
            tops[z][x] = exists && !holes[z][x] ? (heights[z][x + 1] + heights[z + 1][x]) / 2 : NO_FLOOR;
        }
    }
}

/** Walks down a cell's crossings and its ground, counting the solids that it is in. `top` comes in as that ground. */
static uint32_t find_gaps(const face_crossing *next, const face_crossing *end, float *top, karst_gap gaps[MOST_GAPS]) {
    float ground = *top;
    uint32_t count = 0;
    int32_t solids = 0;
    *top = NO_FLOOR;
    float *floor = top;
    while (next < end || ground > NO_FLOOR) {
        const bool on_ground = next == end || ground > next->y;
        const face_crossing met = on_ground ? (face_crossing){0, ground, true} : *next++;
        ground = on_ground ? NO_FLOOR : ground;
        if (met.faces_up && solids++ == 0) {
            *floor = met.y;
        } else if (!met.faces_up && solids > 0 && --solids == 0) {
            if (count == MOST_GAPS) {
                break;
            }
            gaps[count] = (karst_gap){NO_FLOOR, met.y, 0};
            floor = &gaps[count++].floor;
        }
    }
    return count;
}

/** The crossings are all those of one square, in order. */
static karst_gap_square *make_square(const karst_terrain *terrain, const karst_host *host, karst_region cells,
                                     const face_crossing *next, const face_crossing *end) {
    karst_gap_square head = {.needs_upload = true};
    uint8_t replaced[SQUARE_CELLS];
    karst_gap found[SQUARE_CELLS][MOST_GAPS];
    uint32_t counts[SQUARE_CELLS];
    read_ground(terrain, cells, head.tops);
    karst_read_cave_mask(terrain, cells, replaced);
    for (uint32_t cell = 0; cell < SQUARE_CELLS; cell++) {
        const face_crossing *first = next;
        while (next < end && next->cell % SQUARE_CELLS == cell) {
            next++;
        }
        float *top = &head.tops[cell / SQUARE_SIDE + 1][cell % SQUARE_SIDE + 1];
        *top = replaced[cell] ? NO_FLOOR : *top;
        counts[cell] = find_gaps(first, next, top, found[cell]);
        head.gap_count = counts[cell] > head.gap_count ? counts[cell] : head.gap_count;
    }
    karst_gap_square *square = karst_allocate(host, 1, sizeof head + sizeof(karst_gap) * SQUARE_CELLS * head.gap_count);
    if (square) {
        *square = head;
    }
    for (uint32_t i = 0; square && i < SQUARE_CELLS * head.gap_count; i++) {
        const uint32_t cell = i / head.gap_count, slot = i % head.gap_count;
        square->gaps[i] = slot < counts[cell] ? found[cell][slot] : (karst_gap){NO_FLOOR, NO_FLOOR, 0};
    }
    return square;
}

/** Starts each gap with the daylight that was at its place before an edit, so that it does not flash dark. */
static void inherit_daylight(karst_gap_square *square, const karst_gap_square *old) {
    for (uint32_t i = 0; i < SQUARE_CELLS * square->gap_count; i++) {
        karst_gap *gap = &square->gaps[i];
        const karst_gap *before = old->gaps + (size_t)(i / square->gap_count) * old->gap_count;
        for (uint32_t k = 0; k < old->gap_count; k++) {
            gap->daylight =
                before[k].floor < gap->roof && gap->floor < before[k].roof ? before[k].daylight : gap->daylight;
        }
    }
}

static void replace_square(karst_gap_square **slot, karst_gap_square *square, karst_heap *storage) {
    if (*slot && square) {
        inherit_daylight(square, *slot);
    }
    if (*slot) {
        karst_heap_free(storage, &(*slot)->range);
        karst_release(&storage->pools->host, *slot);
    }
    *slot = square;
}

static bool rebuild_stale_squares(karst_cave_chunk *chunk, karst_heap *storage, const karst_terrain *terrain) {
    const karst_region squares = region_coarsen(chunk->stale, SQUARE_SHIFT);
    face_crossings list = {.host = &storage->pools->host,
                           .cells = region_intersect(cells_under(squares, SQUARE_SHIFT), all_cells(terrain))};
    for_each_block_over(terrain, list.cells, cross_block, &list);
    if (list.count > 0) {
        qsort(list.items, list.count, sizeof(face_crossing), compare_crossings);
    }
    bool done = !list.out_of_memory;
    for (size_t i = 0, first = 0, end = 0; done && i < region_area(squares); i++, first = end) {
        const karst_region place = {squares.x + (int32_t)i % squares.width, squares.z + (int32_t)i / squares.width, 1,
                                    1};
        const uint32_t index = square_in_chunk(place.x, place.z);
        while (end < list.count && list.items[end].cell / SQUARE_CELLS == index) {
            end++;
        }
        karst_gap_square *square = end > first ? make_square(terrain, list.host, cells_under(place, SQUARE_SHIFT),
                                                             list.items + first, list.items + end)
                                               : NULL;
        done = square || end == first;
        replace_square(&chunk->attachment->squares[index], square, storage);
    }
    karst_release(list.host, list.items);
    return done;
}

static void write_table_entry(const karst_cave_chunk *chunk, karst_heap *storage, uint32_t table_word) {
    const int32_t entry = chunk->z % GAP_TABLE_SIDE * GAP_TABLE_SIDE + chunk->x % GAP_TABLE_SIDE;
    karst_heap_write(storage, table_word + (uint32_t)entry, &chunk->attachment->directory.first, 1);
}

bool karst_gaps_rebuild(karst_cave_chunk *chunk, karst_heap *storage, uint32_t table_word,
                        const karst_terrain *terrain) {
    if (!rebuild_stale_squares(chunk, storage, terrain) ||
        (chunk->attachment->directory.count == 0 &&
         !cave_storage_allocate(storage, CHUNK_SQUARES, &chunk->attachment->directory))) {
        return false;
    }
    uint32_t directory[CHUNK_SQUARES];
    for (size_t i = 0; i < CHUNK_SQUARES; i++) {
        karst_gap_square *square = chunk->attachment->squares[i];
        if (square && square->range.count == 0 &&
            !cave_storage_allocate(storage, gap_square_words(square), &square->range)) {
            return false;
        }
        directory[i] = square ? square->range.first : 0;
    }
    karst_heap_write(storage, chunk->attachment->directory.first, directory, CHUNK_SQUARES);
    write_table_entry(chunk, storage, table_word);
    chunk->attachment->squares_changed = true;
    return true;
}

void karst_gaps_evict(karst_cave_chunk *chunk, karst_heap *storage, uint32_t table_word) {
    for (size_t i = 0; i < CHUNK_SQUARES; i++) {
        replace_square(&chunk->attachment->squares[i], NULL, storage);
    }
    karst_heap_free(storage, &chunk->attachment->directory);
    write_table_entry(chunk, storage, table_word);
}
