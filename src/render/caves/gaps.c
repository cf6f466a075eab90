/** Finds the gaps from where the blocks' triangles cross the upright line through each cell's middle. */
#include "render/caves/gaps.h"

#include "core/base/host.h"
#include "core/base/region.h"
#include "karst/maps.h"

#include <stdlib.h>

enum {
    SPARE_SQUARES = 8, /**< So that digging seldom outgrows the extent. */
    MOST_SQUARES = 1 << 21,
    WIDE = SQUARE_SIDE + 2
};

typedef struct crossing {
    uint32_t cell; /**< The square's index in the extent, and then the cell's in the square. */
    float y;
    bool faces_up;
} crossing;

typedef struct survey {
    karst_gaps *gaps;
    const karst_terrain *terrain;
    const karst_host *host;
    karst_region cells; /**< Of whole squares. */
    crossing *crossings;
    size_t count, capacity;
} survey;

static bool add_crossing(survey *work, int32_t x, int32_t z, double y, bool faces_up) {
    if (!karst_reserve(work->host, &work->crossings, &work->capacity, work->count + 1, sizeof(crossing))) {
        return false;
    }
    const size_t square = region_index(work->gaps->extent, x >> SQUARE_SHIFT, z >> SQUARE_SHIFT);
    const int32_t within = z % SQUARE_SIDE * SQUARE_SIDE + x % SQUARE_SIDE;
    work->crossings[work->count++] =
        (crossing){(uint32_t)(square * SQUARE_CELLS) + (uint32_t)within, (float)y, faces_up};
    return true;
}

/** Those of `within` whose middles may lie in a rectangle. */
static karst_region cells_in(karst_region within, double west, double south, double east, double north) {
    const double end_x = within.x + within.width, end_z = within.z + within.depth;
    return region_between(
        (int32_t)clamp_double(west + 0.49, within.x, end_x), (int32_t)clamp_double(south + 0.49, within.z, end_z),
        (int32_t)clamp_double(east + 0.51, within.x, end_x), (int32_t)clamp_double(north + 0.51, within.z, end_z));
}

static bool cross_triangle(survey *work, const karst_cave_block *mesh, const uint32_t *indices) {
    const karst_cave_vertex *a = &mesh->vertices[indices[0]], *b = &mesh->vertices[indices[1]],
                            *c = &mesh->vertices[indices[2]];
    const double corner_x = mesh->x * KARST_CAVE_BLOCK_SIZE, corner_z = mesh->z * KARST_CAVE_BLOCK_SIZE;
    const karst_region cells =
        cells_in(work->cells, corner_x + min_float(min_float(a->x, b->x), c->x),
                 corner_z + min_float(min_float(a->z, b->z), c->z), corner_x + max_float(max_float(a->x, b->x), c->x),
                 corner_z + max_float(max_float(a->z, b->z), c->z));
    for (int32_t i = 0; (size_t)i < region_area(cells); i++) {
        const int32_t cell_x = cells.x + i % cells.width, cell_z = cells.z + i / cells.width;
        // Off the very middle, through which many edges run.
        const double x = cell_x - corner_x + 0.50131, z = cell_z - corner_z + 0.50293;
        const double of_a = (b->x - x) * (c->z - z) - (c->x - x) * (b->z - z);
        const double of_b = (c->x - x) * (a->z - z) - (a->x - x) * (c->z - z);
        const double of_c = (a->x - x) * (b->z - z) - (b->x - x) * (a->z - z);
        if (of_a * of_b > 0 && of_b * of_c > 0 &&
            !add_crossing(work, cell_x, cell_z, (of_a * a->y + of_b * b->y + of_c * c->y) / (of_a + of_b + of_c),
                          of_a > 0)) {
            return false;
        }
    }
    return true;
}

static int compare_crossings(const void *first, const void *second) {
    const crossing *a = first, *b = second;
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

/** Walks down a cell's crossings and its ground, counting how many rocks it is in. `top` comes in as that ground. */
static uint32_t find_gaps(const crossing *next, const crossing *end, float *top, karst_gap gaps[MOST_GAPS]) {
    float ground = *top;
    uint32_t count = 0;
    int32_t rocks = 0;
    *top = NO_FLOOR;
    float *floor = top;
    while (next < end || ground > NO_FLOOR) {
        const bool on_ground = next == end || ground > next->y;
        const crossing met = on_ground ? (crossing){0, ground, true} : *next++;
        ground = on_ground ? NO_FLOOR : ground;
        if (met.faces_up && rocks++ == 0) {
            *floor = met.y;
        } else if (!met.faces_up && rocks > 0 && --rocks == 0) {
            if (count == MOST_GAPS) {
                break;
            }
            gaps[count] = (karst_gap){NO_FLOOR, met.y, 0};
            floor = &gaps[count++].floor;
        }
    }
    return count;
}

static karst_gap_square *make_square(const survey *work, const crossing *next, const crossing *end) {
    const karst_region extent = work->gaps->extent;
    const int32_t index = (int32_t)(next->cell / SQUARE_CELLS);
    const karst_region cells = {(extent.x + index % extent.width) * SQUARE_SIDE,
                                (extent.z + index / extent.width) * SQUARE_SIDE, SQUARE_SIDE, SQUARE_SIDE};
    karst_gap_square head = {.restless = true, .unwritten = true};
    uint8_t replaced[SQUARE_CELLS];
    karst_gap found[SQUARE_CELLS][MOST_GAPS];
    uint32_t counts[SQUARE_CELLS];
    read_ground(work->terrain, cells, head.tops);
    karst_read_cave_mask(work->terrain, cells, replaced);
    for (uint32_t cell = 0; cell < SQUARE_CELLS; cell++) {
        const crossing *first = next;
        while (next < end && next->cell % SQUARE_CELLS == cell) {
            next++;
        }
        float *top = &head.tops[cell / SQUARE_SIDE + 1][cell % SQUARE_SIDE + 1];
        *top = replaced[cell] ? NO_FLOOR : *top;
        counts[cell] = find_gaps(first, next, top, found[cell]);
        head.gap_count = counts[cell] > head.gap_count ? counts[cell] : head.gap_count;
    }
    karst_gap_square *square =
        karst_allocate(work->host, 1, sizeof head + sizeof(karst_gap) * SQUARE_CELLS * head.gap_count);
    if (square) {
        *square = head;
    }
    for (uint32_t i = 0; square && i < SQUARE_CELLS * head.gap_count; i++) {
        const uint32_t cell = i / head.gap_count, slot = i % head.gap_count;
        square->gaps[i] = slot < counts[cell] ? found[cell][slot] : (karst_gap){NO_FLOOR, NO_FLOOR, 0};
    }
    return square;
}

static bool survey_squares(survey *work, const karst_drawn_blocks *blocks) {
    bool done = true;
    for (const karst_drawn_block *block = blocks->items; done && block < blocks->items + blocks->count; block++) {
        const karst_box box = block->box;
        const bool near = !region_is_empty(cells_in(work->cells, box.min.x, box.min.z, box.max.x, box.max.z));
        for (size_t i = 0; near && done && i < block->mesh->triangle_count; i++) {
            done = cross_triangle(work, block->mesh, block->mesh->indices + 3 * i);
        }
    }
    if (done && work->count > 0) {
        qsort(work->crossings, work->count, sizeof(crossing), compare_crossings);
    }
    for (size_t first = 0, end = 0; done && first < work->count; first = end) {
        const uint32_t index = work->crossings[first].cell / SQUARE_CELLS;
        while (end < work->count && work->crossings[end].cell / SQUARE_CELLS == index) {
            end++;
        }
        work->gaps->squares[index] = make_square(work, work->crossings + first, work->crossings + end);
        done = work->gaps->squares[index] != NULL;
    }
    karst_release(work->host, work->crossings);
    return done;
}

void karst_gaps_release(karst_gaps *gaps, const karst_host *host) {
    for (size_t i = 0; i < region_area(gaps->extent); i++) {
        karst_release(host, gaps->squares[i]);
    }
    karst_release(host, (const void *)gaps->squares);
    *gaps = (karst_gaps){0};
}

bool karst_gaps_update(karst_gaps *gaps, const karst_terrain *terrain, const karst_drawn_blocks *blocks,
                       karst_region window, karst_region cells, const karst_host *host) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const karst_box box = blocks->box;
    const karst_region needed =
        region_coarsen(cells_in(window, box.min.x, box.min.z, box.max.x, box.max.z), SQUARE_SHIFT);
    // A square keeps the ground of one more cell all round.
    karst_region stale = region_coarsen(region_intersect(region_grow(cells, 2), window), SQUARE_SHIFT);
    if (region_area(region_intersect(needed, gaps->extent)) < region_area(needed)) {
        karst_gaps_release(gaps, host);
        stale = region_intersect(region_grow(needed, SPARE_SQUARES), region_coarsen(window, SQUARE_SHIFT));
        stale = region_area(stale) <= MOST_SQUARES ? stale : (karst_region){0};
        gaps->squares =
            (karst_gap_square **)karst_allocate_zeroed(host, region_area(stale), sizeof(karst_gap_square *));
        if (!gaps->squares) {
            return false;
        }
        gaps->extent = stale;
    }
    stale = region_intersect(stale, gaps->extent);
    for (int32_t i = 0; (size_t)i < region_area(stale); i++) {
        karst_gap_square **square =
            &gaps->squares[region_index(gaps->extent, stale.x + i % stale.width, stale.z + i / stale.width)];
        karst_release(host, *square);
        *square = NULL;
    }
    survey work = {
        .gaps = gaps,
        .terrain = terrain,
        .host = host,
        .cells = {stale.x * SQUARE_SIDE, stale.z * SQUARE_SIDE, stale.width * SQUARE_SIDE, stale.depth * SQUARE_SIDE}};
    if (!survey_squares(&work, blocks)) {
        return false;
    }
    karst_gaps_spread_daylight(gaps, stale, (info->spacing_x + info->spacing_z) / 2);
    return true;
}

static size_t words_of(const karst_gap_square *square) {
    return 1 + WIDE * WIDE + sizeof(karst_gap) / 4 * SQUARE_CELLS * square->gap_count;
}

void karst_gaps_place(karst_gaps *gaps, karst_cave_pool *pool, bool anew) {
    if (anew || gaps->table_word == 0) {
        gaps->table_word = cave_pool_take(pool, region_area(gaps->extent));
    }
    for (size_t i = 0; i < region_area(gaps->extent); i++) {
        karst_gap_square *square = gaps->squares[i];
        if (square && (anew || square->first_word == 0)) {
            square->first_word = cave_pool_take(pool, words_of(square));
            square->unwritten = true;
        }
    }
}

bool karst_gaps_write(karst_gaps *gaps, const karst_cave_pool *pool) {
    uint32_t *table = karst_allocate(&pool->gpu->host, region_area(gaps->extent), sizeof *table);
    for (size_t i = 0; table && i < region_area(gaps->extent); i++) {
        karst_gap_square *square = gaps->squares[i];
        table[i] = square ? square->first_word : 0;
        if (square && square->unwritten) {
            cave_pool_write(pool, square->first_word, &square->gap_count, words_of(square));
            square->unwritten = false;
        }
    }
    if (table) {
        cave_pool_write(pool, gaps->table_word, table, region_area(gaps->extent));
    }
    karst_release(&pool->gpu->host, table);
    return table != NULL;
}
