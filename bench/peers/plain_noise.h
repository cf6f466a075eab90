/** Noise as a user would make it without Karst. */
#ifndef KARST_BENCH_PEERS_PLAIN_NOISE_H
#define KARST_BENCH_PEERS_PLAIN_NOISE_H

/** Fills a square with octaves of two-dimensional gradient noise, in floats, from a table of shuffled gradients. */
void plain_noise_fill(float *heights, int samples, float frequency, int octaves, float amplitude);

#endif
