/** The ground that the benchmarks share: samples 1 m apart, with 300 m of 6-octave fBm of a 500 m wavelength. */
#ifndef KARST_BENCH_SUPPORT_WORKLOAD_H
#define KARST_BENCH_SUPPORT_WORKLOAD_H

#include "karst/terrain.h"

/** A host that works on one thread. */
const karst_host *bench_one_thread(void);

/** Describes that ground, to be built on one thread. */
karst_terrain_desc bench_workload_desc(uint32_t samples);

karst_terrain *bench_create(const karst_terrain_desc *desc);

/** The same noise, ridged, over samples that are `spacing` metres apart. */
karst_terrain *bench_create_ridged(uint32_t samples, double spacing, karst_surface surface);

/** Every height of a terrain, for a peer to work on. The caller frees them. */
float *bench_heights(const karst_terrain *terrain);

#endif
