/** The windows of ground over which shadows are worked out. They surround the eye, whichever way it looks. */
#ifndef KARST_RENDER_GROUND_WINDOWS_H
#define KARST_RENDER_GROUND_WINDOWS_H

#include "core/draw/lod.h"

enum { MOST_LIGHT_WINDOWS = 6 };

/** The light maps clear its last two fields when they have caught up. */
typedef struct karst_light_window {
    int32_t level;
    karst_region cells;           /**< Of that level. */
    karst_region changed_samples; /**< Their heights differ, so both shadows and sky occlusion are out of date. */
    bool shadows_stale;
} karst_light_window;

/** From the finest. The last covers the whole terrain. A large terrain has finer ones too, which follow the eye. */
typedef struct karst_light_windows {
    karst_light_window items[MOST_LIGHT_WINDOWS];
    int32_t first, count; /**< Those before `first` are not in use, because the eye is too far above them. */
} karst_light_windows;

karst_light_windows karst_light_windows_make(const karst_terrain *terrain);
void karst_light_windows_follow(karst_light_windows *windows, const karst_lod *lod, const karst_viewpoint *viewpoint);

/** Records that the heights of one level have changed. A window reads its own level, and coarser ones in its gaps. */
void karst_light_windows_note_heights(karst_light_windows *windows, karst_region samples, int32_t level);

/** Records that caves have changed what casts shadows over some cells. */
void karst_light_windows_note_caves(karst_light_windows *windows, karst_region cells);

/** World metres across the terrain, or across as much of a large one as is visible. It sizes haze and clouds. */
double karst_scenery_extent(const karst_terrain *terrain, double local_eye_height);

#endif
