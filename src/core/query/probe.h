/** The ground at a wave of places. It gives the bits that the queries of one place give. */
#ifndef KARST_CORE_QUERY_PROBE_H
#define KARST_CORE_QUERY_PROBE_H

#include "core/query/cast.h"

typedef struct karst_probes {
    double x[CAST_WAVE], z[CAST_WAVE]; /**< Given, in grid space. The nearest place on the field is probed. */
    double heights[CAST_WAVE];         /**< In local metres. */
    double normal_x[CAST_WAVE], normal_y[CAST_WAVE], normal_z[CAST_WAVE];
    bool holes[CAST_WAVE];
} karst_probes;

typedef void karst_probe_fn(const karst_terrain *terrain, karst_probes *probes, size_t count);
KARST_DECLARE_KERNEL(karst_probe);

static inline karst_vec3 probed_normal(const karst_probes *probes, size_t index) {
    return (karst_vec3){probes->normal_x[index], probes->normal_y[index], probes->normal_z[index]};
}

#endif
