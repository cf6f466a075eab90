/** Finding the triangles of bodies, in grid space. */
#ifndef KARST_CORE_QUERY_CAVES_BODY_SEARCH_H
#define KARST_CORE_QUERY_CAVES_BODY_SEARCH_H

#include "core/query/caves/column.h"
#include "core/query/grid/cast.h"

typedef struct karst_body_search {
    /** How soon something in the box could be met; INFINITY when nothing there can matter. */
    double (*bound)(void *user, karst_box box);
    void (*visit)(void *user, const karst_facet *facet);
    void *user;
} karst_body_search;

/** Visits triangles, roughly nearest first. */
void karst_bodies_walk(const karst_bodies *bodies, const karst_body_search *search);

typedef struct karst_body_hit {
    double t;    /**< Where the ray meets the surface; INFINITY for nowhere. */
    bool inside; /**< It starts in rock, and `t`, which may then be past its reach, is where it leaves. */
    karst_spot spot;
} karst_body_hit;

/** The first hit, or of the bodies that it starts in, the one that it leaves last. */
karst_body_hit karst_bodies_cast(const karst_bodies *bodies, const karst_grid_ray *ray);

#endif
