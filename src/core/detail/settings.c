#include "core/detail/settings.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/maths.h"
#include "karst/world.h"

#define CODE_BAD_DETAIL "KST-0753"
#define CODE_IDLE_DETAIL "KST-0754"
#define FINEST_SPACING 1e-3
#define GREATEST_STRENGTH 4

KARST_DEFINE_DEFAULT(karst_detail_desc, .seed = 1, .spacing = 1, .strength = 1)

static karst_grid source_grid(const karst_terrain_desc *desc) {
    return (karst_grid){(int32_t)desc->samples_x, (int32_t)desc->samples_z, desc->width, desc->depth};
}

/** It stops counting one past the limit. The margin forgives a spacing such as 0.1, which no double holds exactly. */
static int32_t halvings_for(karst_grid source, double spacing) {
    int32_t halvings = 0;
    while (halvings <= KARST_MAX_DETAIL_HALVINGS &&
           grid_widest_spacing(source) / (1 << halvings) > spacing * (1 + 1e-9)) {
        halvings++;
    }
    return halvings;
}

static int32_t most_halvings(karst_grid source, uint32_t max_samples) {
    const int64_t cells = max_int(source.samples_x, source.samples_z) - 1;
    int32_t halvings = 0;
    while (halvings < KARST_MAX_DETAIL_HALVINGS && cells << (halvings + 1) < max_samples) {
        halvings++;
    }
    return halvings;
}

/** Rounded up to three figures, so that the number that is printed still fits. */
static double spacing_to_suggest(karst_grid source, int32_t halvings) {
    const double spacing = grid_widest_spacing(source) / (1 << halvings);
    double unit = 1e-5;
    while (spacing >= 1000 * unit) {
        unit *= 10;
    }
    return ceil(spacing / unit - 1e-7) * unit;
}

static karst_status read_settings(const karst_terrain_desc *desc, karst_detail_desc *settings, karst_error *error) {
    KARST_TRY(KARST_READ_DESC(karst_detail_desc, settings, desc->detail, error));
    if (!(settings->spacing >= FINEST_SPACING && settings->spacing <= KARST_MAX_METRES)) {
        return KARST_FAIL_VALUE(error, "/detail/spacing", CODE_BAD_DETAIL,
                                "detail's spacing must be from 0.001 to 1e9 metres");
    }
    if (!(settings->strength >= 0 && settings->strength <= GREATEST_STRENGTH)) {
        return KARST_FAIL_VALUE(error, "/detail/strength", CODE_BAD_DETAIL, "detail's strength must be from 0 to %d",
                                GREATEST_STRENGTH);
    }
    return KARST_OK;
}

karst_detail karst_detail_of(const karst_terrain_desc *desc) {
    karst_detail detail = {.source = source_grid(desc)};
    karst_detail_desc settings;
    if (desc->detail && read_settings(desc, &settings, NULL) == KARST_OK) {
        detail.halvings = min_int(halvings_for(detail.source, settings.spacing),
                                  most_halvings(detail.source, KARST_MAX_WORLD_SAMPLES));
        detail.seed = settings.seed;
        detail.strength = (float)settings.strength;
    }
    return detail;
}

karst_grid karst_terrain_desc_grid(const karst_terrain_desc *desc) {
    karst_terrain_desc full;
    if (KARST_READ_DESC(karst_terrain_desc, &full, desc, NULL) != KARST_OK) {
        return (karst_grid){0};
    }
    const karst_detail detail = karst_detail_of(&full);
    return detail.halvings > 0 ? detail_fine_grid(&detail) : detail.source;
}

karst_status karst_detail_check(const karst_terrain_desc *desc, uint32_t max_samples, karst_error *error) {
    if (!desc->detail) {
        return KARST_OK;
    }
    karst_detail_desc settings;
    KARST_TRY(read_settings(desc, &settings, error));
    const karst_grid source = source_grid(desc);
    const int32_t halvings = halvings_for(source, settings.spacing);
    const int32_t most_streamed = most_halvings(source, KARST_MAX_WORLD_SAMPLES);
    const int32_t most = most_halvings(source, max_samples);
    if (halvings <= most) {
        return KARST_OK;
    }
    karst_status status;
    if (halvings <= most_streamed) {
        status = KARST_FAIL_LIMIT(error,
                                  "a spacing of %.6g m passes the limit of %u samples a side in memory; stream the "
                                  "terrain as a world, or use a spacing of %.6g",
                                  settings.spacing, max_samples, spacing_to_suggest(source, most));
    } else {
        status = KARST_FAIL_LIMIT(error,
                                  "a spacing of %.6g m is too fine, as detail makes a grid at most %d times finer and "
                                  "%d samples a side; a spacing of %.6g fits%s",
                                  settings.spacing, 1 << KARST_MAX_DETAIL_HALVINGS, KARST_MAX_WORLD_SAMPLES,
                                  spacing_to_suggest(source, most), most < most_streamed ? " in memory" : "");
    }
    karst_error_set_pointer(error, "/detail/spacing");
    return status;
}

bool karst_detail_is_idle(const karst_terrain_desc *desc, karst_error *warning) {
    karst_detail_desc settings;
    const karst_grid source = source_grid(desc);
    if (!desc->detail || read_settings(desc, &settings, NULL) != KARST_OK ||
        halvings_for(source, settings.spacing) > 0) {
        return false;
    }
    karst_error_set(
        warning, KARST_OK, CODE_IDLE_DETAIL,
        "detail does nothing, as the source's samples are %.6g m apart already; give it a spacing below that",
        grid_widest_spacing(source));
    karst_error_set_pointer(warning, "/detail/spacing");
    return true;
}
