#include "peers/plain_noise.h"

#include "support/harness.h"

#include <math.h>

enum { TABLE_SIZE = 256 };

typedef struct noise_table {
    uint8_t shuffle[TABLE_SIZE];
    float gradients[TABLE_SIZE][2];
} noise_table;

static float ramp(const noise_table *table, int column, int row, float x, float z) {
    const float *gradient = table->gradients[(table->shuffle[row % TABLE_SIZE] + column) % TABLE_SIZE];
    return gradient[0] * x + gradient[1] * z;
}

static float blend(float a, float b, float t) {
    return a + (b - a) * (t * t * t * (t * (t * 6 - 15) + 10));
}

/** For coordinates from 0. */
static float noise_at(const noise_table *table, float x, float z) {
    const int column = (int)x & (TABLE_SIZE - 1);
    const int row = (int)z & (TABLE_SIZE - 1);
    const float u = x - (float)(int)x;
    const float v = z - (float)(int)z;
    return blend(blend(ramp(table, column, row, u, v), ramp(table, column + 1, row, u - 1, v), u),
                 blend(ramp(table, column, row + 1, u, v - 1), ramp(table, column + 1, row + 1, u - 1, v - 1), u), v);
}

void plain_noise_fill(float *heights, int samples, float frequency, int octaves, float amplitude) {
    noise_table table;
    uint64_t seed = 2;
    for (int i = 0; i < TABLE_SIZE; i++) {
        const double angle = bench_random(&seed, 0, 2 * M_PI);
        table.shuffle[i] = (uint8_t)bench_random(&seed, 0, TABLE_SIZE);
        table.gradients[i][0] = (float)(M_SQRT2 * cos(angle));
        table.gradients[i][1] = (float)(M_SQRT2 * sin(angle));
    }
    for (int z = 0; z < samples; z++) {
        for (int x = 0; x < samples; x++) {
            float sum = 0;
            float scale = frequency;
            float weight = amplitude;
            for (int octave = 0; octave < octaves; octave++) {
                sum += weight * noise_at(&table, (float)x * scale, (float)z * scale);
                scale *= 2;
                weight /= 2;
            }
            *heights++ = sum;
        }
    }
}
