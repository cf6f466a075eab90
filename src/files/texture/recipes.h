/** How each kind of ground is painted. */
#ifndef KARST_FILES_TEXTURE_RECIPES_H
#define KARST_FILES_TEXTURE_RECIPES_H

#include "files/texture/canvas.h"

typedef struct texture_recipe {
    const char *name;
    texel (*ground)(texture_point at);
    void (*scatter)(canvas *image); /**< May be NULL. */
    tint mean;                      /**< The linear albedo, averaged over the texture. */
    float roughness;
    float bump;      /**< Scales the slopes in the normal map. */
    float occlusion; /**< Scales how much crevices are darkened. */
} texture_recipe;

/** NULL past the last. */
const texture_recipe *karst_texture_recipe(uint32_t index);

#endif
