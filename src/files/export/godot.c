// What Godot wants: three maps of one size for the Terrain3D add-on, and heights for a HeightMapShape3D.
// Godot is right-handed, so +Z is south and images start with the north row.
#include "core/base/host.h"
#include "core/base/maths.h"
#include "files/export/heights.h"
#include "files/export/images.h"
#include "files/export/job.h"

#include <string.h>

enum {
    TERRAIN3D_TEXTURES = 32,
    TERRAIN3D_REGIONS_EACH_WAY = 16, /**< From the origin. */
    TERRAIN3D_FARTHEST_POSITION = 8192,
    CONTROL_BASE_SHIFT = 27,
    CONTROL_OVERLAY_SHIFT = 22,
    CONTROL_BLEND_SHIFT = 14,
    CONTROL_HOLE = 1 << 2
};

/** Godot has one spacing for both axes, and any number of samples. */
static export_grid square_cells(const karst_export_job *job, double *spacing) {
    const karst_terrain_info *info = job->info;
    const double longer = max_double(info->width, info->depth);
    const uint32_t asked = (uint32_t)max_int((int32_t)job->desc.pixels_x, (int32_t)job->desc.pixels_z);
    const double own_cells = floor(longer / min_double(info->spacing_x, info->spacing_z) + 0.5);
    *spacing = longer / (asked != 0 ? asked - 1 : min_double(own_cells, KARST_MAX_SAMPLES - 2));
    return whole_grid(job, (uint32_t)max_double(info->width / *spacing + 0.5, 1) + 1,
                      (uint32_t)max_double(info->depth / *spacing + 0.5, 1) + 1, true);
}

/** Whether the grid's cell that lies `east` and `north` cells from a place is a hole. */
static bool is_hole_at(const karst_export_job *job, const export_grid *grid, karst_vec2 place, double east,
                       double north) {
    return karst_place_is_hole(job, (karst_vec2){place.x + east * grid->cells.width / (grid->width - 1),
                                                 place.z + north * grid->cells.depth / (grid->height - 1)});
}

/** Whether all four cells around one corner of the cell to the south-east of `place` are holes. */
static bool is_corner_surrounded(const karst_export_job *job, const export_grid *grid, karst_vec2 place, int corner) {
    const double east = corner & 1 ? 1 : 0, north = corner & 2 ? -1 : 0;
    return is_hole_at(job, grid, place, east - 0.5, north - 0.5) &&
           is_hole_at(job, grid, place, east + 0.5, north - 0.5) &&
           is_hole_at(job, grid, place, east - 0.5, north + 0.5) &&
           is_hole_at(job, grid, place, east + 0.5, north + 0.5);
}

/**
 * Godot's holes are samples, each of which removes the triangles that touch it. Those inside a hole open it and no
 * more. A hole too narrow to have any is opened from its north-west corners, so that it does not close.
 */
static bool is_hole_sample(const karst_export_job *job, const export_grid *grid, karst_vec2 place) {
    if (job->info->hole_count == 0 || !is_hole_at(job, grid, place, 0.5, -0.5)) {
        return false;
    }
    return is_corner_surrounded(job, grid, place, 0) ||
           !(is_corner_surrounded(job, grid, place, 1) || is_corner_surrounded(job, grid, place, 2) ||
             is_corner_surrounded(job, grid, place, 3));
}

/** The two strongest layers, their blend and the hole, as the bits of a float. */
static void paint_control(const karst_export_job *job, const void *grid, karst_vec2 place, void *pixel) {
    float shares[KARST_MAX_LAYERS];
    karst_place_shares(job, place, shares);
    uint32_t base = 0, overlay = 0;
    for (uint32_t layer = 1; layer < job->info->layer_count && layer < TERRAIN3D_TEXTURES; layer++) {
        if (shares[layer] > shares[base]) {
            overlay = base;
            base = layer;
        } else if (overlay == base || shares[layer] > shares[overlay]) {
            overlay = layer;
        }
    }
    const bool blends = overlay != base && shares[overlay] > 0;
    const uint32_t blend = blends ? unit_to_byte(shares[overlay] / (shares[base] + shares[overlay])) : 0;
    const uint32_t control = base << CONTROL_BASE_SHIFT | (blends ? overlay : base) << CONTROL_OVERLAY_SHIFT |
                             blend << CONTROL_BLEND_SHIFT | (is_hole_sample(job, grid, place) ? CONTROL_HOLE : 0U);
    memcpy(pixel, &control, sizeof control);
}

static karst_status write_control(karst_export_job *job, const export_grid *grid) {
    karst_image image;
    karst_status status =
        karst_export_paint(job, grid, (export_painter){paint_control, grid, 1, KARST_PIXEL_F32}, &image);
    status = status == KARST_OK ? karst_export_exr(job, karst_export_text(job, "%s_control.exr", job->stem), &image)
                                : status;
    karst_image_release(&image, &job->host);
    const char *names = "";
    for (uint32_t layer = 0; layer < job->info->layer_count; layer++) {
        const char *name = karst_layer_name(job->terrain, layer);
        if (layer < TERRAIN3D_TEXTURES) {
            names = karst_export_text(job, "%s%s%u %s", names, layer == 0 ? "" : ", ", layer, name);
        } else {
            karst_export_warn(job, "Terrain3D takes %d textures, so \"%s\" is left out", TERRAIN3D_TEXTURES, name);
        }
    }
    karst_export_note(job, "Texture ids", names);
    return status;
}

/** Terrain3D reads alpha as a change of roughness, with none at a half. */
static karst_status write_color(karst_export_job *job, const export_grid *grid) {
    const size_t count = (size_t)grid->width * grid->height;
    karst_image rgb;
    karst_status status = karst_export_color(job, grid, &rgb);
    uint8_t *rgba = karst_allocate(&job->host, count, 4);
    if (status == KARST_OK && rgba != NULL) {
        for (size_t i = 0; i < count; i++) {
            memcpy(rgba + 4 * i, (const uint8_t *)rgb.pixels + 3 * i, 3);
            rgba[4 * i + 3] = 128;
        }
        status = karst_export_png(job, karst_export_text(job, "%s_color.png", job->stem),
                                  &(karst_image){grid->width, grid->height, 4, KARST_PIXEL_U8, rgba});
    } else if (status == KARST_OK) {
        status = KARST_FAIL_MEMORY(job->error);
    }
    karst_release(&job->host, rgba);
    karst_image_release(&rgb, &job->host);
    return status;
}

/**
 * A HeightMapShape3D splits its cells along the other diagonal from Karst and Terrain3D. So it is turned 90 degrees
 * about Y: its own rows are the grid's columns, each from the south.
 */
static karst_status write_collision(karst_export_job *job, const export_grid *grid, double spacing) {
    karst_image heights;
    karst_output *output;
    float *row = karst_arena_allocate(&job->arena, grid->height, sizeof *row);
    if (row == NULL) {
        return KARST_FAIL_MEMORY(job->error);
    }
    KARST_TRY(karst_export_open(job, karst_export_text(job, "%s_collision.r32", job->stem), &output));
    karst_status status = karst_export_read_heights(job, grid, &heights);
    for (uint32_t x = 0; x < grid->width && status == KARST_OK; x++) {
        for (uint32_t z = 0; z < grid->height; z++) {
            const float height = ((const float *)heights.pixels)[(size_t)z * grid->width + x];
            row[grid->height - 1 - z] =
                is_hole_sample(job, grid, karst_grid_place(grid, x, z)) ? NAN : (float)(height / spacing);
        }
        status = karst_output_write(output, row, grid->height * sizeof *row, job->error);
    }
    karst_image_release(&heights, &job->host);
    karst_export_note(job, "In Godot", "a HeightMapShape3D, whose map_data is the floats of the _collision.r32");
    NOTE(job, "map_width", "%u", grid->height);
    NOTE(job, "map_depth", "%u", grid->width);
    NOTE(job, "CollisionShape3D scale", "%s", DECIMAL(spacing));
    karst_export_note(job, "CollisionShape3D rotation", "X 0  Y 90  Z 0");
    return status;
}

/** Terrain3D puts the north-west corner on a corner of its regions: how many regions that is from the origin. */
static int32_t regions_to_corner(int32_t cells, int32_t region_size, double spacing) {
    const double nearest = floor(cells / (2.0 * region_size) + 0.5);
    return (int32_t)min_double(nearest, TERRAIN3D_FARTHEST_POSITION / (region_size * spacing));
}

static bool fits_regions(int32_t cells, int32_t region_size, double spacing) {
    const int32_t before = regions_to_corner(cells, region_size, spacing);
    return before <= TERRAIN3D_REGIONS_EACH_WAY && cells < (before + TERRAIN3D_REGIONS_EACH_WAY) * region_size;
}

/** The first size that holds the grid with its centre on the origin, or else the first that holds it. */
static int32_t pick_region_size(int32_t columns, int32_t rows, double spacing) {
    static const int32_t sizes[] = {256, 128, 64, 512, 1024, 2048};
    int32_t picked = 0;
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        const int32_t size = sizes[i];
        if (fits_regions(columns, size, spacing) && fits_regions(rows, size, spacing)) {
            if (columns == 2 * size * regions_to_corner(columns, size, spacing) &&
                rows == 2 * size * regions_to_corner(rows, size, spacing)) {
                return size;
            }
            picked = picked == 0 ? size : picked;
        }
    }
    return picked;
}

static void note_import(karst_export_job *job, const export_grid *grid, double spacing, karst_range span) {
    const int32_t columns = (int32_t)grid->width - 1, rows = (int32_t)grid->height - 1;
    const int32_t region_size = pick_region_size(columns, rows, spacing);
    const karst_vec2 corner = {-regions_to_corner(columns, region_size, spacing) * region_size * spacing,
                               -regions_to_corner(rows, region_size, spacing) * region_size * spacing};
    karst_export_note(job, "In Terrain3D", "addons/terrain_3d/tools/importer.tscn");
    NOTE(job, "Terrain3D region size", "%d", region_size);
    NOTE(job, "Terrain3D vertex spacing", "%s", DECIMAL(spacing));
    // The importer takes whole metres and rounds down to a region, so this rounds up.
    NOTE(job, "Terrain3D import position", "X %s  Y %s", DECIMAL(ceil(corner.x)), DECIMAL(ceil(corner.z)));
    karst_export_note(job, "Terrain3D scale and offset", "1 and 0");
    if (job->format == EXPORT_R16) {
        NOTE(job, "Terrain3D R16 range", "%s to %s", DECIMAL(span.low), DECIMAL(span.high));
        NOTE(job, "Terrain3D R16 size", "%u x %u", grid->width, grid->height);
    }
    NOTE(job, "Terrain3D then has the centre at", "X %s  Z %s", DECIMAL(corner.x + columns * spacing / 2),
         DECIMAL(corner.z + rows * spacing / 2));
    if (spacing < 0.25 || spacing > 100) {
        karst_export_warn(job, "Terrain3D takes samples from 0.25 to 100 m apart, not %s m; set --resolution to suit",
                          DECIMAL(spacing));
    }
}

karst_status karst_export_for_godot(karst_export_job *job) {
    double spacing;
    const export_grid grid = square_cells(job, &spacing);
    const karst_range span = karst_export_height_span(job);
    KARST_TRY(karst_export_heights(job, job->desc.path, job->format, &grid, span));
    KARST_TRY(write_control(job, &grid));
    KARST_TRY(write_color(job, &grid));
    note_import(job, &grid, spacing, span);
    return write_collision(job, &grid, spacing);
}
