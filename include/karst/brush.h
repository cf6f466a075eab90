/**
 * Brushes are plateaus, roads, rivers, tunnels and stamps. They shape the ground without destroying what lies under
 * them, so moving or removing one brings the old ground back. docs/brushes.md shows them at work.
 *
 * They are in local space, as in a document; karst_point_to_local() converts a hit. They apply in order of ascending
 * priority, and then of ascending id. Changes are queued like any edit, and take effect in karst_terrain_commit() (see
 * edit.h).
 *
 * Digs (see sculpt.h) lie over brushes. But when a SET, CARVE or FILL brush is set or moved, it changes the digs that
 * it reaches. A baked world's own brushes are part of its ground, and changing one is KST-1203.
 */
#ifndef KARST_BRUSH_H
#define KARST_BRUSH_H

#include "karst/terrain.h"

#define KARST_MAX_BRUSHES 100000 /**< The call that would queue one more is refused. */
#define KARST_MAX_PATH_POINTS 65536
#define KARST_MAX_TAGS 64
#define KARST_MAX_BLUR_SAMPLES 64 /**< A wider blur is narrowed to this. */

typedef enum karst_brush_mode {
    KARST_BRUSH_RAISE = 0,    /**< Lifts ground that is below the brush. */
    KARST_BRUSH_LOWER = 1,    /**< Cuts ground that is above it. */
    KARST_BRUSH_SET = 2,      /**< Does both. */
    KARST_BRUSH_PAINT = 3,    /**< Only paints. */
    KARST_BRUSH_DISPLACE = 4, /**< Adds its noise to the ground. */
    KARST_BRUSH_SMOOTH = 5,   /**< Blurs what the brushes before it left. */
    KARST_BRUSH_HOLE = 6,     /**< Opens the cells whose centres are within its inner outline. */
    KARST_BRUSH_STAMP = 7,    /**< Takes its heights from an image. */
    /* The 3D modes (see caves.h) act on the ground that all other brushes and sculpting leave. */
    KARST_BRUSH_CARVE = 8, /**< Takes away the rock within its inner surface. */
    KARST_BRUSH_FILL = 9,  /**< Adds rock there. */
    KARST_BRUSH_PAINT3D = 10
} karst_brush_mode;

typedef enum karst_brush_pattern {
    KARST_PATTERN_FBM = 0,
    KARST_PATTERN_RIDGED = 1,  /**< Sharp crests. */
    KARST_PATTERN_BILLOW = 2,  /**< Round humps. */
    KARST_PATTERN_TERRACED = 3 /**< Steps. */
} karst_brush_pattern;

/** Roughens a brush. The pattern turns with the brush, but does not travel with it. */
typedef struct karst_brush_noise {
    karst_brush_pattern type; /**< By default, smooth fractal noise. */
    uint32_t seed;
    uint32_t octaves; /**< 1 to 12; default 2. */
    /**
     * The height of the pattern in metres; default 0. It keeps RAISE below its plane and LOWER above it. A negative
     * value does the reverse.
     */
    double strength;
    double wavelength; /**< Metres; default 16. */
    double edge;       /**< Frays the outline inwards by up to this many outer radii, from 0 to 10. */
    double warp;       /**< Bends the pattern, 0 to 10; 1 is strong. */
} karst_brush_noise;

/** Paints a layer under a brush. */
typedef struct karst_brush_paint {
    uint32_t layer;
    double strength; /**< From 0, the default, which paints nothing, to 1. */
    /** Metres over which the paint alone fades. A negative value, the default, is the brush's own. */
    double outer_radius;
} karst_brush_paint;

typedef struct karst_path_point {
    karst_vec3 position;
    double width; /**< Metres at full strength, side to side. 0 is the brush's: 2 (half_size.z + inner_radius). */
    /** The sideways tilt in degrees, from -85 to 85. Above 0 lowers the right side, as for a right bend. */
    double bank;
} karst_path_point;

typedef enum karst_path_curve {
    KARST_CURVE_SMOOTH = 0,  /**< A spline through the points. */
    KARST_CURVE_STRAIGHT = 1 /**< Straight lines from point to point, which keep their corners. */
} karst_path_curve;

/** The ground that a path follows. */
typedef enum karst_follow_ground {
    KARST_FOLLOW_BASE = 0,   /**< The ground before all brushes. */
    KARST_FOLLOW_BRUSHED = 1 /**< The ground as the brushes before this one left it. */
} karst_follow_ground;

/** Takes a path's heights from the ground that the brush's `follow_ground` names, and not from its points. */
typedef struct karst_path_follow {
    bool enabled;
    bool downhill;    /**< Never climbs from the first point to the last, and cuts through what is in the way. */
    double max_grade; /**< Rise over run, so 0.08 is 8%. 0, the default, is no limit. */
    double smoothing; /**< Metres along the path over which the ground is averaged; default 10. */
    double offset;    /**< Metres that are added to the resulting heights. Use a negative value for a river's bed. */
} karst_path_follow;

typedef enum karst_stamp_blend {
    KARST_STAMP_ADD = 0, /**< Adds the image to the ground. The others stand it on the brush's plane. */
    KARST_STAMP_RAISE = 1,
    KARST_STAMP_LOWER = 2,
    KARST_STAMP_SET = 3
} karst_stamp_blend;

typedef struct karst_brush_stamp {
    /** Its corner pixels lie on the corners of the inner outline. The first channel is height; alpha is weight. */
    const karst_image *image;
    double height; /**< Metres for white, or for a float of 1; default 1. */
    karst_stamp_blend blend;
} karst_brush_stamp;

/**
 * A brush is a rounded rectangle or a path. It has full strength within its inner outline, which lies `inner_radius`
 * around that shape, and it fades across a band that is `outer_radius` wide. Whatever it points to is copied.
 */
typedef struct karst_brush_desc {
    uint32_t struct_size;
    karst_brush_mode mode; /**< Default KARST_BRUSH_RAISE. */
    /** The centre, whose Y is the height that it brings the ground to. On a path it offsets every point. */
    karst_vec3 position;
    karst_vec2 half_size; /**< Metres, from 0. A path uses only `z`, to each side. */
    double rotation;      /**< Degrees about Y, clockwise from above. On a path it turns only the noise. */
    karst_vec2 tilt;      /**< Degrees, -85 to 85, by which its own X and Z axes climb. Not for a path. */
    double inner_radius;  /**< Metres of full strength around the rectangle or the path; default 0. */
    double outer_radius;  /**< The width of the band beyond that, over which it fades; default 5. */
    double falloff;       /**< The exponent of the fade, from 0.1 to 10; default 1. */
    double sharpness;     /**< From 0, the default, to 1. It steepens the fade around the middle of the band. */
    double strength;      /**< Scales its effect on heights, from 0 to 1; default 1. */
    double blur;          /**< For SMOOTH, metres to each side. 0, the default, is 3 samples. */
    int32_t priority;     /**< A brush of higher priority applies later, and so wins. */

    uint32_t point_count; /**< 0 for a rectangle, or from 2 to KARST_MAX_PATH_POINTS for a path. */
    const karst_path_point *points;
    bool closed; /**< The path runs on from its last point to its first. */
    karst_path_follow follow;

    karst_brush_noise noise;
    karst_brush_paint paint;
    karst_brush_stamp stamp;

    uint32_t tag_count; /**< A brush with tags acts only on a terrain that has one of them. */
    const char *const *tags;

    bool clear_scatter; /**< Nothing grows within its inner outline, and growth returns across its band. */

    /* For the 3D modes, whose `half_size` is the foot of a prism, and whose noise moves the surface both ways. */
    double half_height;    /**< Metres, from 0. */
    double top_half_width; /**< `half_size.z` at the top. Negative, the default, is as at the foot. */
    double blend;          /**< Metres over which it is rounded into the rock that it meets; default 0. */

    karst_path_curve curve;            /**< How a path runs between its points; by default smoothly. */
    karst_follow_ground follow_ground; /**< What `follow` follows; by default the ground before all brushes. */

    /** Above 0, a LOWER or SET path is a river (see water.h) whose surface is this many metres above the path. */
    double water_depth;
    /** The names of the scatter entries that `clear_scatter` clears. With none, it clears all. */
    const char *const *cleared_entries;
    uint32_t cleared_entry_count; /**< Up to 64. */
} karst_brush_desc;
KARST_DECLARE_DEFAULT(karst_brush_desc)

/** An id is never 0. The brushes of a description or a document are 1, 2, 3 and so on. */
typedef uint64_t karst_brush_id;

/** Queues a new brush. `id`, which may be NULL, gets its id, which is above all that the terrain has seen. */
KARST_API karst_status karst_terrain_add_brush(karst_terrain *terrain, const karst_brush_desc *desc, karst_brush_id *id,
                                               karst_error *error);

/** Queues a brush under an id that you choose, in place of any that has it. So each player can have a range of ids. */
KARST_API karst_status karst_terrain_set_brush(karst_terrain *terrain, karst_brush_id id, const karst_brush_desc *desc,
                                               karst_error *error);

/** Queues a new `position` for a brush. An unknown id is KST-0702. */
KARST_API karst_status karst_terrain_move_brush(karst_terrain *terrain, karst_brush_id id, karst_vec3 position,
                                                karst_error *error);

/** Queues the removal of a brush. An unknown id is KST-0702. */
KARST_API karst_status karst_terrain_remove_brush(karst_terrain *terrain, karst_brush_id id, karst_error *error);

/** Returns the committed brush, which is valid until the next commit, or NULL when there is none. */
KARST_API const karst_brush_desc *karst_terrain_get_brush(const karst_terrain *terrain, karst_brush_id id);

/** Returns the lowest committed id above `after`, or 0 when there is none. Start from 0 to list the brushes. */
KARST_API karst_brush_id karst_terrain_next_brush(const karst_terrain *terrain, karst_brush_id after);

#endif
