/** Flying and walking. */
#ifndef KARST_CLI_VIEW_NAVIGATION_H
#define KARST_CLI_VIEW_NAVIGATION_H

#include "cli/view/window.h"

typedef struct view_navigation {
    karst_vec3 eye;
    double bearing, pitch; /**< Degrees: clockwise from north, and up from level. */
    double pace;           /**< Scales the speed; the wheel sets it. */
    bool is_walking;
} view_navigation;

/** Starts to fly from the camera's place. */
view_navigation view_navigation_from(const karst_camera *camera);

/** A walker stays on the ground or on a cave's floor, and a flyer above it. */
void view_keep_to_ground(view_navigation *navigation, const karst_terrain *terrain);

/** Moves by the mouse, and by the keys that are held. */
void view_navigate(view_navigation *navigation, const view_window *window, const karst_terrain *terrain,
                   double seconds);

karst_camera view_navigation_camera(const view_navigation *navigation);

#endif
