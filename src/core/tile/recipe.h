/** All that tiles are built from and that no edit changes: the grid, the ground before brushes, the rules and the
 * volumes. */
#ifndef KARST_CORE_TILE_RECIPE_H
#define KARST_CORE_TILE_RECIPE_H

#include "core/base/threads.h"
#include "core/edit/block.h"
#include "core/layers/rules.h"
#include "core/source/source.h"
#include "core/tile/format/tile.h"
#include "core/water/network.h"

/** How a terrain gets its tiles. */
typedef enum karst_tiling {
    TILES_HELD_WHOLE, /**< All are built at once, while the description is at hand. */
    TILES_STREAMED,   /**< They are built as they are needed, from copies of the description's images. */
    TILES_BAKING,     /**< Each is built once to be stored, while the description is at hand. */
    TILES_BAKED       /**< A bake's tiles take the place of the source. */
} karst_tiling;

typedef struct karst_recipe {
    const karst_host *host;
    karst_arena arena;
    karst_tiling tiling;
    karst_edit_grid grid;
    bool ignifx_edges;
    karst_rules rules;
    karst_cube_cases cases;
    const char *const *tags;
    uint32_t tag_count;
    double rounding; /**< While baking: a power of two that heights are rounded to, or 0. */

    double sea_level;
    karst_water_network *water; /**< As the terrain was created; NULL for none. */
    uint64_t water_hash;        /**< Of what the description asks of it; 0 for nothing. */
    /** The last to apply of the brushes that the terrain was created with. Its water is carved just after that one. */
    struct {
        int32_t priority;
        karst_brush_id id;
    } last_original;

    /* The ground before brushes comes from the description, */
    karst_source *source;
    const karst_image *control_maps; /**< NULL without them, and once a terrain that is held whole has its tiles. */
    uint32_t control_map_count;
    karst_image holes;  /**< With no pixels when there are none. */
    size_t image_bytes; /**< Of the copies of the control maps and the holes. */

    /* or from a bake, */
    struct karst_baked_tiles *baked;

    /* or from a whole terrain's own tiles. Only where brushes or edits have covered it is there a copy. */
    const karst_terrain *surface;
    karst_blocks covered[CHANNEL_HOLES];

    monitor lock; /**< Guards `covered` while tiles are first built, and the two fields below. */
    bool has_hash;
    uint64_t hash;
} karst_recipe;

static inline float recipe_round(const karst_recipe *recipe, float height) {
    return recipe->rounding > 0 ? (float)(floor(height * (1 / recipe->rounding) + 0.5) * recipe->rounding) : height;
}

/** `desc` is checked, and `host` outlives the recipe. It may erode. Close the recipe even when this fails. */
karst_status karst_recipe_open(const karst_terrain_desc *desc, const karst_terrain_info *info, karst_tiling tiling,
                               const karst_host *host, karst_recipe **opened, karst_error *error);

/** NULL is allowed. */
void karst_recipe_close(karst_recipe *recipe);

/** Without the source and the images, which karst_recipe_source_memory() counts. */
size_t karst_recipe_memory(const karst_recipe *recipe);
size_t karst_recipe_source_memory(const karst_recipe *recipe);

/** Whether the ground has layer weights before anything paints it. */
bool karst_recipe_has_weights(const karst_recipe *recipe);

/** Once a terrain that is held whole has all its tiles: reads the source from those, and lets the description go. */
void karst_recipe_use_surface(karst_recipe *recipe, const karst_terrain *terrain);

/**
 * The ground before brushes, in packed rows: heights, texels or a byte for each cell. `region` is within the channel's
 * grid at the level of `near`, which is the tile that is being built. Any thread may call it.
 */
karst_status karst_recipe_read(const karst_recipe *recipe, karst_channel channel, karst_tile_place near,
                               karst_region region, void *values, karst_error *error);

/** The same for those of erosion's maps that the rules need, one after the other. The samples lie in that tile. */
karst_status karst_recipe_read_maps(const karst_recipe *recipe, karst_tile_place tile, karst_region samples,
                                    uint8_t *maps, karst_error *error);

/**
 * On a terrain that is held whole, keeps the source heights or texels that `values`, packed rows over `held`, are about
 * to cover within `region`.
 */
karst_status karst_recipe_keep_covered(karst_recipe *recipe, karst_channel channel, karst_region region,
                                       const void *values, karst_region held, karst_error *error);

/** Of the grid, the layers and the volumes. */
uint64_t karst_recipe_hash_form(const karst_recipe *recipe);

/** Of all of it. The first call reads the source. Any thread may call it. */
karst_status karst_recipe_hash(karst_recipe *recipe, uint64_t *hash, karst_error *error);

#endif
