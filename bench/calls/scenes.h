/** One landscape in the forms that could slow a call down. */
#ifndef KARST_BENCH_CALLS_SCENES_H
#define KARST_BENCH_CALLS_SCENES_H

#include "karst/karst.h"

typedef enum scene_kind {
    SCENE_PLAIN,    /**< 1025 samples a side, 1 m apart, with four layers, water and trees. */
    SCENE_SMALL,    /**< 129 samples a side. */
    SCENE_LARGE,    /**< 4097 samples a side. */
    SCENE_TURNED,   /**< Turned, moved and scaled. */
    SCENE_BILINEAR, /**< With the bilinear surface. */
    SCENE_CAVES,    /**< With 40 tunnels of 100 m, which break through the ground. */
    SCENE_STREAMED, /**< A world with all its tiles in memory. */
    SCENE_COARSE,   /**< A world with none at full detail. */
    SCENE_KINDS
} scene_kind;

extern const char *const SCENE_NAMES[SCENE_KINDS];

typedef struct call_scene {
    karst_document *document;
    karst_world *world;
    karst_terrain *terrain;
    karst_scatter *scatter;
} call_scene;

call_scene scene_open(scene_kind kind);
void scene_close(const call_scene *opened);

#endif
