/**
 * Forests, grass and rocks: where each instance stands.
 *
 * An instance follows from its place, its entry's seed and the ground under it, and from nothing else. So any region
 * can be made alone, and an edit changes nothing outside its own. Entries work in local space; instances are reported
 * in world space, where they stay upright and keep their size whatever the terrain's transform.
 *
 * Functions that take a `const karst_scatter *` allocate nothing and are safe from any thread, but not during a commit
 * of the terrain. They always answer for the ground as it is now.
 */
#ifndef KARST_SCATTER_H
#define KARST_SCATTER_H

#include "karst/edit.h"
#include "karst/model.h"

#define KARST_MAX_SCATTER_ENTRIES 64
#define KARST_MAX_INSTANCES 50000000       /**< Held at once, counted as density times area. */
#define KARST_MAX_ON_DEMAND_DENSITY 100    /**< A square metre. */
#define KARST_MAX_DRAWN_INSTANCES 11000000 /**< Of one entry: what fits the 128 MiB that WebGPU can always bind. */

typedef struct karst_scatter karst_scatter;

/** By default it suits the model's height, and a model without leaves is still. */
typedef struct karst_wind {
    double strength;  /**< Metres of sway at `height`; 0 is still, and the default is -1. */
    double frequency; /**< Swings a second; the default is 0. */
    double height;    /**< Metres up the model; the default, 0, is its top. Sway grows with the square of height. */
} karst_wind;

/** One kind of thing, and where it grows. Bands are hard, and include their ends. */
typedef struct karst_scatter_entry {
    uint32_t struct_size;
    uint32_t seed;    /**< Default 1. Entries with the same seed and density stand in the same places. */
    const char *name; /**< Default: that of the mesh. */
    double density;   /**< Instances a square metre of the map, where the ground suits; default 0.5. */

    karst_range slope;  /**< Degrees; default 0 to 35. */
    karst_range height; /**< Metres; by default open at both ends. */
    uint32_t layer_count;
    const uint32_t *layers; /**< One of them must have a weight of `layer_threshold`. With none, any ground does. */
    double layer_threshold; /**< Default 0.5. */
    const karst_image *density_map; /**< Stretched over the terrain; its first channel scales the density. */

    /** 0, the default, is even. At 1 half the ground is bare, and the rest has twice the density. */
    double clumping;
    double clump_size; /**< Metres across a clump; default 0, which is eight times the mean gap. */
    /** The least distance between two of this entry, on the map. It has room up to 1 / sqrt(density): KST-0802. */
    double spacing;

    karst_range scale;    /**< Default 0.8 to 1.2. */
    bool random_yaw;      /**< Default true. */
    bool align_to_normal; /**< Default false. */
    bool on_demand;       /**< Never held, but placed whenever it is asked for, as suits grass. */
    /** Refuses more than this, and says how many, unless the entry is `on_demand`. It never thins. 0 is no limit. */
    uint32_t max_instances;

    /* The rest is for drawing and export. */
    const char *mesh;             /**< A built-in model's name; used when `model` is NULL. */
    const karst_model *model;     /**< Borrowed. With neither, the entry is not drawn. */
    const karst_model *lod_model; /**< Replaces the model's own simpler copy. Borrowed. */
    double lod_distance;          /**< Metres at which that copy takes over; default 0, by its size on screen. */
    double draw_distance;         /**< Metres beyond which nothing is drawn; default INFINITY. */
    const karst_image *albedo;    /**< Replaces the image of what `tint` colours; its alpha cuts out. Borrowed. */
    double tint[3];               /**< sRGB; multiplies the colour of leaves, or of a model that has none. */
    double color_variation;       /**< Between instances, 0 to 4; default 1. */
    double alpha_cutoff;          /**< Replaces that of the model's cut-out parts; default 0, which keeps theirs. */
    karst_wind wind;
    bool cast_shadows; /**< Default true. */

    /** As a rule's bands (see rules.h). The depth is by default at most 0, which is dry ground; one that reaches above
     * 0 stands in the sea too. A distance needs a terrain that `measures_distance` (see water.h). */
    karst_range water_depth, water_distance;
} karst_scatter_entry;
KARST_DECLARE_DEFAULT(karst_scatter_entry)

/** Sets `mesh`, and for a built-in one the distance, shadows, alignment and `on_demand` that suit it. */
KARST_API void karst_scatter_entry_use_mesh(karst_scatter_entry *entry, const char *mesh);

/** Whatever it points to is copied, but for models and albedos. */
typedef struct karst_scatter_desc {
    uint32_t struct_size;
    uint32_t entry_count;
    const karst_scatter_entry *entries;
    double sea_level; /**< Local metres, under which nothing stands; default -INFINITY. */
    bool on_demand;   /**< Treats every entry so: for a reader that passes over each region once. */
    const karst_host *host;
} karst_scatter_desc;
KARST_DECLARE_DEFAULT(karst_scatter_desc)

/** Places the entries that are held. The terrain is borrowed. The error's pointer is as in a document. */
KARST_API karst_status karst_scatter_create(const karst_terrain *terrain, const karst_scatter_desc *desc,
                                            karst_scatter **scatter, karst_error *error);

/** NULL is allowed. */
KARST_API void karst_scatter_destroy(karst_scatter *scatter);

/**
 * Places again where the terrain has changed. Until then queries are right but slower, as they place all that they
 * read. After a failure, call it again.
 */
KARST_API karst_status karst_scatter_update(karst_scatter *scatter, karst_error *error);

/** Bytes that it has allocated. */
KARST_API size_t karst_scatter_memory(const karst_scatter *scatter);

/** Later versions may append fields. */
typedef struct karst_scatter_info {
    const karst_scatter_entry *entry; /**< With its defaults settled. */
    uint64_t count;                   /**< Held as of the last update; 0 when on demand. */
    double tile_size;                 /**< Local metres. Tile (0, 0) starts at the local origin. */
    karst_region tiles;               /**< Those that can hold an instance. */
} karst_scatter_info;

/** NULL past the last entry. Lives as long as the scatter. */
KARST_API const karst_scatter_info *karst_scatter_get_info(const karst_scatter *scatter, uint32_t entry);

typedef struct karst_instance {
    karst_vec3 position; /**< Its height is that of karst_height_at(). */
    karst_vec3 up;       /**< Straight up, or karst_normal_at() when aligned. */
    double yaw;          /**< Degrees clockwise from above, 0 to 360. */
    double scale;
    uint64_t id; /**< Unique in its entry, and the same after any edit: for remembering a felled tree. */
    uint32_t entry;
} karst_instance;

/** The `slot` that the instance with this id has when it is packed. */
static inline uint8_t karst_instance_slot(uint64_t id) {
    return (uint8_t)((id >> 32 & 15) << 4 | (id & 15));
}

/** The instance's right, up and forward axes, of unit length. */
KARST_API void karst_instance_axes(const karst_instance *instance, karst_vec3 axes[3]);

#define KARST_ALL_ENTRIES UINT32_MAX

/** Returns false to stop. */
typedef bool karst_instance_callback(void *user, const karst_instance *instance);

/**
 * Tells `callback`, which may be NULL, of each instance in a rectangle of the world, in a fixed order, and returns how
 * many it told of. The west and south sides are in and the others out, so neighbouring rectangles share nothing.
 * Corners may be infinite.
 */
KARST_API uint64_t karst_scatter_visit(const karst_scatter *scatter, uint32_t entry, karst_vec2 corner,
                                       karst_vec2 opposite, karst_instance_callback *callback, void *user);

/** The same into an array. Returns how many there are, which may be more than it had room for. */
KARST_API uint64_t karst_scatter_query(const karst_scatter *scatter, uint32_t entry, karst_vec2 corner,
                                       karst_vec2 opposite, karst_instance *instances, size_t capacity);

/* Tiles: instances as they are stored, for a renderer to upload. */

#define KARST_TILE_INSTANCES 256 /**< The most in one tile. */
#define KARST_TILE_STEPS 32768   /**< Along a tile's side. */
#define KARST_TILE_MARGIN 2048   /**< Steps by which an instance may lie outside its tile. */

typedef struct karst_packed_instance {
    uint16_t x, z; /**< Steps from the tile's south-west corner, plus KARST_TILE_MARGIN. */
    float y;       /**< Local metres. */
    uint16_t yaw;  /**< In 65536ths of a turn. */
    uint8_t scale; /**< 0 and 255 are the ends of the entry's range. */
    uint8_t slot;  /**< Tells it from the others of its tile. */
} karst_packed_instance;

/** Fills `instances`, which has room for KARST_TILE_INSTANCES, and returns their number. */
KARST_API uint32_t karst_scatter_read_tile(const karst_scatter *scatter, uint32_t entry, int32_t x, int32_t z,
                                           karst_packed_instance *instances);

/** The tiles of an entry that a change of the terrain may have altered. */
KARST_API karst_region karst_scatter_changed_tiles(const karst_scatter *scatter, uint32_t entry,
                                                   const karst_change *change);

#endif
