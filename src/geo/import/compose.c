/** The text of the document, with layers, rules and scatter fitted to the ground. */
#include "core/base/host.h"
#include "core/base/maths.h"
#include "core/detail/settings.h"
#include "geo/import/job.h"
#include "karst/world.h"

#include <jansson.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

enum { PROBED_SIDE = 128, MOST_PROBES = PROBED_SIDE * PROBED_SIDE };

/** Ground that rises less than this above its valleys, or stays lower than this, has no snow. */
static const double ALPINE_RELIEF = 900, ALPINE_HEIGHT = 1800;
static const double WHOLLY_WOODED_AREA = 4e8; /**< Square metres. */

typedef struct ground_fit {
    double meadow_top, snow_line; /**< Metres. */
    double cliff_slope;           /**< Degrees. */
    bool has_sea, has_snow;
} ground_fit;

typedef struct ground_sample {
    float *heights, *slopes; /**< Of the land, in ascending order. */
    size_t count;
} ground_sample;

static double quantile(const float *sorted, size_t count, double share) {
    return count ? sorted[(size_t)(share * (double)(count - 1))] : 0;
}

karst_status karst_import_probe(import_job *job, const height_grid *rows, int32_t top, int32_t height) {
    job->probes = job->probes ? job->probes : karst_arena_allocate(&job->arena, MOST_PROBES, sizeof *job->probes);
    if (!job->probes) {
        return KARST_FAIL_MEMORY(job->error);
    }
    const int32_t stride = divide_up(height, PROBED_SIDE);
    for (int32_t y = divide_up(top, stride) * stride - top; y < rows->height && rows->height > 1; y += stride) {
        const float *row = grid_row(rows, min_int(y, rows->height - 2)), *below = row + rows->width;
        for (int32_t x = 0; x + 1 < rows->width && top + y + 1 < height; x += divide_up(rows->width, PROBED_SIDE)) {
            const ground_probe probe = {row[x], row[x + 1] - row[x], below[x] - row[x]};
            job->probes[job->probe_count] = probe;
            job->probe_count += isnan(probe.east + probe.south) ? 0 : 1;
        }
    }
    return KARST_OK;
}

static void sample_land(const import_job *job, double lowest, ground_sample *sample) {
    const karst_import_result *result = &job->result;
    const double spacing_x = result->width / (result->samples_x - 1),
                 spacing_z = result->depth / (result->samples_z - 1);
    // The probes of a large mosaic were taken before its heights were measured.
    const double scale = job->is_large ? job->height_scale : 1, offset = job->is_large ? job->height_offset : 0;
    for (const ground_probe *probe = job->probes; probe < job->probes + job->probe_count; probe++) {
        const double east = probe->east * scale / spacing_x, south = probe->south * scale / spacing_z;
        const double height = probe->height * scale + offset;
        if (height > lowest) {
            sample->heights[sample->count] = (float)height;
            sample->slopes[sample->count++] = (float)first_quadrant_degrees(sqrt(east * east + south * south), 1);
        }
    }
    qsort(sample->heights, sample->count, sizeof(float), compare_floats);
    qsort(sample->slopes, sample->count, sizeof(float), compare_floats);
}

static ground_fit fit_ground(const import_job *job, ground_sample *land) {
    // Only a file that knows its place has its zero at sea level.
    const karst_range heights = job->result.heights;
    const bool is_on_earth = import_is_on_globe(job) || import_is_encoded(job);
    ground_fit fit = {.has_sea = is_on_earth && heights.low <= 0 && heights.high > 0};
    sample_land(job, fit.has_sea ? 0 : -INFINITY, land);
    const double valleys = quantile(land->heights, land->count, 0.05);
    fit.has_snow = heights.high - valleys > ALPINE_RELIEF && heights.high > ALPINE_HEIGHT;
    fit.snow_line = max_double(quantile(land->heights, land->count, 0.92), mix(valleys, heights.high, 0.62));
    fit.meadow_top = min_double(quantile(land->heights, land->count, 0.6), mix(valleys, fit.snow_line, 0.7));
    // Coarse samples flatten every slope, so the steepest tenth is rock whatever its angle. Detail has true slopes.
    fit.cliff_slope =
        clamp_double(floor(quantile(land->slopes, land->count, 0.88)), job->desc.detail > 0 ? 40 : 14, 42);
    return fit;
}

/** Fails when it is not UTF-8. */
static bool put_string(FILE *text, const char *before, const char *string) {
    json_t *value = json_string(string);
    fputs(before, text);
    const bool is_written = value && json_dumpf(value, text, JSON_ENCODE_ANY) == 0;
    json_decref(value);
    return is_written;
}

static bool put_ground(FILE *text, const import_job *job) {
    const karst_import_result *result = &job->result;
    fprintf(text, "{\n  \"format\": \"karst.terrain\",\n  \"formatVersion\": 2,\n");
    fprintf(text, "  \"size\": { \"width\": %.12g, \"depth\": %.12g, \"height\": %.9g },\n", result->width,
            result->depth, min_double(result->heights.high - result->heights.low, KARST_MAX_METRES));
    fprintf(text, "  \"resolution\": [%d, %d],\n", result->samples_x, result->samples_z);
    bool is_written = put_string(text, "  \"heightmap\": { \"source\": ", job->heights_name);
    fputs(" },\n", text);
    if (job->desc.detail > 0) {
        fprintf(text, "  \"detail\": { \"spacing\": %.9g },\n", job->desc.detail);
    }
    if (job->desc.holes && job->missing) {
        is_written &= put_string(text, "  \"holes\": { \"source\": ", job->holes_name);
        fputs(" },\n", text);
    }
    if (job->placement.is_known) {
        const karst_georeference *place = &job->georeference;
        fprintf(text, "  \"georeference\": {\n    \"west\": %.15g, \"south\": %.15g, \"east\": %.15g, \"north\": %.15g",
                place->west, place->south, place->east, place->north);
        if (place->crs && place->crs[0]) {
            is_written &= put_string(text, ",\n    \"crs\": ", place->crs);
        }
        fputs("\n  },\n", text);
    }
    return is_written;
}

/** Seen from near, snow would look painted onto turf, so a belt of bare stones lies between them. */
static bool has_scree(const import_job *job, const ground_fit *fit) {
    return fit->has_snow && job->desc.textures;
}

static void put_layers(FILE *text, const import_job *job, const ground_fit *fit) {
    const struct {
        const char *name, *color, *more;
        bool is_used;
    } layers[] = {
        {"grass", "0.33, 0.42, 0.2", " \"tiling\": 2, \"relief\": 0.06,", true},
        {"heath", "0.42, 0.4, 0.27", " \"tiling\": 3, \"relief\": 0.14,", true},
        {"rock", "0.45, 0.43, 0.4", " \"tiling\": 10, \"relief\": 1, \"triplanar\": true,", true},
        {"snow", "0.93, 0.94, 0.96", " \"tiling\": 4, \"relief\": 0.12,", fit->has_snow},
        {"sand", "0.76, 0.7, 0.53", " \"tiling\": 2.5, \"relief\": 0.04,", fit->has_sea},
        {"scree", NULL, " \"tiling\": 2.2, \"relief\": 0.08, \"variation\": 0.7,", has_scree(job, fit)},
    };
    fputs("  \"layers\": [", text);
    for (size_t i = 0; i < sizeof layers / sizeof layers[0]; i++) {
        const char *name = layers[i].name;
        if (!layers[i].is_used) {
            continue;
        }
        fprintf(text, "%s\n    { \"name\": \"%s\",", i ? "," : "", name);
        if (job->desc.textures) {
            fprintf(text,
                    "%s\n      \"albedo\": \"textures/%s_albedo.jpg\", \"normal\": \"textures/%s_normal.jpg\",\n"
                    "      \"height\": \"textures/%s_height.jpg\" }",
                    layers[i].more, name, name, name);
        } else {
            fprintf(text, " \"color\": [%s] }", layers[i].color);
        }
    }
    fputs(job->desc.textures ? "\n  ],\n  \"material\": { \"heightBlend\": 0.9 },\n" : "\n  ],\n", text);
}

/** The `height` key of a rule or a scatter entry, after a comma. */
static void put_heights(FILE *text, double low, double high) {
    char ends[2][32] = {"null", "null"};
    for (int i = 0; i < 2; i++) {
        if (isfinite(i ? high : low)) {
            snprintf(ends[i], sizeof ends[i], "%.*g", fabs(i ? high : low) < 99999 ? 5 : 10, i ? high : low);
        }
    }
    fprintf(text, ", \"height\": [%s, %s]", ends[0], ends[1]);
}

/** `noise` is the text of the keys that make its edges ragged. */
static void put_rule(FILE *text, const char *layer, double low, double high, double feather, double steepest,
                     const char *noise) {
    fprintf(text, "    { \"layer\": \"%s\"", layer);
    put_heights(text, low, high);
    fprintf(text, ", \"slope\": [null, %.0f], \"feather\": { \"height\": %.*g }, %s },\n", steepest,
            feather < 99 ? 2 : 9, feather < 99 ? feather : floor(feather), noise);
}

static void put_rules(FILE *text, const import_job *job, const ground_fit *fit) {
    const double lowest = fit->has_sea ? 0 : job->result.heights.low, relief = job->result.heights.high - lowest;
    const double shore = fit->has_sea ? min_double(3, fit->meadow_top / 2) : -INFINITY;
    const double snow_line = fit->has_snow ? fit->snow_line : INFINITY;
    const char *const ragged = "\"noise\": 1", *const wandering = "\"noise\": 3, \"noiseScale\": 100";
    fputs("  \"splatRules\": [\n", text);
    if (fit->has_sea) {
        put_rule(text, "sand", -INFINITY, shore, relief / 500, fit->cliff_slope, ragged);
    }
    put_rule(text, "grass", shore, fit->meadow_top, relief / 12, fit->cliff_slope, ragged);
    const double turf_line = has_scree(job, fit) ? mix(fit->meadow_top, snow_line, 0.75) : snow_line;
    put_rule(text, "heath", fit->meadow_top, turf_line, relief / 80, fit->cliff_slope, wandering);
    if (has_scree(job, fit)) {
        put_rule(text, "scree", turf_line, snow_line, relief / 80, fit->cliff_slope, wandering);
    }
    if (fit->has_snow) {
        put_rule(text, "snow", snow_line, INFINITY, relief / 80, fit->cliff_slope + 5, wandering);
    }
    fprintf(text, "    { \"layer\": \"rock\", \"slope\": [%.0f, null], \"noise\": 0.5 }\n  ]", fit->cliff_slope);
    fputs(fit->has_sea ? ",\n  \"environment\": { \"sea\": { \"level\": 0 } }\n}\n" : "\n}\n", text);
}

/** Pines up to the tree line, broadleaf woods low down, and ground cover. All are placed on demand, so any size of land
 * will do. */
static void put_scatter(FILE *text, const import_job *job, const ground_fit *fit) {
    const double low = job->result.heights.low;
    const double tree_line = fit->has_snow ? mix(fit->meadow_top, fit->snow_line, 0.2) : INFINITY;
    const double oak_line = mix(fit->has_sea ? 0 : low, fit->meadow_top, fit->has_snow ? 0.45 : 0.8);
    // Trees are drawn at any distance while the land holds only a few million.
    const double far = job->result.width * job->result.depth > WHOLLY_WOODED_AREA ? 9000 : INFINITY;
    const char *const turf = "\"grass\", \"heath\"";
    const char *const stony = has_scree(job, fit) ? "\"heath\", \"rock\", \"scree\"" : "\"heath\", \"rock\"";
    const struct {
        const char *mesh, *layers;
        double density, smallest, largest, clump_size, draw_distance;
        karst_range heights;
    } entries[] = {
        {"pine", turf, 0.008, 0.7, 1.4, 350, far, {min_double(mix(low, oak_line, 0.7), tree_line), tree_line}},
        {"broadleaf", "\"grass\"", 0.004, 0.7, 1.3, 220, far, {-INFINITY, oak_line}},
        {"bush", turf, 0.006, 0.3, 1.1, 30, 450, {-INFINITY, INFINITY}},
        {"rock", stony, 0.005, 0.3, 1.9, 40, 600, {-INFINITY, INFINITY}},
        {"log", "\"grass\"", 0.001, 0.3, 1.2, 350, 200, {-INFINITY, tree_line}},
        {"stones", stony, 0.1, 0.6, 2, 12, INFINITY, {-INFINITY, INFINITY}},
        {"fern", "\"grass\"", 0.12, 0.9, 1.7, 350, INFINITY, {-INFINITY, tree_line}},
        {"flowers", turf, 0.3, 0.7, 1.15, 13, INFINITY, {-INFINITY, INFINITY}},
        {"grass", turf, 4.5, 0.7, 1.15, 0, INFINITY, {-INFINITY, INFINITY}},
    };
    fputs("  \"scatter\": [", text);
    for (size_t i = 0; i < sizeof entries / sizeof entries[0]; i++) {
        fprintf(text,
                "%s\n    { \"mesh\": \"%s\", \"density\": %g, \"scale\": [%g, %g], \"layers\": [%s], "
                "\"layerThreshold\": 0.4,\n"
                "      \"slope\": [0, 42], \"onDemand\": true",
                i ? "," : "", entries[i].mesh, entries[i].density, entries[i].smallest, entries[i].largest,
                entries[i].layers);
        if (isfinite(entries[i].heights.low) || isfinite(entries[i].heights.high)) {
            put_heights(text, entries[i].heights.low, entries[i].heights.high);
        }
        if (entries[i].clump_size > 0) {
            // With the pines' seed and size of clump, logs and ferns lie in their woods.
            fprintf(text, ", \"clumping\": 1, \"clumpSize\": %g%s", entries[i].clump_size,
                    entries[i].clump_size == entries[0].clump_size ? ", \"seed\": 1" : "");
        }
        if (isfinite(entries[i].draw_distance)) {
            fprintf(text, ", \"drawDistance\": %g", entries[i].draw_distance);
        }
        fputs(" }", text);
    }
    fputs("\n  ],\n", text);
}

/** Gives the error or the warning that the document would get for its `detail`. */
static karst_status check_detail(const import_job *job) {
    karst_detail_desc detail = karst_detail_desc_default();
    detail.spacing = job->desc.detail;
    karst_terrain_desc terrain = karst_terrain_desc_default();
    terrain.samples_x = (uint32_t)job->result.samples_x;
    terrain.samples_z = (uint32_t)job->result.samples_z;
    terrain.width = job->result.width;
    terrain.depth = job->result.depth;
    terrain.detail = job->desc.detail != 0 ? &detail : NULL;
    karst_error warning;
    if (karst_detail_is_idle(&terrain, &warning)) {
        karst_warn(&job->host, &warning);
    }
    return karst_detail_check(&terrain, KARST_MAX_WORLD_SAMPLES, job->error);
}

static karst_status put_document(FILE *text, import_job *job) {
    KARST_TRY(check_detail(job));
    KARST_TRY(job->is_large ? KARST_OK : karst_import_probe(job, &job->grid, 0, job->grid.height));
    ground_sample land = {.heights = karst_arena_allocate(&job->arena, MOST_PROBES, sizeof(float)),
                          .slopes = karst_arena_allocate(&job->arena, MOST_PROBES, sizeof(float))};
    if (!land.heights || !land.slopes) {
        return KARST_FAIL_MEMORY(job->error);
    }
    const ground_fit fit = fit_ground(job, &land);
    if (!put_ground(text, job)) {
        return IMPORT_FAIL(job, job->desc.output, CODE_OUTPUT, "its name, or the coordinate system's, is not UTF-8");
    }
    put_layers(text, job, &fit);
    if (job->desc.textures) {
        put_scatter(text, job, &fit);
    }
    put_rules(text, job, &fit);
    return ferror(text) ? KARST_FAIL_MEMORY(job->error) : KARST_OK;
}

karst_status karst_import_compose(import_job *job, char **text) {
    size_t size = 0;
    FILE *stream = open_memstream(text, &size);
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0); // The host's own may write decimal commas.
    karst_status status = stream && plain ? KARST_OK : KARST_FAIL_MEMORY(job->error);
    if (status == KARST_OK) {
        locale_t previous = uselocale(plain);
        status = put_document(stream, job);
        uselocale(previous);
    }
    if (stream && fclose(stream) != 0) {
        status = KARST_FAIL_MEMORY(job->error);
    }
    if (plain) {
        freelocale(plain);
    }
    return status;
}
