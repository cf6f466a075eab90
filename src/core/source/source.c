#include "core/source/source.h"

#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/detail/refine.h"
#include "core/drainage/watershed.h"
#include "core/erosion/erode.h"
#include "core/erosion/simulate.h"
#include "core/noise/grid.h"
#include "core/source/input.h"

#include <math.h>

/** In the cache, each part of a result has its own number, and the summary the next. */
enum { SUMMARY_NUMBER = ERODED_PARTS };

struct karst_source {
    source_input input;
    bool is_eroded;
    karst_erosion_desc erosion;
    uint64_t lakes_hash; /**< Of what decides the lakes that erosion spares; 0 for none. */
    karst_eroded eroded;
    karst_detail detail;
};

static source_digest erosion_key(const karst_source *source) {
    const karst_erosion_desc *erosion = &source->erosion;
    const double settings[] = {KARST_EROSION_VERSION, erosion->seed,       erosion->scale,     erosion->hydraulic,
                               erosion->gullies,      erosion->deposition, erosion->thermal,   erosion->talus,
                               erosion->crags,        erosion->strata,     erosion->base_level};
    source_digest key = digest_start(DIGEST_EROSION);
    digest_join(&key, source->input.key);
    karst_digest_doubles(&key, settings, sizeof settings / sizeof *settings);
    if (source->lakes_hash != 0) {
        digest_word(&key, source->lakes_hash);
    }
    return key;
}

static bool wants_part(karst_source_options options, int part) {
    return part == ERODED_FLOW ? options.flow : part != ERODED_SEDIMENT || options.sediment;
}

static void release_erosion(karst_source *source) {
    for (int part = 0; part < ERODED_PARTS; part++) {
        karst_eroded_release(&source->eroded, (eroded_part)part, source->input.host);
    }
    source->eroded.summary = (eroded_summary){0};
}

/** False, with nothing held, unless the cache has every part that is wanted, and they are sound. */
static bool recall_erosion(karst_source *source, karst_source_options options) {
    const karst_host *host = source->input.host;
    const source_digest key = erosion_key(source);
    karst_eroded *eroded = &source->eroded;
    bool found = karst_source_recall(host, key, SUMMARY_NUMBER, &eroded->summary, sizeof eroded->summary);
    for (int part = 0; found && part < ERODED_PARTS; part++) {
        const size_t size = (size_t)eroded->summary.sizes[part];
        if (size > 0 && wants_part(options, part)) {
            eroded->parts[part] = karst_allocate(host, size, 1);
            found = eroded->parts[part] && karst_source_recall(host, key, (uint32_t)part, eroded->parts[part], size);
        }
    }
    found = found && karst_eroded_is_sound(eroded);
    if (!found) {
        release_erosion(source);
    }
    return found;
}

/** Stores every part, so that a later source may want other maps, and then frees those that this one does not. */
static void store_erosion(karst_source *source, karst_source_options options) {
    const karst_host *host = source->input.host;
    const source_digest key = erosion_key(source);
    karst_eroded *eroded = &source->eroded;
    for (int part = 0; part < ERODED_PARTS; part++) {
        karst_source_store(host, key, (uint32_t)part, eroded->parts[part], (size_t)eroded->summary.sizes[part]);
        if (!wants_part(options, part)) {
            karst_eroded_release(eroded, (eroded_part)part, host);
        }
    }
    karst_source_store(host, key, SUMMARY_NUMBER, &eroded->summary, sizeof eroded->summary);
}

static karst_status erode(karst_source *source, const karst_terrain_desc *desc, karst_source_options options,
                          karst_workers *workers, karst_error *error) {
    source_input *input = &source->input;
    source->eroded.terrain = input->grid;
    karst_water_desc water;
    KARST_TRY(karst_water_read(&water, desc->water, desc->width, desc->depth, error));
    const uint64_t lakes_hash = karst_water_hash_lakes(&water, true);
    source->lakes_hash = lakes_hash != 0 ? HASH_NUMBERS(lakes_hash, desc->sea_level) : 0;
    if (recall_erosion(source, options)) {
        return KARST_OK;
    }
    const float *overview;
    KARST_TRY(karst_source_input_hold_overview(input, &overview, workers, error));
    karst_workers_stop(workers); // The simulation starts threads of its own.
    const karst_region samples = grid_level_samples(input->grid, input->overview_level);
    const karst_grid grid = {samples.width, samples.depth, input->grid.width, input->grid.depth};
    const karst_relief relief = {grid.samples_x,
                                 grid.samples_z,
                                 {-grid.width / 2, -grid.depth / 2},
                                 {grid.width / (grid.samples_x - 1), grid.depth / (grid.samples_z - 1)},
                                 overview};
    float *lakes = NULL;
    KARST_TRY(lakes_hash != 0 ? karst_lake_distances(relief, water, desc->sea_level, input->host, &lakes, error)
                              : KARST_OK);
    const karst_status status =
        karst_simulate_erosion(&source->erosion, grid, overview, lakes, &source->eroded, input->host, error);
    karst_release(input->host, lakes);
    KARST_TRY(status);
    store_erosion(source, options);
    return KARST_OK;
}

/** False when erosion's own grid has every height. */
static bool reads_input(const karst_source *source) {
    return !source->is_eroded || eroded_adds_change(&source->eroded);
}

static karst_status build(karst_source *source, const karst_terrain_desc *desc, karst_source_options options,
                          karst_workers *workers, karst_error *error) {
    KARST_TRY(karst_source_input_open(&source->input, desc, workers->host, error));
    source->detail = karst_detail_of(desc);
    source->is_eroded = desc->erosion != NULL;
    // Given heights are hashed now, which is far quicker than hashing the finer ground later.
    if (!source->input.has_key && (source->is_eroded || source->detail.halvings > 0)) {
        const float *overview;
        KARST_TRY(karst_source_input_hold_overview(&source->input, &overview, workers, error));
    }
    if (source->is_eroded) {
        KARST_TRY(karst_erosion_read(&source->erosion, desc->erosion, error));
        KARST_TRY(erode(source, desc, options, workers, error));
    }
    if (reads_input(source)) {
        return karst_source_input_prepare(&source->input, options, workers, error);
    }
    karst_source_input_drop(&source->input);
    return KARST_OK;
}

karst_status karst_source_open(const karst_terrain_desc *desc, karst_source_options options, const karst_host *host,
                               karst_source **source, karst_error *error) {
    *source = karst_allocate_zeroed(host, 1, sizeof **source);
    if (!*source) {
        return KARST_FAIL_MEMORY(error);
    }
    karst_workers workers = {.host = host};
    const karst_status status = build(*source, desc, options, &workers, error);
    karst_workers_stop(&workers);
    return status;
}

void karst_source_close(karst_source *source) {
    if (source) {
        karst_source_input_drop(&source->input);
        release_erosion(source);
        karst_release(source->input.host, source);
    }
}

/** Levels count from the grid that detail starts from. */
static karst_status read_coarse(const karst_source *source, int32_t level, karst_region samples, float *heights,
                                karst_error *error) {
    if (reads_input(source)) {
        KARST_TRY(karst_source_input_read(&source->input, level, samples, heights, error));
    }
    if (source->is_eroded) {
        karst_eroded_read(&source->eroded, level, samples, heights);
    }
    return KARST_OK;
}

static karst_status read_for_detail(const void *source, karst_region samples, float *heights, karst_error *error) {
    return read_coarse(source, 0, samples, heights, error);
}

karst_status karst_source_read(const karst_source *source, int32_t level, karst_region samples, float *heights,
                               karst_error *error) {
    const karst_detail *detail = &source->detail;
    return level >= detail->halvings ? read_coarse(source, level - detail->halvings, samples, heights, error)
                                     : karst_detail_refine(detail, read_for_detail, source, level, samples, heights,
                                                           source->input.host, error);
}

void karst_source_read_maps(const karst_source *source, int32_t level, karst_region samples, uint8_t *flow,
                            uint8_t *sediment) {
    const karst_grid grid = detail_fine_grid(&source->detail);
    if (flow) {
        karst_eroded_read_map(&source->eroded, ERODED_FLOW, grid, level, samples, flow);
    }
    if (sediment) {
        karst_eroded_read_map(&source->eroded, ERODED_SEDIMENT, grid, level, samples, sediment);
    }
}

void karst_source_drop_heights(karst_source *source) {
    karst_source_input_drop(&source->input);
    karst_eroded_release(&source->eroded, ERODED_AFTER, source->input.host);
    karst_eroded_release(&source->eroded, ERODED_BEFORE, source->input.host);
}

bool karst_source_hash(const karst_source *source, uint64_t *hash) {
    const karst_detail *detail = &source->detail;
    if (!source->is_eroded && detail->halvings == 0 && input_is_given(&source->input)) {
        return false;
    }
    source_digest key = source->is_eroded ? erosion_key(source) : source->input.key;
    if (detail->halvings > 0) {
        const double settings[] = {detail->halvings, detail->seed, detail->strength};
        karst_digest_doubles(&key, settings, sizeof settings / sizeof *settings);
    }
    *hash = key.lanes[0] ^ key.lanes[1];
    return true;
}

static double coarse_ceiling(const karst_source *source) {
    const eroded_summary *summary = &source->eroded.summary;
    if (!source->is_eroded || !reads_input(source)) {
        return source->is_eroded ? summary->highest : source->input.ceiling;
    }
    const double before = source->input.overview_level == 0 ? summary->highest : source->input.ceiling;
    // A sum that is rounded to a float cannot pass the float that its bound is rounded to.
    return (float)(before + summary->rise);
}

double karst_source_ceiling(const karst_source *source) {
    return (float)(coarse_ceiling(source) + 1.001 * detail_greatest_leeway(&source->detail));
}

size_t karst_source_memory(const karst_source *source) {
    size_t size = sizeof *source + source->input.owned_size;
    for (int part = 0; part < ERODED_PARTS; part++) {
        size += source->eroded.parts[part] ? (size_t)source->eroded.summary.sizes[part] : 0;
    }
    return size;
}
