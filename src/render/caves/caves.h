/**
 * What the renderer adds to the caves of a draw list: their daylight (gaps.h), their shadows (shadows.h), and the caps
 * that seal them where the drawing stops (rim.h). All of it lies in the list's pool of cave vertices.
 */
#ifndef KARST_RENDER_CAVES_CAVES_H
#define KARST_RENDER_CAVES_CAVES_H

#include "render/caves/rim.h"
#include "render/caves/shadows.h"
#include "render/ground/ground.h"

/** Start from all zero. */
typedef struct karst_cave_light {
    karst_draw_list *list;
    karst_rim rim;
    karst_cave_shadows shadows;
    karst_cave_uniforms uniforms;
} karst_cave_light;

/** Call it before each update of the list, so that it follows the chunks that come, change and go. */
void karst_cave_light_listen(karst_cave_light *light, karst_draw_list *list);

/** Call it after each update of the list, even one that failed. While time advances, daylight settles over several
 * frames. */
karst_status karst_cave_light_update(karst_cave_light *light, karst_gpu *gpu, karst_error *error);

/** Lays out the shadow maps, and fills in `uniforms`. `eye` and `to_sun` are in world space. */
void karst_cave_light_aim(karst_cave_light *light, karst_vec3 eye, karst_vec3 to_sun);

/** Destroy it before its list. The terrain may have been destroyed already. */
void karst_cave_light_destroy(karst_cave_light *light, karst_gpu *gpu);

#endif
