/** The ground as a user would keep it without Karst. It is a file of its own, so that no call to it is inlined. */
#ifndef KARST_BENCH_PEERS_FLAT_ARRAY_H
#define KARST_BENCH_PEERS_FLAT_ARRAY_H

#include "karst/base.h"

typedef struct flat_array {
    const float *heights;
    int samples; /**< Along each side. */
    double spacing, half_size;
} flat_array;

/** On two triangles a cell, clamped to the edge. */
double flat_array_height(const flat_array *array, double x, double z);

/** From four heights. */
karst_vec3 flat_array_normal(const flat_array *array, double x, double z);

#endif
