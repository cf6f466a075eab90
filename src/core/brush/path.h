/** A path as a line of short, straight segments. */
#ifndef KARST_CORE_BRUSH_PATH_H
#define KARST_CORE_BRUSH_PATH_H

#include "core/surface/lattice.h"
#include "karst/brush.h"

enum { PATH_RUN = 16, PATH_MAX_NODES = 1 << 20, PATH_MAX_CROSSINGS = 128 };

typedef struct karst_path_node {
    karst_vec2 at;
    double distance; /**< From the start, on the map. */
    double height;
    double half_width; /**< Of the part at full strength. */
    double crossfall;  /**< Metres down for each metre to the right. */
} karst_path_node;

typedef struct karst_path {
    int32_t segment_count;  /**< 0 when the brush has no path. */
    bool closed;            /**< False for a brush that asks for it, but has only two places. */
    karst_path_node *nodes; /**< One more than segments; a closed path ends on its first node. */
    double widest;          /**< The greatest half width of its nodes. */
    karst_area *runs;       /**< What each PATH_RUN segments can reach. */
} karst_path;

typedef struct karst_node_span {
    int32_t first, last;
} karst_node_span;

/** The nodes of the earlier pass and of the later one, where the two overlap. */
typedef struct karst_crossing {
    karst_node_span passes[2];
} karst_crossing;

/** The ground that a path follows. `read` is given a region within the lattice, and writes packed rows. */
typedef struct karst_ground {
    karst_lattice samples;
    void (*read)(const void *user, karst_region samples, float *heights);
    const void *user;
} karst_ground;

/** Traces the curve of a checked brush, finely enough for this sample spacing. Release it even when this fails. */
karst_status karst_path_trace(karst_path *path, const karst_brush_desc *desc, double spacing, const karst_host *host,
                              karst_error *error);
void karst_path_release(karst_path *path, const karst_host *host);

/** Replaces the heights of the nodes as `desc->follow` says. False when memory runs out. */
bool karst_path_follow_ground(karst_path *path, const karst_brush_desc *desc, const karst_ground *ground,
                              const karst_host *host);

/** Returns how many it wrote. The search is bounded, so in a very long or tangled path it finds only the first. */
int32_t karst_path_find_crossings(const karst_path *path, karst_crossing crossings[PATH_MAX_CROSSINGS]);

/** Brings both passes of each crossing to one level, with ramps to it. False when memory runs out. */
bool karst_path_level_crossings(karst_path *path, const karst_brush_desc *desc, const karst_host *host);

static inline int32_t path_run_count(const karst_path *path) {
    return divide_up(path->segment_count, PATH_RUN);
}

static inline double path_length(const karst_path *path) {
    return path->nodes[path->segment_count].distance;
}

/** What the segment from `node` to the next can reach. */
static inline karst_area segment_area(const karst_path_node *node, double outer_radius) {
    const double reach = max_double(node[0].half_width, node[1].half_width) + outer_radius;
    return area_union(area_around(node[0].at, reach, reach), area_around(node[1].at, reach, reach));
}

#endif
