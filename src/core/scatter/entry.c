/** Entries: their defaults, their checks, and the grid that each one is placed on. */
#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/pixels.h"
#include "core/scatter/scatter.h"

#include <string.h>

KARST_DEFINE_DEFAULT(karst_scatter_entry, .seed = 1, .density = 0.5, .slope = {0, 35}, .height = {-INFINITY, INFINITY},
                     .water_depth = {-INFINITY, 0}, .water_distance = {-INFINITY, INFINITY}, .layer_threshold = 0.5,
                     .scale = {0.8, 1.2}, .random_yaw = true, .draw_distance = INFINITY, .tint = {1, 1, 1},
                     .color_variation = 1, .wind.strength = -1, .cast_shadows = true)
KARST_DEFINE_DEFAULT(karst_scatter_desc, .sea_level = -INFINITY)

/** Plots are counted in 32 bits, and a table of held tiles must stay small on a terrain that is a thin strip. */
#define MOST_TILES_A_SIDE 6e7
#define MOST_HELD_TILES 2e6
#define MOST_UNDER_A_FOOTPRINT 10000

/** What suits the built-in models that lie on the ground. Those with a draw distance are ground cover. */
static const struct {
    const char *mesh;
    double draw_distance;
    bool casts_shadows;
} LOW_MODELS[] = {{"grass", 70, false}, {"flowers", 60, false},   {"fern", 90, false},
                  {"stones", 90, true}, {"rock", INFINITY, true}, {"log", INFINITY, true}};

void karst_scatter_entry_use_mesh(karst_scatter_entry *entry, const char *mesh) {
    entry->mesh = mesh;
    if (!karst_model_is_built_in(mesh)) {
        return;
    }
    size_t low = 0;
    while (low < sizeof LOW_MODELS / sizeof *LOW_MODELS && strcmp(mesh, LOW_MODELS[low].mesh) != 0) {
        low++;
    }
    entry->align_to_normal = low < sizeof LOW_MODELS / sizeof *LOW_MODELS;
    entry->cast_shadows = !entry->align_to_normal || LOW_MODELS[low].casts_shadows;
    entry->draw_distance = entry->align_to_normal ? LOW_MODELS[low].draw_distance : INFINITY;
    entry->on_demand = entry->regrows = isfinite(entry->draw_distance);
}

/** The most that fit a square metre, less a step for rounding. */
static double room_for(double spacing) {
    const double plot = spacing * PLOT_STEPS / (PLOT_STEPS - 1);
    return spacing > 0 ? 1 / (plot * plot) : INFINITY;
}

static double tile_size_of(const karst_scatter_entry *entry) {
    const double candidates = min_double(entry->density * (1 + entry->clumping), room_for(entry->spacing));
    return TILE_PLOTS / sqrt(max_double(candidates, 1e-30));
}

void karst_entry_plan(karst_prepared_entry *prepared, const karst_terrain_info *terrain) {
    karst_scatter_entry *entry = &prepared->entry;
    entry->name = karst_entry_name(entry);
    prepared->info = (karst_scatter_info){.entry = entry, .tile_size = tile_size_of(entry)};
    if (entry->density > 0) {
        prepared->clumping = clamp_double(room_for(entry->spacing) / entry->density - 1, 0, entry->clumping);
        entry->clump_size = entry->clump_size > 0 ? entry->clump_size : 8 / sqrt(entry->density);
        const double margin = (double)KARST_TILE_MARGIN / KARST_TILE_STEPS;
        const int32_t east = (int32_t)ceil(terrain->width / 2 / prepared->info.tile_size + margin);
        const int32_t north = (int32_t)ceil(terrain->depth / 2 / prepared->info.tile_size + margin);
        prepared->info.tiles = region_between(-east, -north, east, north);
    }
}

static karst_status blame(karst_status status, uint32_t index, const char *key, karst_error *error) {
    if (status != KARST_OK) {
        karst_error_set_pointer(error, "/scatter/%u/%s", index, key);
    }
    return status;
}

static karst_status check_numbers(const karst_scatter_entry *entry, uint32_t index, karst_error *error) {
    const karst_bounded limits[] = {
        {"density", entry->density, 0, INFINITY},
        {"slope/0", entry->slope.low, -INFINITY, 90},
        {"slope/1", entry->slope.high, entry->slope.low, INFINITY},
        {"height/0", entry->height.low, -INFINITY, INFINITY},
        {"height/1", entry->height.high, entry->height.low, INFINITY},
        {"waterDepth/1", entry->water_depth.high, entry->water_depth.low, INFINITY},
        {"waterDistance/1", entry->water_distance.high, entry->water_distance.low, INFINITY},
        {"layerThreshold", entry->layer_threshold, 0, 1},
        {"clumping", entry->clumping, 0, 1},
        {"clumpSize", entry->clump_size, 0, KARST_MAX_METRES},
        {"spacing", entry->spacing, 0, KARST_MAX_METRES},
        {"footprint", entry->footprint, 0, KARST_MAX_METRES},
        {"collider", entry->collider, KARST_COLLIDER_AUTOMATIC, KARST_COLLIDER_MESH},
        {"scale/0", entry->scale.low, 1e-6, 1e6},
        {"scale/1", entry->scale.high, entry->scale.low, 1e6},
        {"lodDistance", entry->lod_distance, 0, KARST_MAX_METRES},
        {"drawDistance", entry->draw_distance, 0, INFINITY},
        {"material/tint/0", entry->tint[0], 0, 2},
        {"material/tint/1", entry->tint[1], 0, 2},
        {"material/tint/2", entry->tint[2], 0, 2},
        {"material/variation", entry->color_variation, 0, 4},
        {"material/alphaCutoff", entry->alpha_cutoff, 0, 1},
        {"material/wind/strength", entry->wind.strength, -1, 100},
        {"material/wind/frequency", entry->wind.frequency, 0, 100},
        {"material/wind/height", entry->wind.height, 0, KARST_MAX_METRES}};
    const karst_bounded *bad = FIRST_OUT_OF_RANGE(limits);
    if (bad) {
        return blame(KARST_FAIL(error, KARST_INVALID, KARST_CODE_SCATTER, "is %g; it must be from %.10g to %.10g",
                                bad->value, bad->low, bad->high),
                     index, bad->name, error);
    }
    return KARST_OK;
}

static karst_status check_layers(const karst_scatter_entry *entry, uint32_t layer_count, karst_error *error) {
    if (entry->layer_count > 0 && !entry->layers) {
        return KARST_FAIL_ARGUMENT(error, "the entry counts %u layers, but lists none", entry->layer_count);
    }
    for (uint32_t i = 0; i < entry->layer_count; i++) {
        if (entry->layers[i] >= layer_count) {
            return KARST_FAIL(error, KARST_INVALID, "IGX-1611", "there is no layer %u; the terrain has %u",
                              entry->layers[i], layer_count);
        }
    }
    return KARST_OK;
}

/** `held` counts the instances of the entries so far. */
static karst_status check_count(const karst_scatter_entry *entry, const karst_terrain_info *terrain, double *held,
                                karst_error *error) {
    const double density = min_double(entry->density, room_for(entry->spacing));
    const double count = density * terrain->width * terrain->depth;
    if (entry->on_demand && density > KARST_MAX_ON_DEMAND_DENSITY) {
        return KARST_FAIL_LIMIT(error,
                                "%g a square metre would give %.0f instances, and the limit is %d a square metre",
                                density, count, KARST_MAX_ON_DEMAND_DENSITY);
    }
    *held += entry->on_demand ? 0 : count;
    if (*held > KARST_MAX_INSTANCES) {
        return KARST_FAIL_LIMIT(error,
                                "%g a square metre would give %.0f instances, and the limit for all entries is %d "
                                "(50 million); lower the density, or set \"onDemand\"",
                                density, count, KARST_MAX_INSTANCES);
    }
    const double columns = terrain->width / tile_size_of(entry) + 3;
    const double rows = terrain->depth / tile_size_of(entry) + 3;
    if (max_double(columns, rows) > MOST_TILES_A_SIDE || (!entry->on_demand && columns * rows > MOST_HELD_TILES)) {
        return KARST_FAIL_LIMIT(error, "%g a square metre would give %.0f instances, in rows too long; lower it",
                                density, count);
    }
    return KARST_OK;
}

static karst_status check_by_hand(const karst_scatter_entry *entry, const karst_terrain_info *terrain, uint32_t index,
                                  karst_error *error) {
    if (entry->placed_count > 0 && !entry->placed) {
        return blame(KARST_FAIL_ARGUMENT(error, "the entry counts %u instances, but lists none", entry->placed_count),
                     index, "place", error);
    }
    for (uint32_t i = 0; i < entry->placed_count; i++) {
        const karst_status status = karst_instance_read(terrain, entry->placed, i, &(karst_instance_record){0}, error);
        if (status != KARST_OK) {
            karst_error_set_pointer(error, "/scatter/%u/place/%u", index, i);
            return status;
        }
    }
    return KARST_OK;
}

/** Each instance looks at the plots of other entries under its footprint, and under theirs. */
static karst_status check_footprints(const karst_scatter_desc *desc, karst_error *error) {
    double densest = 0, widest = 0;
    uint32_t widest_index = 0, count = 0;
    for (uint32_t i = 0; i < desc->entry_count; i++) {
        karst_scatter_entry entry;
        KARST_TRY(KARST_READ_DESC_AT(karst_scatter_entry, &entry, desc->entries, i, error));
        const double radius = entry.density > 0 ? entry.footprint * entry.scale.high : 0;
        count += radius > 0;
        densest = radius > 0 && !karst_is_ground_cover(&entry) ? max_double(densest, entry.density) : densest;
        widest_index = radius > widest ? i : widest_index;
        widest = max_double(widest, radius);
    }
    const double covered = KARST_PI * widest * widest * densest;
    return blame(
        count > 1 && covered > MOST_UNDER_A_FOOTPRINT
            ? KARST_FAIL_LIMIT(error,
                               "at its largest scale it would cover %.0f other instances, and the limit is %d; "
                               "make it smaller, or 0",
                               covered, MOST_UNDER_A_FOOTPRINT)
            : KARST_OK,
        widest_index, "footprint", error);
}

karst_status karst_scatter_check(const karst_scatter_desc *desc, const karst_terrain_info *terrain,
                                 karst_error *error) {
    if (desc->entry_count > KARST_MAX_SCATTER_ENTRIES) {
        return KARST_FAIL_LIMIT(error, "there are %u scatter entries, and the limit is %d", desc->entry_count,
                                KARST_MAX_SCATTER_ENTRIES);
    }
    if ((desc->entry_count > 0 && !desc->entries) || isnan(desc->sea_level)) {
        return KARST_FAIL_ARGUMENT(error,
                                   "a scatter needs the entries that it counts, and a sea level that is not NaN");
    }
    double held = 0;
    for (uint32_t i = 0; i < desc->entry_count; i++) {
        karst_scatter_entry entry;
        KARST_TRY(KARST_READ_DESC_AT(karst_scatter_entry, &entry, desc->entries, i, error));
        entry.on_demand |= terrain->streamed;
        KARST_TRY(check_numbers(&entry, i, error));
        KARST_TRY(blame(check_layers(&entry, terrain->layer_count, error), i, "layers", error));
        KARST_TRY(blame(check_count(&entry, terrain, &held, error), i, "density", error));
        KARST_TRY(check_by_hand(&entry, terrain, i, error));
        if (entry.density_map && !karst_image_is_usable(entry.density_map)) {
            return blame(KARST_FAIL_ARGUMENT(error, "the image has no pixels"), i, "densityMap", error);
        }
        if (entry.albedo && entry.albedo->pixels && !karst_image_is_usable(entry.albedo)) {
            return blame(KARST_FAIL_ARGUMENT(error, "the image has no size, or an unknown layout"), i,
                         "material/albedo", error);
        }
    }
    return check_footprints(desc, error);
}
