/**
 * What Unity and Unreal want.
 *
 * Unity's sizes are those of TerrainData.heightmapResolution, and the labels those of its manual's "Working with
 * Heightmaps". The outer splat texels lie on the terrain's edges, where its terrain shaders sample them. Holes have one
 * texel a cell, and are white for surface, as TerrainData.SetHoles has true.
 *
 * In Unreal a side is 1 to 32 components and at most 8191 quads, and a component is 1 or 2 sections of 7, 15, 31, 63,
 * 127 or 255 quads. The usual sizes, and the Z scale's 512 units, are those of its "Landscape Technical Guide". The
 * formats are from "Importing and Exporting Landscape Heightmaps".
 */
#include "core/base/maths.h"
#include "files/export/heights.h"
#include "files/export/images.h"
#include "files/export/job.h"

enum { UNITY_FEWEST_CELLS = 32, UNITY_MOST_CELLS = 4096, UNREAL_MOST_COMPONENTS = 32, UNREAL_MOST_QUADS = 8191 };

static karst_status refuse_resolution(karst_export_job *job, const char *engine, int32_t cells_x, int32_t cells_z) {
    const char *advice = cells_x == cells_z ? karst_export_text(job, "%d", cells_x + 1)
                                            : karst_export_text(job, "%dx%d", cells_x + 1, cells_z + 1);
    return KARST_FAIL(job->error, KARST_INVALID, EXPORT_CODE_OPTION, "%s does not take a resolution of %u x %u; try %s",
                      engine, job->desc.pixels_x, job->desc.pixels_z, advice);
}

static void warn_of_lost_detail(karst_export_job *job, const char *engine, int32_t cells) {
    if (job->desc.pixels_x == 0 && max_int(job->tile.width, job->tile.depth) > cells) {
        karst_export_warn(job, "%s gets %d samples a side, so finer detail is lost; more --tiles would keep it", engine,
                          cells + 1);
    }
}

/** The weights, `channels` to a file. */
static karst_status write_weights(karst_export_job *job, const export_grid *grid, const char *kind, uint32_t channels) {
    export_weights weights;
    KARST_TRY(karst_export_all_weights(job, true, &weights));
    for (uint32_t first = 0; first < weights.count && weights.count > 1; first += channels) {
        const char *path = karst_export_text(job, "%s_%s%u.png", job->stem, kind, first / channels);
        KARST_TRY(karst_export_weights(job, path, grid, &weights, first, channels));
    }
    return KARST_OK;
}

static karst_status write_holes(karst_export_job *job, const export_grid *grid, bool holes_are_white) {
    return job->info->hole_count == 0
               ? KARST_OK
               : karst_export_holes(job, karst_export_text(job, "%s_holes.png", job->stem), grid, holes_are_white);
}

karst_status karst_export_for_unity(karst_export_job *job) {
    const export_grid wanted = karst_requested_grid(job, job->tile.width + 1, job->tile.depth + 1, true);
    uint32_t cells = UNITY_FEWEST_CELLS;
    while (cells < UNITY_MOST_CELLS && (cells + 1 < wanted.width || cells + 1 < wanted.height)) {
        cells *= 2;
    }
    if (job->desc.pixels_x != 0 && (wanted.width != cells + 1 || wanted.height != cells + 1)) {
        return refuse_resolution(job, "Unity", (int32_t)cells, (int32_t)cells);
    }
    warn_of_lost_detail(job, "Unity", (int32_t)cells);
    const karst_range span = karst_export_height_span(job);
    // Unity's axes are Karst's. Its first row of heights lies at the least Z, as does the bottom of a texture.
    export_grid samples = whole_grid(job, cells + 1, cells + 1, true);
    samples.south_first = true;
    KARST_TRY(karst_export_heights(job, job->desc.path, job->format, &samples, span));
    // Its shaders put the outer splat texels on the terrain's edges, while the texels of its holes are its cells.
    const export_grid splat = whole_grid(job, cells, cells, true), holes = whole_grid(job, cells, cells, false);
    KARST_TRY(write_weights(job, &splat, "splat", 4));
    KARST_TRY(write_holes(job, &holes, false));

    const karst_vec2 size = karst_export_tile_size(job), centre = karst_export_tile_centre(job);
    karst_export_note(job, "In Unity", "Terrain Settings > Texture Resolutions > Import Raw");
    karst_export_note(job, "Depth", "Bit 16");
    NOTE(job, "Resolution", "%u", cells + 1);
    karst_export_note(job, "Byte Order", "Windows");
    karst_export_note(job, "Flip Vertically", "off");
    NOTE(job, "Terrain Size", "X %s  Y %s  Z %s", DECIMAL(size.x), DECIMAL(span.high - span.low), DECIMAL(size.z));
    NOTE(job, "Control Texture Resolution", "%u", cells);
    NOTE(job, "Transform Position", "X %s  Y %s  Z %s", DECIMAL(centre.x - size.x / 2), DECIMAL(span.low),
         DECIMAL(centre.z - size.z / 2));
    return KARST_OK;
}

/** A landscape is a grid of square components, each of 1 or 2 sections a side. */
typedef struct landscape {
    int32_t section_quads, sections;
    int32_t quads_x, quads_y;
} landscape;

/** The smallest with at least these quads each way, or else with as many as Unreal takes. */
static landscape smallest_landscape(int32_t quads_x, int32_t quads_y) {
    // Where several fit, the first wins, and the manual recommends those of 63 and 127 quads.
    static const int32_t kinds[][2] = {{63, 2}, {127, 2}, {63, 1}, {127, 1}, {255, 1}, {255, 2},
                                       {31, 2}, {31, 1},  {15, 2}, {15, 1},  {7, 2},   {7, 1}};
    landscape best = {0};
    int32_t least_miss = INT32_MAX;
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        const int32_t side = kinds[i][0] * kinds[i][1];
        const int32_t most = min_int(UNREAL_MOST_COMPONENTS, UNREAL_MOST_QUADS / side);
        const landscape made = {kinds[i][0], kinds[i][1], side * min_int(divide_up(quads_x, side), most),
                                side * min_int(divide_up(quads_y, side), most)};
        const int32_t lost = max_int(quads_x - made.quads_x, 0) + max_int(quads_y - made.quads_y, 0);
        const int32_t miss = lost * 2 * UNREAL_MOST_QUADS + made.quads_x + made.quads_y;
        if (miss < least_miss) {
            best = made;
            least_miss = miss;
        }
    }
    return best;
}

/** The first of the sizes that the manual recommends to keep every sample, or its last. */
static int32_t recommended_quads(int32_t cells, bool has_large_components) {
    int32_t quads = has_large_components ? 254 : 126;
    for (int32_t components = 1; quads < cells && components < UNREAL_MOST_COMPONENTS; components *= 2) {
        quads *= 2;
    }
    return quads;
}

static karst_status pick_landscape(karst_export_job *job, landscape *picked) {
    const export_grid wanted = karst_requested_grid(job, job->tile.width + 1, job->tile.depth + 1, true);
    const int32_t quads_x = (int32_t)wanted.width - 1, quads_y = (int32_t)wanted.height - 1;
    *picked = smallest_landscape(quads_x, quads_y);
    if (picked->quads_x == quads_x && picked->quads_y == quads_y) {
        return KARST_OK;
    }
    if (job->desc.pixels_x != 0) {
        return refuse_resolution(job, "Unreal", picked->quads_x, picked->quads_y);
    }
    const bool is_large = max_int(quads_x, quads_y) > 126 * UNREAL_MOST_COMPONENTS;
    *picked = smallest_landscape(recommended_quads(quads_x, is_large), recommended_quads(quads_y, is_large));
    warn_of_lost_detail(job, "Unreal", max_int(picked->quads_x, picked->quads_y));
    return KARST_OK;
}

karst_status karst_export_for_unreal(karst_export_job *job) {
    landscape land;
    KARST_TRY(pick_landscape(job, &land));
    const karst_range span = karst_export_height_span(job);
    // With Z up in a left-handed space, X east makes Y south: rows run from the north.
    const export_grid samples = whole_grid(job, (uint32_t)land.quads_x + 1, (uint32_t)land.quads_y + 1, true);
    KARST_TRY(karst_export_heights(job, job->desc.path, job->format, &samples, span));
    KARST_TRY(write_weights(job, &samples, "layer", 1));
    KARST_TRY(write_holes(job, &samples, true));

    // A stored level stands for (level - 32768) / 128 times the Z scale, in centimetres.
    const double level_centimetres = (span.high - span.low) * 100 / UINT16_MAX;
    const karst_vec2 size = karst_export_tile_size(job), centre = karst_export_tile_centre(job);
    const int32_t component_quads = land.section_quads * land.sections;
    karst_export_note(job, "In Unreal", "Landscape mode > Import from File");
    NOTE(job, "Location", "X %s  Y %s  Z %s", DECIMAL(centre.x * 100), DECIMAL(-centre.z * 100),
         DECIMAL(span.low * 100 + 32768 * level_centimetres));
    NOTE(job, "Scale", "X %s  Y %s  Z %s", DECIMAL(size.x * 100 / land.quads_x), DECIMAL(size.z * 100 / land.quads_y),
         DECIMAL(128 * level_centimetres));
    NOTE(job, "Section Size", "%dx%d Quads", land.section_quads, land.section_quads);
    karst_export_note(job, "Sections Per Component", land.sections == 2 ? "2x2 Sections" : "1x1 Section");
    NOTE(job, "Number of Components", "%d x %d", land.quads_x / component_quads, land.quads_y / component_quads);
    NOTE(job, "Overall Resolution", "%u x %u", samples.width, samples.height);
    return KARST_OK;
}
