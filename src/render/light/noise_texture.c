/** Sums of sine waves with whole numbers of crests, which therefore tile. */
#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/host.h"
#include "core/base/maths.h"
#include "render/light/sky.h"

enum { SIDE = 256, TEXELS = SIDE * SIDE, WAVE_COUNT = 160 };

typedef struct workspace {
    float sines[SIDE];
    float field[TEXELS];
    uint8_t rgba[TEXELS][4];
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
    for (uint32_t y = 0; y < SIDE; y++) {
        for (uint32_t x = 0; x < SIDE; x++) {
            work->field[y * SIDE + x] +=
                amplitude * work->sines[(phase + x * (uint32_t)along[0] + y * (uint32_t)along[1]) % SIDE];
        }
    }
}

/** A byte's range is 3.5 standard deviations to each side. */
static void fill_channel(workspace *work, int channel, const spectrum *waves) {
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
        work->rgba[i][channel] = (uint8_t)clamp_double(128 + work->field[i] * scale, 0, 255);
    }
}

karst_status karst_noise_texture_create(karst_texture *texture, karst_gpu *gpu, karst_error *error) {
    static const spectrum SPECTRA[4] = {
        {1, 5, 48, 100, 1.15, 0}, {1, 5, 48, 100, 1.15, 1}, {2, 1.5, 24, 360, 0.8, -1}, {3, 5, 70, 360, 0.55, -1}};
    const karst_texture_desc desc = {.width = SIDE,
                                     .height = SIDE,
                                     .mip_levels = karst_mip_level_count(SIDE, SIDE),
                                     .format = WGPUTextureFormat_RGBA8Unorm,
                                     .usage = WGPUTextureUsage_CopyDst};
    KARST_TRY(karst_texture_create(gpu, &desc, texture, error));
    workspace *work = karst_allocate(&gpu->host, 1, sizeof *work);
    if (!work) {
        return KARST_FAIL_MEMORY(error);
    }
    for (int i = 0; i < SIDE; i++) {
        work->sines[i] = (float)karst_sin_degrees(360.0 * i / SIDE);
    }
    for (int channel = 0; channel < 4; channel++) {
        fill_channel(work, channel, &SPECTRA[channel]);
    }
    for (uint32_t level = 0, side = SIDE; side > 0; level++, side /= 2) {
        karst_gpu_write_texture(gpu, texture->texture, level, 0, side, side, 4, work->rgba);
        karst_halve_rgba(work->rgba[0], side);
    }
    karst_release(&gpu->host, work);
    return KARST_OK;
}
