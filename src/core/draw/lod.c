#include "core/draw/lod.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/workers.h"
#include "core/draw/node_error.h"
#include "core/draw/pages.h"
#include "core/surface/terrain.h"
#include "core/water/network.h"
#include "karst/query.h"

#include <string.h>

/** A node starts to split this much farther out than where it must have finished. */
#define MORPH_SPAN 1.3
/** A little over the span, so that rounding cannot let a child start before its parent has finished. */
#define PARENT_LEAD ((float)(MORPH_SPAN * 1.001))

/** With a vertex spacing, the cells near the eye split until they are about this many pixels wide. */
#define FINE_CELL_PIXELS 20.0

/** A tile that arrives makes too few nodes stale to be worth starting threads for. */
enum { NODES_PER_TASK = 32, MOST_NODES_ALONE = 512 };

typedef struct karst_lod_node {
    struct karst_lod_node *children[4]; /**< South-west, south-east, north-west, north-east; NULL where absent. */
    int32_t level, x, z;
    karst_node_error measured;
    /** Local metres that its mesh strays from the finest samples, then the worst such error at each level below. */
    float errors[MEASURED_LEVELS + 1];
    float low, high;
    bool has_holes;
    /** These enclose its children and their neighbours. `outer_pin` multiplies the pin distance; 0 is not pinned. */
    float outer_error, outer_pin, outer_low, outer_high;
    float split, most_split; /**< As last selected, and the most that the clock allows a delayed node. */
    double selected_at;      /**< On the clock. */
    uint32_t selection;
    bool stale, unmeasured; /**< The next refresh redoes its bounds; it also reads its heights again. */
    bool delayed;           /**< It is behind what its error asks for, and catches up by the clock. */
} karst_lod_node;

static karst_region node_cells(const karst_lod *lod, int32_t level, int32_t x, int32_t z) {
    return region_intersect(cells_under((karst_region){x, z, 1, 1}, PATCH_SHIFT + level), all_cells(lod->terrain));
}

/** The node at a place, or if there is none, the nearest one above it. The place must be under the root. */
static karst_lod_node *find_node(const karst_lod *lod, int32_t level, int32_t x, int32_t z) {
    karst_lod_node *node = lod->root;
    for (int32_t shift = node->level - 1 - level; shift >= 0; shift--) {
        karst_lod_node *child = node->children[(x >> shift & 1) + 2 * (z >> shift & 1)];
        if (!child) {
            break;
        }
        node = child;
    }
    return node;
}

/* Keeping the tree up to date */

static karst_lod_node *create_node(const karst_lod *lod, int32_t level, int32_t x, int32_t z) {
    const karst_lod_node node = {
        .level = level, .x = x, .z = z, .selected_at = lod->clock, .stale = true, .unmeasured = true, .delayed = true};
    return karst_duplicate(lod->host, &node, 1, sizeof node);
}

static void destroy_node(const karst_lod *lod, karst_lod_node **node) {
    for (int i = 0; *node && i < 4; i++) {
        destroy_node(lod, &(*node)->children[i]);
    }
    karst_release(lod->host, *node);
    *node = NULL;
}

karst_status karst_lod_create(karst_lod *lod, const karst_terrain *terrain, const karst_host *host,
                              karst_error *error) {
    *lod = (karst_lod){.terrain = terrain, .host = host};
    while (region_area(region_coarsen(all_cells(terrain), PATCH_SHIFT + lod->top + 2)) > 1) {
        lod->top++;
    }
    lod->root = create_node(lod, lod->top + 2, 0, 0);
    const karst_status status = lod->root ? karst_lod_refresh(lod, &(karst_masks){0}, error) : KARST_FAIL_MEMORY(error);
    lod->clock = 1;
    return status;
}

void karst_lod_destroy(karst_lod *lod) {
    destroy_node(lod, &lod->root);
}

/** Nodes over the cells are measured again up to level `coarsest`. Their neighbours only need new outer bounds. */
static void mark_nodes(karst_lod_node *node, karst_region cells, int32_t coarsest, bool delayed) {
    const karst_region over = region_coarsen(cells, PATCH_SHIFT + node->level), place = {node->x, node->z, 1, 1};
    if (!regions_meet(region_grow(over, 1), place)) {
        return;
    }
    node->stale = true;
    node->unmeasured |= node->level <= coarsest && regions_meet(over, place);
    node->delayed |= delayed;
    for (int i = 0; i < 4; i++) {
        if (node->children[i]) {
            mark_nodes(node->children[i], cells, coarsest, delayed);
        }
    }
}

void karst_lod_note_change(karst_lod *lod, const karst_change *change) {
    // These cells have a changed sample as a corner. A tile's last row and column are read from the next tile.
    const bool is_tile = change->max_step > 0;
    const karst_region samples = region_union(change->heights, change->holes);
    const karst_region cells = {samples.x - 1, samples.z - 1, samples.width + !is_tile, samples.depth + !is_tile};
    mark_nodes(lod->root, region_intersect(cells, all_cells(lod->terrain)),
               is_tile ? ilogb(change->max_step) + MEASURED_LEVELS : INT32_MAX, is_tile);
}

void karst_lod_note_masks(karst_lod *lod, karst_region cells) {
    mark_nodes(lod->root, region_intersect(region_grow(cells, 1), all_cells(lod->terrain)), 0, false);
}

/** The stale nodes, each after all those of coarser levels. */
typedef struct stale_list {
    const karst_lod *lod;
    karst_lod_node **nodes;
    size_t count, capacity;
} stale_list;

static bool list_node(stale_list *list, karst_lod_node *node) {
    if (!karst_reserve(list->lod->host, (void *)&list->nodes, &list->capacity, list->count + 1,
                       sizeof(karst_lod_node *))) {
        return false;
    }
    list->nodes[list->count++] = node;
    return true;
}

/** Adds or drops a node's children to match the heights in memory, and lists those that are stale. */
static bool list_children(stale_list *list, karst_lod_node *node) {
    const karst_lod *lod = list->lod;
    const int32_t level = node->level - 1;
    for (int32_t i = 0; i < 4 && level > 0; i++) {
        const int32_t x = 2 * node->x + i % 2, z = 2 * node->z + i / 2;
        const karst_region cells = node_cells(lod, level, x, z);
        karst_lod_node **child = &node->children[i];
        if (region_is_empty(cells) || resident_levels(lod->terrain, cells).heights >= level) {
            destroy_node(lod, child);
            continue;
        }
        *child = *child ? *child : create_node(lod, level, x, z);
        if (!*child || ((*child)->stale && !list_node(list, *child))) {
            return false;
        }
    }
    return true;
}

static bool measure_nodes(void *job, uint32_t task) {
    const stale_list *list = job;
    for (size_t i = (size_t)task * NODES_PER_TASK; i < list->count && i / NODES_PER_TASK == task; i++) {
        karst_lod_node *node = list->nodes[i];
        if (node->unmeasured) {
            const karst_region cells = node_cells(list->lod, node->level, node->x, node->z);
            node->measured = karst_measure_node(list->lod->terrain, cells, node->level);
        }
    }
    return true;
}

static void include_children(karst_lod_node *node) {
    node->low = node->measured.low;
    node->high = node->measured.high;
    node->has_holes = node->measured.has_holes;
    memset(node->errors, 0, sizeof node->errors);
    for (int i = 0; i < 4; i++) {
        const karst_lod_node *child = node->children[i];
        for (int32_t down = 1; child && down <= MEASURED_LEVELS; down++) {
            node->errors[down] = max_float(node->errors[down], child->errors[down - 1]);
        }
        node->has_holes |= child && child->has_holes;
        node->low = child ? min_float(node->low, child->low) : node->low;
        node->high = child ? max_float(node->high, child->high) : node->high;
    }
    // The samples that it was measured against stray from the finest by their own level's error.
    node->errors[0] = node->measured.error + node->errors[MEASURED_LEVELS];
}

static void find_outer_bounds(const karst_lod *lod, karst_lod_node *node, const karst_masks *masks) {
    const karst_region cells = node_cells(lod, node->level, node->x, node->z);
    node->outer_error = node->errors[0];
    node->outer_pin = node->level == 1 && karst_masks_overlap(masks, region_grow(cells, 1)) ? 1 : 0;
    node->outer_low = node->low;
    node->outer_high = node->high;
    const karst_region below = region_intersect((karst_region){2 * node->x - 1, 2 * node->z - 1, 4, 4},
                                                region_coarsen(all_cells(lod->terrain), PATCH_SHIFT + node->level - 1));
    for (int32_t i = 0; node->level > 1 && i < below.width * below.depth; i++) {
        const karst_lod_node *finer =
            find_node(lod, node->level - 1, below.x + i % below.width, below.z + i / below.width);
        if (finer->level < node->level) {
            node->outer_error = max_float(node->outer_error, finer->outer_error * PARENT_LEAD);
            node->outer_pin = max_float(node->outer_pin, finer->outer_pin * PARENT_LEAD);
            node->outer_low = min_float(node->outer_low, finer->outer_low);
            node->outer_high = max_float(node->outer_high, finer->outer_high);
        }
    }
}

karst_status karst_lod_refresh(karst_lod *lod, const karst_masks *masks, karst_error *error) {
    stale_list list = {.lod = lod};
    bool listed = !lod->root->stale || list_node(&list, lod->root);
    for (size_t i = 0; listed && i < list.count; i++) {
        listed = list_children(&list, list.nodes[i]);
    }
    const karst_host alone = {.thread_count = 1};
    karst_workers workers = {.host = list.count > MOST_NODES_ALONE ? lod->host : &alone};
    const uint32_t tasks = (uint32_t)((list.count + NODES_PER_TASK - 1) / NODES_PER_TASK);
    const karst_status status =
        listed ? karst_workers_run(&workers, NULL, measure_nodes, &list, tasks, error) : KARST_FAIL_MEMORY(error);
    karst_workers_stop(&workers);
    for (size_t i = list.count; status == KARST_OK && i-- > 0;) {
        include_children(list.nodes[i]);
        find_outer_bounds(lod, list.nodes[i], masks);
        list.nodes[i]->stale = list.nodes[i]->unmeasured = false;
    }
    karst_release(lod->host, (const void *)list.nodes);
    return status;
}

/* Choosing patches */

typedef struct selection {
    karst_lod *lod;
    const karst_masks *masks;
    karst_horizon *horizon;
    const karst_viewpoint *viewpoint;
    karst_region cells;
    double error_distance; /**< At which an error of one local metre just shows. */
    double pin_distance, wall_foot;
    int32_t finest;       /**< The finest level that may be drawn. */
    double fine_distance; /**< At which level 0 has finished splitting for the vertex spacing; 0 without one. */
    karst_chosen_patch *patches;
    size_t count, capacity;
} selection;

static karst_box node_box(int32_t level, int32_t x, int32_t z, double margin, double low, double high) {
    const double side = patch_span(level);
    return (karst_box){{x * side - margin, low, z * side - margin},
                       {(x + 1) * side + margin, high, (z + 1) * side + margin}};
}

static float split_between(double distance, double finished_at) {
    return (float)clamp_double((MORPH_SPAN - distance / finished_at) / (MORPH_SPAN - 1), 0, 1);
}

/** Above level 0 it reaches only as far as the finer levels need, so that distant ground is left to its error. */
static float split_for_spacing(const selection *select, int32_t level, int32_t x, int32_t z) {
    if (select->fine_distance == 0) {
        return 0;
    }
    double finished_at = select->fine_distance * patch_span(min_int(level, 0)) / PATCH_CELLS;
    for (int32_t i = 0; i < level; i++) {
        finished_at *= PARENT_LEAD;
    }
    const karst_viewpoint *viewpoint = select->viewpoint;
    const double ground = viewpoint->eye.y - viewpoint->clearance / viewpoint->metres.y;
    const karst_box box = node_box(level, x, z, patch_span(level) - patch_span(select->finest + 1), ground, ground);
    return split_between(karst_viewpoint_distance(viewpoint, box), finished_at);
}

static float split_for_error(const selection *select, const karst_lod_node *node) {
    double finished_at = max_double(node->outer_error * select->error_distance, node->outer_pin * select->pin_distance);
    const int32_t page_cells = PAGE_SIZE << (node->level - 1);
    if (divide_up(max_int(select->cells.width, select->cells.depth), page_cells) > PAGE_TABLE_SIDE) {
        // The page table wraps at its children's level, so it has room only for pages near the eye.
        const karst_vec3 metres = select->viewpoint->metres;
        const double farthest = (PAGE_TABLE_REACH - 2.0) * page_cells * min_double(metres.x, metres.z);
        finished_at = min_double(finished_at, farthest / MORPH_SPAN);
    }
    if (finished_at == 0) {
        return 0;
    }
    const double margin = (PATCH_CELLS << node->level) - 2 * PATCH_CELLS;
    const karst_box box = node_box(node->level, node->x, node->z, margin, node->outer_low, node->outer_high);
    return split_between(karst_viewpoint_distance(select->viewpoint, box), finished_at);
}

static float split_at(const selection *select, int32_t level, int32_t x, int32_t z);

static bool coarser_have_split(const selection *select, int32_t level, int32_t x, int32_t z) {
    for (int32_t corner = 0; corner < 4; corner++) {
        const int32_t next_x = max_int(x + corner % 2 * 2 - 1, 0), next_z = max_int(z + corner / 2 * 2 - 1, 0);
        if (split_at(select, level + 1, next_x / 2, next_z / 2) < 1) {
            return false;
        }
    }
    return true;
}

/** For level 0 and below. A patch that caves cut never splits, as they meet the samples themselves. */
static float fine_split_at(const selection *select, int32_t level, int32_t x, int32_t z) {
    karst_lod *lod = select->lod;
    karst_fine_split *cached = &lod->fine_splits[(uint32_t)(x + 7 * z - 50 * level) % FINE_SPLITS];
    if (cached->selection != lod->selection_count || cached->level != level || cached->x != x || cached->z != z) {
        const float wanted = split_for_spacing(select, level, x, z);
        const bool may_split = wanted > 0 && !(level == 0 && karst_sparse_grid_find(select->masks, x, z)) &&
                               coarser_have_split(select, level, x, z);
        *cached = (karst_fine_split){level, x, z, lod->selection_count, may_split ? wanted : 0};
    }
    return cached->split;
}

/** From 0, where a patch is drawn itself, to 1, where its children have their own shape. Off the terrain it is 1. */
static float split_at(const selection *select, int32_t level, int32_t x, int32_t z) {
    karst_lod *lod = select->lod;
    const karst_region nodes = region_coarsen(select->cells, PATCH_SHIFT + level);
    if (level > lod->top || x < 0 || z < 0 || x >= nodes.width || z >= nodes.depth) {
        return 1;
    }
    if (level <= 0) {
        return level > select->finest ? fine_split_at(select, level, x, z) : 0;
    }
    karst_lod_node *node = find_node(lod, level, x, z);
    if (node->level != level || node->selection == lod->selection_count) {
        return node->level == level ? node->split : 0;
    }
    if (node->selected_at != lod->clock) {
        node->most_split = (float)min_double(node->split + (lod->clock - node->selected_at), 1);
        node->selected_at = lod->clock;
    }
    const float wanted = max_float(split_for_error(select, node), split_for_spacing(select, level, x, z));
    float split = node->delayed ? min_float(wanted, node->most_split) : wanted;
    split = split > 0 && coarser_have_split(select, level, x, z) ? split : 0;
    node->delayed = split < wanted;
    lod->has_delayed |= node->delayed && split != node->split;
    node->selection = lod->selection_count;
    return node->split = split;
}

/** For a patch below level 0, it is the node of level 1 over it. */
static const karst_lod_node *parent_of(const karst_lod *lod, int32_t level, int32_t x, int32_t z) {
    const int32_t shift = max_int(1 - level, 1);
    return find_node(lod, level + shift, x >> shift, z >> shift);
}

/** The first of the blocks of its parent that a patch of level 0 or more covers, along one axis. */
static int32_t first_block(int32_t index) {
    return index % 2 * (NODE_BLOCKS / 2);
}

/** Morphing only moves a vertex toward another of the same patch, so the box holds at any stage. */
static karst_box patch_box(const karst_lod *lod, int32_t level, int32_t x, int32_t z) {
    const karst_lod_node *node = level < 1 ? parent_of(lod, level, x, z) : find_node(lod, level, x, z);
    return node_box(level, x, z, 0, node->low, node->high);
}

static karst_visibility patch_visibility(const selection *select, int32_t level, int32_t x, int32_t z) {
    const karst_region nodes = region_coarsen(select->cells, PATCH_SHIFT + level);
    if (x >= nodes.width || z >= nodes.depth) {
        return OUT_OF_SIGHT;
    }
    karst_box box = patch_box(select->lod, level, x, z);
    const bool has_wall = x == 0 || z == 0 || x == nodes.width - 1 || z == nodes.depth - 1;
    box.min.y = has_wall ? select->wall_foot : box.min.y;
    // A lake may be in sight where its bed is not. One that is above all of a patch covers the middle of it.
    karst_water_sample water;
    const karst_region middle = {x * patch_span(level) + patch_span(level) / 2,
                                 z * patch_span(level) + patch_span(level) / 2, 1, 1};
    karst_read_water(select->lod->terrain, middle, 1, &water);
    box.max.y = water.kind == KARST_WATER_SEA ? box.max.y : max_double(box.max.y, water.level);
    // So may water in a cave under it.
    const karst_water_network *network = select->lod->terrain->water;
    const karst_region cells = {x * patch_span(level), z * patch_span(level), patch_span(level), patch_span(level)};
    if (water_has_flood(network) && karst_flood_adds_to(&network->flood, NULL, cells)) {
        box.min.y = min_double(box.min.y, network->flood.levels.low);
    }
    return visibility_of(select->horizon, box);
}

static void add_to_horizon(const selection *select, int32_t level, int32_t x, int32_t z, const karst_region *mask) {
    const karst_lod_node *parent = parent_of(select->lod, level, x, z);
    const karst_box box = node_box(level, x, z, 0, 0, 0);
    if (mask) {
        karst_horizon_add_opening(
            select->horizon, (karst_box){{mask->x, 0, mask->z}, {mask->x + mask->width, 0, mask->z + mask->depth}});
    }
    if (parent->has_holes) {
        karst_horizon_add_opening(select->horizon, box);
    } else if (level >= 0 && parent->level == level + 1) {
        karst_horizon_add_ground(select->horizon, box, &parent->measured.block_lows[first_block(z)][first_block(x)],
                                 NODE_BLOCKS / 2, NODE_BLOCKS);
    }
}

static void add_patch(selection *select, int32_t level, int32_t x, int32_t z, float morph, bool in_sight) {
    if (select->count++ >= select->capacity) {
        return;
    }
    karst_patch patch = {.x = x * patch_span(level), .z = z * patch_span(level), .level = level, .morph = morph};
    for (int side = 0; side < 4; side++) {
        const int32_t next_x = max_int(x + SIDE_STEPS[side][0], 0), next_z = max_int(z + SIDE_STEPS[side][1], 0);
        patch.side_morphs[side] = min_float(morph, split_at(select, level + 1, next_x / 2, next_z / 2));
    }
    const karst_region *mask = karst_masks_find(select->masks, &patch);
    select->patches[select->count - 1] = (karst_chosen_patch){patch, mask != NULL, in_sight};
    if (in_sight) {
        add_to_horizon(select, level, x, z, mask);
    }
}

static void select_under(selection *select, int32_t level, int32_t x, int32_t z, float morph) {
    const karst_visibility visibility =
        select->count > select->capacity ? OUT_OF_SIGHT : patch_visibility(select, level, x, z);
    if (visibility == OUT_OF_SIGHT) {
        return;
    }
    const float split = split_at(select, level, x, z);
    if (split == 0) {
        add_patch(select, level, x, z, morph, visibility == IN_SIGHT);
        return;
    }
    const double side = patch_span(level);
    const int32_t nearest =
        (select->viewpoint->eye.x > (x + 0.5) * side) + 2 * (select->viewpoint->eye.z > (z + 0.5) * side);
    for (int32_t turn = 0; turn < 4; turn++) {
        const int32_t child = nearest ^ turn;
        select_under(select, level - 1, 2 * x + child % 2, 2 * z + child / 2, split);
    }
}

size_t karst_lod_select(karst_lod *lod, const karst_masks *masks, karst_horizon *horizon, karst_lod_quality quality,
                        karst_chosen_patch *patches, size_t capacity) {
    const karst_viewpoint *viewpoint = horizon->viewpoint;
    selection select = {.lod = lod,
                        .masks = masks,
                        .horizon = horizon,
                        .viewpoint = viewpoint,
                        .cells = all_cells(lod->terrain),
                        .error_distance = viewpoint->metres.y * viewpoint->focal_pixels / quality.pixel_error,
                        .pin_distance = quality.pin_distance,
                        .wall_foot = karst_wall_foot(lod->terrain),
                        .patches = patches,
                        .capacity = capacity};
    if (quality.vertex_spacing > 0) {
        const double cell = max_double(viewpoint->metres.x, viewpoint->metres.z);
        select.fine_distance = cell * viewpoint->focal_pixels / (FINE_CELL_PIXELS * quality.coarsening);
        while (select.finest > FINEST_LEVEL &&
               cell * patch_span(select.finest) > quality.vertex_spacing * PATCH_CELLS) {
            select.finest--;
        }
    }
    lod->selection_count++;
    lod->has_delayed = false;
    select_under(&select, lod->root->level, 0, 0, 1);
    return select.count;
}

karst_range karst_lod_heights(const karst_lod *lod, karst_region cells) {
    cells = region_intersect(cells, all_cells(lod->terrain));
    int32_t level = 1;
    while (PATCH_CELLS << level < max_int(cells.width, cells.depth)) {
        level++;
    }
    const karst_region nodes = region_coarsen(cells, PATCH_SHIFT + level);
    karst_range heights = {INFINITY, -INFINITY};
    for (int32_t i = 0; i < nodes.width * nodes.depth; i++) {
        const karst_lod_node *node = find_node(lod, level, nodes.x + i % nodes.width, nodes.z + i / nodes.width);
        heights = range_union(heights, (karst_range){node->low, node->high});
    }
    return heights;
}

karst_box karst_lod_patch_box(const karst_lod *lod, const karst_patch *patch) {
    const int32_t shift = PATCH_SHIFT + patch->level;
    return patch_box(lod, patch->level, patch->x >> shift, patch->z >> shift);
}

double karst_wall_foot(const karst_terrain *terrain) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const karst_vec3 scale = info->transform.scale;
    const double lowest_cave = info->cave_triangle_count > 0 ? karst_terrain_bounds(terrain).min.y : INFINITY;
    const double lowest = min_double(info->heights.low, (lowest_cave - info->transform.position.y) / scale.y);
    return lowest - 0.004 * max_double(info->width * scale.x, info->depth * scale.z) / scale.y;
}
