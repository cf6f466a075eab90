/** Sums of sine waves with whole numbers of crests, which therefore tile. */
#include "core/material/wave_noise.h"

#include "core/base/hash.h"
#include "core/base/host.h"
#include "core/base/maths.h"

enum { SIDE = WAVE_NOISE_SIDE, TEXELS = SIDE * SIDE, WAVE_COUNT = 160 };

typedef struct workspace {
    float sines[SIDE];
    float field[TEXELS];
} workspace;

typedef struct spectrum {
    uint32_t seed;
    double fewest, most; /**< Crests across the tile. */
    double spread;       /**< Degrees to each side of east. */
    double falloff;      /**< Amplitude goes as crests to the minus this. */
    int slope_axis;      /**< 0 or 1 for the slope along it, and -1 for the height. */
} spectrum;

static void add_wave(workspace *work, const spectrum *waves, uint32_t index) {
    const double crests = waves->fewest * pow(waves->most / waves->fewest, (index + 0.5) / WAVE_COUNT);
    const double heading =
        waves->spread * (lattice_value(index, 0, waves->seed) + lattice_value(index, 1, waves->seed) - 1);
    const long along[2] = {lround(crests * karst_cos_degrees(heading)), lround(crests * karst_sin_degrees(heading))};
    const float amplitude =
        (float)(pow(crests, -waves->falloff) * (waves->slope_axis < 0 ? 1 : (double)along[waves->slope_axis]));
    const uint32_t phase = lattice_hash(index, 2, waves->seed);
    // The sine of a sum, from those of its parts along a row and down a column, makes a loop that is vectorised.
    float sines[SIDE], cosines[SIDE];
    for (uint32_t x = 0; x < SIDE; x++) {
        sines[x] = amplitude * work->sines[(phase + x * (uint32_t)along[0]) % SIDE];
        cosines[x] = amplitude * work->sines[(phase + x * (uint32_t)along[0] + SIDE / 4) % SIDE];
    }
    for (uint32_t y = 0; y < SIDE; y++) {
        const float sine = work->sines[y * (uint32_t)along[1] % SIDE];
        const float cosine = work->sines[(y * (uint32_t)along[1] + SIDE / 4) % SIDE];
        float *row = work->field + (size_t)y * SIDE;
        for (int x = 0; x < SIDE; x++) {
            row[x] += sines[x] * cosine + cosines[x] * sine;
        }
    }
}

/** A byte's range is 3.5 standard deviations to each side. */
static void fill_channel(workspace *work, uint8_t *channel, const spectrum *waves) {
    for (int i = 0; i < TEXELS; i++) {
        work->field[i] = 0;
    }
    for (uint32_t index = 0; index < WAVE_COUNT; index++) {
        add_wave(work, waves, index);
    }
    double variance = 0;
    for (int i = 0; i < TEXELS; i++) {
        variance += (double)work->field[i] * work->field[i] / TEXELS;
    }
    const double scale = 255 / (7 * sqrt(variance));
    for (int i = 0; i < TEXELS; i++) {
        channel[4 * (size_t)i] = (uint8_t)clamp_double(128 + work->field[i] * scale, 0, 255);
    }
}

/** Writes a square's next mip level after it, and returns where that starts. */
static uint8_t *add_half(uint8_t *texels, uint32_t side) {
    const size_t row_bytes = 4 * (size_t)side;
    uint8_t *halved = texels + side * row_bytes;
    for (size_t row = 0; row + 1 < side; row += 2) {
        for (size_t column = 0; column < side; column += 2) {
            const uint8_t *upper = texels + row * row_bytes + 4 * column;
            const int rounding = column & 2 ? 1 : 2; // Alternating, so that the mean does not drift upward.
            for (const uint8_t *end = upper + 4; upper < end; upper++) {
                *halved++ = (uint8_t)((upper[0] + upper[4] + upper[row_bytes] + upper[row_bytes + 4] + rounding) / 4);
            }
        }
    }
    return texels + side * row_bytes;
}

bool karst_wave_noise_fill(const karst_host *host, uint8_t texels[WAVE_NOISE_BYTES]) {
    static const spectrum SPECTRA[4] = {
        {1, 5, 48, 100, 1.15, 0}, {1, 5, 48, 100, 1.15, 1}, {2, 1.5, 24, 360, 0.8, -1}, {3, 5, 70, 360, 0.55, -1}};
    workspace *work = karst_allocate(host, 1, sizeof *work);
    if (!work) {
        return false;
    }
    for (int i = 0; i < SIDE; i++) {
        work->sines[i] = (float)karst_sin_degrees(360.0 * i / SIDE);
    }
    for (int channel = 0; channel < 4; channel++) {
        fill_channel(work, texels + channel, &SPECTRA[channel]);
    }
    for (uint32_t side = SIDE; side > 1; side /= 2) {
        texels = add_half(texels, side);
    }
    karst_release(host, work);
    return true;
}
