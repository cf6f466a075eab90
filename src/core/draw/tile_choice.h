/** Which tiles of a scatter entry a view needs. The draw list and Karst's renderer then cull what is in them. */
#ifndef KARST_CORE_DRAW_TILE_CHOICE_H
#define KARST_CORE_DRAW_TILE_CHOICE_H

#include "core/draw/horizon.h"
#include "core/draw/tile_window.h"

/** A tile that has instances, or one instance that was placed by hand. The other pointer is NULL. */
typedef struct karst_chosen_tile {
    karst_tile_slot *slot;
    const karst_instance *by_hand;
    karst_visibility visibility;
    double nearest, farthest; /**< World metres from the eye to any part of its models. */
} karst_chosen_tile;

typedef struct karst_tile_choice {
    const karst_prototype *prototype;
    const karst_viewpoint *viewpoint;
    const karst_horizon *horizon; /**< Finished, and of the same viewpoint. With NULL the ground hides nothing. */
    double draw_distance;
    karst_visibility least; /**< CASTS_SHADOW adds the casters that are out of sight. */
    void (*take)(void *user, const karst_chosen_tile *chosen);
    void *user;
} karst_tile_choice;

/** After the window's update. Those placed by hand come first, and then the tiles, roughly from near to far. */
void karst_choose_tiles(const karst_tile_window *window, const karst_tile_choice *choice);

#endif
