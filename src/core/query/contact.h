/** When a moving capsule first touches a triangle or a box. Nothing here knows of terrain. */
#ifndef KARST_CORE_QUERY_CONTACT_H
#define KARST_CORE_QUERY_CONTACT_H

#include "karst/base.h"

/** It starts centred on the origin. */
typedef struct karst_mover {
    karst_vec3 half_axis;
    karst_vec3 direction; /**< Of unit length. */
    double radius;
} karst_mover;

typedef struct karst_contact {
    double distance; /**< Moved before touching; INFINITY for never. */
    double depth;    /**< Above 0 when they overlap from the start. */
    karst_vec3 point, normal;
} karst_contact;

/** Of two contacts the sooner matters, and then the deeper. */
static inline bool contact_precedes(const karst_contact *a, const karst_contact *b) {
    return a->distance < b->distance || (a->distance == b->distance && a->depth > b->depth);
}

/** Within `reach`. The corners run counter-clockwise on a map, when the triangle faces up. */
karst_contact karst_contact_triangle(const karst_mover *mover, const karst_vec3 corners[3], double reach);

/** Only `distance` and `depth`, as bounds: no contact with anything in the box precedes them. */
karst_contact karst_contact_box_bound(const karst_mover *mover, karst_box box, double reach);

#endif
