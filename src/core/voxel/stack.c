#include "core/voxel/stack.h"

#include "core/base/host.h"
#include "core/voxel/mesher.h"

static bool holds_masked_ground(const karst_mesher *mesher, int32_t level) {
    for (int32_t cell = 0; levels_hold(mesher->ground_levels, level) && cell < STACK_CELLS; cell++) {
        const int32_t x = cell % STACK_SIDE + 1;
        const int32_t z = cell / STACK_SIDE + 1;
        const karst_levels span = mesher_ground_span(mesher, x, z);
        if (mesher->kinds.at[z][x] != CELL_GROUND && level_of_layer(span.low) <= level &&
            level <= level_of_layer(span.high)) {
            return true;
        }
    }
    return false;
}

/** `replaced` is what was stale, and the ground's own levels if other cells have taken it over. */
static bool add_blocks(karst_mesher *mesher, const karst_stack *old, const karst_levels replaced[2],
                       karst_levels reached, karst_stack *stack) {
    const karst_levels levels = levels_union(mesher->ground_levels, reached);
    size_t next_old = 0;
    for (int32_t level = levels.low; level <= levels.high; level++) {
        while (old && next_old < old->block_count && old->blocks[next_old]->mesh.level < level) {
            next_old++;
        }
        karst_voxel_block *block = NULL;
        if (levels_hold(replaced[0], level) || levels_hold(replaced[1], level)) {
            karst_sampler_move(&mesher->sampler, stack->x, level, stack->z);
            if (karst_sampler_is_shaped(&mesher->sampler) || holds_masked_ground(mesher, level)) {
                karst_mesher_sample(mesher);
                if (!karst_mesher_mesh(mesher, &block)) {
                    return false;
                }
            }
        } else if (old && next_old < old->block_count && old->blocks[next_old]->mesh.level == level) {
            block = old->blocks[next_old];
            block->references++;
        }
        if (block && !karst_stack_append(stack, mesher->inputs->host, block)) {
            return false;
        }
    }
    return true;
}

static bool build(karst_mesher *mesher, const karst_stack *old, karst_levels stale, karst_stack **stack) {
    const karst_levels reached = karst_sampler_reach(&mesher->sampler);
    if (reached.low > reached.high) {
        return true;
    }
    *stack = karst_stack_allocate(mesher->inputs->host, mesher->x, mesher->z);
    if (!*stack) {
        return false;
    }
    stale = old ? stale : all_levels();
    if (old && (stale.low > mesher->ground_levels.high || stale.high < mesher->ground_levels.low)) {
        mesher->kinds = old->kinds;
    } else {
        karst_mesher_classify(mesher);
    }
    (*stack)->kinds = mesher->kinds;
    const bool has_same_cells = old && memcmp(&mesher->kinds, &old->kinds, sizeof old->kinds) == 0;
    const karst_levels replaced[2] = {stale, has_same_cells ? no_levels() : mesher->ground_levels};
    return add_blocks(mesher, old, replaced, reached, *stack);
}

/** Most stacks of a tile have nothing near them, and are passed over before any ground is read. */
static bool may_be_reached(const karst_cave_inputs *inputs, int32_t x, int32_t z) {
    const karst_region columns = columns_of_stacks((karst_region){x, z, 1, 1});
    const karst_region blocks = blocks_of_columns(columns);
    bool is_reached = false;
    for (int32_t i = 0; !is_reached && i < blocks.width * blocks.depth; i++) {
        is_reached = inputs->edits.find(inputs->edits.user, blocks.x + i % blocks.width, blocks.z + i / blocks.width);
    }
    for (size_t i = 0; !is_reached && i < inputs->brushes->count; i++) {
        is_reached = karst_solid_meets(&inputs->brushes->items[i]->solid, voxel_box_over(columns));
    }
    return is_reached;
}

bool karst_stack_build(const karst_cave_inputs *inputs, int32_t x, int32_t z, const karst_stack *old,
                       karst_levels stale, karst_stack **stack) {
    *stack = NULL;
    if (!may_be_reached(inputs, x, z)) {
        return true;
    }
    karst_mesher *mesher = karst_mesher_open(inputs, x, z);
    const bool done = mesher && build(mesher, old, stale, stack);
    karst_mesher_close(mesher);
    return done;
}
