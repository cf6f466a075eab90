#include "support/workload.h"

#include "karst/maps.h"
#include "support/harness.h"

const karst_host *bench_one_thread(void) {
    static karst_host host;
    host = karst_host_default();
    host.thread_count = 1;
    return &host;
}

karst_terrain_desc bench_workload_desc(uint32_t samples) {
    static karst_noise_desc noise;
    noise = karst_noise_desc_default();
    noise.octaves = 6;
    noise.height = 300;
    noise.frequency = 1.0 / 500;
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = desc.samples_z = samples;
    desc.width = desc.depth = samples - 1;
    desc.noise = &noise;
    desc.host = bench_one_thread();
    return desc;
}

karst_terrain *bench_create(const karst_terrain_desc *desc) {
    karst_terrain *terrain = NULL;
    karst_error error;
    bench_require_ok(karst_terrain_create(desc, &terrain, &error), &error);
    return terrain;
}

karst_terrain *bench_create_ridged(uint32_t samples, double spacing, karst_surface surface) {
    karst_terrain_desc desc = bench_workload_desc(samples);
    karst_noise_desc noise = *desc.noise;
    noise.ridged = true;
    desc.noise = &noise;
    desc.width = desc.depth = (samples - 1) * spacing;
    desc.surface = surface;
    return bench_create(&desc);
}

float *bench_heights(const karst_terrain *terrain) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    float *heights = bench_allocate((size_t)info->samples_x * (size_t)info->samples_z, sizeof *heights);
    karst_read_heights(terrain, (karst_region){0, 0, info->samples_x, info->samples_z}, 1, heights);
    return heights;
}
