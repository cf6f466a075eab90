#include "files/export/bake.h"

#include "core/base/desc.h"
#include "core/base/host.h"
#include "core/base/pixels.h"
#include "core/base/vec3.h"

/** White when there is no image. */
static karst_vec3 average_of(const export_swatch *swatch) {
    const size_t count = swatch->rgb == NULL ? 0 : (size_t)swatch->width * swatch->height;
    karst_vec3 sum = {0, 0, 0};
    for (size_t i = 0; i < count; i++) {
        sum = vec3_add(sum, (karst_vec3){swatch->rgb[3 * i], swatch->rgb[3 * i + 1], swatch->rgb[3 * i + 2]});
    }
    return count == 0 ? (karst_vec3){1, 1, 1} : vec3_scale(sum, 1 / (double)count);
}

static bool prepare_layer(karst_bake *bake, uint32_t index, const channel_curve *straight) {
    const karst_export_job *job = bake->job;
    const karst_layer_desc *layer = &job->material.layers[index];
    baked_layer *baked = &bake->layers[index];
    // A repeat only a few pixels wide would show as a grid, not as a texture: its average looks better.
    const double repeat_pixels = layer->tiling / max_double(bake->pixel_cells.x * job->info->spacing_x,
                                                            bake->pixel_cells.z * job->info->spacing_z);
    const double largest = job->info->layer_count <= 16 ? 1024 : 256;
    const uint32_t side = (uint32_t)(repeat_pixels < 32 ? 1 : min_double(repeat_pixels, largest));
    if (!karst_swatch_make(&job->host, layer->albedo, &bake->srgb, side, &baked->albedo) ||
        !karst_swatch_make(&job->host, layer->wall_albedo, &bake->srgb, side, &baked->wall_albedo) ||
        !karst_swatch_make(&job->host, side == 1 ? NULL : layer->normal, straight, side, &baked->normal)) {
        return false;
    }
    baked->tint = (karst_vec3){karst_srgb_to_linear(layer->color[0]), karst_srgb_to_linear(layer->color[1]),
                               karst_srgb_to_linear(layer->color[2])};
    const karst_vec3 average = vec3_multiply(average_of(&baked->albedo), baked->tint);
    baked->average = vec3_min(vec3_max(average, (karst_vec3){0, 0, 0}), (karst_vec3){1, 1, 1});
    return true;
}

karst_status karst_bake_start(karst_bake *bake, karst_export_job *job, const export_grid *grid) {
    *bake = (karst_bake){
        .job = job, .pixel_cells = {(double)grid->cells.width / grid->width, (double)grid->cells.depth / grid->height}};
    channel_curve straight;
    karst_curve_fill(&straight, false);
    karst_curve_fill(&bake->srgb, true);
    const karst_terrain_info *info = job->info;
    for (uint32_t i = 0; i < info->layer_count; i++) {
        if (!prepare_layer(bake, i, &straight)) {
            return KARST_FAIL_MEMORY(job->error);
        }
        KARST_TRY(karst_progress(&job->host, "reading textures", (i + 1.0) / info->layer_count, job->error));
    }
    KARST_TRY(KARST_READ_DESC(karst_color_map_desc, &bake->color_map, job->material.color_map, job->error));
    const karst_terrain_info *whole = job->piece != NULL ? karst_terrain_get_info(job->source) : info;
    const double across =
        max_double(whole->samples_x / bake->pixel_cells.x, whole->samples_z / bake->pixel_cells.z) / (1 << job->level);
    const bool made =
        karst_swatch_make(&job->host, bake->color_map.image, &bake->srgb, (uint32_t)across, &bake->color_map_swatch);
    return made ? KARST_OK : KARST_FAIL_MEMORY(job->error);
}

void karst_bake_release(karst_bake *bake) {
    const karst_host *host = &bake->job->host;
    for (uint32_t i = 0; i < bake->job->info->layer_count; i++) {
        karst_release(host, bake->layers[i].albedo.rgb);
        karst_release(host, bake->layers[i].wall_albedo.rgb);
        karst_release(host, bake->layers[i].normal.rgb);
    }
    karst_release(host, bake->color_map_swatch.rgb);
}

/** Where a place lies in repeats of a layer, counted from the centre of the whole terrain so that regions meet. */
static karst_vec2 in_repeats(const karst_export_job *job, uint32_t layer, karst_vec2 place) {
    const karst_terrain_info *info = job->info;
    const double tiling = job->material.layers[layer].tiling;
    return (karst_vec2){(place.x * info->spacing_x - info->width / 2 + job->centre.x) / tiling,
                        (place.z * info->spacing_z - info->depth / 2 + job->centre.z) / tiling};
}

/** `u` and `v` are in widths of the image that the swatch was made from. */
static karst_vec3 sample_layer(const export_swatch *swatch, double u, double v) {
    return karst_swatch_sample(swatch, u, v * swatch->aspect);
}

static karst_vec3 albedo_at(const karst_bake *bake, uint32_t layer, karst_vec2 place) {
    const karst_export_job *job = bake->job;
    const export_swatch *albedo = &bake->layers[layer].albedo;
    const export_swatch *wall = &bake->layers[layer].wall_albedo;
    if (albedo->width * albedo->height <= 1 && wall->rgb == NULL) {
        return average_of(albedo);
    }
    const karst_vec2 at = in_repeats(job, layer, place);
    const karst_vec3 from_above = albedo->rgb == NULL ? average_of(albedo) : sample_layer(albedo, at.x, at.z);
    if (!job->material.layers[layer].triplanar && wall->rgb == NULL) {
        return from_above;
    }
    wall = wall->rgb == NULL ? albedo : wall;
    const double up = karst_place_height(job, place) / job->material.layers[layer].tiling;
    const karst_vec3 normal = karst_place_normal(job, place);
    const karst_vec3 weights = vec3_multiply(vec3_multiply(normal, normal), vec3_multiply(normal, normal));
    karst_vec3 sum = vec3_scale(from_above, weights.y);
    sum = vec3_along(sum, sample_layer(wall, at.z, -up), weights.x);
    sum = vec3_along(sum, sample_layer(wall, at.x, -up), weights.z);
    return vec3_scale(sum, 1 / (weights.x + weights.y + weights.z));
}

/** A pixel wider than a cell is the average of four places, so that fine ground does not turn to speckle. */
static int32_t spread(const karst_bake *bake, karst_vec2 centre, karst_vec2 places[4]) {
    const karst_vec2 size = bake->pixel_cells;
    const int32_t count = size.x > 1.5 || size.z > 1.5 ? 4 : 1;
    const double reach = count == 1 ? 0 : 0.25;
    for (int32_t i = 0; i < count; i++) {
        places[i] = (karst_vec2){centre.x + size.x * (i % 2 == 0 ? -reach : reach),
                                 centre.z + size.z * (i / 2 == 0 ? -reach : reach)};
    }
    return count;
}

/** The colour under the material's colour map, as from far away. `average` is the ground's without its grain. */
static karst_vec3 under_color_map(const karst_bake *bake, karst_vec2 place, karst_vec3 color, karst_vec3 average) {
    const karst_color_map_desc *map = &bake->color_map;
    const export_swatch *swatch = &bake->color_map_swatch;
    if (swatch->rgb == NULL) {
        return color;
    }
    const karst_vec2 share = karst_export_share(bake->job, place);
    const double u = share.x;
    const double v = map->flip_rows ? 1 - share.z : share.z;
    karst_vec3 mapped = karst_swatch_sample(swatch, clamp_double(u, 0.5 / swatch->width, 1 - 0.5 / swatch->width),
                                            clamp_double(v, 0.5 / swatch->height, 1 - 0.5 / swatch->height));
    if (map->mode == KARST_COLOR_MAP_MULTIPLY) {
        mapped = vec3_multiply(mapped, color);
    } else if (map->mode == KARST_COLOR_MAP_TINT) {
        mapped = vec3_multiply(mapped, (karst_vec3){(color.x + 1e-3) / (average.x + 1e-3),
                                                    (color.y + 1e-3) / (average.y + 1e-3),
                                                    (color.z + 1e-3) / (average.z + 1e-3)});
    }
    const uint32_t channels = map->image->channels;
    const double alpha = channels % 2 == 0 ? karst_image_sample(map->image, u, v, channels - 1) : 1;
    return vec3_along(color, vec3_subtract(mapped, color), alpha * map->strength);
}

static void paint_color(const karst_export_job *job, const void *context, karst_vec2 place, void *pixel) {
    const karst_bake *bake = context;
    karst_vec2 places[4];
    const int32_t count = spread(bake, place, places);
    karst_vec3 color = {0, 0, 0};
    karst_vec3 average = {0, 0, 0};
    for (int32_t i = 0; i < count; i++) {
        float shares[KARST_MAX_LAYERS];
        karst_place_shares(job, places[i], shares);
        for (uint32_t layer = 0; layer < job->info->layer_count; layer++) {
            if (shares[layer] > 0) {
                const baked_layer *baked = &bake->layers[layer];
                color = vec3_along(color, vec3_multiply(albedo_at(bake, layer, place), baked->tint),
                                   (double)shares[layer] / count);
                average = vec3_along(average, baked->average, (double)shares[layer] / count);
            }
        }
    }
    karst_curve_encode(&bake->srgb, under_color_map(bake, place, color, average), pixel);
}

karst_status karst_bake_color(const karst_bake *bake, const export_grid *grid, karst_image *image) {
    return karst_export_paint(bake->job, grid, (export_painter){paint_color, bake, 3, KARST_PIXEL_U8}, image);
}

karst_vec3 karst_bake_tangent(karst_vec3 normal) {
    const double length = sqrt(normal.x * normal.x + normal.y * normal.y);
    return length > 0 ? (karst_vec3){normal.y / length, -normal.x / length, 0} : (karst_vec3){1, 0, 0};
}

karst_vec3 karst_bake_normal_at(const karst_bake *bake, karst_vec2 place) {
    const karst_export_job *job = bake->job;
    karst_vec2 places[4];
    const int32_t count = spread(bake, place, places);
    karst_vec3 normal = {0, 0, 0};
    for (int32_t i = 0; i < count; i++) {
        normal = vec3_along(normal, karst_place_normal(job, places[i]), 1.0 / count);
    }
    // The top of a layer's image lies to the south, and green points to it.
    const karst_vec3 east = karst_bake_tangent(normal);
    const karst_vec3 south = vec3_cross(normal, east);
    float shares[KARST_MAX_LAYERS];
    karst_place_shares(job, place, shares);
    karst_vec3 bumped = normal;
    for (uint32_t layer = 0; layer < job->info->layer_count; layer++) {
        if (shares[layer] > 0 && bake->layers[layer].normal.rgb != NULL) {
            const karst_vec2 at = in_repeats(job, layer, place);
            const karst_vec3 bump = sample_layer(&bake->layers[layer].normal, at.x, at.z);
            const karst_layer_desc *look = &job->material.layers[layer];
            const double weight = shares[layer] * look->normal_strength / max_double(2 * bump.z - 1, 0.1);
            bumped = vec3_along(bumped, east, (2 * bump.x - 1) * weight);
            bumped = vec3_along(bumped, south, (2 * bump.y - 1) * (look->green_down ? -weight : weight));
        }
    }
    return vec3_normalize(bumped);
}
