/** Builds a terrain, stage by stage: source heights, tiles and tree, holes, brushes and sculpting, layer weights. */
#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/pixels.h"
#include "core/base/workers.h"
#include "core/field/tree.h"
#include "core/noise/noise.h"
#include "core/terrain/terrain.h"

#include <stdio.h>
#include <string.h>

KARST_DEFINE_DEFAULT(karst_terrain_desc, .samples_x = 513, .samples_z = 513, .width = 512, .depth = 512,
                     .layer_count = 1, .chunking = {.size = 64, .lod_levels = 4, .lod_distance = 96, .skirt_depth = 2})

karst_terrain_info karst_terrain_describe(const karst_terrain_desc *desc) {
    const int32_t cells_x = (int32_t)desc->samples_x - 1;
    const int32_t cells_z = (int32_t)desc->samples_z - 1;
    const bool painted = desc->control_map_count > 0;
    return (karst_terrain_info){.samples_x = cells_x + 1,
                                .samples_z = cells_z + 1,
                                .width = desc->width,
                                .depth = desc->depth,
                                .spacing_x = desc->width / cells_x,
                                .spacing_z = desc->depth / cells_z,
                                .surface = desc->surface,
                                .texels_x = painted ? (int32_t)desc->control_maps->width : cells_x,
                                .texels_z = painted ? (int32_t)desc->control_maps->height : cells_z,
                                .layer_count = desc->layer_count,
                                .fallback_layer = desc->fallback_layer,
                                .chunking = desc->chunking,
                                .chunks_x = divide_up(cells_x, (int32_t)desc->chunking.size),
                                .chunks_z = divide_up(cells_z, (int32_t)desc->chunking.size),
                                .transform = {.scale = {1, 1, 1}},
                                .revision = 1};
}

static bool copy_layer_names(karst_terrain *terrain, const karst_terrain_desc *desc) {
    terrain->layer_names = karst_arena_allocate(&terrain->arena, desc->layer_count, sizeof(char *));
    for (uint32_t layer = 0; terrain->layer_names && layer < desc->layer_count; layer++) {
        char numbered[16];
        snprintf(numbered, sizeof numbered, "layer%u", (unsigned)layer);
        const char *name = desc->layer_names ? desc->layer_names[layer] : layer == 0 ? "ground" : numbered;
        terrain->layer_names[layer] = karst_arena_text(&terrain->arena, name, strlen(name));
        if (!terrain->layer_names[layer]) {
            return false;
        }
    }
    return terrain->layer_names != NULL;
}

karst_terrain *karst_terrain_start(const karst_terrain_desc *desc, const karst_host *host) {
    karst_terrain *terrain = karst_allocate_zeroed(host, 1, sizeof *terrain);
    if (!terrain) {
        return NULL;
    }
    terrain->host = *host;
    terrain->arena.host = &terrain->host;
    terrain->info = karst_terrain_describe(desc);
    terrain->placement = karst_placement_of(&terrain->info);
    terrain->ignifx_edges = desc->ignifx_edges;
    terrain->cast = KARST_PICK_KERNEL(host, karst_cast);
    terrain->probe = KARST_PICK_KERNEL(host, karst_probe);
    if (!copy_layer_names(terrain, desc)) {
        karst_terrain_destroy(terrain);
        return NULL;
    }
    return terrain;
}

typedef struct tiling_job {
    karst_terrain *terrain;
    const float *heights;
} tiling_job;

static bool make_tile(void *job, uint32_t index) {
    const tiling_job *tiling = job;
    return karst_field_make_tile(&tiling->terrain->field, &tiling->terrain->host, index, tiling->heights);
}

static karst_status check_source(const karst_terrain *terrain, const float *heights, karst_error *error) {
    if (karst_heights_check(heights, field_samples(&terrain->field), error) != KARST_OK) {
        karst_error_set_pointer(error, "/heightmap/source");
        return KARST_INVALID;
    }
    return KARST_OK;
}

static karst_status tile_heights(karst_terrain *terrain, const float *heights, karst_workers *workers,
                                 karst_error *error) {
    karst_field *field = &terrain->field;
    KARST_TRY(check_source(terrain, heights, error));
    tiling_job job = {terrain, heights};
    KARST_TRY(karst_workers_run(workers, "tiles", make_tile, &job, (uint32_t)(field->tiles.width * field->tiles.depth),
                                error));
    karst_tree_fit_upper(field, field_cells(field));
    terrain->info.heights = karst_tree_range(field, field_samples(field));
    return KARST_OK;
}

static karst_status make_source(const karst_terrain *terrain, const karst_terrain_desc *desc, float *heights,
                                karst_workers *workers, karst_error *error) {
    const size_t size = region_area(field_samples(&terrain->field)) * sizeof *heights;
    if (desc->heights) {
        memmove(heights, desc->heights, size);
        return check_source(terrain, heights, error);
    }
    if (!desc->noise) {
        memset(heights, 0, size);
        return KARST_OK;
    }
    karst_noise_desc noise;
    KARST_TRY(karst_noise_read(&noise, desc->noise, karst_grid_of(&terrain->info), error));
    return karst_noise_fill(&noise, &terrain->info, heights, workers, error);
}

/** Keeps those of erosion's maps that the rules read. */
static karst_status erode(karst_terrain *terrain, const karst_erosion_desc *erosion, float *heights,
                          karst_error *error) {
    karst_rules *rules = &terrain->rules;
    const size_t count = region_area(field_samples(&terrain->field));
    rules->flow = rules->needs[MEASURE_FLOW] ? karst_arena_allocate(&terrain->arena, count, 1) : NULL;
    rules->sediment = rules->needs[MEASURE_SEDIMENT] ? karst_arena_allocate(&terrain->arena, count, 1) : NULL;
    if ((rules->needs[MEASURE_FLOW] && !rules->flow) || (rules->needs[MEASURE_SEDIMENT] && !rules->sediment)) {
        return KARST_FAIL_MEMORY(error);
    }
    return karst_erode(erosion, karst_grid_of(&terrain->info), &terrain->host, heights, rules->flow, rules->sediment,
                       error);
}

karst_status karst_terrain_make_source(karst_terrain *terrain, const karst_terrain_desc *desc, float *heights,
                                       karst_workers *workers, karst_error *error) {
    KARST_TRY(make_source(terrain, desc, heights, workers, error));
    return desc->erosion ? erode(terrain, desc->erosion, heights, error) : KARST_OK;
}

static karst_status build_heights(karst_terrain *terrain, const karst_terrain_desc *desc, karst_workers *workers,
                                  karst_error *error) {
    if (desc->heights && !desc->erosion) {
        return tile_heights(terrain, desc->heights, workers, error);
    }
    float *heights = karst_allocate(&terrain->host, region_area(field_samples(&terrain->field)), sizeof *heights);
    if (!heights) {
        return KARST_FAIL_MEMORY(error);
    }
    karst_status status = karst_terrain_make_source(terrain, desc, heights, workers, error);
    if (status == KARST_OK) {
        status = tile_heights(terrain, heights, workers, error);
    }
    karst_release(&terrain->host, heights);
    return status;
}

bool karst_image_cuts_hole(const karst_image *image, const karst_field *field, int32_t x, int32_t z) {
    return karst_image_value(image, (uint32_t)((x + 0.5) / field->cells_x * image->width),
                             (uint32_t)((z + 0.5) / field->cells_z * image->height), 0) > 0.5;
}

static bool cut_holes(karst_terrain *terrain, const karst_image *image) {
    karst_field *field = &terrain->field;
    for (int32_t z = 0; z < field->cells_z; z++) {
        for (int32_t x = 0; x < field->cells_x; x++) {
            if (karst_image_cuts_hole(image, field, x, z)) {
                if (!karst_field_reserve_holes(field, &terrain->host, (karst_region){x, z, 1, 1})) {
                    return false;
                }
                terrain->info.hole_count += (uint64_t)karst_field_set_hole(field, x, z, true);
            }
        }
    }
    return true;
}

typedef struct weighing_job {
    karst_terrain *terrain;
    const karst_image *control_maps;
} weighing_job;

static bool weigh_tile(void *job, uint32_t index) {
    const weighing_job *weighing = job;
    karst_terrain *terrain = weighing->terrain;
    const karst_region texels = karst_weights_tile_region(&terrain->weights, index);
    if (!karst_weights_reserve(&terrain->weights, &terrain->host, texels)) {
        return false;
    }
    if (weighing->control_maps) {
        karst_weights_import(&terrain->weights, texels, weighing->control_maps);
    } else {
        karst_rules_apply(terrain, texels);
    }
    return true;
}

static karst_status build(karst_terrain *terrain, const karst_terrain_desc *desc, karst_workers *workers,
                          karst_error *error) {
    const karst_terrain_info *info = &terrain->info;
    KARST_TRY(karst_rules_compile(&terrain->rules, desc, &terrain->arena, error));
    if (!karst_weights_init(&terrain->weights, &terrain->host, info) ||
        !karst_field_init(&terrain->field, &terrain->host, info->samples_x - 1, info->samples_z - 1)) {
        return KARST_FAIL_MEMORY(error);
    }
    KARST_TRY(build_heights(terrain, desc, workers, error));
    if (desc->holes && !cut_holes(terrain, desc->holes)) {
        return KARST_FAIL_MEMORY(error);
    }
    KARST_TRY(karst_stages_build(terrain, desc, workers, error));
    weighing_job job = {terrain, desc->control_map_count > 0 ? desc->control_maps : NULL};
    karst_table *table = &terrain->weights.tiles;
    if (desc->rule_count > 0 || desc->control_map_count > 0) {
        if (!karst_table_reserve(table, &terrain->host, 0, table->depth)) {
            return KARST_FAIL_MEMORY(error);
        }
        const uint32_t tiles = (uint32_t)(table->width * table->depth);
        KARST_TRY(karst_workers_run(workers, "layer weights", weigh_tile, &job, tiles, error));
    }
    return karst_stages_first_coats(terrain) ? KARST_OK : KARST_FAIL_MEMORY(error);
}

karst_status karst_terrain_create(const karst_terrain_desc *desc, karst_terrain **terrain, karst_error *error) {
    if (!desc || !terrain) {
        return KARST_FAIL_ARGUMENT(error, "karst_terrain_create needs a description, and a place for the terrain");
    }
    *terrain = NULL;
    karst_terrain_desc full;
    karst_host host;
    KARST_TRY(KARST_READ_DESC(karst_terrain_desc, &full, desc, error));
    KARST_TRY(karst_host_read(&host, full.host, error));
    KARST_TRY(karst_terrain_check(&full, KARST_MAX_SAMPLES, error));

    karst_terrain *made = karst_terrain_start(&full, &host);
    if (!made) {
        return KARST_FAIL_MEMORY(error);
    }
    karst_workers workers = {.host = &made->host};
    const karst_status status = build(made, &full, &workers, error);
    karst_workers_stop(&workers);
    if (status != KARST_OK) {
        karst_terrain_destroy(made);
        return status;
    }
    *terrain = made;
    return KARST_OK;
}
