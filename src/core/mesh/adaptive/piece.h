/** The finished mesh of one plot. */
#ifndef KARST_CORE_MESH_ADAPTIVE_PIECE_H
#define KARST_CORE_MESH_ADAPTIVE_PIECE_H

#include "core/mesh/adaptive/plot.h"

typedef struct karst_piece {
    karst_region cells;
    plot_point *vertices;
    uint32_t *indices; /**< Neighbouring triangles come together, which suits a GPU's vertex cache. */
    uint32_t vertex_count, triangle_count;
} karst_piece;

/** Meshes the piece's cells, leaving out what is steeper than `max_slope` degrees. False when memory runs out. */
bool karst_piece_build(karst_piece *piece, const karst_terrain *terrain, float tolerance, double max_slope,
                       const karst_host *host);

/** Also after a failure. */
void karst_piece_release(karst_piece *piece, const karst_host *host);

#endif
