/** The parts of the ground that are held around the eye, whichever way it looks. */
#ifndef KARST_RENDER_GROUND_WINDOWS_H
#define KARST_RENDER_GROUND_WINDOWS_H

#include "render/ground/viewpoint.h"

enum { MOST_LIGHT_WINDOWS = 6 };

/** Heights that can cast shadows. */
typedef struct karst_light_window {
    int32_t level;
    karst_region cells;    /**< Of that level. */
    karst_region reshaped; /**< Samples that have changed since the light maps last cleared this. */
} karst_light_window;

/** From the finest. The last is the whole terrain; a large world has others, which follow the eye. */
typedef struct karst_light_windows {
    karst_light_window items[MOST_LIGHT_WINDOWS];
    int32_t first, count; /**< Those before `first` would end above the ground. */
} karst_light_windows;

karst_light_windows karst_light_windows_make(const karst_terrain *terrain);
void karst_light_windows_follow(karst_light_windows *windows, const karst_terrain *terrain,
                                const karst_viewpoint *viewpoint);

/** Where caves are drawn: everywhere, or in a world near the eye. */
karst_region karst_cave_window(const karst_terrain *terrain, karst_vec3 field_eye);

/** World metres across the terrain, or across as much of a world as the eye takes in. Air and clouds are sized to it.
 */
double karst_scenery_extent(const karst_terrain *terrain, double local_eye_height);

#endif
