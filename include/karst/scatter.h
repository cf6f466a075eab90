/**
 * Scatter decides where each tree, rock and tuft of grass stands. An entry is one kind of thing, and an instance is one
 * of them. objects.h makes them solid, and docs/scatter.md shows them at work.
 *
 * Most instances grow: they follow from their place, their entry's seed, the ground under them and the footprints
 * around them. So any region can be made alone, and an edit changes nothing outside its own region. Others are placed
 * by hand. Entries are in local space. Instances are reported in world space, where they stay upright and keep their
 * size whatever the terrain's transform.
 *
 * Queries, which take a `const karst_scatter *` and no terrain, allocate nothing and are safe from any thread, but not
 * during a commit of the terrain. They always answer for the ground as it is now.
 */
#ifndef KARST_SCATTER_H
#define KARST_SCATTER_H

#include "karst/edit.h"
#include "karst/model.h"
#include "karst/sculpt.h"

#define KARST_MAX_SCATTER_ENTRIES 64
#define KARST_MAX_INSTANCES 50000000       /**< In memory at once, counted as density times area. */
#define KARST_MAX_ON_DEMAND_DENSITY 100    /**< Instances a square metre. */
#define KARST_MAX_DRAWN_INSTANCES 11000000 /**< Of one entry: what fits the 128 MiB that WebGPU can always bind. */
#define KARST_MAX_PLACED_SCALE 100

typedef struct karst_scatter karst_scatter;

/** How instances sway. The defaults suit the model's height, and keep a model without leaves still. */
typedef struct karst_wind {
    double strength;  /**< Metres of sway at `height`. 0 is still, and -1, the default, is automatic. */
    double frequency; /**< Swings a second. 0, the default, is automatic. */
    double height;    /**< Metres up the model; the default, 0, is its top. Sway grows with the square of height. */
} karst_wind;

/**
 * An instance that is placed by hand. It stands whatever the entry's rules and the brushes say. In an entry's `placed`
 * it is in local space, like the rest of the entry. Placed at run time it is in world space, like a hit.
 */
typedef struct karst_instance_desc {
    uint32_t struct_size;
    /**
     * Default true: it takes its height from the topmost ground, and follows that ground. Otherwise it stays at
     * `position`.
     */
    bool on_ground;
    karst_vec3 position; /**< It must be over the terrain. */
    double yaw;          /**< Degrees clockwise from above. */
    double scale;        /**< Above 0, and up to KARST_MAX_PLACED_SCALE; default 1. */
} karst_instance_desc;
KARST_DECLARE_DEFAULT(karst_instance_desc)

/** How an entry's instances collide (see objects.h). The last three need a `model`. */
typedef enum karst_collider_kind {
    /**
     * A built-in mesh has its own collider, and a model has its collision mesh. A model without one gets a trunk if it
     * is a tree, nothing if it is ground cover, and otherwise a hull.
     */
    KARST_COLLIDER_AUTOMATIC = 0,
    KARST_COLLIDER_NONE = 1,
    KARST_COLLIDER_TRUNK = 2, /**< An upright capsule, as wide as the model's stem. */
    KARST_COLLIDER_HULL = 3,  /**< The convex hull of all the triangles that are not leaves. */
    KARST_COLLIDER_MESH = 4   /**< Those triangles themselves. */
} karst_collider_kind;

/** One kind of thing, and where it grows. Each range has hard edges, and includes its ends. */
typedef struct karst_scatter_entry {
    uint32_t struct_size;
    uint32_t seed;    /**< Default 1. Entries with the same seed and density stand in the same places. */
    const char *name; /**< By default, the name of the mesh. */
    double density;   /**< Instances a square metre of the map, where the ground suits; default 0.5. */

    karst_range slope;  /**< Degrees; default 0 to 35. */
    karst_range height; /**< Metres; by default open at both ends. */
    uint32_t layer_count;
    /** One of these must have at least the weight `layer_threshold`. With none, any layer will do. */
    const uint32_t *layers;
    double layer_threshold;         /**< From 0 to 1; default 0.5. */
    const karst_image *density_map; /**< Stretched over the terrain; its first channel scales the density. */

    /** From 0, the default, which is even, to 1, where half the ground is bare and the rest has twice the density. */
    double clumping;
    double clump_size; /**< Metres across a clump; default 0, which is eight times the mean gap. */
    /**
     * The least metres between two instances of this entry, on the map. There is room for up to 1 / sqrt(density); see
     * KST-0802.
     */
    double spacing;

    karst_range scale;    /**< Each instance gets a random scale from this range; default 0.8 to 1.2. */
    bool random_yaw;      /**< Default true. */
    bool align_to_normal; /**< Instances lean with the ground. By default they stand upright. */
    bool on_demand; /**< Instances are not kept in memory, but placed whenever they are asked for, as suits grass. */
    /**
     * An entry with more instances than this is refused, with their number, unless it is `on_demand`. It is never
     * thinned to fit. 0, the default, is no limit.
     */
    uint32_t max_instances;

    /* These are for drawing and export. */
    const char *mesh;         /**< The name of a built-in model (see model.h), which is used when `model` is NULL. */
    const karst_model *model; /**< It is borrowed. With neither this nor a `mesh`, the entry is not drawn. */
    const karst_model *lod_model; /**< Replaces the simpler copy that the model has for the distance. It is borrowed. */
    double lod_distance;  /**< Metres at which that copy takes over. 0, the default, goes by its size on screen. */
    double draw_distance; /**< Metres beyond which nothing is drawn; default INFINITY. */
    /** Replaces the image of the parts that `tint` colours, and its alpha cuts them out. It is borrowed. */
    const karst_image *albedo;
    /** In sRGB; default white. It multiplies the colour of the leaves, or of all of a model without any. */
    double tint[3];
    double color_variation; /**< How much the instances differ in colour, from 0 to 4; default 1. */
    double alpha_cutoff;    /**< Replaces the cutoff of the model's cut-out parts. 0, the default, keeps theirs. */
    karst_wind wind;
    bool cast_shadows; /**< Default true. */

    /**
     * Metres of water over the ground, and metres to the nearest water, as in rules.h. By default the depth is at most
     * 0, which is dry ground, and any distance will do. An entry whose depth reaches above 0 stands in the sea too. A
     * distance needs a terrain that `measures_distance` (see water.h).
     */
    karst_range water_depth, water_distance;
    /** Instances besides those that grow. With a `density` of 0, there are only these. */
    const karst_instance_desc *placed;
    uint32_t placed_count;
    karst_collider_kind collider; /**< Default KARST_COLLIDER_AUTOMATIC. */
    /**
     * The radius, in local metres, that an instance of scale 1 keeps clear of other entries. With 0, the default, the
     * entry takes no part. karst_scatter_default_footprint() gives one that suits the mesh.
     *
     * Where the footprints of two entries overlap, one instance is left out. Those in `placed` always stay, ground
     * cover always goes, and otherwise the narrower one stays. Ground cover is the built-in grass and its like, and any
     * other mesh that is `on_demand` with a density of at least 0.1.
     */
    double footprint;
    /**
     * New instances appear where an edit makes the ground suit them. By default only built-in ground cover does that.
     */
    bool regrows;
} karst_scatter_entry;
KARST_DECLARE_DEFAULT(karst_scatter_entry)

/** Sets `mesh`. For a built-in mesh it also sets the draw distance, shadows, alignment and `on_demand` that suit it. */
KARST_API void karst_scatter_entry_use_mesh(karst_scatter_entry *entry, const char *mesh);

/** Returns the footprint that suits a built-in mesh, 0.5 for any other name, and 0 for NULL. */
KARST_API double karst_scatter_default_footprint(const char *mesh);

/** Whatever it points to is copied, except for models and albedos. */
typedef struct karst_scatter_desc {
    uint32_t struct_size;
    uint32_t entry_count; /**< Up to KARST_MAX_SCATTER_ENTRIES. */
    const karst_scatter_entry *entries;
    /**
     * Local metres; default -INFINITY. The higher of this and the sea that the terrain was created with counts as the
     * sea.
     */
    double sea_level;
    bool on_demand; /**< Makes every entry `on_demand`, for a reader that passes over each region once. */
    const karst_host *host;
    bool regrows; /**< Makes every entry regrow, for an editor, whose strokes will become part of the map. */
} karst_scatter_desc;
KARST_DECLARE_DEFAULT(karst_scatter_desc)

/**
 * Places the instances of every entry that is not `on_demand`. The terrain is borrowed, and must outlive the scatter.
 * An error's `pointer` names the value at fault as a document would.
 */
KARST_API karst_status karst_scatter_create(const karst_terrain *terrain, const karst_scatter_desc *desc,
                                            karst_scatter **scatter, karst_error *error);

/** NULL is allowed. */
KARST_API void karst_scatter_destroy(karst_scatter *scatter);

/**
 * Places instances again where the terrain has changed. Until you call it, queries are right but slower, as they place
 * all that they read. It must not overlap with them. After a failure, call it again.
 */
KARST_API karst_status karst_scatter_update(karst_scatter *scatter, karst_error *error);

/** Returns the bytes that the scatter has allocated. */
KARST_API size_t karst_scatter_memory(const karst_scatter *scatter);

/** Facts about one entry. Later versions may append fields. */
typedef struct karst_scatter_info {
    const karst_scatter_entry *entry; /**< The entry, with every automatic value worked out. */
    uint64_t count;                   /**< Grown instances in memory at the last update; 0 when `on_demand`. */
    double tile_size;   /**< Local metres along a tile of instances. Tile (0, 0) starts at the local origin. */
    karst_region tiles; /**< The tiles that can hold an instance. */
    /** Local metres around an instance within which the ground under other entries can decide whether it stands. */
    double reach;
} karst_scatter_info;

/** The result lives as long as the scatter. It is NULL past the last entry. */
KARST_API const karst_scatter_info *karst_scatter_get_info(const karst_scatter *scatter, uint32_t entry);

/** Returns the index of the first entry with this name, or -1. */
KARST_API int32_t karst_scatter_find_entry(const karst_scatter *scatter, const char *name);

typedef struct karst_instance {
    karst_vec3 position; /**< Its height is that of karst_height_at(), unless it is `off_ground`. */
    karst_vec3 up;       /**< Straight up, or karst_normal_at() when aligned. */
    double yaw;          /**< Degrees clockwise from above, 0 to 360. */
    double scale;
    uint64_t id;     /**< Unique in its entry, and the same after any edit. */
    uint32_t entry;  /**< The index of its entry. */
    bool off_ground; /**< It was placed by hand at an exact height, and is upright. */
} karst_instance;

/** Returns the `slot` that the instance with this id has in a karst_packed_instance. */
static inline uint8_t karst_instance_slot(uint64_t id) {
    return (uint8_t)((id >> 32 & 15) << 4 | (id & 15));
}

/** Writes the instance's right, up and forward axes, each of unit length. */
KARST_API void karst_instance_axes(const karst_instance *instance, karst_vec3 axes[3]);

#define KARST_ALL_ENTRIES UINT32_MAX /**< In place of an entry's index, asks about every entry. */

/** Returns false to end the visit. */
typedef bool karst_instance_callback(void *user, const karst_instance *instance);

/**
 * Calls `callback`, which may be NULL, for each instance in a rectangle in world space, in a fixed order, and returns
 * how many it reported. The west and south sides are in and the others are out, so neighbouring rectangles share
 * nothing. Corners may be infinite.
 */
KARST_API uint64_t karst_scatter_visit(const karst_scatter *scatter, uint32_t entry, karst_vec2 corner,
                                       karst_vec2 opposite, karst_instance_callback *callback, void *user);

/** The same into an array. It returns how many instances there are, which may be more than `capacity`. */
KARST_API uint64_t karst_scatter_query(const karst_scatter *scatter, uint32_t entry, karst_vec2 corner,
                                       karst_vec2 opposite, karst_instance *instances, size_t capacity);

/**
 * Returns whether the instance with this id stands, and fills in `instance`, which may be NULL. For one that does not
 * stand it still fills in X and Z, so that you can ask a world for that ground. They are NaN for an id that the entry
 * cannot have.
 */
KARST_API bool karst_scatter_find_instance(const karst_scatter *scatter, uint32_t entry, uint64_t id,
                                           karst_instance *instance);

/*
 * Edits of instances. They are queued, committed, sent, saved and hashed with the terrain's other edits (see edit.h),
 * and they show in every scatter that has an entry of the same name. `terrain` must be the one that the scatter was
 * created on. With a `history`, which may be NULL, the edit joins its open stroke or starts one. On a world, they need
 * no tile in memory.
 */

/**
 * These two fell an instance and bring it back. An id that the entry does not have is KST-0805, but removing twice, or
 * restoring what stands, is no error. An instance that was placed at run time cannot be restored once its removal is
 * committed: only an undo brings it back.
 */
KARST_API karst_status karst_scatter_remove(const karst_scatter *scatter, karst_terrain *terrain,
                                            karst_history *history, uint32_t entry, uint64_t id, karst_error *error);
KARST_API karst_status karst_scatter_restore(const karst_scatter *scatter, karst_terrain *terrain,
                                             karst_history *history, uint32_t entry, uint64_t id, karst_error *error);

/**
 * Adds an instance, at a position and a yaw in world space. `id`, which may be NULL, gets its id. It makes no room for
 * itself, so remove whatever is in its way.
 */
KARST_API karst_status karst_scatter_place(const karst_scatter *scatter, karst_terrain *terrain, karst_history *history,
                                           uint32_t entry, const karst_instance_desc *desc, uint64_t *id,
                                           karst_error *error);

/* For a renderer that keeps instances on the GPU. Each tile holds the grown instances of one entry in a packed form. */

/** As karst_scatter_visit(), but only for the instances that were placed by hand, which no tile holds. */
KARST_API uint64_t karst_scatter_visit_placed(const karst_scatter *scatter, uint32_t entry, karst_vec2 corner,
                                              karst_vec2 opposite, karst_instance_callback *callback, void *user);

#define KARST_TILE_INSTANCES 256 /**< The most instances in one tile. */
#define KARST_TILE_STEPS 32768   /**< A packed position counts in this many steps along a tile's side. */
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

/** Returns the tiles of an entry that a change of the terrain may have altered. */
KARST_API karst_region karst_scatter_changed_tiles(const karst_scatter *scatter, uint32_t entry,
                                                   const karst_change *change);

#endif
