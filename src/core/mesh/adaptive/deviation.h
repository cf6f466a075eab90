/**
 * How far a triangle strays from the ground. Within a cell the difference is planar or a saddle, so it peaks either
 * on a sample under the triangle or on one of the triangle's edges: checking both checks every point.
 */
#ifndef KARST_CORE_MESH_ADAPTIVE_DEVIATION_H
#define KARST_CORE_MESH_ADAPTIVE_DEVIATION_H

#include "core/base/kernel.h"
#include "core/mesh/adaptive/plot.h"

typedef struct worst_sample {
    float error;
    plot_point point;
    int32_t effort; /**< Vectors read to find it. */
} worst_sample;

/** Of the samples under a triangle, its edges included and the plot's sides left out. */
typedef worst_sample karst_worst_sample_fn(const karst_plot *plot, const plot_point corners[3]);
KARST_DECLARE_KERNEL(karst_worst_sample);

/** Whether the edge leaves the tolerance between samples. If so, `where` is how far along it is worst, from 0 to 1. */
bool karst_edge_exceeds_tolerance(const karst_plot *plot, plot_point from, plot_point to, double *where);

/** The free sample nearest to a place on the edge, among the corners of the cells that it crosses; false if none. */
bool karst_edge_nearest_free(const karst_plot *plot, plot_point from, plot_point to, double where, plot_point *nearest);

#endif
