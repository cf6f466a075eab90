/** The landscape that frames are timed on, and the timing of them. */
#ifndef KARST_BENCH_FRAME_SCENE_H
#define KARST_BENCH_FRAME_SCENE_H

#include "karst/presets.h"
#include "karst/render.h"
#include "karst/water.h"

enum { SCENE_TEXTURES = 8, SCENE_VIEWS = 2 };

typedef struct frame_scene {
    karst_renderer *renderer;
    karst_target target;
    bool reduced; /**< The device is a software one, so everything is small. */
    karst_texture_set textures[SCENE_TEXTURES];
    const karst_water_desc *water; /**< For the next scene_build(); NULL for none. */
    karst_terrain *terrain;
    karst_layer_desc layers[KARST_MAX_LAYERS];
    karst_material_desc material;
    karst_environment_desc environment;
    karst_camera cameras[SCENE_VIEWS];
} frame_scene;

extern const char *const SCENE_VIEW_NAMES[SCENE_VIEWS];

/** Makes the renderer and the textures, and says which GPU it is. False when that cannot time passes. */
bool scene_open(frame_scene *scene);
void scene_close(frame_scene *scene);

/** Builds and shows 8 km of mountains on 4097 by 4097 samples, with this many layers, a multiple of 8. */
void scene_build(frame_scene *scene, uint32_t layer_count);

/** GPU milliseconds, each the least over several frames. */
typedef struct frame_times {
    double passes[KARST_MAX_PASSES];
    double total;
    double submit; /**< CPU milliseconds in karst_renderer_draw(), and in setting a moving sun. */
} frame_times;

/** With `moving_sun`, the shadows are swept again for every frame. */
frame_times scene_time(frame_scene *scene, int view, karst_frame_desc frame, bool moving_sun);

#endif
