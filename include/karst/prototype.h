/**
 * A prototype is all that a renderer needs to draw the instances of one scatter entry, as plain data that is ready to
 * upload: meshes, images with their mip levels, impostors, bounds and wind. An impostor is a picture of the model that
 * is drawn in its place far away. Karst's own renderer draws scatter from nothing else.
 *
 * This header is experimental (see base.h). A prototype never changes, so any thread may read it.
 */
#if !defined(KARST_PROTOTYPE_H) && !defined(KARST_STABLE_ONLY)
#define KARST_PROTOTYPE_H

#include "karst/scatter.h"

#define KARST_MESH_LEVELS 2      /**< The full mesh and the simpler one. Impostors take over after them. */
#define KARST_IMPOSTOR_COLUMNS 8 /**< Views around the model: column 0 is from +Z, and column 2 from +X. */
#define KARST_IMPOSTOR_ROWS 5    /**< Views from level, in the top row, to straight down, in even steps. */
#define KARST_MAX_MIP_LEVELS 11
#define KARST_LOD_FADE 1.15 /**< A level fades into the next from its distance up to this multiple of it. */

/** 64 bytes. */
typedef struct karst_prototype_vertex {
    float position[3];
    uint32_t level; /**< Of the mesh that uses it. */
    float normal[3];
    float openness; /**< The share of the sky that it sees past the rest of the model. */
    float color[3]; /**< Multiplies the image's sRGB values, before they are decoded. It has the entry's tint in it. */
    float translucency;
    float uv[2];
    uint32_t layer;   /**< Of the images. */
    uint32_t sampler; /**< Two bits for each karst_wrap, U first, and then one for nearest. */
} karst_prototype_vertex;

/** An array of 8-bit RGBA images. Each mip level holds every layer in turn, from the top row down. */
typedef struct karst_image_array {
    uint32_t width, height, layer_count, level_count;
    uint8_t *levels[KARST_MAX_MIP_LEVELS];
} karst_image_array;

/** Around all of the shapes. Lengths are metres at a scale of 1. */
typedef struct karst_prototype_bounds {
    float middle, radius; /**< Of a sphere, whose centre is this far up the axis. */
    float half_width;     /**< Of every impostor. */
    float translucency;   /**< The greatest of any vertex. */
    /** For each row of impostors, its lower and upper edge from the sphere's centre, and two unused numbers. */
    float spans[KARST_IMPOSTOR_ROWS][4];
} karst_prototype_bounds;

/**
 * An upright model stands on one point. On a slope it is drawn lower, by the drop from there to the lowest ground at
 * `reach` less `depth`, so that its foot meets the ground all round. Lengths are metres at a scale of 1.
 */
typedef struct karst_model_foot {
    float reach;   /**< From the axis to the points at which the ground is read; 0 when the model never sinks. */
    float depth;   /**< How far the foot already lies under the origin. */
    float deepest; /**< The most that it sinks, as at the edge of a cliff. */
} karst_model_foot;

typedef struct karst_prototype {
    uint32_t shape_count;             /**< karst_model_shape_of() picks the shape of an instance. */
    uint32_t vertex_count;            /**< Of one shape, with both of its levels. */
    karst_prototype_vertex *vertices; /**< Those of each shape in turn. */
    /** The full mesh's, and then the simpler one's, if it has any. They count from a shape's first vertex. */
    uint32_t *indices;
    uint32_t index_counts[KARST_MESH_LEVELS];
    uint32_t solid_index_count; /**< Those of the full mesh that let no light through, which come first. */

    /** sRGB, and cut out where alpha is below a half. Each mip level keeps the share that leaves cover. */
    karst_image_array images;
    /**
     * Two layers for each shape, each a grid of views. The first is like `images`. The second has the normal along the
     * view's right, up and backward axes, from -1 at 0 to 1 at 255, and openness in its alpha.
     */
    karst_image_array impostors;

    karst_prototype_bounds bounds;
    karst_model_foot foot;
    karst_wind wind; /**< The entry's wind, with every automatic value worked out. */
    double sway;     /**< The most metres that the wind moves a vertex. */

    /** For a patch of plants: its roots follow the slope, but it grows nearly straight up. See plant_model.wgsl. */
    bool grows_upright;
    /** For grass: the ground colour, in sRGB, on which it looks as its vertices say. Otherwise all 0. */
    float ground_color[3];

    double lod_pixels[KARST_MESH_LEVELS];     /**< The radius on screen below which each level gives way. */
    double triangle_sizes[KARST_MESH_LEVELS]; /**< Metres: the square root of a triangle's mean area. */
} karst_prototype;

/** The entry must have a model, or name a built-in one. The host's threads draw the impostors. */
KARST_EXPERIMENTAL karst_status karst_prototype_create(const karst_scatter_entry *entry, const karst_host *host,
                                                       karst_prototype **prototype, karst_error *error);

/** NULL is allowed. */
KARST_EXPERIMENTAL void karst_prototype_destroy(karst_prototype *prototype);

/**
 * Writes the metres from the eye at which each mesh starts to give way to the next level. `focal_pixels` is the
 * picture's height divided by twice the tangent of half its field of view. A heavy or dense mesh gives way sooner than
 * its size on screen says, to keep each level to a few million triangles.
 */
KARST_EXPERIMENTAL void karst_prototype_lod_distances(const karst_prototype *prototype,
                                                      const karst_scatter_entry *entry, double focal_pixels,
                                                      double distances[KARST_MESH_LEVELS]);

#endif
