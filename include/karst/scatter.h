/**
 * Forests, grass and rocks: where each instance stands.
 *
 * An instance that grows follows from its place, its entry's seed, the ground under it and the footprints around it.
 * So any region can be made alone, and an edit changes nothing outside its own. Others are placed by hand. Entries work
 * in local space; instances are reported in world space, where they stay upright and keep their size whatever the
 * terrain's transform.
 *
 * Functions that take a `const karst_scatter *` allocate nothing and are safe from any thread, but not during a commit
 * of the terrain. They always answer for the ground as it is now.
 */
#ifndef KARST_SCATTER_H
#define KARST_SCATTER_H

#include "karst/edit.h"
#include "karst/model.h"
#include "karst/sculpt.h"

#define KARST_MAX_SCATTER_ENTRIES 64
#define KARST_MAX_INSTANCES 50000000       /**< Held at once, counted as density times area. */
#define KARST_MAX_ON_DEMAND_DENSITY 100    /**< A square metre. */
#define KARST_MAX_DRAWN_INSTANCES 11000000 /**< Of one entry: what fits the 128 MiB that WebGPU can always bind. */
#define KARST_MAX_PLACED_SCALE 100

typedef struct karst_scatter karst_scatter;

/** By default it suits the model's height, and a model without leaves is still. */
typedef struct karst_wind {
    double strength;  /**< Metres of sway at `height`; 0 is still, and the default is -1. */
    double frequency; /**< Swings a second; the default is 0. */
    double height;    /**< Metres up the model; the default, 0, is its top. Sway grows with the square of height. */
} karst_wind;

/** An instance that is placed by hand. It stands whatever the entry's rules and the brushes say. */
typedef struct karst_instance_desc {
    uint32_t struct_size;
    /** The default: it takes its height from the topmost ground, and rides on it. Otherwise it stays at `position`. */
    bool on_ground;
    karst_vec3 position; /**< In local space, over the terrain. */
    double yaw;          /**< Degrees clockwise from above. */
    double scale;        /**< Default 1. */
} karst_instance_desc;
KARST_DECLARE_DEFAULT(karst_instance_desc)

/** How an entry's instances collide (see objects.h). The last three need a `model`. */
typedef enum karst_collider_kind {
    /** A built-in mesh's own, or a model's collision mesh. Without one, a trunk for a tree, nothing for ground cover,
     * and a hull for anything else. */
    KARST_COLLIDER_AUTO = 0,
    KARST_COLLIDER_NONE = 1,
    KARST_COLLIDER_TRUNK = 2, /**< An upright capsule, as wide as the model's stem. */
    KARST_COLLIDER_HULL = 3,  /**< The convex hull of all but its leaves. */
    KARST_COLLIDER_MESH = 4   /**< Those triangles themselves. */
} karst_collider_kind;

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
    const karst_instance_desc *placed; /**< Besides those that grow; with a `density` of 0 there are only these. */
    uint32_t placed_count;
    karst_collider_kind collider;
    /**
     * Local metres around an instance of scale 1. Of two entries' instances whose footprints overlap, one is left out.
     * Those in `placed` always stay, ground cover always goes, and otherwise the narrower stays. With 0,
     * the default, the entry takes no part. karst_mesh_footprint() gives one that suits the mesh.
     * Ground cover is the built-in grass and its like, and any other mesh that is `on_demand` with a density from 0.1.
     */
    double footprint;
    /** Whether new ones appear where an edit makes the ground suit them. By default only built-in ground cover does. */
    bool regrows;
} karst_scatter_entry;
KARST_DECLARE_DEFAULT(karst_scatter_entry)

/** Sets `mesh`, and for a built-in one the distance, shadows, alignment and `on_demand` that suit it. */
KARST_API void karst_scatter_entry_use_mesh(karst_scatter_entry *entry, const char *mesh);

/** For a built-in mesh, the footprint that suits it; 0.5 for any other, and 0 for NULL. */
KARST_API double karst_mesh_footprint(const char *mesh);

/** Whatever it points to is copied, but for models and albedos. */
typedef struct karst_scatter_desc {
    uint32_t struct_size;
    uint32_t entry_count;
    const karst_scatter_entry *entries;
    double sea_level; /**< Local metres, under which nothing stands; default -INFINITY. */
    bool on_demand;   /**< Treats every entry so: for a reader that passes over each region once. */
    const karst_host *host;
    bool regrows; /**< Treats every entry so: for an editor, whose strokes will be part of the map. */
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
    uint64_t count;                   /**< Grown and held as of the last update; 0 when on demand. */
    double tile_size;                 /**< Local metres. Tile (0, 0) starts at the local origin. */
    karst_region tiles;               /**< Those that can hold an instance. */
    double
        reach; /**< Local metres around an instance within which other entries' ground can decide whether it stands. */
} karst_scatter_info;

/** NULL past the last entry. Lives as long as the scatter. */
KARST_API const karst_scatter_info *karst_scatter_get_info(const karst_scatter *scatter, uint32_t entry);

/** The first entry with this name, or -1. */
KARST_API int32_t karst_scatter_find_entry(const karst_scatter *scatter, const char *name);

typedef struct karst_instance {
    karst_vec3 position; /**< Its height is that of karst_height_at(), unless it is `off_ground`. */
    karst_vec3 up;       /**< Straight up, or karst_normal_at() when aligned. */
    double yaw;          /**< Degrees clockwise from above, 0 to 360. */
    double scale;
    uint64_t id; /**< Unique in its entry, and the same after any edit. */
    uint32_t entry;
    bool off_ground; /**< It was placed by hand at an exact height, and is upright. */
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

/**
 * Whether an instance stands. `instance`, which may be NULL, gets it. For one that does not stand it still gets X and
 * Z, so that a world can be asked for that ground; they are NaN for an id that the entry cannot have.
 */
KARST_API bool karst_scatter_find(const karst_scatter *scatter, uint32_t entry, uint64_t id, karst_instance *instance);

/*
 * Edits of instances. They are queued, committed, sent, saved and hashed with the terrain's other edits (see edit.h),
 * and show in every scatter that has an entry of the same name. `terrain` is the scatter's own. With a `history`, which
 * may be NULL, the edit joins its open stroke or starts one. On a world they need no tile in memory.
 */

/**
 * An id that the entry does not have is KST-0805; removing twice, or restoring what stands, is no error. One that was
 * placed at run time is gone for good once its removal is committed, and only an undo brings it back.
 */
KARST_API karst_status karst_scatter_remove(const karst_scatter *scatter, karst_terrain *terrain,
                                            karst_history *history, uint32_t entry, uint64_t id, karst_error *error);
KARST_API karst_status karst_scatter_restore(const karst_scatter *scatter, karst_terrain *terrain,
                                             karst_history *history, uint32_t entry, uint64_t id, karst_error *error);

/** `id`, which may be NULL, gets the new instance's. It makes no room for itself: remove what is in its way. */
KARST_API karst_status karst_scatter_place(const karst_scatter *scatter, karst_terrain *terrain, karst_history *history,
                                           uint32_t entry, const karst_instance_desc *desc, uint64_t *id,
                                           karst_error *error);

/* For a renderer. Tiles hold the instances that grow, as they are stored. */

/** As karst_scatter_visit(), for those that no tile holds, as they were placed by hand. */
KARST_API uint64_t karst_scatter_visit_placed(const karst_scatter *scatter, uint32_t entry, karst_vec2 corner,
                                              karst_vec2 opposite, karst_instance_callback *callback, void *user);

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
