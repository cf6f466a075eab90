/**
 * Ready-made landscapes, and the ground textures that they use. Part of karst::files. Any thread may make these calls.
 */
#ifndef KARST_PRESETS_H
#define KARST_PRESETS_H

#include "karst/host.h"
#include "karst/image.h"

/** Lists the presets: "island", "alps", "canyon", "dunes" and "caves". It returns NULL past the last. */
KARST_API const char *karst_preset_name(uint32_t index);

/** Returns the text of a preset's document, which is static, or NULL when there is no such preset. */
KARST_API const char *karst_preset_document(const char *preset);

/** Where a project keeps a preset's document, as a printf() format for the project's folder and the preset's name. */
#define KARST_PRESET_PATH "%s/assets/terrain/%s.terrain.json"

/**
 * Writes a preset's document to KARST_PRESET_PATH, its textures to `textures/` beside it, and the JSON Schema that it
 * names to `karst.terrain.schema.json` in `folder`. It replaces nothing: a document that exists is an error, and any
 * other file that exists is used as it is. The document is written last, so a call that failed can be repeated.
 */
KARST_API karst_status karst_preset_write(const char *preset, const char *folder, const karst_host *host,
                                          karst_error *error);

/** Square 8-bit images that repeat without a seam. */
typedef struct karst_texture_set {
    karst_image albedo;    /**< sRGB. */
    karst_image normal;    /**< Tangent space, green up. */
    karst_image height;    /**< Grey. */
    karst_image roughness; /**< Grey. */
} karst_texture_set;

/**
 * Lists the textures: "grass", "heath", "dirt", "gravel", "sand", "snow", "rock", "sandstone", "scree" and "forest". It
 * returns NULL past the last.
 */
KARST_API const char *karst_texture_name(uint32_t index);

/** Paints a set of textures that are `side` pixels across, from 16 to 4096. The same arguments give the same bytes. */
KARST_API karst_status karst_texture_generate(const char *name, uint32_t side, uint32_t seed, const karst_host *host,
                                              karst_texture_set *textures, karst_error *error);

/** Frees the images and zeroes the set, which may be empty already. */
KARST_API void karst_texture_set_release(karst_texture_set *textures, const karst_host *host);

#endif
