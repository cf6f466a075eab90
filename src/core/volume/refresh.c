/** Remeshes stale blocks beside the old ones, a stack to a task, and then swaps them all in. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/terrain/terrain.h"
#include "core/volume/site.h"

#include <string.h>

/** Fewer stacks than this are done before threads would have started. */
enum { STACKS_WORTH_THREADS = 10 };

/** A stack's next state. Its new blocks have id 0. */
typedef struct draft {
    karst_stack *stack;
    karst_cell_kinds kinds;
    karst_voxel_block **blocks;
    size_t block_count, block_capacity;
    karst_levels replaced[2]; /**< What was stale, and the ground's if other cells have taken it over. */
    bool reached;             /**< By any brush. */
} draft;

typedef struct refresh {
    karst_terrain *terrain;
    karst_brush_list brushes; /**< Those near stale stacks, in the order in which they apply. */
    draft *drafts;
    size_t draft_count, draft_capacity;
    karst_region stacks;
} refresh;

static bool is_replaced(const draft *next, int32_t level) {
    return levels_hold(next->replaced[0], level) || levels_hold(next->replaced[1], level);
}

static bool holds_masked_ground(const karst_site *site, int32_t level) {
    for (int32_t cell = 0; levels_hold(site->ground_levels, level) && cell < STACK_CELLS; cell++) {
        const int32_t x = cell % STACK_SIDE + 1;
        const int32_t z = cell / STACK_SIDE + 1;
        const karst_levels span = site_ground_span(site, x, z);
        if (site->kinds.at[z][x] != CELL_GROUND && level_of_layer(span.low) <= level &&
            level <= level_of_layer(span.high)) {
            return true;
        }
    }
    return false;
}

static bool draft_blocks(karst_site *site, draft *next) {
    const karst_stack *stack = next->stack;
    karst_levels levels = site->ground_levels;
    for (size_t i = 0; i < site->sampler.near_count; i++) {
        levels = levels_union(
            levels, levels_reading(site->sampler.near[i].prism->box.low[1], site->sampler.near[i].prism->box.high[1]));
    }
    size_t old = 0;
    for (int32_t level = levels.low; level <= levels.high; level++) {
        while (old < stack->block_count && stack->blocks[old]->mesh.level < level) {
            old++;
        }
        if (!karst_reserve(&site->terrain->host, (void *)&next->blocks, &next->block_capacity, next->block_count + 1,
                           sizeof(karst_voxel_block *))) {
            return false;
        }
        karst_voxel_block *block = NULL;
        karst_sampler_move(&site->sampler, stack->x, level, stack->z);
        if (!is_replaced(next, level)) {
            block = old < stack->block_count && stack->blocks[old]->mesh.level == level ? stack->blocks[old] : NULL;
        } else if (karst_sampler_is_shaped(&site->sampler) || holds_masked_ground(site, level)) {
            karst_site_sample(site);
            if (!karst_site_mesh(site, &block)) {
                return false;
            }
        }
        next->blocks[next->block_count] = block;
        next->block_count += block != NULL;
    }
    return true;
}

static bool draft_stack(void *job, uint32_t index) {
    const refresh *work = job;
    const karst_host *host = &work->terrain->host;
    draft *next = &work->drafts[index];
    karst_site *site = karst_allocate(host, 1, sizeof *site);
    if (!site) {
        return false;
    }
    bool done = karst_site_open(site, work->terrain, next->stack, &work->brushes);
    next->reached = site->sampler.near_count > 0;
    if (done && next->reached) {
        const karst_levels stale = next->stack->stale;
        if (stale.low <= site->ground_levels.high && stale.high >= site->ground_levels.low) {
            karst_site_classify(site);
        }
        const bool same_cells = memcmp(&site->kinds, &next->stack->kinds, sizeof site->kinds) == 0;
        next->kinds = site->kinds;
        next->replaced[0] = stale;
        next->replaced[1] = same_cells ? no_levels() : site->ground_levels;
        done = draft_blocks(site, next);
    }
    karst_sampler_close(&site->sampler);
    karst_release(host, site);
    return done;
}

static bool list_work(refresh *work) {
    const karst_terrain *terrain = work->terrain;
    for (size_t i = 0; i < terrain->caves->stack_count; i++) {
        karst_stack *stack = terrain->caves->stacks[i];
        if (stack->stale.low > stack->stale.high) {
            continue;
        }
        if (!karst_reserve(&terrain->host, &work->drafts, &work->draft_capacity, work->draft_count + 1,
                           sizeof *work->drafts)) {
            return false;
        }
        work->drafts[work->draft_count++] = (draft){.stack = stack};
        work->stacks = region_union(work->stacks, (karst_region){stack->x, stack->z, 1, 1});
    }
    const karst_region r = work->stacks;
    const karst_voxel_box sampled = {{r.x * STACK_SIDE - 1, INT32_MIN, r.z * STACK_SIDE - 1},
                                     {(r.x + r.width) * STACK_SIDE + 1, INT32_MAX, (r.z + r.depth) * STACK_SIDE + 1}};
    for (size_t i = 0; i < terrain->stages.brushes.count; i++) {
        karst_brush *brush = terrain->stages.brushes.items[i];
        if (brush->solid.prism_count > 0 && voxel_boxes_meet(brush->solid.box, sampled) &&
            !karst_brush_list_append(&work->brushes, &terrain->host, brush)) {
            return false;
        }
    }
    karst_brush_list_order(&work->brushes);
    return true;
}

static void adopt(karst_terrain *terrain, draft *next) {
    karst_stack *stack = next->stack;
    for (size_t i = 0; i < stack->block_count; i++) {
        if (!next->reached || is_replaced(next, stack->blocks[i]->mesh.level)) {
            terrain->info.cave_triangle_count -= stack->blocks[i]->mesh.triangle_count;
            karst_release(&terrain->host, stack->blocks[i]);
        }
    }
    karst_release(&terrain->host, (const void *)stack->blocks);
    *stack = (karst_stack){stack->x,          stack->z,    no_levels(), next->kinds, {INFINITY, -INFINITY},
                           next->block_count, next->blocks};
    for (size_t i = 0; i < stack->block_count; i++) {
        karst_cave_block *mesh = &stack->blocks[i]->mesh;
        if (mesh->id == 0) {
            mesh->id = ++terrain->last_cave_block_id;
            terrain->info.cave_triangle_count += mesh->triangle_count;
        }
        stack->heights = (karst_range){min_double(stack->heights.low, mesh->heights.low),
                                       max_double(stack->heights.high, mesh->heights.high)};
    }
    if (!next->reached) {
        *(karst_stack **)blocks_at(&terrain->caves->directory, stack->x, stack->z) = NULL;
    }
    *next = (draft){0};
}

/** Drops the stacks that have left the directory, and measures the rest. */
static void take_stock(karst_terrain *terrain) {
    karst_caves *caves = terrain->caves;
    size_t kept = 0;
    caves->extent = (karst_region){0};
    caves->heights = (karst_range){INFINITY, -INFINITY};
    for (size_t i = 0; i < caves->stack_count; i++) {
        karst_stack *stack = caves->stacks[i];
        if (!caves_stack(caves, stack->x, stack->z)) {
            karst_release(&terrain->host, stack);
            continue;
        }
        caves->stacks[kept++] = stack;
        caves->extent = region_union(caves->extent, (karst_region){stack->x, stack->z, 1, 1});
        caves->heights = (karst_range){min_double(caves->heights.low, stack->heights.low),
                                       max_double(caves->heights.high, stack->heights.high)};
    }
    caves->stack_count = kept;
    caves->any_stale = false;
    if (kept == 0 && caves->bodies.count == 0) {
        karst_caves_release(terrain);
    }
}

static karst_status draft_all(refresh *work, karst_workers *workers, const char *step, karst_error *error) {
    if (!list_work(work)) {
        return KARST_FAIL_MEMORY(error);
    }
    if (work->draft_count >= STACKS_WORTH_THREADS) {
        return karst_workers_run(workers, step, draft_stack, work, (uint32_t)work->draft_count, error);
    }
    for (uint32_t i = 0; i < work->draft_count; i++) {
        if (!draft_stack(work, i)) {
            return KARST_FAIL_MEMORY(error);
        }
    }
    return KARST_OK;
}

karst_status karst_caves_refresh(karst_terrain *terrain, karst_workers *workers, const char *step, karst_region *cells,
                                 karst_error *error) {
    *cells = (karst_region){0};
    if (!terrain->caves || !terrain->caves->any_stale) {
        return KARST_OK;
    }
    for (size_t i = 0; i < terrain->caves->bodies.count; i++) {
        KARST_TRY(karst_body_refresh(&terrain->caves->bodies.items[i], terrain, workers, step, cells, error));
    }
    refresh work = {.terrain = terrain};
    const karst_status status = draft_all(&work, workers, step, error);
    for (size_t i = 0; i < work.draft_count; i++) {
        draft *next = &work.drafts[i];
        if (status == KARST_OK) {
            adopt(terrain, next);
        }
        for (size_t k = 0; k < next->block_count; k++) {
            karst_release(&terrain->host, next->blocks[k]->mesh.id == 0 ? next->blocks[k] : NULL);
        }
        karst_release(&terrain->host, (const void *)next->blocks);
    }
    karst_release(&terrain->host, work.drafts);
    karst_release(&terrain->host, (const void *)work.brushes.items);
    if (status == KARST_OK) {
        take_stock(terrain);
        *cells = region_union(*cells, cells_of_stacks(work.stacks, field_cells(&terrain->field)));
    }
    return status;
}
