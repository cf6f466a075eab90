/** A game's map as a document: gradient noise at 1 m a sample, four ruled layers, 8 roads and 16 tunnels. */
#ifndef KARST_BENCH_SUPPORT_MAP_H
#define KARST_BENCH_SUPPORT_MAP_H

#include <stdbool.h>

/** The roads are 7 km long, and follow the ground. One of them, and a tunnel, pass through x = 0, z = 0. */
void bench_write_map(const char *path, int samples, bool eroded);

#endif
