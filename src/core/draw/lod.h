/**
 * Chooses the patches to draw, from a quadtree that splits where the mesh would stray too far on screen.
 *
 * A node covers one patch. It exists where the heights of its four children are in memory, and its error is measured
 * against those heights. So the tree is complete for a terrain that is held whole, and follows the tiles of one that
 * streams.
 *
 * As the eye nears, a node gives way to its children, whose odd vertices then slide out from their even neighbours
 * (Strugar, "Continuous Distance-Dependent Level of Detail", 2009). Two rules keep cracks from opening. A node splits
 * only after all the coarser nodes around it have finished splitting, and along a shared side two patches use the
 * lesser of their morphs. Each node's bounds enclose those of its children and their neighbours, so the first rule
 * holds a node back only beside tiles that are missing or have just arrived.
 *
 * For a shader that displaces the ground, patches near the eye also split by distance alone, down to levels below 0.
 */
#ifndef KARST_CORE_DRAW_LOD_H
#define KARST_CORE_DRAW_LOD_H

#include "core/draw/horizon.h"
#include "core/draw/masks.h"
#include "karst/edit.h"

/** Below level 1 there are no nodes, so a selection remembers its splits in a cache. */
enum { FINE_SPLITS = 256 };

typedef struct karst_fine_split {
    int32_t level, x, z;
    uint32_t selection;
    float split;
} karst_fine_split;

typedef struct karst_lod {
    const karst_terrain *terrain;
    const karst_host *host;
    int32_t top;                 /**< The coarsest level that is drawn. It has at most 4 by 4 patches. */
    struct karst_lod_node *root; /**< Two levels above `top`. */
    double clock;                /**< The owner advances it. A node whose tile has just arrived splits over one unit. */
    uint32_t selection_count;    /**< Stamped on each node that a selection visits, so that it is worked out once. */
    bool has_delayed;            /**< In the last selection some node was still catching up by the clock. */
    karst_fine_split fine_splits[FINE_SPLITS];
} karst_lod;

/** Builds the tree for the ground that is in memory. Destroy it even after a failure. */
karst_status karst_lod_create(karst_lod *lod, const karst_terrain *terrain, const karst_host *host, karst_error *error);
void karst_lod_destroy(karst_lod *lod);

/** Marks the nodes that an edit or a tile affects, for the next refresh. */
void karst_lod_note_change(karst_lod *lod, const karst_change *change);

/** The same for cells whose masks have changed. */
void karst_lod_note_masks(karst_lod *lod, karst_region cells);

/** Measures the marked nodes, and adds or drops nodes where tiles have come or gone. A failure keeps the marks. */
karst_status karst_lod_refresh(karst_lod *lod, const karst_masks *masks, karst_error *error);

typedef struct karst_lod_quality {
    double pixel_error;
    double pin_distance;   /**< World metres within which masked patches stay at full detail, whatever their error. */
    double vertex_spacing; /**< As in karst_draw_view. */
    double coarsening;     /**< From 1. It brings in the distances to which the vertex spacing reaches. */
} karst_lod_quality;

typedef struct karst_chosen_patch {
    karst_patch patch;
    bool is_cut, in_sight; /**< One that is not in sight only casts a shadow. */
} karst_chosen_patch;

/**
 * Writes patches from near to far, and adds them to a horizon that has just begun. Returns their number, or more than
 * `capacity` when they do not fit.
 */
size_t karst_lod_select(karst_lod *lod, const karst_masks *masks, karst_horizon *horizon, karst_lod_quality quality,
                        karst_chosen_patch *patches, size_t capacity);

/** Bounds on the heights in memory over some cells. They are tight when the cells are those of a node. */
karst_range karst_lod_heights(const karst_lod *lod, karst_region cells);

/** In field space. It holds the patch at any stage of morphing. */
karst_box karst_lod_patch_box(const karst_lod *lod, const karst_patch *patch);

/** The local height of the foot of the walls under the terrain's edge, which is below all ground and caves. */
double karst_wall_foot(const karst_terrain *terrain);

#endif
