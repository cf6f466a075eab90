#include "core/draw/tile_choice.h"

#include "core/base/region.h"
#include "core/base/vec3.h"
#include "karst/query.h"

/** All in field space. */
typedef struct tile_search {
    const karst_tile_window *window;
    const karst_tile_choice *choice;
    karst_vec2 origin, tile_size; /**< The corner of tile (0, 0), and a tile's sides. */
    karst_vec3 reach;             /**< Of a tile's models, past its sides and its heights. */
} tile_search;

static karst_box box_over(const tile_search *search, karst_region tiles, karst_range heights) {
    const karst_vec2 size = search->tile_size;
    const karst_vec3 low = {search->origin.x + tiles.x * size.x, heights.low, search->origin.z + tiles.z * size.z};
    const karst_vec3 high = {low.x + tiles.width * size.x, heights.high, low.z + tiles.depth * size.z};
    return (karst_box){vec3_subtract(low, search->reach), vec3_add(high, search->reach)};
}

/** Fills in how a box is seen, and returns whether the view needs it. */
static bool is_needed(const karst_tile_choice *choice, karst_box box, karst_chosen_tile *chosen) {
    const karst_viewpoint *viewpoint = choice->viewpoint;
    chosen->nearest = karst_viewpoint_distance(viewpoint, box);
    if (chosen->nearest >= choice->draw_distance) {
        return false;
    }
    if (karst_viewpoint_sees(viewpoint, box) && !(choice->horizon && karst_horizon_hides(choice->horizon, box))) {
        chosen->visibility = IN_SIGHT;
        return true;
    }
    chosen->visibility = CASTS_SHADOW;
    return choice->least == CASTS_SHADOW && chosen->nearest < viewpoint->shadow_distance &&
           karst_viewpoint_needs_caster(viewpoint, box);
}

static void offer(const karst_tile_choice *choice, karst_box box, karst_chosen_tile chosen) {
    if (is_needed(choice, box, &chosen)) {
        const karst_vec3 eye = choice->viewpoint->eye;
        const karst_vec3 corner = vec3_max(vec3_subtract(eye, box.min), vec3_subtract(box.max, eye));
        chosen.farthest = vec3_length(vec3_multiply(corner, choice->viewpoint->metres));
        choice->take(choice->user, &chosen);
    }
}

/** Most tiles of a wood are behind the eye or a hill, so a whole group of them is tried first. */
static void search_group(void *user, int32_t column, int32_t row) {
    const tile_search *search = user;
    const karst_tile_window *window = search->window;
    const karst_range heights = window->group_heights[row * window_groups(window).width + column];
    const karst_region tiles = window_group_tiles(window, column, row);
    karst_chosen_tile group;
    if (heights.low > heights.high || !is_needed(search->choice, box_over(search, tiles, heights), &group)) {
        return;
    }
    const karst_vec3 eye = search->choice->viewpoint->eye;
    const bool from_east = eye.x > search->origin.x + (tiles.x + tiles.width / 2.0) * search->tile_size.x;
    const bool from_north = eye.z > search->origin.z + (tiles.z + tiles.depth / 2.0) * search->tile_size.z;
    for (int32_t j = 0; j < tiles.depth; j++) {
        for (int32_t i = 0; i < tiles.width; i++) {
            const karst_region tile = {tiles.x + (from_east ? tiles.width - 1 - i : i),
                                       tiles.z + (from_north ? tiles.depth - 1 - j : j), 1, 1};
            karst_tile_slot *slot = window_slot(window, tile.x, tile.z);
            if (slot->count > 0) {
                offer(search->choice, box_over(search, tile, (karst_range){slot->low, slot->high}),
                      (karst_chosen_tile){.slot = slot});
            }
        }
    }
}

static karst_vec3 reach_at_scale(const karst_tile_choice *choice, double scale) {
    const karst_vec3 metres = choice->viewpoint->metres;
    const double reach = prototype_reach(choice->prototype, scale);
    return (karst_vec3){reach / metres.x, reach / metres.y, reach / metres.z};
}

void karst_choose_tiles(const karst_tile_window *window, const karst_tile_choice *choice) {
    for (size_t i = 0; i < window->by_hand_count; i++) {
        const karst_instance *instance = &window->by_hand[i];
        const karst_vec2 sample = karst_point_to_sample(window->terrain, instance->position.x, instance->position.z);
        const karst_vec3 foot = {sample.x, karst_point_to_local(window->terrain, instance->position).y, sample.z};
        const karst_vec3 reach = reach_at_scale(choice, instance->scale);
        offer(choice, (karst_box){vec3_subtract(foot, reach), vec3_add(foot, reach)},
              (karst_chosen_tile){.by_hand = instance});
    }
    const karst_terrain_info *terrain = karst_terrain_get_info(window->terrain);
    const karst_scatter_info *info = karst_scatter_get_info(window->scatter, window->entry);
    const karst_vec2 size = {info->tile_size / terrain->spacing_x, info->tile_size / terrain->spacing_z};
    tile_search search = {.window = window,
                          .choice = choice,
                          .origin = {(terrain->samples_x - 1) / 2.0, (terrain->samples_z - 1) / 2.0},
                          .tile_size = size,
                          .reach = vec3_along(reach_at_scale(choice, info->entry->scale.high),
                                              (karst_vec3){size.x, 0, size.z},
                                              (double)KARST_TILE_MARGIN / KARST_TILE_STEPS)};
    const karst_vec3 eye = choice->viewpoint->eye;
    const karst_vec2 group = {((eye.x - search.origin.x) / size.x - window->tiles.x) / GROUP_TILES,
                              ((eye.z - search.origin.z) / size.z - window->tiles.z) / GROUP_TILES};
    karst_visit_rings(window_groups(window), group, search_group, &search);
}
