// What Unity, Unreal and Godot want. docs/export.md names the page of each manual that a figure comes from.
#include "core/base/maths.h"
#include "files/export/heights.h"
#include "files/export/images.h"
#include "files/export/writers.h"

#define NOTE(job, label, ...) karst_export_note(job, label, karst_export_text(job, __VA_ARGS__))

/** The size that was asked for; or else the first that keeps every sample, or the last. */
static karst_status pick_size(karst_export_job *job, const uint32_t *sizes, size_t count, size_t *picked) {
    const uint32_t asked = job->desc.pixels_x;
    const uint32_t wanted = asked != 0 ? asked : (uint32_t)max_int(job->info->samples_x, job->info->samples_z);
    size_t i = 0;
    while (i + 1 < count && sizes[i] < wanted) {
        i++;
    }
    if (asked != 0 && (asked != sizes[i] || job->desc.pixels_z != asked)) {
        return KARST_FAIL(job->error, KARST_INVALID, EXPORT_CODE_OPTION,
                          "this engine does not take a resolution of %u x %u; try %u", asked, job->desc.pixels_z,
                          sizes[i]);
    }
    if (sizes[i] < wanted) {
        karst_export_warn(job, "this engine takes at most %u samples a side, so finer detail is lost", sizes[i]);
    }
    *picked = i;
    return KARST_OK;
}

/** The weights, `channels` to a file, and the holes if there are any. */
static karst_status write_masks(karst_export_job *job, const export_grid *grid, uint32_t channels) {
    export_weights weights;
    KARST_TRY(karst_export_all_weights(job, true, &weights));
    for (uint32_t first = 0; first < weights.count && weights.count > 1; first += channels) {
        const char *kind = channels == 1 ? "layer" : "splat";
        const char *path = karst_export_text(job, "%s_%s%u.png", job->stem, kind, first / channels);
        KARST_TRY(karst_export_weights(job, path, grid, &weights, first, channels));
    }
    return job->info->hole_count == 0
               ? KARST_OK
               : karst_export_holes(job, karst_export_text(job, "%s_holes.png", job->stem), grid);
}

karst_status karst_export_for_unity(karst_export_job *job) {
    static const uint32_t sizes[] = {33, 65, 129, 257, 513, 1025, 2049, 4097};
    size_t picked;
    KARST_TRY(pick_size(job, sizes, sizeof sizes / sizeof *sizes, &picked));
    const uint32_t size = sizes[picked];
    const karst_range span = karst_export_height_span(job);
    // Unity's axes are Karst's. Its first row of heights lies at the least Z, as does the bottom of a texture.
    export_grid samples = whole_grid(job, size, size, true);
    samples.south_first = true;
    const export_grid texels = whole_grid(job, size - 1, size - 1, false);
    KARST_TRY(karst_export_heights(job, job->desc.path, job->format, &samples, span));
    KARST_TRY(write_masks(job, &texels, 4));

    const karst_terrain_info *info = job->info;
    karst_export_note(job, "In Unity", "Terrain Settings > Texture Resolutions > Import Raw");
    karst_export_note(job, "Depth", "Bit 16");
    NOTE(job, "Resolution", "%u", size);
    karst_export_note(job, "Byte Order", "Windows");
    karst_export_note(job, "Flip Vertically", "off");
    NOTE(job, "Terrain Size", "X %s  Y %s  Z %s", DECIMAL(info->width), DECIMAL(span.high - span.low),
         DECIMAL(info->depth));
    NOTE(job, "Transform Position", "X %s  Y %s  Z %s", DECIMAL(-info->width / 2), DECIMAL(span.low),
         DECIMAL(-info->depth / 2));
    return KARST_OK;
}

karst_status karst_export_for_unreal(karst_export_job *job) {
    static const uint32_t sizes[] = {127, 253, 505, 1009, 2017, 4033, 8129};
    size_t picked;
    KARST_TRY(pick_size(job, sizes, sizeof sizes / sizeof *sizes, &picked));
    const uint32_t quads = sizes[picked] - 1;
    const uint32_t section = sizes[picked] == 8129 ? 127 : 63;
    const karst_range span = karst_export_height_span(job);
    // With Z up in a left-handed space, X east makes Y south: rows run from the north.
    const export_grid samples = whole_grid(job, quads + 1, quads + 1, true);
    KARST_TRY(karst_export_heights(job, job->desc.path, job->format, &samples, span));
    KARST_TRY(write_masks(job, &samples, 1));

    // A stored level stands for (level - 32768) / 128 times the Z scale, in centimetres.
    const double level_centimetres = (span.high - span.low) * 100 / UINT16_MAX;
    karst_export_note(job, "In Unreal", "Landscape mode > Import from File");
    NOTE(job, "Location", "X 0  Y 0  Z %s", DECIMAL(span.low * 100 + 32768 * level_centimetres));
    NOTE(job, "Scale", "X %s  Y %s  Z %s", DECIMAL(job->info->width * 100 / quads),
         DECIMAL(job->info->depth * 100 / quads), DECIMAL(128 * level_centimetres));
    NOTE(job, "Section Size", "%ux%u Quads", section, section);
    karst_export_note(job, "Sections Per Component", "2x2 Sections");
    NOTE(job, "Number of Components", "%u x %u", quads / (2 * section), quads / (2 * section));
    NOTE(job, "Overall Resolution", "%u x %u", quads + 1, quads + 1);
    return KARST_OK;
}

karst_status karst_export_for_godot(karst_export_job *job) {
    // Godot has one spacing for both axes, and any number of samples. It is right-handed, so +Z is south.
    const karst_terrain_info *info = job->info;
    const double longer = max_double(info->width, info->depth);
    const uint32_t asked = (uint32_t)max_int((int32_t)job->desc.pixels_x, (int32_t)job->desc.pixels_z);
    const double own_cells = floor(longer / min_double(info->spacing_x, info->spacing_z) + 0.5);
    const double spacing = longer / (asked != 0 ? asked - 1 : min_double(own_cells, 16383));
    const uint32_t columns = (uint32_t)max_double(info->width / spacing + 0.5, 1);
    const uint32_t rows = (uint32_t)max_double(info->depth / spacing + 0.5, 1);
    const export_grid samples = whole_grid(job, columns + 1, rows + 1, true);
    const export_grid texels = whole_grid(job, columns, rows, false);
    const karst_range span = karst_export_height_span(job);
    KARST_TRY(karst_export_heights(job, job->desc.path, job->format, &samples, span));
    KARST_TRY(write_masks(job, &texels, 4));

    karst_export_note(job, "In Godot", "a HeightMapShape3D, or the importer of the Terrain3D add-on");
    NOTE(job, "map_width", "%u", samples.width);
    NOTE(job, "map_depth", "%u", samples.height);
    NOTE(job, "CollisionShape3D scale", "%s, with map_data divided by it", DECIMAL(spacing));
    NOTE(job, "Terrain3D vertex spacing", "%s", DECIMAL(spacing));
    karst_export_note(job, "Terrain3D scale and offset", "1 and 0");
    if (job->format == EXPORT_R16) {
        NOTE(job, "Terrain3D R16 range", "%s to %s", DECIMAL(span.low), DECIMAL(span.high));
    }
    return KARST_OK;
}
