/** What a karst_draw_list is made of. Karst's renderer looks inside, to work out its light from the same pages. */
#ifndef KARST_CORE_DRAW_LIST_H
#define KARST_CORE_DRAW_LIST_H

#include "core/draw/cave_pager.h"
#include "core/draw/instances.h"
#include "core/draw/water.h"

struct karst_draw_list {
    const karst_terrain *terrain;
    karst_pools pools;
    karst_draw_view view;
    karst_viewpoint viewpoint;
    karst_transform transform; /**< The terrain's, at the last update. */
    bool gradual;              /**< Time has passed since the last update, so work may be spread over frames. */
    bool chosen;               /**< `frame` is right for `view` and the terrain. */
    karst_ground_list ground;
    karst_cave_pager caves;
    karst_instance_list instances;
    bool lists_water;
    karst_water_list water;
    karst_draw_frame frame;
    karst_horizon horizon;
};

/** The two halves of karst_draw_list_update(). Between them the tree of the ground is current, and pages can be pinned.
 */
karst_status karst_draw_list_catch_up(karst_draw_list *list, const karst_draw_view *view, karst_error *error);
karst_status karst_draw_list_choose(karst_draw_list *list, karst_error *error);

#endif
