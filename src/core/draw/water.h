/**
 * The lakes' and rivers' part of a draw list: one mesh, joined from those that fit each wet patch in sight. A patch
 * keeps its range of that mesh, so that a moving camera changes little of it. It is joined anew when too much is
 * unused.
 */
#ifndef KARST_CORE_DRAW_WATER_H
#define KARST_CORE_DRAW_WATER_H

#include "core/draw/ground.h"

/** Start from all zero. */
typedef struct karst_water_list {
    karst_sparse_grid patches; /**< The meshes of the patches that were lately in sight. */
    uint64_t revision;
    bool is_joined; /**< Clearing it has the mesh joined anew. */
    karst_water_vertex *vertices;
    uint32_t *indices;
    karst_water_range *changes; /**< Since the last version of `batch`. */
    uint32_t change_count;
    size_t vertex_capacity, index_capacity, change_capacity;
    karst_water_batch batch;
} karst_water_list;

void karst_water_list_destroy(karst_water_list *list, const karst_host *host);

/** Fills in the water's part of `frame`, whose patches and origin are set. */
karst_status karst_water_list_choose(karst_water_list *list, const karst_ground_list *ground, karst_draw_frame *frame,
                                     karst_error *error);

#endif
