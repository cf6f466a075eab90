/**
 * The sun's shadows of caves and volumes: depth maps of their far sides, each wider than the last. The heightfield
 * keeps its own (passes/light_maps.h). They are copied to the start of the storage heap, and drawn again only when
 * they move or the caves in them change.
 */
#ifndef KARST_RENDER_CAVES_SHADOWS_H
#define KARST_RENDER_CAVES_SHADOWS_H

#include "render/foliage/canopy.h"
#include "render/frame/frame.h"
#include "render/ground/ground.h"

enum { CAVE_MAPS = 3, CAVE_MAP_SIDE = 1024, CAVE_MAP_WORDS = CAVE_MAP_SIDE * CAVE_MAP_SIDE / 2 };

#define CAVE_MAP_FORMAT WGPUTextureFormat_Depth16Unorm

typedef struct karst_cave_shadows {
    karst_texture depth;
    karst_canopy_map wanted[CAVE_MAPS], drawn[CAVE_MAPS];
    karst_transform transform; /**< The terrain's, when they were drawn. */
} karst_cave_shadows;

karst_status karst_cave_shadows_create(karst_cave_shadows *shadows, karst_gpu *gpu, karst_error *error);

/** Marks as out of date the maps that a box of field space casts a shadow into. The box may be empty. */
void karst_cave_shadows_invalidate_box(karst_cave_shadows *shadows, const karst_terrain *terrain, karst_box box);

/** Chooses the maps for the eye and the sun, given the box around all that casts. */
void karst_cave_shadows_lay_out(karst_cave_shadows *shadows, const karst_terrain *terrain, karst_box field_box,
                                karst_vec3 eye, karst_vec3 to_sun, karst_canopy_uniforms uniforms[CAVE_MAPS]);

void karst_cave_shadows_encode(karst_cave_shadows *shadows, const karst_gpu_ground *ground, const karst_frame *frame,
                               const karst_pipeline *pipeline);

static inline void karst_cave_shadows_invalidate(karst_cave_shadows *shadows) {
    for (int i = 0; i < CAVE_MAPS; i++) {
        shadows->drawn[i].radius = 0;
    }
}

#endif
