#include "files/export/images.h"

#include "core/base/maths.h"
#include "core/base/vec3.h"
#include "files/export/job.h"
#include "files/export/texture_bake.h"
#include "files/export/water.h"

karst_status karst_export_all_weights(karst_export_job *job, bool as_drawn, export_weights *weights) {
    uint8_t *layers = karst_arena_allocate(&job->arena, job->info->layer_count, 1);
    if (layers == NULL) {
        return KARST_FAIL_MEMORY(job->error);
    }
    for (uint32_t layer = 0; layer < job->info->layer_count; layer++) {
        layers[layer] = (uint8_t)layer;
    }
    *weights = (export_weights){layers, job->info->layer_count, as_drawn};
    return KARST_OK;
}

typedef struct weight_channels {
    const export_weights *weights;
    uint32_t first, count;
} weight_channels;

static void paint_stored_weights(const karst_export_job *job, const void *context, karst_vec2 place, void *pixel) {
    const weight_channels *channels = context;
    float weights[KARST_MAX_LAYERS];
    karst_place_weights(job, place, weights);
    for (uint32_t i = 0; i < channels->count; i++) {
        const uint32_t slot = channels->first + i;
        ((uint8_t *)pixel)[i] =
            slot < channels->weights->count ? unit_to_byte(weights[channels->weights->layers[slot]]) : 0;
    }
}

static void paint_drawn_weights(const karst_export_job *job, const void *context, karst_vec2 place, void *pixel) {
    const weight_channels *channels = context;
    const export_weights *weights = channels->weights;
    float shares[KARST_MAX_LAYERS];
    karst_place_shares(job, place, shares);
    double exported = 0;
    for (uint32_t slot = 0; slot < weights->count; slot++) {
        exported += shares[weights->layers[slot]];
    }
    shares[job->info->fallback_layer] += (float)(1 - exported);
    // Rounding the running total, not each share, keeps the sum.
    double total = 0;
    for (uint32_t slot = 0; slot < channels->first + channels->count; slot++) {
        const uint8_t before = unit_to_byte(total);
        total += slot < weights->count ? max_float(shares[weights->layers[slot]], 0) : 0;
        if (slot >= channels->first) {
            ((uint8_t *)pixel)[slot - channels->first] = (uint8_t)(unit_to_byte(total) - before);
        }
    }
}

karst_status karst_export_weights(karst_export_job *job, const char *path, const export_grid *grid,
                                  const export_weights *weights, uint32_t first, uint32_t channels) {
    const weight_channels context = {weights, first, channels};
    const export_painter painter = {weights->as_drawn ? paint_drawn_weights : paint_stored_weights, &context, channels,
                                    KARST_PIXEL_U8};
    KARST_TRY(karst_export_painted_png(job, path, grid, painter));
    const char *names = "";
    for (uint32_t i = 0; i < channels && first + i < weights->count; i++) {
        names = karst_export_text(job, "%s%s%s", names, i == 0 ? "" : ", ",
                                  karst_layer_name(job->terrain, weights->layers[first + i]));
    }
    karst_export_note(job, channels == 1 ? "Layer" : "Layers in RGBA", names);
    return KARST_OK;
}

static void paint_hole(const karst_export_job *job, const void *holes_are_white, karst_vec2 place, void *pixel) {
    *(uint8_t *)pixel = karst_place_is_hole(job, place) == *(const bool *)holes_are_white ? 255 : 0;
}

karst_status karst_export_holes(karst_export_job *job, const char *path, const export_grid *grid,
                                bool holes_are_white) {
    const export_painter painter = {paint_hole, &holes_are_white, 1, KARST_PIXEL_U8};
    KARST_TRY(karst_export_painted_png(job, path, grid, painter));
    karst_export_note(job, "Holes", holes_are_white ? "white" : "black");
    return KARST_OK;
}

static void paint_normal(const karst_export_job *job, const void *context, karst_vec2 place, void *pixel) {
    (void)context;
    const karst_vec3 normal = karst_place_normal(job, place);
    encode_normal((karst_vec3){normal.x, normal.z, normal.y}, pixel);
}

static void paint_slope(const karst_export_job *job, const void *context, karst_vec2 place, void *pixel) {
    (void)context;
    const double degrees = slope_of_normal(karst_place_normal(job, place));
    *(uint16_t *)pixel = (uint16_t)(degrees * (UINT16_MAX / 90.0) + 0.5);
}

/** As on printed maps, the sun is in the north-west and 45 degrees up. */
static void paint_hillshade(const karst_export_job *job, const void *context, karst_vec2 place, void *pixel) {
    (void)context;
    const karst_vec3 normal = karst_place_normal(job, place);
    *(uint8_t *)pixel = unit_to_byte((normal.z - normal.x) * 0.5 + normal.y * sqrt(0.5));
}

static karst_status write_control_maps(karst_export_job *job) {
    const karst_terrain_info *info = job->info;
    const export_grid grid =
        karst_requested_grid(job, divide_up(info->texels_x * job->tile.width, info->samples_x - 1),
                             divide_up(info->texels_z * job->tile.depth, info->samples_z - 1), false);
    export_weights weights;
    KARST_TRY(karst_export_all_weights(job, false, &weights));
    for (uint32_t map = 0; 4 * map < weights.count; map++) {
        const char *path =
            map == 0 ? job->desc.path : karst_export_text(job, "%s_%u%s", job->stem, map, job->extension);
        KARST_TRY(karst_export_weights(job, path, &grid, &weights, 4 * map, 4));
    }
    return KARST_OK;
}

karst_status karst_export_color(karst_export_job *job, const export_grid *grid, karst_image *image) {
    karst_texture_bake bake;
    *image = (karst_image){0};
    karst_status status = karst_texture_bake_start(&bake, job, grid);
    status = status == KARST_OK ? karst_bake_color(&bake, grid, image) : status;
    karst_texture_bake_release(&bake);
    return status;
}

static karst_status write_color(karst_export_job *job, const export_grid *grid) {
    karst_image image;
    karst_status status = karst_export_color(job, grid, &image);
    status = status == KARST_OK ? karst_export_png(job, job->desc.path, &image) : status;
    karst_image_release(&image, &job->host);
    return status;
}

karst_status karst_export_image(karst_export_job *job) {
    const export_grid samples = karst_requested_grid(job, job->tile.width + 1, job->tile.depth + 1, true);
    const export_grid cells = karst_requested_grid(job, job->tile.width, job->tile.depth, false);
    export_painter painter = {paint_hillshade, NULL, 1, KARST_PIXEL_U8};
    switch (job->desc.content) {
    case KARST_EXPORT_CONTROL:
        return write_control_maps(job);
    case KARST_EXPORT_COLOR:
        return write_color(job, &cells);
    case KARST_EXPORT_HOLES:
        return karst_export_holes(job, job->desc.path, &cells, true);
    case KARST_EXPORT_FLOW:
        return karst_export_flow_map(job, &samples);
    case KARST_EXPORT_NORMAL:
        painter = (export_painter){paint_normal, NULL, 3, KARST_PIXEL_U8};
        break;
    case KARST_EXPORT_SLOPE:
        painter = (export_painter){paint_slope, NULL, 1, KARST_PIXEL_U16};
        break;
    default:
        break;
    }
    return karst_export_painted_png(job, job->desc.path, &samples, painter);
}
