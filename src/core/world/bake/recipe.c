/** What all the tiles of a bake are made from. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/noise/gradient.h"
#include "core/noise/noise.h"
#include "core/world/bake/baker.h"

#include <string.h>

karst_status karst_baker_read_source(const karst_baker *baker, karst_region samples, float *heights,
                                     karst_error *error) {
    const karst_terrain_info *info = &baker->recipe->info;
    if (baker->whole) {
        for (int32_t z = samples.z; z < samples.z + samples.depth; z++) {
            memcpy(heights + region_index(samples, samples.x, z),
                   baker->whole + region_index(field_samples(&baker->recipe->field), samples.x, z),
                   (size_t)samples.width * sizeof *heights);
        }
        return KARST_OK;
    }
    if (baker->io.read_heights) {
        return baker->io.read_heights(baker->io.user, samples, heights, error);
    }
    karst_workers alone = {.host = &baker->serial_host};
    return karst_gradient_fill(&baker->noise, karst_grid_of(info), samples, heights, &alone, error);
}

static karst_status refuse_whole_field(const karst_terrain_desc *desc, karst_error *error) {
    karst_error_set(error, KARST_OVER_LIMIT, KARST_CODE_WORLD_SOURCE,
                    "%s, and %u x %u samples is past the limit of %d a side in memory; %s",
                    desc->erosion ? "erosion needs the whole field at once, as rivers cross all of it"
                                  : "value noise is stretched to the range of the whole field",
                    desc->samples_x, desc->samples_z, KARST_MAX_SAMPLES,
                    desc->erosion ? "remove it, or lower the resolution" : "give the noise \"type\": \"gradient\"");
    karst_error_set_pointer(error, desc->erosion ? "/erosion" : "/noise");
    return KARST_OVER_LIMIT;
}

static karst_status prepare_source(karst_baker *baker, karst_error *error) {
    karst_terrain *recipe = baker->recipe;
    karst_terrain_desc desc = *baker->desc;
    const bool is_noise = !desc.heights && !baker->io.read_heights;
    KARST_TRY(karst_noise_read(&baker->noise, desc.noise, karst_grid_of(&recipe->info), error));
    if (!desc.erosion && (!is_noise || baker->noise.type == KARST_NOISE_GRADIENT)) {
        baker->whole = desc.heights;
        return KARST_OK;
    }
    if (desc.samples_x > KARST_MAX_SAMPLES || desc.samples_z > KARST_MAX_SAMPLES) {
        return refuse_whole_field(&desc, error);
    }
    const karst_region all = field_samples(&recipe->field);
    baker->own_whole = karst_allocate(&baker->host, region_area(all), sizeof(float));
    if (!baker->own_whole) {
        return KARST_FAIL_MEMORY(error);
    }
    if (baker->io.read_heights) {
        KARST_TRY(karst_baker_read_source(baker, all, baker->own_whole, error));
        desc.heights = baker->own_whole;
    }
    baker->whole = baker->own_whole;
    karst_workers workers = {.host = &baker->host};
    const karst_status status = karst_terrain_make_source(recipe, &desc, baker->own_whole, &workers, error);
    karst_workers_stop(&workers);
    return status;
}

/** For paths that follow the ground, whose reader cannot fail: the first error is kept here. */
typedef struct ground_reader {
    const karst_baker *baker;
    karst_status *status;
    karst_error *error;
} ground_reader;

static void read_ground(const void *user, karst_region samples, float *heights) {
    const ground_reader *reader = user;
    if (*reader->status == KARST_OK) {
        *reader->status = karst_baker_read_source(reader->baker, samples, heights, reader->error);
    }
    if (*reader->status != KARST_OK) {
        memset(heights, 0, region_area(samples) * sizeof *heights);
    }
}

static karst_status prepare_stages(karst_baker *baker, karst_error *error) {
    karst_terrain *recipe = baker->recipe;
    karst_stages *stages = &recipe->stages;
    karst_status reading = KARST_OK;
    const ground_reader reader = {baker, &reading, error};
    karst_stages_init(recipe);
    stages->easel.ground.read = read_ground;
    stages->easel.ground.user = &reader;
    const karst_status status = karst_stages_queue(recipe, baker->desc, error);
    stages->easel.ground.user = NULL;
    KARST_TRY(status);
    KARST_TRY(reading);
    if (!karst_stages_keep_queued(recipe)) {
        return KARST_FAIL_MEMORY(error);
    }
    karst_brush_list_order(&stages->brushes);
    baker->has_weights =
        recipe->rules.count > 0 || baker->desc->control_map_count > 0 || stages->sculpted[CHANNEL_PAINT].count > 0;
    for (size_t i = 0; i < stages->brushes.count; i++) {
        baker->has_weights |= !region_is_empty(stages->brushes.items[i]->bounds[CHANNEL_PAINT]);
    }
    return KARST_OK;
}

karst_status karst_baker_open(const karst_terrain_desc *desc, double precision, const karst_bake_io *io,
                              const karst_host *host, karst_baker **opened, karst_error *error) {
    karst_baker *baker = *opened = karst_allocate(host, 1, sizeof *baker);
    if (!baker) {
        return KARST_FAIL_MEMORY(error);
    }
    *baker = (karst_baker){.desc = desc, .io = *io, .host = *host, .serial_host = *host};
    baker->serial_host.thread_count = 1;
    baker->serial_host.run_tasks = NULL;
    baker->serial_host.progress = NULL;
    // Multiples of a power of two are exact in floats, so rounding to them is the only error.
    int exponent;
    frexp(precision, &exponent);
    baker->step = precision > 0 ? ldexp(1, exponent) : 0;

    karst_terrain *recipe = baker->recipe = karst_terrain_start(desc, host);
    if (!recipe || !karst_weights_init(&recipe->weights, host, &recipe->info) ||
        !karst_field_init_sparse(&recipe->field, host, recipe->info.samples_x - 1, recipe->info.samples_z - 1)) {
        return KARST_FAIL_MEMORY(error);
    }
    KARST_TRY(karst_rules_compile(&recipe->rules, desc, &recipe->arena, error));
    KARST_TRY(prepare_source(baker, error));
    KARST_TRY(prepare_stages(baker, error));
    return karst_baker_hash_recipe(baker) ? KARST_OK : KARST_FAIL_MEMORY(error);
}

void karst_baker_close(karst_baker *baker) {
    if (baker) {
        const karst_host host = baker->host;
        karst_terrain_destroy(baker->recipe);
        karst_release(&host, baker->own_whole);
        karst_release(&host, baker);
    }
}
