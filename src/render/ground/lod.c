#include "render/ground/lod.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/region.h"
#include "core/base/workers.h"
#include "karst/caves.h"
#include "karst/maps.h"
#include "karst/query.h"
#include "render/ground/pages.h"

/** A node starts to split this much farther out than where it must have finished. */
#define MORPH_SPAN 1.3
/** Finite, so that even pinned nodes give way when the patches would not fit. */
#define PINNED_ERROR 1e15F

enum { MOST_PARTS = 1 << LOD_LOOKS_DOWN, MOST_COLUMNS = MOST_PARTS * PATCH_CELLS + 1 };

karst_status karst_lod_create(karst_lod *lod, const karst_terrain *terrain, const karst_host *host,
                              karst_error *error) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    *lod = (karst_lod){.terrain = terrain, .world = karst_terrain_get_world(terrain), .host = host};
    for (int32_t top = 0;; top++) {
        struct karst_lod_level *level = &lod->levels[top];
        lod->top = top;
        level->columns = divide_up(info->samples_x - 1, PATCH_CELLS << top);
        level->rows = divide_up(info->samples_z - 1, PATCH_CELLS << top);
        if (top > 0 && !lod->world) {
            level->nodes =
                karst_allocate_zeroed(host, (size_t)level->columns * (size_t)level->rows, sizeof *level->nodes);
            if (!level->nodes) {
                return KARST_FAIL_MEMORY(error);
            }
        }
        if (level->columns <= 4 && level->rows <= 4) {
            return KARST_OK;
        }
    }
}

void karst_lod_destroy(karst_lod *lod) {
    for (int32_t level = 1; level <= lod->top; level++) {
        karst_release(lod->host, lod->levels[level].nodes);
        for (size_t i = 0; i < lod->levels[level].tile_count; i++) {
            karst_release(lod->host, lod->levels[level].tiles[i]);
        }
        karst_release(lod->host, (const void *)lod->levels[level].tiles);
    }
    *lod = (karst_lod){0};
}

static bool node_exists(const karst_lod *lod, int32_t level, int32_t x, int32_t z) {
    return region_fits((karst_region){x, z, 1, 1}, lod->levels[level].columns, lod->levels[level].rows);
}

/** NULL only where a world has no tile in memory. */
static karst_lod_node *node_at(const karst_lod *lod, int32_t level, int32_t x, int32_t z) {
    if (lod->world) {
        return (karst_lod_node *)karst_lod_tile_node(lod, level, x, z);
    }
    return &lod->levels[level].nodes[region_index(all_nodes(lod, level), x, z)];
}

/** A row of a node's cells, each divided into `parts` by `parts`, `step` samples apart. */
typedef struct cell_row {
    int32_t parts, step, columns;
    float heights[(MOST_PARTS + 1) * MOST_COLUMNS];
    float across[MOST_COLUMNS], along[MOST_PARTS + 1]; /**< How far through its cell each column and row lies. */
} cell_row;

/** For the cell that starts at `first`, which the terrain's edge may cut short. */
static void find_fractions(const cell_row *row, int32_t first, int32_t last, float *fractions) {
    const int32_t room = clamp_int(last - first, 1, row->parts * row->step);
    for (int32_t i = 0; i <= row->parts; i++) {
        fractions[i] = (float)min_int(i * row->step, room) / (float)room;
    }
}

/** The most that the row's heights differ from its cells' triangles. */
static float row_error(const cell_row *row) {
    float error = 0;
    for (int32_t first = 0; first + 1 < row->columns; first += row->parts) {
        const float *south = row->heights + first;
        const float *north = south + row->parts * row->columns;
        const float east_rise = south[row->parts] - south[0];
        const float north_rise = north[0] - south[0];
        const float twist = north[row->parts] - north[0] - east_rise;
        for (int32_t z = 0; z <= row->parts; z++) {
            for (int32_t x = 0; x <= row->parts; x++) {
                const float u = x < row->parts ? row->across[first + x] : 1;
                const float v = row->along[z];
                const float drawn = u * east_rise + v * north_rise + max_float(u + v - 1, 0) * twist;
                error = max_float(error, fabsf(south[z * row->columns + x] - south[0] - drawn));
            }
        }
    }
    return error;
}

static void gather_finer_errors(const karst_lod *lod, int32_t level, int32_t x, int32_t z) {
    karst_lod_node *node = node_at(lod, level, x, z);
    *node = (karst_lod_node){0};
    for (int32_t child = 0; child < 4 && level > 1; child++) {
        if (node_exists(lod, level - 1, 2 * x + child % 2, 2 * z + child / 2)) {
            const karst_lod_node *finer = node_at(lod, level - 1, 2 * x + child % 2, 2 * z + child / 2);
            for (int32_t down = 1; down <= LOD_LOOKS_DOWN; down++) {
                node->errors[down] = max_float(node->errors[down], finer->errors[down - 1]);
            }
        }
    }
}

/** Against the mesh a few levels finer, plus that one's own error: nearly exact, yet an edit reads few samples. */
static void measure_node(const karst_lod *lod, int32_t level, int32_t x, int32_t z) {
    const karst_terrain_info *info = karst_terrain_get_info(lod->terrain);
    const int32_t cell = 1 << level;
    const karst_region samples = {x * PATCH_CELLS * cell, z * PATCH_CELLS * cell, PATCH_CELLS * cell + 1,
                                  PATCH_CELLS * cell + 1};
    cell_row row;
    row.parts = min_int(cell, MOST_PARTS);
    row.step = cell / row.parts;
    row.columns = row.parts * PATCH_CELLS + 1;
    for (int32_t i = 0; i < PATCH_CELLS; i++) {
        find_fractions(&row, samples.x + i * cell, info->samples_x - 1, row.across + i * row.parts);
    }
    float error = 0;
    for (int32_t south = samples.z; south < min_int(samples.z + samples.depth, info->samples_z) - 1; south += cell) {
        karst_read_heights(lod->terrain, (karst_region){samples.x, south, samples.width, cell + 1}, row.step,
                           row.heights);
        find_fractions(&row, south, info->samples_z - 1, row.along);
        error = max_float(error, row_error(&row));
    }
    gather_finer_errors(lod, level, x, z);
    const karst_range range = karst_sample_range(lod->terrain, samples);
    karst_lod_node *node = node_at(lod, level, x, z);
    node->errors[0] = error + node->errors[LOD_LOOKS_DOWN];
    node->low = (float)range.low;
    node->high = (float)range.high;
    node->pinned = level == 1 && karst_read_cave_mask(lod->terrain, region_grow(samples, 1), NULL) > 0;
}

void karst_lod_enclose(const karst_lod *lod, int32_t level, int32_t x, int32_t z) {
    karst_lod_node *node = node_at(lod, level, x, z);
    node->outer_error = node->pinned ? PINNED_ERROR : node->errors[0];
    node->outer_low = node->low;
    node->outer_high = node->high;
    if (level == 1) {
        return;
    }
    const karst_region below = region_intersect((karst_region){2 * x - 1, 2 * z - 1, 4, 4}, all_nodes(lod, level - 1));
    for (int32_t row = below.z; row < below.z + below.depth; row++) {
        for (int32_t column = below.x; column < below.x + below.width; column++) {
            const karst_lod_node *child = node_at(lod, level - 1, column, row);
            if (!child) {
                continue;
            }
            // A little over the span, so that rounding cannot let a child start first.
            node->outer_error = max_float(node->outer_error, child->outer_error * (float)(MORPH_SPAN * 1.001));
            node->outer_low = min_float(node->outer_low, child->outer_low);
            node->outer_high = max_float(node->outer_high, child->outer_high);
        }
    }
}

typedef struct measuring {
    const karst_lod *lod;
    int32_t level;
    karst_region nodes;
} measuring;

static bool measure_row(void *job, uint32_t row) {
    const measuring *work = job;
    for (int32_t x = work->nodes.x; x < work->nodes.x + work->nodes.width; x++) {
        measure_node(work->lod, work->level, x, work->nodes.z + (int32_t)row);
    }
    return true;
}

karst_status karst_lod_update(karst_lod *lod, karst_region changed_samples, karst_error *error) {
    // A sample on a node's side belongs to its neighbour too.
    const karst_region cells =
        region_intersect(region_grow(changed_samples, 1), (karst_region){0, 0, KARST_MAX_SAMPLES, KARST_MAX_SAMPLES});
    karst_workers workers = {.host = lod->host};
    karst_status status = KARST_OK;
    for (int32_t level = 1; level <= lod->top && status == KARST_OK; level++) {
        measuring work = {lod, level,
                          region_intersect(region_coarsen(cells, PATCH_SHIFT + level), all_nodes(lod, level))};
        if (region_area(work.nodes) > 64) {
            status = karst_workers_run(&workers, NULL, measure_row, &work, (uint32_t)work.nodes.depth, error);
        } else {
            for (int32_t row = 0; row < work.nodes.depth; row++) {
                measure_row(&work, (uint32_t)row);
            }
        }
        const karst_region around = region_intersect(region_grow(work.nodes, 1), all_nodes(lod, level));
        for (int32_t z = around.z; z < around.z + around.depth; z++) {
            for (int32_t x = around.x; x < around.x + around.width; x++) {
                karst_lod_enclose(lod, level, x, z);
            }
        }
    }
    karst_workers_stop(&workers);
    return status;
}

typedef struct selection {
    karst_lod *lod;
    const karst_viewpoint *viewpoint;
    double reach; /**< The distance at which an error of one local metre just shows. */
    karst_patch *patches;
    size_t count, capacity;
} selection;

static karst_box node_box(int32_t level, int32_t x, int32_t z, double margin, double low, double high) {
    const double side = PATCH_CELLS << level;
    return (karst_box){{x * side - margin, low, z * side - margin},
                       {(x + 1) * side + margin, high, (z + 1) * side + margin}};
}

static float split_for_error(const selection *select, const karst_lod_node *node, int32_t level, int32_t x, int32_t z) {
    double finished_at = node->outer_error * select->reach;
    if (select->lod->world) {
        // Its children's pages must be near enough to have a place in the table.
        const karst_vec3 metres = select->viewpoint->metres;
        const double farthest = (PAGE_TABLE_REACH - 2) * (PAGE_SIZE << (level - 1)) * min_double(metres.x, metres.z);
        finished_at = min_double(finished_at, farthest / MORPH_SPAN);
    }
    if (finished_at == 0) {
        return 0;
    }
    const double margin = (PATCH_CELLS << level) - 2 * PATCH_CELLS;
    const double distance =
        karst_viewpoint_distance(select->viewpoint, node_box(level, x, z, margin, node->outer_low, node->outer_high));
    return (float)clamp_double((MORPH_SPAN - distance / finished_at) / (MORPH_SPAN - 1), 0, 1);
}

static float split_amount(const selection *select, int32_t level, int32_t x, int32_t z);

static float split_in_world(const selection *select, int32_t level, int32_t x, int32_t z) {
    const karst_lod *lod = select->lod;
    karst_tile_node *node = karst_lod_tile_node(lod, level, x, z);
    if (!node || node->chosen_in == lod->selection) {
        return node ? node->split : 0;
    }
    if (node->chosen_at != lod->clock) {
        node->ceiling = (float)min_double(node->split + (lod->clock - node->chosen_at), 1);
        node->chosen_at = lod->clock;
    }
    float split = node->has_finer ? min_float(split_for_error(select, &node->node, level, x, z), node->ceiling) : 0;
    for (int32_t corner = 0; corner < 4 && split > 0; corner++) {
        const int32_t next_x = max_int(x + corner % 2 * 2 - 1, 0);
        const int32_t next_z = max_int(z + corner / 2 * 2 - 1, 0);
        split = split_amount(select, level + 1, next_x / 2, next_z / 2) < 1 ? 0 : split;
    }
    node->chosen_in = lod->selection;
    return node->split = split;
}

/** From 0, where a node is drawn itself, to 1, where its children have their own shape. */
static float split_amount(const selection *select, int32_t level, int32_t x, int32_t z) {
    const karst_lod *lod = select->lod;
    if (level > lod->top || !node_exists(lod, level, x, z)) {
        return 1;
    }
    return lod->world ? split_in_world(select, level, x, z)
                      : split_for_error(select, node_at(lod, level, x, z), level, x, z);
}

static bool node_is_seen(const selection *select, int32_t level, int32_t x, int32_t z) {
    const karst_lod *lod = select->lod;
    karst_range heights = karst_terrain_get_info(lod->terrain)->heights;
    const bool has_wall = x == 0 || z == 0 || x == lod->levels[level].columns - 1 || z == lod->levels[level].rows - 1;
    if (level < lod->top) {
        // While it morphs, a patch may be anywhere in its parent's range.
        const karst_lod_node *parent = node_at(lod, level + 1, x / 2, z / 2);
        heights = (karst_range){has_wall ? heights.low : parent->low, parent->high};
    }
    heights.low -= has_wall ? karst_wall_depth(lod->terrain) : 0;
    return karst_viewpoint_sees(select->viewpoint, node_box(level, x, z, 0, heights.low, heights.high));
}

static void add_patch(selection *select, int32_t level, int32_t x, int32_t z, float morph) {
    static const int32_t NEIGHBOURS[4][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    if (select->count++ >= select->capacity) {
        return;
    }
    karst_patch *patch = &select->patches[select->count - 1];
    *patch = (karst_patch){
        .x = x * (PATCH_CELLS << level), .z = z * (PATCH_CELLS << level), .level = (uint32_t)level, .morph = morph};
    for (int side = 0; side < 4; side++) {
        const int32_t next_x = x + NEIGHBOURS[side][0];
        const int32_t next_z = z + NEIGHBOURS[side][1];
        const bool beyond = next_x < 0 || next_z < 0;
        patch->side_morphs[side] =
            beyond ? morph : min_float(morph, split_amount(select, level + 1, next_x / 2, next_z / 2));
    }
}

static void visit(selection *select, int32_t level, int32_t x, int32_t z, float morph) {
    const karst_lod *lod = select->lod;
    const bool drawable = level <= lod->top;
    if (select->count > select->capacity ||
        (drawable && !(node_exists(lod, level, x, z) && node_is_seen(select, level, x, z)))) {
        return;
    }
    const float split = level > 0 ? split_amount(select, level, x, z) : 0;
    if (split == 0) {
        add_patch(select, level, x, z, morph);
        return;
    }
    const double side = PATCH_CELLS << level;
    const int32_t nearest =
        (select->viewpoint->eye.x > (x + 0.5) * side) + 2 * (select->viewpoint->eye.z > (z + 0.5) * side);
    for (int32_t turn = 0; turn < 4; turn++) {
        const int32_t child = nearest ^ turn;
        visit(select, level - 1, 2 * x + child % 2, 2 * z + child / 2, split);
    }
}

size_t karst_lod_select(karst_lod *lod, const karst_viewpoint *viewpoint, double pixel_error, karst_patch *patches,
                        size_t capacity) {
    selection select = {.lod = lod,
                        .viewpoint = viewpoint,
                        .reach = viewpoint->metres.y * viewpoint->focal_pixels / pixel_error,
                        .patches = patches,
                        .capacity = capacity};
    lod->selection++;
    visit(&select, lod->top + 2, 0, 0, 1);
    return select.count;
}

karst_box karst_lod_patch_box(const karst_lod *lod, const karst_patch *patch) {
    const int32_t level = (int32_t)patch->level;
    const int32_t x = patch->x / (PATCH_CELLS << level), z = patch->z / (PATCH_CELLS << level);
    karst_range heights = karst_terrain_get_info(lod->terrain)->heights;
    if (level < lod->top) {
        const karst_lod_node *parent = node_at(lod, level + 1, x / 2, z / 2);
        heights = (karst_range){parent->low, parent->high};
    }
    return node_box(level, x, z, 0, heights.low, heights.high);
}

double karst_wall_depth(const karst_terrain *terrain) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const karst_vec3 scale = info->transform.scale;
    const double bottom = info->cave_triangle_count > 0 ? karst_terrain_bounds(terrain).min.y : INFINITY;
    const double to_caves = max_double(info->heights.low - (bottom - info->transform.position.y) / scale.y, 0);
    return to_caves + 0.004 * max_double(info->width * scale.x, info->depth * scale.z) / scale.y;
}
